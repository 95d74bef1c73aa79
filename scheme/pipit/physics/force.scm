;;; Pushing rigid bodies.  Forces and points are in the world's coordinates.

(define-module (pipit physics force)
  #:use-module (pipit collision hitbox)
  #:use-module (pipit error)
  #:use-module (pipit node fields)
  #:use-module (pipit node tree)
  #:use-module (pipit physics body)
  #:use-module (pipit vec2)
  #:export (apply-force! apply-impulse! apply-torque!))

(define (bearable? number)
  (and (real? number) (<= -1e18 number 1e18)))

(define (check-force who value)
  (check-argument who "a vector of at most 1e18 each way"
                  (lambda (it) (and (bearable? (vec2-x it)) (bearable? (vec2-y it))))
                  (->vec2 who value)))

;; MEMBER of the motion is a pipit_burden: the whole, what was applied at points, and its torque.
(define (add! body member offset amount)
  (let ((motion (motion-of body))
        (index (+ (motion-index member) offset)))
    (double-set! motion index (+ (double-ref motion index) amount))))

(define (add-at! body member force point)
  (let ((arm (vec2- point (world-position body))))
    (add! body member 2 (vec2-x force))
    (add! body member 3 (vec2-y force))
    (add! body member 4 (- (* (vec2-x arm) (vec2-y force)) (* (vec2-y arm) (vec2-x force))))))

(define* (apply-force! body force #:key at)
  "Push the rigid BODY with the vector FORCE throughout the next tick, AT a point of the world or
else at its centre of mass."
  (check-rigid 'apply-force! body)
  (let ((force (check-force 'apply-force! force)))
    (when at (add-at! body 'push force (near-point 'apply-force! at)))
    (add! body 'push 0 (vec2-x force))
    (add! body 'push 1 (vec2-y force))))

(define (apply-torque! body torque)
  "Turn the rigid BODY clockwise with TORQUE throughout the next tick."
  (add! (check-rigid 'apply-torque! body) 'push 4
        (check-argument 'apply-torque! "a number of at most 1e18" bearable? torque)))

(define (as-seen-from node direction)
  (if node
      (vec2- (world->local node direction) (world->local node '(0 0)))
      direction))

(define* (apply-impulse! body impulse #:key at)
  "Strike the rigid BODY with the vector IMPULSE, AT a point of the world or else at its centre of
mass.  Its velocity changes at once, by IMPULSE over its mass; and its spin with the next tick."
  (check-rigid 'apply-impulse! body)
  (let ((impulse (check-force 'apply-impulse! impulse)))
    (when at (add-at! body 'blow impulse (near-point 'apply-impulse! at)))
    (set! (velocity body)
          (vec2+ (velocity body)
                 (vec2* (as-seen-from (parent body) impulse) (/ 1.0 (mass body)))))))
