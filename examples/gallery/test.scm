;;; Turns to each page, and draws it in the middle of its transition and after it.

(use-modules (pipit) (pipit test))

(define (turn-to! key page)
  (tap-key! key)
  (play-ticks 10)
  (check-that (is-a? (current-scene) page))
  (let ((midway (image-pixels (game-picture))))
    (play-until (not (in-transition?)) #:within 1)
    (check-that (not (equal? (image-pixels (game-picture)) midway)))))

(define-game-test "the pages go round, both ways"
  (for-each (lambda (page) (turn-to! 'right page))
            (list <sheets> <maps> <layers> <sparkles> <shaders> <shapes>))
  (turn-to! 'left <shaders>)
  (tap-key! 'escape)
  (play-until (game-ended?) #:within 0.1))
