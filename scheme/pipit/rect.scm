;;; Upright rectangles.  They are immutable, and hold their left and top edges but not the others.

(define-module (pipit rect)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit record)
  #:use-module (pipit vec2)
  #:export (rect rect? rect-x rect-y rect-width rect-height ->rect rect->list
                 rect-right rect-bottom rect-center rect-around
                 rect-contains? rect-intersection rect-overlaps?))

(define-record-type <rect>
  (make-rect x y width height)
  rect?
  (x x-of)
  (y y-of)
  (width width-of)
  (height height-of))

(document (rect? "Return true if OBJECT is a rect."))

(set-record-type-printer! <rect>
  (lambda (r port)
    (format port "#<rect ~a ~a ~a ~a>" (rect-x r) (rect-y r) (rect-width r) (rect-height r))))

(define (rect x y width height)
  "Return the rectangle that reaches WIDTH and HEIGHT, which may be negative, from X and Y.
Whatever takes one takes a list (X Y WIDTH HEIGHT) too."
  (define (float number)
    (exact->inexact (check-argument 'rect "a finite number" finite-real? number)))
  (let ((width (float width)) (height (float height)))
    (make-rect (+ (float x) (min width 0.0)) (+ (float y) (min height 0.0))
               (abs width) (abs height))))

(define (rect-around xs ys)
  "Return the least rect that reaches to each of the numbers XS across and YS down."
  (let ((left (reduce min 0 xs)) (top (reduce min 0 ys)))
    (rect left top (- (reduce max 0 xs) left) (- (reduce max 0 ys) top))))

(define (->rect who object)
  "Return OBJECT, a rect or a list (X Y WIDTH HEIGHT), as a rect.  An error names WHO."
  (match object
    ((? rect?) object)
    (((? real? x) (? real? y) (? real? width) (? real? height)) (rect x y width height))
    (_ (wrong-argument who "a rect or a list (x y width height)" object))))

(define-syntax-rule (define-side (name r) part text)
  (define (name r) text (part (if (rect? r) r (->rect 'name r)))))

(define-side (rect-x r) x-of "Return the left edge of R.")
(define-side (rect-y r) y-of "Return the top edge of R.")
(define-side (rect-width r) width-of "Return the width of R.")
(define-side (rect-height r) height-of "Return the height of R.")

(define (rect->list r)
  "Return R as (X Y WIDTH HEIGHT)."
  (list (rect-x r) (rect-y r) (rect-width r) (rect-height r)))

(define (rect-right r)
  "Return the right edge of R."
  (+ (rect-x r) (rect-width r)))

(define (rect-bottom r)
  "Return the bottom edge of R."
  (+ (rect-y r) (rect-height r)))

(define (rect-center r)
  "Return the centre of R, as a vec2."
  (vec2 (+ (rect-x r) (/ (rect-width r) 2)) (+ (rect-y r) (/ (rect-height r) 2))))

(define (rect-contains? r point)
  "Return true if the vec2 POINT is in R."
  (and (<= (rect-x r) (vec2-x point)) (< (vec2-x point) (rect-right r))
       (<= (rect-y r) (vec2-y point)) (< (vec2-y point) (rect-bottom r))))

(define (rect-intersection a b)
  "Return the rectangle that A and B share, or #f if they at most touch."
  (let ((left (max (rect-x a) (rect-x b)))
        (top (max (rect-y a) (rect-y b)))
        (right (min (rect-right a) (rect-right b)))
        (bottom (min (rect-bottom a) (rect-bottom b))))
    (and (< left right) (< top bottom)
         (make-rect left top (- right left) (- bottom top)))))

(define (rect-overlaps? a b)
  "Return true if A and B share more than an edge."
  (and (rect-intersection a b) #t))
