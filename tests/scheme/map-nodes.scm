;;; Maps in a running game: objects as nodes, tiles that are read and set, and reloading.

(use-modules (ice-9 regex) (srfi srfi-1)
             (pipit) (pipit asset reload) (pipit revision)
             (support check) (support game) (support map))

(define-node <coin> (<sprite>) (worth 1))
(define-node <hero> () (lives 3) (width 0))
(define-node <floor-switch> () (target #f) (locked? #f))

(define-method (on-start (switch <floor-switch>))
  (note (and=> (target switch) node-name)))

(define-method (on-exit (hero <hero>))
  (note 'exit))

(define (object attributes . properties)
  (format #f "<object ~a><properties>~a</properties></object>" attributes
          (string-concatenate
           (map (lambda (property)
                  (apply format #f "<property name='~a' type='~a' value='~a'/>" property))
                properties))))

(define (things . objects)
  (format #f "<objectgroup id='9' name='Things'>\n~a</objectgroup>" (string-join objects "\n")))

(define (show! scene asset)
  (let ((node (make <tile-map> #:map asset)))
    (attach! scene node)
    node))

(define (names node)
  (map node-name (children node)))

(test-game "an object is made as the game's class, with its properties as keywords" (scene)
  (let* ((node (show! scene
                      (map-asset
                       (tmx "" (colors "<tile id='1' type='Coin'/>")
                            (things (object "id='1' class='FloorSwitch' name='Big Switch'"
                                            '(target object 2) '(Locked bool true))
                                    (object "id='2' type='hero' name='hero' x='3' y='4.5' width='6'
rotation='90' visible='0' opacity='0.5'"
                                            '(lives int 5) '(motto string onward) '(rival object 3)
                                            '(children int 2))
                                    (object "id='3' gid='2' name='coin' y='2'" '(z_order int 2))
                                    (object "id='4' type='camera' name='plain'"
                                            '(origin string village)))))))
         (hero (find-node node 'hero))
         (coin (find-node node 'coin)))
    (expect (map class-of (children (find-node node 'things)))
            (list <floor-switch> <hero> <coin> <map-object>))
    (expect (notes) '(hero))
    (expect (locked? (find-node node 'big-switch)) #t)
    (expect-near (append (xy (position hero)) (list (rotation hero) (alpha hero) (width hero)))
                 (list 3 4.5 (/ pi 2) 0.5 6))
    (expect (list (visible? hero) (lives hero) (worth coin) (z-order coin)) '(#f 5 1 2.0))
    (expect (list (map-property hero 'motto) (map-property hero 'age 7) (map-class coin))
            '("onward" 7 coin))
    (expect-that (eq? (map-property hero 'rival) coin))
    (expect (first (drawn)) "gg......")))

(test "shapes are in their nodes' own coordinates"
  (define (shapes attributes)
    (map (lambda (node)
           (cons* (map-object-shape node) (xy (position node)) (map xy (map-object-points node))))
         (children (find-node (make <tile-map>
                                #:map (map-asset
                                       (tmx attributes (colors)
                                            (things "<object x='4' width='4' height='2'/>"
                                                    "<object y='2'><point/></object>"
                                                    "<object><polyline points='0,0 -2,4.5'/>"
                                                    "</object>"
                                                    "<object gid='1' width='8' height='4'/>"))))
                              'things))))
  (expect (shapes "")
          '((rectangle (4. 0.) (0. 0.) (4. 0.) (4. 2.) (0. 2.))
            (point (0. 2.) (0. 0.))
            (polyline (0. 0.) (0. 0.) (-2. 4.5))
            (tile (0. 0.) (0. -2.) (2. -2.) (2. 0.) (0. 0.))))
  (expect (shapes "orientation='isometric' tilewidth='4'")
          '((rectangle (8. 2.) (0. 0.) (4. 2.) (2. 3.) (-2. 1.))
            (point (2. 1.) (0. 0.))
            (polyline (4. 0.) (0. 0.) (-6.5 1.25))
            (tile (4. 0.) (-1. -2.) (1. -2.) (1. 0.) (-1. 0.))))
  (expect (map-object-bounds (make <node>)) #f))

(test-game "an object that cannot be made is reported at its line, and the rest are made" (scene)
  (let* ((asset (map-asset (tmx "" (things (object "id='1' type='coin' name='a'" '(alpha string x))
                                           (object "id='2' type='coin' name='b'")))))
         (node (show! scene asset)))
    (expect-text (logged) "level.tmx:3")
    (expect (names (find-node node 'things)) '(b))
    (save-map! asset (tmx "" (things (object "id='1' type='coin' name='a'")
                                     (object "id='2' type='coin' name='b'"))))
    (expect (names (find-node node 'things)) '(a b))))

(test-game "a class that is defined later takes over its objects, and a new slot its property"
    (scene)
  (let ((node (show! scene (map-asset (tmx "" (things (object "id='1' type='bat' name='bat'"
                                                              '(wings int 4))))))))
    (eval '(define-node <bat> ()) (current-module))
    (note-definition! '<bat> '())
    (step)
    (let ((bat (find-node node 'bat)))
      (expect (class-name (class-of bat)) '<bat>)
      (eval '(define-node <bat> () (wings 2)) (current-module))
      (step)
      (expect (slot-ref bat 'wings) 4))))

(define-node <cavern> (<tile-map>)
  (map (map-asset (tmx "" "<layer name='rock'/>"))))

(test-game "a class may name its map, and setting the asset starts afresh" (scene)
  (let* ((node (make <cavern>))
         (rock (find-node node 'rock)))
    (attach! node (make <node> #:name 'own))
    (attach! scene node)
    (set! (tile-map-asset node) (tile-map-asset node))
    (expect (list (names node) (parent rock)) '((rock own) #f))
    (set! (tile-map-asset node) #f)
    (expect (list (names node) (tile-map-bounds node)) '((own) #f))))


;;; Tiles

(test-game "tiles are set in one node, not in the asset" (scene)
  (let* ((asset (map-asset (tmx "" (colors "<tile id='2' type='water'/>")
                                (csv-layer "name='ground'" '(1 1)))))
         (layer (find-node (show! scene asset) 'ground))
         (other (find-node (make <tile-map> #:map asset) 'ground)))
    (set! (tile-at layer '(0 0)) #f)
    (set! (tile-at layer (vec2 2 0)) (find-tile layer 'water))
    (set! (tile-at layer '(3 0)) (tile-with-flips (tileset-tile layer "Colors" 3) '(x)))
    (expect (first (drawn)) "..rrbbyw")
    (expect (map xy (occupied-cells other)) '((0. 0.) (1. 0.)))
    (expect (tile-at layer '(2 0)) (tileset-tile layer 'colors 2))
    (expect (object->string (tile-at layer '(3 0))) "#<tile colors 3 (x)>")
    (expect (list (tile-at layer '(1e30 0)) (map-class #f) (find-tile layer 'lava)) '(#f #f #f))
    (expect-error (tile-at layer '(0.5 0)) "world->cell")
    (expect-error (set! (tile-at layer '(0 0)) 3) "expected a tile")
    (expect-error (set! (tile-at layer '(2000000 0)) #f) "within 1048576")))

(test "a cell's middle and the points near it are in that cell, in every orientation"
  (define state (seed->random-state 3))
  (for-each
   (lambda (attributes)
     (let ((node (make <tile-map> #:x 5 #:rotation 1 #:scale 2
                       #:map (map-asset (tmx (string-append
                                              attributes " tilewidth='32' "
                                              "tileheight='20' hexsidelength='8'"))))))
       (do ((round 0 (+ round 1))) ((= round 100))
         (let ((cell (vec2 (- (random 200 state) 100) (- (random 200 state) 100))))
           (expect (world->cell node (vec2+ (cell->world node cell)
                                            (vec2-rotate (vec2 16 0) (random 7.0 state))))
                   cell)))))
   '("" "orientation='isometric'" "orientation='staggered'"
     "orientation='staggered' staggeraxis='x' staggerindex='even'"
     "orientation='hexagonal' staggerindex='even'" "orientation='hexagonal' staggeraxis='x'")))


;;; Reloading

(define (hero-at x . properties)
  (apply object (format #f "id='1' type='hero' name='hero' x='~a'" x) properties))

(define (coin-called name id)
  (object (format #f "id='~a' type='coin' name='~a'" id name)))

(test-game "a reload leaves the player where they stand, and a collected coin collected" (scene)
  (define (level . objects) (tmx "" (colors) (apply things objects)))
  (let* ((asset (map-asset (level (hero-at 1) (coin-called 'a 2) (coin-called 'b 3))))
         (node (show! scene asset))
         (hero (find-node node 'hero))
         (layer (parent hero)))
    (set! (position-x hero) 50)
    (set! (lives hero) 1)
    (detach! (find-node node 'a))
    (attach! layer (make <node> #:name 'bullet))
    (save-map! asset (level (coin-called 'c 4) (hero-at 1 '(motto string go)) (coin-called 'a 2)))
    (expect (names layer) '(c hero bullet))
    (expect (list (position-x hero) (lives hero) (map-property hero 'motto)) '(50.0 1 "go"))
    (save-map! asset (level (hero-at 1 '(lives int 9))))
    (expect (list (position-x hero) (lives hero)) '(50.0 9))
    (save-map! asset (level (hero-at 2)))
    (expect (list (position-x hero) (lives hero) (notes)) '(50.0 3 ()))))

(test-game "a player whose start is moved goes there only from within a cell" (scene)
  (let* ((asset (map-asset (tmx "" (things (hero-at 1)))))
         (hero (find-node (show! scene asset) 'hero)))
    (set! (position-y hero) 1.5)
    (save-map! asset (tmx "" (things (hero-at 20))))
    (expect (xy (position hero)) '(20.0 0.0))
    (set! (position-y hero) 2.5)
    (save-map! asset (tmx "" (things (hero-at 30))))
    (expect (xy (position hero)) '(20.0 2.5))))

(test-game "any other object goes where it is dragged, unless a camera follows it" (scene)
  (define (level x)
    (tmx "" (apply things (map (lambda (id name x)
                                 (object (format #f "id='~a' name='~a' x='~a'" id name x)))
                               '(1 2 3) '(guard miner bat) (list x x 1)))))
  (let* ((asset (map-asset (level 1)))
         (nodes (children (parent (find-node (show! scene asset) 'guard)))))
    (follow! (current-camera) (cadr nodes))
    (for-each (lambda (node) (set! (position-x node) 50)) nodes)
    (save-map! asset (level 20))
    (expect (map position-x nodes) '(20.0 50.0 50.0))))

(test-game "layers are patched by id, and objects move between them" (scene)
  (let* ((asset (map-asset (tmx "" "<layer id='1' name='a' opacity='0.5'/><layer id='2' name='b'/>"
                                (things (hero-at 1) (coin-called 'coin 2)))))
         (node (show! scene asset))
         (a (find-node node 'a))
         (hero (find-node node 'hero)))
    (hide! a)
    (detach! (find-node node 'coin))
    (save-map! asset (tmx "" "<group id='3' name='g'><objectgroup id='4' name='top'>"
                          (hero-at 1) (coin-called 'coin 2) "</objectgroup></group>"
                          "<layer id='2' name='b'/><layer id='1' name='renamed'/>"))
    (expect (list (names node) (names (find-node node 'top))) '((g b renamed) (hero)))
    (expect (list (node-name a) (alpha a) (visible? a) (running? hero) (notes))
            '(renamed 1.0 #f #t ()))))

(test-game "a reference follows an object that is made again" (scene)
  (define (level class)
    (tmx "" (things (object "id='1' type='floor_switch' name='switch'" '(target object 2))
                    (object (format #f "id='2' name='it' type='~a'" class)))))
  (let* ((asset (map-asset (level 'coin)))
         (node (show! scene asset)))
    (save-map! asset (level 'hero))
    (expect (class-of (find-node node 'it)) <hero>)
    (expect-that (eq? (target (find-node node 'switch)) (find-node node 'it)))))

(test-game "tiles that the game set stay, unless the file changes their cells" (scene)
  (let* ((asset (map-asset (tmx "" (colors) (csv-layer "id='1'" '(1 1 1 1)))))
         (layer (first (children (show! scene asset))))
         (blue (tileset-tile layer 'colors 2)))
    (set! (tile-at layer '(0 0)) #f)
    (set! (tile-at layer '(1 0)) blue)
    (set! (tile-at layer '(2 0)) blue)
    ;; A new tileset shifts every global id.
    (save-map! asset (tmx "" "<tileset firstgid='1' name='new'/>"
                          (regexp-substitute #f (string-match "'1'" (colors)) 'pre "'11'" 'post)
                          (csv-layer "id='1'" '(11 11 12 12))))
    (set! (tile-at layer '(0 1)) blue)
    (expect (drawn) '("..bbgggg" "..bbgggg" "bb......" "bb......"))))

(test-game "a bad save keeps the old map, with one message, and the next is tried" (scene)
  (define (level gid) (tmx "" (colors) (csv-layer "id='1'" (list gid))))
  (let ((asset (map-asset (level 1))))
    (show! scene asset)
    (for-each (lambda (text)
                (save-map! asset text)
                (step 3)
                (expect (occurrences (logged) "keeping the previous version") 1)
                (expect (first (drawn)) "rr......"))
              (list (string-drop-right (level 2) 20) (level 99)
                    (tmx "" "<tileset firstgid='1' source='no.tsx'/>")))
    (save-map! asset (level 2))
    (expect (first (drawn)) "gg......")))

(test-game "a map that is broken from the start is reported once, and appears when mended" (scene)
  (let ((asset (map-asset "<map")))
    (show! scene asset)
    (step 3)
    (expect (occurrences (logged) "level.tmx:1: the file is cut off") 1)
    (save-map! asset (tmx "" (colors) (csv-layer "" '(2))))
    (expect (first (drawn)) "gg......")))

(test-game "saving a tileset, a template or an image reloads the map, even while paused" (scene)
  (define (tileset image)
    (format #f "<tileset tilewidth='2' tileheight='2'><image source='~a'/></tileset>" image))
  (define (template lives)
    (format #f "<template>~a</template>" (hero-at 0 (list 'lives 'int lives))))
  (write-colors)
  (write-text "set.tsx" (tileset "colors.png"))
  (write-text "hero.tx" (template 4))
  (let ((node (show! scene (map-asset (tmx "" "<tileset firstgid='1' source='set.tsx'/>"
                                           (csv-layer "" '(1))
                                           (things "<object id='1' template='hero.tx'/>"))))))
    (pause! node)
    (expect (first (drawn)) "rr......")
    (reload-files! (list (draw-image-file "colors.png" "gb" "gb")))
    (expect (first (drawn)) "gb......")
    (draw-image-file "other.png" "ww" "ww")
    (reload-files! (list (write-text "set.tsx" (tileset "other.png"))))
    (expect (first (drawn)) "ww......")
    (reload-files! (list (write-text "hero.tx" (template 8))))
    (expect (lives (find-node node 'hero)) 8)))

(test-game "a map that is not running catches up when it joins a scene" (scene)
  (let* ((asset (map-asset (tmx "" "<layer id='1' name='old'/>")))
         (node (make <tile-map> #:map asset)))
    (save-map! asset (tmx "" "<layer id='1' name='new'/>"))
    (expect (names node) '(old))
    (attach! scene node)
    (expect (names node) '(new))))

(test-game "a missing image is a placeholder until it appears" (scene)
  (watch-assets!)
  (show! scene (map-asset (tmx "" "<tileset firstgid='1' tilewidth='2' tileheight='2'>"
                               "<image source='colors.png' width='8' height='2'/></tileset>"
                               (csv-layer "" '(3)))))
  (expect-text (logged) "colors.png: no such file")
  (reload-files! (list (write-colors)))
  (expect (first (drawn)) "bb......"))
