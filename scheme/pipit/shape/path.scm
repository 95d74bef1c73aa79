;;; Paths: from the steps that a game writes to the floats that C draws.  See src/shape/shape.h.

(define-module (pipit shape path)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (steps->path points->path arc->path path-bounds))

(define move 0)
(define line 1)
(define curve 2)
(define close 3)

(define (arc-curves x y radius from to)
  "Return the start of an arc, as (X Y), and the floats of the curves that follow it."
  (let* ((sweep (clamp (- to from) (* -2 pi) (* 2 pi)))
         (count (max 1 (inexact->exact (ceiling (/ (abs sweep) (/ pi 3))))))
         (turn (/ sweep count))
         (pull (* 4/3 (tan (/ turn 4)))))
    (define (at angle ahead)
      (list (+ x (* radius (- (cos angle) (* ahead (sin angle)))))
            (+ y (* radius (+ (sin angle) (* ahead (cos angle)))))))
    (values (at from 0)
            (append-map (lambda (angle)
                          `(,curve ,@(at angle pull) ,@(at (+ angle turn) (- pull))
                                   ,@(at (+ angle turn) 0)))
                        (iota count from turn)))))

(define (steps->path who steps)
  "Return the path of STEPS, as draw-path takes them.  An error names WHO."
  (let loop ((steps (check-argument who "a list of steps" list? steps))
             (start #f) (here #f) (floats '()))
    (define (go-on from more)
      (loop (cdr steps) (if here start from) (take-right more 2)
            (append-reverse (if here more `(,move ,@from ,@more)) floats)))
    (define (pen) (or here start (misuse who "a path must begin with move or arc")))
    (define (towards from to) (map (lambda (a b) (lerp a b 2/3)) from to))
    (match steps
      (() (list->f32vector (reverse! floats)))
      ((('close) . rest) (loop rest start #f (if here (cons close floats) floats)))
      (((and step (verb (? finite-real? numbers) ...)) . rest)
       (match step
         (('move x y) (loop rest numbers #f floats))
         (('line x y) (go-on (pen) (cons line numbers)))
         (('curve _ _ _ _ _ _) (go-on (pen) (cons curve numbers)))
         (('curve bend-x bend-y x y)
          (go-on (pen) `(,curve ,@(towards (pen) (list bend-x bend-y))
                                ,@(towards (list x y) (list bend-x bend-y)) ,x ,y)))
         (('arc x y radius from to)
          (let ((joined? (and start (or here (null? floats) (not (eqv? (car floats) close))))))
            (call-with-values (lambda () (arc-curves x y radius from to))
              (lambda (first curves)
                (if joined? (go-on (pen) `(,line ,@first ,@curves)) (go-on first curves))))))
         (_ (bad-step who step))))
      ((step . _) (bad-step who step)))))

(define (bad-step who step)
  (wrong-argument who "(move x y), (line x y), (curve x y x y [x y]), (arc x y radius from to) or \
(close)" step))

(define (points->path who points closed?)
  "Return the path through POINTS, which returns to the first if CLOSED?.  An error names WHO."
  (let* ((count (length (check-argument who "a list of points" list? points)))
         (path (make-f32vector (+ (* 3 count) (if (and closed? (positive? count)) 1 0)) close)))
    (fold (lambda (point index)
            (let ((point (->vec2 who point)))
              (f32vector-set! path index (if (zero? index) move line))
              (f32vector-set! path (+ index 1) (vec2-x point))
              (f32vector-set! path (+ index 2) (vec2-y point))
              (+ index 3)))
          0 points)
    path))

(define (arc->path who x y radius from to slice?)
  "Return the path of an arc about X and Y, or if SLICE?, of its slice.  An error names WHO."
  (let ((arc `(arc ,x ,y ,radius ,from ,to)))
    (steps->path who (cond ((and (real? from) (real? to) (>= (abs (- to from)) (* 2 pi)))
                            `(,arc (close)))
                           (slice? `((move ,x ,y) ,arc (close)))
                           (else (list arc))))))

(define (path-bounds path)
  "Return a rect that holds PATH, with its curves' control points."
  (let loop ((floats (f32vector->list path)) (xs '()) (ys '()))
    (match floats
      ((2.0 x1 y1 x2 y2 x y . rest) (loop rest (cons* x1 x2 x xs) (cons* y1 y2 y ys)))
      ((3.0 . rest) (loop rest xs ys))
      ((_ x y . rest) (loop rest (cons x xs) (cons y ys)))
      (() (rect-around xs ys)))))
