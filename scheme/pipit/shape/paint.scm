;;; How a shape is painted: its fill and its stroke, each a colour or a gradient.

(define-module (pipit shape paint)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:export (linear-gradient radial-gradient gradient? ->paint joins caps
                            make-brush brush-fill brush-width paint-box! paint-path!))

(define-record-type <gradient>
  (make-gradient bytes)
  gradient?
  (bytes gradient-bytes))               ; a pipit_gradient

(set-record-type-printer! <gradient> (lambda (gradient port) (display "#<gradient>" port)))

(define most-stops 16)

(define (gradient who radial? x y across down stops)
  (define count (length stops))
  (define bytes (make-bytevector (* 4 (+ 8 (* 5 most-stops))) 0))
  (define (store! start . numbers)
    (for-each (lambda (index number) (bytevector-ieee-single-native-set! bytes (* 4 index) number))
              (iota (length numbers) start) numbers))
  (define (store-stop! index stop earliest)
    (define-values (place color)
      (match stop
        (((? finite-real? place) color) (values place (->color color)))
        (_ (values (/ index (- count 1)) (->color stop)))))
    (let ((alpha (color-alpha color)))
      (store! (+ 8 index) (max place earliest))
      (store! (+ 8 most-stops (* 4 index)) (* (color-red color) alpha)
              (* (color-green color) alpha) (* (color-blue color) alpha) alpha))
    (max place earliest))
  (unless (<= 2 count most-stops)
    (misuse who "a gradient has 2 to ~a colours, not ~a" most-stops count))
  ;; One with no length is an edge.
  (store! 0 (if (= across down 0) 1e-3 across) down (- down) (if (= across down 0) 1e-3 across) x y)
  (bytevector-u32-native-set! bytes 24 (if radial? 1 0))
  (bytevector-u32-native-set! bytes 28 count)
  (fold store-stop! -inf.0 (iota count) stops)
  (make-gradient bytes))

(define (check-numbers who . numbers)
  (for-each (lambda (it) (check-argument who "a finite number" finite-real? it)) numbers))

(define (linear-gradient x1 y1 x2 y2 . stops)
  "Return a gradient, to fill or stroke a shape with, that runs through STOPS from X1 and Y1 to X2
and Y2, in the shape's own coordinates.  There are 2 to 16 STOPS, each a colour, or a list of a
fraction of the way and a colour."
  (check-numbers 'linear-gradient x1 y1 x2 y2)
  (gradient 'linear-gradient #f x1 y1 (- x2 x1) (- y2 y1) stops))

(define (radial-gradient x y radius . stops)
  "Return a gradient, to fill or stroke a shape with, that runs through STOPS from X and Y out to
RADIUS.  STOPS are as for linear-gradient."
  (check-numbers 'radial-gradient x y radius)
  (gradient 'radial-gradient #t x y radius 0 stops))

(define (->paint object)
  "Return OBJECT as a colour, unless it is a gradient or #f."
  (if (or (not object) (gradient? object)) object (->color object)))

(define joins '(miter round bevel))
(define caps '(butt round square))

(define-record-type <brush>
  (brush fill stroke width manner)
  brush?
  (fill brush-fill)
  (stroke brush-stroke)
  (width brush-width)
  (manner brush-manner))

(document
 (gradient? "Return true if OBJECT is a gradient.")
 (brush-fill "Return what BRUSH fills with, or #f.")
 (joins "The ways in which a stroke can turn a corner, in C's order.")
 (caps "The ways in which a stroke can end, in C's order.")
 (brush-width "Return the width of BRUSH's stroke, which is 0 if it has none."))

(define (pack-paint paint)
  (and paint (if (gradient? paint) (gradient-bytes paint) (pack-color paint))))

(define* (make-brush who open? #:optional paint
                     #:key (fill (and (not open?) paint)) (stroke (and open? paint))
                     (stroke-width 1) (join 'miter) (cap 'butt) crisp? even-odd?)
  "Return the brush that the options of the drawing procedure WHO describe.  PAINT is the stroke of
a shape that is OPEN?, and the fill of any other; with no paint at all it is white."
  (let* ((plain? (not (or fill stroke)))
         (stroke (if plain? (and open? 'white) stroke))
         (width (check-argument who "a number as #:stroke-width" finite-real? stroke-width)))
    (brush (pack-paint (if plain? (and (not open?) 'white) fill))
           (and (positive? width) (pack-paint stroke))
           (if stroke (max width 0) 0)
           (+ (choice-index who joins join) (* 4 (choice-index who caps cap))
              (if crisp? 16 0) (if even-odd? 64 0)))))

(define (paint-box! brush x y width height radius)
  "Paint a rectangle, whose WIDTH and HEIGHT may be negative, with corners of RADIUS with BRUSH."
  (define (paint! paint stroke)
    (when paint
      (%draw-box! (min x (+ x width)) (min y (+ y height)) (abs width) (abs height) radius
                  paint stroke (brush-manner brush))))
  (paint! (brush-fill brush) 0)
  (paint! (brush-stroke brush) (brush-width brush)))

(define (paint-path! brush path)
  "Paint PATH, an f32vector, with BRUSH."
  (when (brush-fill brush)
    (%draw-path! path (brush-fill brush) 0 (brush-manner brush)))
  (when (brush-stroke brush)
    (%draw-path! path (brush-stroke brush) (brush-width brush) (brush-manner brush))))
