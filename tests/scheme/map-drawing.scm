;;; How maps look, and what drawing them costs.

(use-modules (ice-9 match) (srfi srfi-1)
             (pipit) (pipit primitives)
             (support check) (support game) (support map) (support picture))

(define (show! scene . parts)
  (let ((node (make <tile-map> #:map (map-asset (apply tmx parts)))))
    (attach! scene node)
    node))

(define (flipped gid . flags)
  (+ gid (* (apply + flags) #x10000000)))

(test-game "tiles are flipped diagonally first, then across and down" (scene)
  (show! scene "" (colors)
         (csv-layer "" (map (lambda (flags) (flipped 4 flags)) '(0 8 4 12))
                    (map (lambda (flags) (flipped 4 flags)) '(2 10 6 14))))
  (expect (drawn) '("wyywmrrm"
                    "mrrmwyyw"
                    "wmmwyrry"
                    "yrrywmmw")))

(test-game "large tiles stand on their cells, and overlap in the render order" (scene)
  (define (drawn-in order)
    (let* ((node (show! scene (format #f "renderorder='~a' tilewidth='1' tileheight='1'" order)
                        (colors) (csv-layer "" '(0 0) '(1 2) '(3 0))))
           (rows (drawn)))
      (detach! node)
      (map (lambda (row) (string-take row 3)) (take rows 3))))
  (expect (drawn-in "right-down") '("rgg" "bbg" "bb."))
  (expect (drawn-in "left-up") '("rrg" "rrg" "bb.")))

(test-game "a tile is drawn when only its overhang is in view" (scene)
  (show! scene "" (colors "<tileoffset x='-40' y='-40'/>")
         "<layer><data encoding='csv'>"
         "<chunk x='20' y='20' width='1' height='1'>2</chunk></data></layer>")
  (expect (first (drawn)) "gg......"))

(test-game "a colour key, a collection, parts of an image, and tiles fitted to the grid" (scene)
  (write-colors)
  (show! scene "tilewidth='4' tileheight='4'"
         "<tileset firstgid='1' tilerendersize='grid'><tile id='0' x='6' width='2' height='2'>
<image source='colors.png' trans='ff00ff'/></tile></tileset>
<tileset firstgid='2' tilerendersize='grid' fillmode='preserve-aspect-fit'>
<tile id='7' x='1' width='2' height='1'><image source='colors.png'/></tile></tileset>"
         (csv-layer "" '(1 9)))
  (expect (drawn) '("wwyy...."
                    "wwyyrrgg"
                    "..rrrrgg"
                    "..rr....")))

(test-game "an image may be inside the map" (scene)
  (show! scene "" "<imagelayer repeatx='1'><image format='png'><data encoding='base64'>
iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVR4nGNg+M/AwPAfAAYBAf9d/01yAAAAAElFTkSuQmCC
</data></image></imagelayer>")
  (expect (first (drawn)) "gbgbgbgb"))

(test-game "groups pass on offset, tint, opacity and hiding" (scene #:background 'black)
  (show! scene "backgroundcolor='#0000ff' width='3'" (colors)
         "<group offsetx='1' tintcolor='#ffff00'>"
         (csv-layer "offsety='1'" '(4))
         "<group opacity='0.5'>" (csv-layer "opacity='0.5' offsetx='5'" '(1)) "</group>"
         "<group visible='0'>" (csv-layer "" '(2 2)) "</group></group>"
         (csv-layer "offsetx='4' offsety='2' mode='add'" '(1)))
  (expect (drawn) '("bbbbbb??"
                    "byybbb??"
                    "brrbmm.."
                    "bbbbmm.."))
  (expect (pixel 7 0) '(64 0 0 255)))

(test-game "an image layer repeats as far as the camera goes" (scene)
  (write-colors)
  (show! scene "" "<imagelayer repeaty='1' repeatx='1' offsetx='3'><image source='colors.png'/>"
         "</imagelayer>")
  (set! (position (current-camera)) '(-79996 10003))
  (expect (drawn) '("bmrrrggb" "bwyrrggb" "bmrrrggb" "bwyrrggb")))

(test-game "parallax factors multiply, about the map's parallax origin" (scene)
  (show! scene "parallaxoriginx='4' parallaxoriginy='2'" (colors)
         "<group parallaxx='0.5' offsetx='2'>" (csv-layer "offsetx='2'" '(1))
         (csv-layer "parallaxx='0.5' offsetx='2' offsety='2'" '(2)) "</group>")
  (expect (drawn) '("....rr.." "....rr.." "....gg.." "....gg.."))
  (set! (position-x (current-camera)) 8)
  (expect (drawn) '("..rr...." "..rr...." "...gg..." "...gg...")))

(test-game "parallax goes by the middle of the view, as in Tiled" (scene)
  (show! scene "" (colors) (csv-layer "parallaxx='0.5' parallaxy='0'" '(1)))
  (expect (drawn) '("........" "........" "..rr...." "..rr....")))

(define blinking
  "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' duration='50'/>
</animation></tile>")

(test-game "animated tiles and tile objects follow game time, and stop with the node" (scene)
  (define node (show! scene "" (colors blinking) (csv-layer "" '(1))
                      "<objectgroup><object gid='1' x='2' y='2'/></objectgroup>"))
  (define (corner) (string-take (first (drawn)) 4))
  (expect (map-in-order (lambda (_) (corner)) (iota 10))
          (append (make-list 5 "gggg") (make-list 3 "bbbb") (make-list 2 "gggg")))
  (pause! node)
  (expect (delete-duplicates (map-in-order (lambda (_) (corner)) (iota 20))) '("gggg"))
  (resume! node)
  (step 4)
  (expect (corner) "bbbb"))

(test-game "tile objects have their size, flips, rotation and alignment" (scene)
  (show! scene "" (colors)
         "<tileset firstgid='9' tilewidth='2' tileheight='2' objectalignment='center'>
<image source='colors.png'/></tileset><objectgroup>"
         (format #f "<object gid='~a' y='2' width='4' height='2'/>" (flipped 4 8))
         "<object gid='4' y='2' rotation='90'/><object gid='12' x='6' y='2' width='4' height='4'/>"
         "</objectgroup>")
  (expect (drawn) '("yywwwwyy"
                    "rrmmwwyy"
                    "mw..mmrr"
                    "ry..mmrr")))

(test-game "objects are drawn top down, unless their layer says by index" (scene)
  (define objects "<object gid='1' x='0' y='3'/><object gid='2' x='0' y='2'/></objectgroup>")
  (show! scene "" (colors) "<objectgroup>" objects "<objectgroup offsetx='2' draworder='index'>"
         objects)
  (expect (second (drawn)) "rrgg...."))


;;; Seams

(test-game "a camera at half a pixel doubles no column, and shows no seam or neighbour" (scene)
  (show! scene "" (colors)
         (apply csv-layer "offsetx='-4' offsety='-4'" (make-list 8 (make-list 8 4))))
  (set! (position (current-camera)) '(4.5 2.5))
  (expect-that (member (sort (drawn) string<?)
                       '(("mrmrmrmr" "mrmrmrmr" "wywywywy" "wywywywy")
                         ("rmrmrmrm" "rmrmrmrm" "ywywywyw" "ywywywyw")))))

(test-game "nor does it among tiles that are flipped in any way" (scene)
  (define (drawn-from x y)
    (set! (position (current-camera)) (list x y))
    (drawn))
  (show! scene "" (colors)
         (apply csv-layer "offsetx='-4' offsety='-4'"
                (map (lambda (row)
                       (map (lambda (column) (flipped 4 (* 2 (modulo (+ column (* 4 row)) 8))))
                            (iota 8)))
                     (iota 8))))
  (expect (drawn-from 4.5 2.5) (drawn-from 5 3)))

(test-game "tiles meet exactly at any zoom and angle, far from the origin" (scene #:size '(64 64))
  (define state (seed->random-state 7))
  (define layer (first (children (show! scene "" (colors) "<layer opacity='0.5'/>"))))
  (for-each (lambda (index)
              (set! (tile-at layer (list (+ 9960 (modulo index 80)) (+ 9960 (quotient index 80))))
                    (tileset-tile layer 'colors 1)))
            (iota 6400))
  (do ((round 0 (+ round 1))) ((= round 40))
    (set! (position (current-camera))
          (list (+ 20000 (random 1.0 state)) (+ 20000 (random 1.0 state))))
    (set! (camera-zoom (current-camera)) (+ 0.7 (random 4.0 state)))
    (set! (rotation (current-camera)) (if (even? round) 0 (random 6.0 state)))
    (step)
    (let ((pixels (image-pixels (screenshot))))
      (expect (count (lambda (at) (not (= (u8vector-ref pixels at) 128))) (iota 4096 1 4)) 0))))


;;; Cost

(define (cost-of-frame)
  (match (list (%tile-counts) (%draw-calls))
    ((before calls)
     (step)
     (append (map - (%tile-counts) before) (list (- (%draw-calls) calls))))))

(define (full-layer side)
  (format #f "<layer width='~a' height='~a'><data encoding='csv'>~a</data></layer>" side side
          (xsubstring "1," 0 (* 2 side side))))

(test-game "a map of 1000 by 1000 costs what one of 100 by 100 does" (scene #:size '(64 32))
  (for-each (lambda (orientation)
              (define (cost side)
                (let ((node (show! scene (format #f "orientation='~a' width='~a' height='~a'"
                                                 orientation side side)
                                   (colors) (full-layer side))))
                  (set! (position (current-camera)) (cell->world node '(50 50)))
                  (let ((counts (cost-of-frame)))
                    (detach! node)
                    counts)))
              (match (cost 1000)
                ((and large (cells quads calls))
                 (expect (cost 100) large)
                 (expect-that (<= 512 quads cells (* 3 quads)))
                 (expect calls 1))))
            '(orthogonal isometric staggered)))

(test-game "empty space costs nothing, however far out the camera is" (scene)
  (let ((layer (first (children (show! scene "infinite='1'" (colors) "<layer/>")))))
    (for-each (lambda (cell) (set! (tile-at layer cell) (tileset-tile layer 'colors 0)))
              '((-1000000 -1000000) (1000000 1000000)))
    (set! (camera-zoom (current-camera)) 1e-7)
    (expect (first (cost-of-frame)) 512)))


;;; Golden images

(define (write-shapes)
  "Write shapes.png: a square, a diamond and two hexagons, in tiles of 12 by 12, in two colours."
  (define (tile inside? letter)
    (map (lambda (y)
           (string-tabulate (lambda (x)
                              (let ((across (abs (- x 5.5))) (down (abs (- y 5.5))))
                                (cond ((not (inside? across down)) #\space)
                                      ((not (inside? (+ across 1) (+ down 1))) #\w)
                                      ((and (< 3 x 6) (< 3 y 8)) #\y)
                                      (else letter))))
                            12))
         (iota 12)))
  (define (row letter)
    (apply map string-append
           (map (lambda (inside?) (tile inside? letter))
                (list (lambda (x y) (< (max x y) 6))
                      (lambda (x y) (< (+ x y) 6.5))
                      (lambda (x y) (and (< x 6) (< (+ (/ x 2) y) 6)))
                      (lambda (x y) (and (< y 6) (< (+ x (/ y 2)) 6)))))))
  (apply draw-image-file "shapes.png" (append (row #\r) (row #\b))))

(test-game "the four orientations" (scene #:size '(216 104))
  (write-shapes)
  (for-each (match-lambda
              ((x y gid attributes)
               (set! (position
                      (show! scene (string-append attributes " tilewidth='12' tileheight='12'"
                                                  " width='4' height='3' hexsidelength='6'")
                             "<tileset firstgid='1' tilewidth='12' tileheight='12'>
<image source='shapes.png'/></tileset>"
                             (csv-layer "" (list (+ gid 4) (+ gid 4) gid gid)
                                        (list gid (flipped gid 8) gid 0)
                                        (list gid gid gid gid))))
                     (list x y))))
            '((4 4 1 "orientation='orthogonal'")
              (76 4 2 "orientation='isometric'")
              (148 4 2 "orientation='staggered' staggeraxis='y' staggerindex='odd'")
              (4 56 2 "orientation='staggered' staggeraxis='x' staggerindex='even'")
              (76 56 3 "orientation='hexagonal' staggeraxis='y' staggerindex='even'")
              (148 56 4 "orientation='hexagonal' staggeraxis='x' staggerindex='odd'")))
  (step)
  (expect-golden "map-orientations" (screenshot)))

(test-game "text objects are aligned in their boxes" (scene #:size '(120 60))
  (define (text attributes words)
    (format #f "<object x='2' y='2' width='116' height='56'>
<text pixelsize='11' ~a>~a</text></object>"
            attributes words))
  (show! scene "backgroundcolor='#e0e0d0' width='60' height='30'" "<objectgroup>"
         (text "" "top left")
         (text "halign='center' valign='center' wrap='1' color='#c00000'"
               "wrapped in the middle of the box")
         (text "halign='right' valign='bottom' color='#0000c0'" "bottom &amp; right")
         "</objectgroup>")
  (step)
  (expect-golden "map-text" (screenshot)))

(test-game "a level with a tinted group, a repeated image, flips, animation and templates"
    (scene #:size '(96 48))
  (attach! scene (make <tile-map> #:map (make-asset (source-file "tests/data/docs/cave.tmx"))))
  (step 20)
  (expect-golden "map-cave" (screenshot)))
