;;; Works each widget, with the mouse and the keys.

(use-modules (pipit) (pipit test))

(define (click! name)
  (click-mouse! (named name))
  (play-ticks 2))

(define (press! . keys)
  (for-each (lambda (key) (tap-key! key) (play-ticks 2)) keys))

(define (talking?)
  (or-map (lambda (node) (and (is-a? node <dialogue-box>) (visible? node)))
          (children (current-scene))))

(define-game-test "the form, the conversation and the pause menu all work"
  (click! 'name)
  (type-text! "Ann")
  (press! 'return)
  (check-that (equal? (widget-text (named 'greeting)) "Hello, Ann!"))
  (click! 'speed)
  (check-that (= (velocity-x (named 'ball)) (widget-value (named 'gauge)) 100))
  (click! 'birds)
  (check-that (equal? (widget-text (named 'greeting)) "Hello, Skylark!"))
  (click! 'green)
  (check-that (eq? (game-theme) meadow))

  (click! 'ball)
  (check-that (talking?))
  (play-until (not (talking?)) #:each-tick (lambda () (tap-key! 'return)))
  (check-that (equal? (->color (fill (named 'ball))) (->color "#5aa0e8")))

  (click! 'pause)
  (let ((x (position-x (named 'ball))))
    (play-for 0.5)
    (check-that (= (position-x (named 'ball)) x)))
  (click-mouse! (named 'quit))
  (play-until (game-ended?) #:within 0.1))
