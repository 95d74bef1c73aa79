;;; Tests that play the game with the keys alone.  "pipit test ." runs them.

(use-modules (pipit) (pipit test))

(define (named name) (find-node (current-scene) name))
(define (the-hero) (named 'hero))

(define (press! key)
  (tap-key! key)
  (play-ticks 2))

(define (walk! key goal)
  "Hold KEY until the hero has come to the coordinate GOAL."
  (let ((coordinate (if (memq key '(left right)) position-x position-y)))
    (hold-key! key)
    (play-until (< (abs (- (coordinate (the-hero)) goal)) 2) #:within 6)
    (release-key! key)
    (play-ticks 1)))

(define (focused-text)
  (and (is-a? (current-focus) <button>) (widget-text (current-focus))))

(define (read-until done?)
  (play-until (done?) #:within 10 #:each-tick (lambda () (tap-key! 'space))))

(define (choose! text)
  (play-ticks 1)
  (read-until focused-text)
  (play-until (equal? (focused-text) text) #:within 1 #:each-tick (lambda () (tap-key! 'down)))
  (press! 'space))

(define (talk! . answers)
  (press! 'space)
  (for-each choose! answers)
  (read-until (lambda () (and (the-hero) (not (busy? (the-hero)))))))

(define-game-test "the lamp is lit, and the journey can be taken up from its save"
  (choose! "New game")
  (walk! 'left 176) (walk! 'up 202) (walk! 'right 262)
  (talk! "I will")
  (walk! 'left 150)
  (talk! "Yes, please")
  (walk! 'down 224) (walk! 'left 80)
  (talk!)
  (walk! 'right 182)
  (talk! "Rest and save")
  (walk! 'down 234) (walk! 'right 392) (walk! 'down 270)
  (talk! "It's a deal")
  (check-that (equal? (bag (the-hero)) '(oar bun oil)))
  (walk! 'up 172)
  (talk! "Shoo it" "Swing the oar" "Swing the oar" "Eat the bun" "Duck"
         "Swing the oar" "Swing the oar")
  (walk! 'up 104)
  (press! 'space)
  (choose! "Back to the title")
  (choose! "Continue")
  (check-that (equal? (bag (the-hero)) '(hat bun oil)))
  (check-that (< (vec2-distance (position (the-hero)) (vec2 182 224)) 4))
  (check-that (not (named 'hat))))

(define-game-test "a lost battle leaves the moth in the way"
  (choose! "New game")
  (walk! 'up 234) (walk! 'right 392) (walk! 'up 172)
  (talk! "Shoo it" "Flap your arms" "Flap your arms" "Flap your arms")
  (check-that (named 'moth))
  (hold-key! 'up)
  (play-for 1)
  (check-that (> (position-y (the-hero)) 160)))
