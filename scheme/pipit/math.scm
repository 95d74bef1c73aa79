;;; Small things that every game does with numbers.

(define-module (pipit math)
  #:use-module (pipit documentation)
  #:use-module (srfi srfi-4)
  #:export (as-float pi clamp lerp finite-real?))

(define pi (acos -1.0))

(document (pi "Half a turn, in radians."))

(define (clamp value low high)
  "Return VALUE, but no less than LOW and no more than HIGH."
  (max low (min value high)))

(define (lerp from to fraction)
  "Return the number that is FRACTION of the way from FROM to TO."
  (+ from (* (- to from) fraction)))

(define (finite-real? object)
  "Return true if OBJECT is a real number, and neither infinite nor a NaN."
  (and (real? object) (finite? object)))

(define scratch (make-f64vector 1 0))

(define-syntax-rule (as-float number)
  "Return NUMBER as a float that the compiler knows for one, and so does arithmetic on without
making garbage.  Only for the game's own thread."
  (let ((value number) (cell scratch))
    (f64vector-set! cell 0 value)
    (f64vector-ref cell 0)))
