;;; Tests of Nightbloom, played with the keyboard.

(use-modules (pipit) (pipit test))

(define (over?) (is-a? (major-mode (current-scene)) <ending>))

(define (danger dx)
  "Return how bad it would be for the moth to move DX pixels sideways."
  (let* ((moth (named 'moth))
         (x (+ (position-x moth) dx)))
    (+ (length (colliders-in moth (rect (- x 8) (- (position-y moth) 24) 16 28) #:mask 'seeds))
       (/ (abs (- x 480)) 500))))

(define (dodge!)
  "Fly to the safest side for a moment."
  (let ((left (danger -11)) (here (danger 0)) (right (danger 11)))
    ((if (< left (min here right)) hold-key! release-key!) 'left)
    ((if (< right (min here left)) hold-key! release-key!) 'right)
    (play-ticks 4)))

(define-game-test "a moth that shoots and dodges outlives thousands of seeds"
  (let ((most 0))
    (tap-key! 'return)
    (hold-key! 'space)
    (while (and (not (over?)) (< (game-time) 60))
      (dodge!)
      (set! most (max most (length (children (named 'air))))))
    (check-that (over?))
    (check-that (won? (major-mode (current-scene))))
    (check-that (> most 2000))
    (check-that (= (read-save 'best) (score (current-scene))))))

(define-game-test "losing the last life ends the game, and return starts another"
  (set! (lives (named 'moth)) 1)
  (tap-key! 'return)
  (play-until (over?) #:within 10)
  (check-that (not (won? (major-mode (current-scene)))))
  (tap-key! 'return)
  (play-until (= (lives (named 'moth)) 5) #:within 1))
