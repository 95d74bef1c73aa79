;;; Letting the player choose a binding by pressing it.

(define-module (pipit action capture)
  #:use-module (ice-9 match)
  #:use-module (pipit action binding)
  #:use-module (pipit action feed)
  #:use-module (pipit action player)
  #:use-module (pipit button)
  #:use-module (pipit error)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:use-module (pipit trigger)
  #:export (capture-binding!))

(define receiver #f)

(define (stop!)
  (remove-input-filter! 'capture)
  (set! receiver #f))

(game-state receiver)

(on-reset (stop!))

(define (finish! binding)
  (let ((proc receiver))
    (stop!)
    (when proc
      (call-reporting "a receiver of capture-binding!" #f (lambda () (proc binding))
                      #:origin proc))))

(define (input->binding input player)
  (match (device->name (trigger-device input))
    ('key (false-if-exception (key (input-button input)))) ; not every key has a name
    ('mouse (mouse-button (input-button input)))
    ('pad (and (or (not player) (eqv? (trigger-pad input) (player-pad player)))
               (pad-button (input-button input))))
    (_ #f)))

(define* (capture-binding! proc #:key player (cancel (list (key 'escape))))
  "Have PROC called with the binding to the next key or button that is pressed, which does nothing
else.  PROC gets #f for a binding in the list CANCEL, by default the escape key; for a touch; or if
another capture begins.  With a PLAYER, other players' gamepads do not count.  Return at once a
thunk that ends the capture without a call."
  (define who 'capture-binding!)
  (define (this binding) (proc binding))
  (define (take? input)
    (and (eq? (trigger-kind input) 'press)
         (match (input->binding input player)
           (#f (and (= (trigger-device input) touch-screen) (begin (finish! #f) #t)))
           (binding (finish! (and (not (member binding cancel)) binding)) #t))))
  (check-argument who "a procedure" procedure? proc)
  (check-player who player)
  (for-each (lambda (binding) (->form who binding))
            (check-argument who "a list of bindings as #:cancel" list? cancel))
  (finish! #f)
  (set! receiver this)
  (add-input-filter! 'capture take?)
  (lambda () (when (eq? receiver this) (stop!))))
