;;; Plays Homeward: to the flag, out through the menus, and on from the save to the nest.

(use-modules (pipit) (pipit test))

(define (near? class hero)
  (or-map (lambda (node) (is-a? node class))
          (colliders-in hero (rect (position-x hero) (- (position-y hero) 10) 30 14))))

(define (ground-ahead? hero)
  (let ((from (vec2+ (position hero) (vec2 8 -8))))
    (cast-ray hero from (vec2+ from '(0 70)))))

(define (steer! hero)
  (let* ((brink? (and (on-floor? hero) (not (ground-ahead? hero))))
         (leap? (or (on-wall? hero) (near? <beetle> hero) (near? <thorns> hero)
                    (and brink? (> (position-x hero) 1000)))))
    (set-axis! walk (if (and brink? (not leap?)) 0 1))
    (cond ((and leap? (on-floor? hero) (not (action-held? jump))) (hold-action! jump))
          ((> (action-held-time jump) 0.3) (release-action! jump)))))

(define-syntax-rule (walk-until done?)
  (begin (play-until done? #:each-tick (lambda () (steer! (named 'hero))))
         (set-axis! walk 0)))

(define (choose! scene . keys)
  (for-each (lambda (key) (tap-key! key) (play-ticks 3)) keys)
  (play-until (and (is-a? (current-scene) scene) (not (in-transition?))) #:within 1))

(define-game-test "the hero gets home, with a rest on the way"
  (play-ticks 2)
  (check-picture "title.png" #:outliers 50)
  (choose! <level> 'return)
  (walk-until (read-save 'journey))
  (choose! <title> 'escape 'down 'down 'return)
  (choose! <level> 'down 'return)
  (check-that (= (position-x (named 'hero)) 760))
  (check-that (positive? (coins (named 'hero))))
  (walk-until (paused? (named 'hero)))
  (play-until (is-a? (current-scene) <title>) #:each-tick (lambda () (tap-key! 'return)))
  (check-that (equal? (list-saves) '(best)))
  (check-that (positive? (read-save 'best))))
