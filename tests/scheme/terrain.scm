;;; Collisions with maps from Tiled.

(use-modules (rnrs bytevectors) (srfi srfi-1) (pipit)
             (support check) (support collision) (support game) (support map))

(define (says . names)
  (format #f "<properties>~a</properties>"
          (string-concatenate
           (map (lambda (name) (format #f "<property name='~a' type='bool' value='true'/>" name))
                names))))

(define (shaped id . objects)
  (format #f "<tile id='~a'><objectgroup>~a</objectgroup></tile>" id (string-concatenate objects)))

(define (polygon points)
  (format #f "<object x='0' y='0'><polygon points='~a'/></object>" points))

;; Of 24 pixels, whose fractions a float does not hold.
(define (tileset)
  (save-image (make-image 216 24 (make-bytevector (* 216 24 4) 255)) (scratch "tiles.png"))
  (string-append
   "<tileset firstgid='1' name='T' tilewidth='24' tileheight='24'><image source='tiles.png'/>"
   (shaped 0 "<object x='0' y='0' width='24' height='24'/>")
   (shaped 1 (polygon "0,24 24,0 24,24"))
   (shaped 2 (polygon "0,0 4,0 4,16 20,16 20,0 24,0 24,24 0,24"))
   (shaped 3 (format #f "<object x='0' y='8' width='24' height='4'>~a</object>" (says 'one-way)))
   (shaped 4 "<object x='4' y='4' width='16' height='16'><ellipse/></object>")
   (format #f "<tile id='5'>~a</tile><tile id='6'>~a</tile>" (says 'solid) (says 'one-way))
   (shaped 7 "<object x='0.0909' y='-0.1818' width='23.7' height='24'/>")
   "</tileset>"))

(define gids
  '((#\. . 0) (#\# . 1) (#\/ . 2) (#\` . #x80000002) (#\v . #x40000002) (#\u . 3)
    (#\c . #x20000003) (#\- . 4) (#\o . 5) (#\s . 6) (#\= . 7) (#\~ . 8) (#\* . 9)))

(define (layer . rows)
  (apply csv-layer "id='1' name='ground'"
         (map (lambda (row) (map (lambda (letter) (assv-ref gids letter)) (string->list row)))
              rows)))

(define (with-properties properties layer)
  (let ((at (string-contains layer "<data")))
    (string-replace layer properties at at)))

(define (level . parts)
  (apply tmx "tilewidth='24' tileheight='24'" (tileset) parts))

(define-syntax-rule (add-level scene part ...)
  (add scene <tile-map> #:map (map-asset (level part ...))))

(define* (height-at scene x #:optional (from -10))
  (and=> (cast-ray scene (list x from) (list x 500)) (compose vec2-y hit-point)))

(test-game "tiles collide by their shapes, however they are flipped, or as their properties say"
    (scene)
  (add-level scene (layer "#/`vuc-os=*."))
  (expect-near (map (lambda (column) (height-at scene (+ 6 (* 24 column)))) (iota 10))
               (list 0 18 6 0 16 0 8 (- 12 (sqrt 28)) 0 0))
  (expect-near (height-at scene 126 10) 20)
  (expect (map (lambda (x) (height-at scene x)) '(246 270)) '(#f #f))
  (expect (map (lambda (x) (and=> (cast-ray scene (list x 99) (list x -9)) (compose xy hit-cell)))
               '(150 200 220))
          '(#f (8.0 0.0) #f)))

(test-game "a ray down a seam hits, and a point on one is inside" (scene)
  (add-level scene (layer "##" "##"))
  (expect (list (height-at scene 24) (length (colliders-in scene '(24 24)))) '(0.0 1)))

(test-game "a body runs over seams and slopes, both ways, and never leaves the ground" (scene)
  (add-level scene (layer "...../#`........" "..../###`...../#" "##s#~~####~#~###"))
  (for-each (lambda (shape)
              (for-each (lambda (speed)
                          (let ((hero (walker scene 12 48 #:hitbox shape)))
                            (step)
                            (for-each (lambda (way end)
                                        (set! (pace hero) (* way speed))
                                        (expect (count (lambda (_) (step) (not (on-floor? hero)))
                                                       (iota (/ (* 360 60) speed)))
                                                0)
                                        (expect-near (place hero) end))
                                      '(1 -1) '((372 24) (12 48)))
                            (detach! hero)))
                        '(90 720 5400)))
            '((-4 -8 8 8) (circle 0 -6 6) (capsule -5 -20 10 20))))

(test-game "it falls into a concave tile, and no speed takes it through a map" (scene)
  (add-level scene (layer ".u." "..." "###"))
  (let ((marble (walker scene 36 -10 #:pace 30))
        (meteor (add scene <body> #:x (- 10 1e6) #:y (- 44 2e6) #:velocity '(6e7 12e7)))
        (plumb (add scene <body> #:x 60 #:y -500 #:velocity-y 1e12)))
    (step)
    (expect-near (append (place meteor) (place plumb)) '(10 44 60 44))
    (set! (pace marble) 0)
    (step 30)
    (set! (pace marble) 60)
    (step 30)
    (expect-near (place marble) '(40 16))))

(test-game "it jumps through one-way tiles while pushing on a wall of tiles" (scene)
  (add-level scene (layer "..#" "==#" "--#" "###"))
  (let ((hero (walker scene 40 72 #:pace 200)))
    (step 5)
    (set! (velocity-y hero) -200)
    (step 40)
    (expect-near (place hero) '(44 56))
    (set! (velocity-y hero) -300)
    (step 60)
    (expect-near (place hero) '(44 24))
    (expect (xy (hit-cell (floor-hit hero))) '(1.0 1.0))))

(test-game "a layer's properties make all its tiles solid, or none, or one-way, and name its layers"
    (scene)
  (define (try properties thunk)
    (let ((node (add-level scene (with-properties properties (layer "*/")))))
      (thunk)
      (detach! node)))
  (try (says 'solid)
       (lambda () (expect-near (list (height-at scene 6) (height-at scene 30)) '(0 18))))
  (try "<properties><property name='solid' type='bool' value='false'/></properties>"
       (lambda () (expect (height-at scene 30) #f)))
  (try (says 'one-way)
       (lambda ()
         (expect-near (height-at scene 36) 12)
         (expect (cast-ray scene '(36 99) '(36 0)) #f)))
  (try "<properties><property name='collision-layers' value='rock ice'/></properties>"
       (lambda ()
         (expect (map (lambda (mask) (length (colliders-in scene '(44 20) #:mask mask)))
                      '(default ice))
                 '(0 1)))))

(test-game "a layer with parallax is scenery" (scene)
  (add-level scene (csv-layer "parallaxx='0.5'" '(1)))
  (expect (height-at scene 6) #f))

(define-node <sensor> (<area>))
(define-method (on-touch (sensor <sensor>) (layer <tile-layer>)) (note 'in))
(define-method (on-touch-end (sensor <sensor>) (layer <tile-layer>)) (note 'out))

(test-game "a tile that the game sets counts at once, for sleepers too" (scene)
  (let* ((ground (find-node (add-level scene (layer "..." "###")) 'ground))
         (rock (tile-at ground '(0 1)))
         (idle (add scene <body> #:x 12 #:y 20)))
    (add scene <sensor> #:x 60 #:y 12)
    (step 40)
    (expect (on-floor? idle) #t)
    (set! (tile-at ground '(0 1)) #f)
    (set! (tile-at ground '(2 0)) rock)
    (expect (list (height-at scene 2) (height-at scene 50)) '(#f 0.0))
    (step)
    (expect (list (on-floor? idle) (notes)) '(#f (in)))
    (set! (tile-at ground '(2 0)) #f)
    (set! (tile-at ground '(-100 3)) rock)
    (gc)
    (step)
    (expect (list (height-at scene -2390) (notes)) '(72.0 (out)))))

(test-game "a reload changes the ground under a body, which gets out of it" (scene)
  (let* ((asset (tile-map-asset (add-level scene (layer ".." ".." "##"))))
         (hero (walker scene 30 48)))
    (step 40)
    (save-map! asset (level (layer ".." "./" "##")))
    (step 2)
    (expect-near (position-y hero) 43)
    (save-map! asset (level (layer ".." ".." "**" "##")))
    (step 60)
    (expect-near (position-y hero) 72)
    (save-map! asset (level))
    (step 2)
    (expect (on-floor? hero) #f)))

(test-game "a map that moves, or is scaled, carries a body" (scene)
  (let ((ship (add-level scene (layer "###")))
        (hero (walker scene 100 -5)))
    (set! (scale ship) 2)
    (step 20)
    (set! (velocity ship) '(60 -60))
    (step 10)
    (expect-near (place hero) '(110 -10))))

(define-node <zone> (<area>))
(define-node <ramp> (<solid>))
(define-node <water> (<tile-layer> <area>))

(test-game "an object has its shape from Tiled, and follows a reload" (scene)
  (define (objects width)
    (string-append
     "<objectgroup id='2'>"
     (format #f "<object id='1' type='zone' x='0' y='10' width='~a' height='5'/>" width)
     "<object id='2' type='ramp' x='100' y='50'><polygon points='0,0 20,-20 20,0'/></object>"
     "<object id='3' type='ramp' gid='2147483650' x='200' y='48' width='48' height='48'/>"
     (format #f "<object id='4' x='300' y='0' width='20' height='20'>~a<ellipse/></object>"
             (says 'solid))
     "<object id='5' x='400' y='0' width='20' height='20'/>"
     "<object id='6' type='ramp' gid='9' x='500' y='30' width='24' height='24'/>"
     "</objectgroup><objectgroup id='3'>" (says 'solid)
     "<object id='7' x='600' y='7'><polyline points='0,0 20,0'/></object></objectgroup>"))
  (let ((asset (tile-map-asset (add-level scene (objects 20)))))
    (expect (map (lambda (x) (map class-of (colliders-in scene (list x 12)))) '(19 21))
            `((,<zone>) ()))
    (expect-near (map (lambda (x) (height-at scene x)) '(105 210 316 510 610)) '(45 10 2 6 7))
    (expect (height-at scene 410) #f)
    (save-map! asset (level (objects 30)))
    (expect (length (colliders-in scene '(29 12))) 1)))

(test-game "a layer whose class is an area is touched, and stops nothing" (scene)
  (add-level scene (csv-layer "class='water'" '(1) '(1)))
  (let ((diver (add scene <body> #:x 12 #:y -10 #:velocity-y 600)))
    (step 3)
    (expect (list (position-y diver) (map class-of (touching diver))) `(20.0 (,<water>)))))

(test-game "a large map costs no more than a small one, and a long ray only its length" (scene)
  (define (effort side thunk)
    (let* ((rows (cons (make-string side #\.) (make-list side (make-string side #\#))))
           (node (add-level scene (apply layer rows)))
           (hero (walker scene 12 24 #:pace 60)))
      (step)
      (let ((counts (effort-of scene thunk)))
        (for-each detach! (list node hero))
        counts)))
  (expect (effort 100 (lambda () (step 20))) (effort 4 (lambda () (step 20))))
  (expect-that (< (third (effort 100 (lambda () (cast-ray scene '(0 0) '(1e6 1e6))))) 30)))
