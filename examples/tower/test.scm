;;; Run these with "pipit test".

(use-modules (pipit) (pipit physics) (pipit test))

(define (the-sling) (find-node (current-scene) 'sling))
(define (ended?) (is-a? (major-mode (current-scene)) <ending>))

(define (throw-at! angle)
  (let ((key (if (< angle (aim (the-sling))) 'up 'down)))
    (hold-key! key)
    (play-until (< (abs (- angle (aim (the-sling)))) 0.007))
    (release-key! key))
  (tap-key! 'space)
  (play-for 1.5))

(define-game-test "left alone, the towers stand and sleep"
  (play-for 3)
  (check-that (= (length (lit-lanterns (current-scene))) 3))
  (check-that (body-asleep? (car (last-pair (lit-lanterns (current-scene)))))))

(define-game-test "good throws put out every lantern"
  (for-each (lambda (angle) (unless (ended?) (throw-at! angle))) '(-0.72 -0.25 -0.6 -0.52 -0.56))
  (play-until (ended?) #:within 6)
  (check-that (won? (major-mode (current-scene)))))

(define-game-test "five stones in the sea lose, and then it starts again"
  (for-each throw-at! (make-list 5 0.25))
  (play-until (ended?) #:within 6)
  (check-that (not (won? (major-mode (current-scene)))))
  (tap-key! 'space)
  (play-ticks 2)
  (check-that (= (stones (the-sling)) 5)))
