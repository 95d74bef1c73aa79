;;; Vectors of the plane.  They are immutable, and their parts are floats.

(define-module (pipit vec2)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit record)
  #:export (vec2 vec2-polar vec2? vec2-x vec2-y ->vec2
                 vec2+ vec2- vec2* vec2-dot vec2-length vec2-distance
                 vec2-normalize vec2-angle vec2-rotate vec2-lerp))

(define-record-type <vec2>
  (make-vec2 x y)
  vec2?
  (x x-of)
  (y y-of))

(document (vec2? "Return true if OBJECT is a vec2."))

(set-record-type-printer! <vec2>
  (lambda (v port) (format port "#<vec2 ~a ~a>" (vec2-x v) (vec2-y v))))

(define (vec2 x y)
  "Return the vector with parts X and Y.  Whatever takes one takes a list (X Y) too."
  (make-vec2 (exact->inexact (check-argument 'vec2 "a real number" real? x))
             (exact->inexact (check-argument 'vec2 "a real number" real? y))))

(define (->vec2 who object)
  "Return OBJECT, a vec2 or a list (X Y), as a vec2.  An error names the procedure WHO."
  (match object
    ((? vec2?) object)
    (((? real? x) (? real? y)) (vec2 x y))
    (_ (wrong-argument who "a vec2 or a list (x y)" object))))

(define (vec2-x v)
  "Return the x of V."
  (x-of (if (vec2? v) v (->vec2 'vec2-x v))))

(define (vec2-y v)
  "Return the y of V."
  (y-of (if (vec2? v) v (->vec2 'vec2-y v))))

(define (vec2-polar length radians)
  "Return the vector of LENGTH whose angle is RADIANS, clockwise on screen from the x axis."
  (let ((length (check-argument 'vec2-polar "a real number" real? length))
        (radians (check-argument 'vec2-polar "a real number" real? radians)))
    (vec2 (* length (cos radians)) (* length (sin radians)))))

(define-syntax-rule (define-operation (name argument ...) ((x y v) ...) text body)
  (define (name argument ...)
    text
    (let ((v (->vec2 'name v)) ...)
      (let ((x (x-of v)) ... (y (y-of v)) ...)
        body))))

(define (vec2+ . vectors)
  "Return the sum of VECTORS."
  (define (add x y rest)
    (if (null? rest)
        (make-vec2 x y)
        (let ((v (->vec2 'vec2+ (car rest))))
          (add (+ x (x-of v)) (+ y (y-of v)) (cdr rest)))))
  (add 0.0 0.0 vectors))

(define-operation (vec2- a b) ((ax ay a) (bx by b))
  "Return A less B."
  (make-vec2 (- ax bx) (- ay by)))

(define-operation (vec2* v factor) ((x y v))
  "Return V times the number FACTOR."
  (vec2 (* x factor) (* y factor)))

(define-operation (vec2-dot a b) ((ax ay a) (bx by b))
  "Return the dot product of A and B."
  (+ (* ax bx) (* ay by)))

(define-operation (vec2-length v) ((x y v))
  "Return the length of V."
  (sqrt (+ (* x x) (* y y))))

(define-operation (vec2-distance a b) ((ax ay a) (bx by b))
  "Return the distance between the points A and B."
  (vec2-length (make-vec2 (- ax bx) (- ay by))))

(define-operation (vec2-normalize v) ((x y v))
  "Return the vector of length 1 that points as V does, or V itself if that is zero."
  (let ((length (vec2-length v)))
    (if (zero? length) v (make-vec2 (/ x length) (/ y length)))))

(define-operation (vec2-angle v) ((x y v))
  "Return the angle of V in radians, clockwise on screen from the x axis."
  (atan y x))

(define-operation (vec2-rotate v radians) ((x y v))
  "Return V turned by RADIANS, clockwise on screen."
  (let ((cosine (cos radians)) (sine (sin radians)))
    (vec2 (- (* x cosine) (* y sine)) (+ (* x sine) (* y cosine)))))

(define-operation (vec2-lerp from to fraction) ((from-x from-y from) (to-x to-y to))
  "Return the point that is FRACTION of the way from FROM to TO."
  (vec2 (lerp from-x to-x fraction) (lerp from-y to-y fraction)))
