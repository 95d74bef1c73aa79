;;; Plays a duel to its end on a split screen, with the keyboard.

(use-modules (pipit) (pipit test))

(define (set-key! key down?)
  (unless (eq? down? (key-held? key)) ((if down? hold-key! release-key!) key)))

(define (steer! ship goal left right)
  "Turn SHIP to GOAL with the keys LEFT and RIGHT.  Return true if it points there."
  (let ((miss (vec2-angle (vec2-rotate (vec2- goal (position ship)) (- (rotation ship))))))
    (set-key! left (< miss -0.06))
    (set-key! right (> miss 0.06))
    (< (abs miss) 0.2)))

(define (split-the-screen!)
  (play-ticks 1)
  (tap-key! 'return)
  (play-until (is-a? (current-scene) <arena>) #:within 1)
  (current-scene))

(define-game-test "each player has a half of the screen, and keys of their own"
  (let* ((arena (split-the-screen!))
         (angles (lambda () (map (lambda (player) (rotation (ship-of arena player))) '(0 1))))
         (before (angles)))
    (check-that (= (length (regions)) 3))
    (hold-key! 'a)
    (hold-key! 'right)
    (play-ticks 15)
    (check-that (equal? (map (lambda (new old) (round (- new old))) (angles) before) '(-1.0 1.0)))))

(define-game-test "a shot takes a shield"
  (let* ((arena (split-the-screen!))
         (blue (ship-of arena 0))
         (rose (ship-of arena 1)))
    (teleport! rose (position-x blue) (- (position-y blue) 50))
    (hold-key! 'space)
    (play-ticks 12)
    (check-that (equal? (map shields (list blue rose)) '(3 2)))))

(define-game-test "a duel is played to its end, by a rival who flies at the sun"
  (let* ((arena (split-the-screen!))
         (blue (ship-of arena 0))
         (rose (ship-of arena 1)))
    (play-until (winner arena)
                #:each-tick (lambda ()
                              (set-key! 'space (steer! blue (position rose) 'a 'd))
                              (set-key! 'up (steer! rose (vec2* (velocity rose) -0.6) 'left 'right))))
    (check-that (= (score blue) goal))
    (play-until (is-a? (current-scene) <title>) #:within 4)
    (check-that (equal? (news (current-scene)) "Blue wins"))))

(define-game-test "the title says when there is no game to join"
  (join)
  (play-ticks 1)
  (check-that (equal? (widget-text (find-node (current-scene) 'news)) "Nobody is there")))
