;;; Small levels for the tests of rigid bodies.

(define-module (support physics)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit physics)
  #:use-module (pipit tick)
  #:use-module (support check)
  #:use-module (support collision)
  #:export (crate ball ground pyramid ticks expect-about pose))

(define (crate parent x y . options)
  "Return a new rigid square of 16 pixels under PARENT, about X and Y, with OPTIONS."
  (apply add parent <rigid-body> #:x x #:y y #:hitbox '(-8 -8 16 16) options))

(define (ball parent x y . options)
  "The same for a disc."
  (apply crate parent x y #:hitbox '(circle 0 0 8) options))

(define (ground parent . options)
  "Return a new, wide static body under PARENT whose top is at zero, with OPTIONS."
  (apply add parent <static-body> #:hitbox '(-5000 0 10000 50) options))

(define (pyramid parent rows)
  "Return the crates of a new pyramid that stands at zero, the top one last."
  (append-map (lambda (row)
                (map-in-order (lambda (i) (crate parent (+ (* i 17) (* row 8.5)) (- -8 (* row 16))))
                              (iota (- rows row))))
              (iota rows)))

(define (ticks count)
  "Run COUNT ticks, and draw nothing."
  (do ((i 0 (+ i 1))) ((= i count)) (run-tick!)))

(define (pose node)
  "Return NODE's x, y and rotation."
  (list (position-x node) (position-y node) (rotation node)))

(define (about? actual expected tolerance)
  (if (list? actual)
      (every (lambda (a b) (about? a b tolerance)) actual expected)
      (<= (abs (- actual expected)) tolerance)))

(define-syntax-rule (expect-about expression expected tolerance)
  "Expect a number, or a list of them, to within TOLERANCE."
  (expect-that (about? expression expected tolerance)))
