;;; Tests of the game.  "pipit test ." runs them, with no window; F2 in the game writes another.

(use-modules (pipit) (pipit test))

(define (named name) (find-node (current-scene) name))

(define-game-test "the hero walks to the coin, which moves on"
  (hold-key! 'right)
  (play-until (= (coins (named 'hero)) 1) #:within 2)
  (check-that (> (vec2-distance (position (named 'coin)) (position (named 'hero))) 10)))

(define-game-test "escape ends the game"
  (tap-key! 'escape)
  (play-ticks 1)
  (check-that (game-ended?)))
