;;; The minor mode that moves the focus.  A scene has it exactly while a widget in it is focused.

(define-module (pipit ui navigation)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit clock)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit mode)
  #:use-module (pipit reset)
  #:use-module (pipit scene)
  #:use-module (pipit state)
  #:use-module (pipit trigger)
  #:use-module (pipit ui focus)
  #:use-module (pipit ui hooks)
  #:export (<navigating> navigator move-focus! activate-focus!))

(define ticks-before-repeat 24)
(define ticks-between-repeats 6)

(define-class <navigating> (<minor-mode>)
  (%held #:init-value #f))              ; (press direction . tick), since pads do not repeat

(document (<navigating> "The minor mode whose keys and gamepad buttons move the focus and work the
focused widget.  A scene has it exactly while a widget in it has the focus.  A game may add to it
with bind-input."))

(define mode #f)

(game-state mode)

(on-reset (set! mode #f))

(define (navigator)
  "Return the <navigating> mode of the scene that has the focus, or #f."
  mode)

(set-focus-watcher!
 (lambda ()
   (let ((scene (and=> (current-focus) scene-of)))
     (unless (eq? scene (and=> mode mode-scene))
       (when mode (disable-mode! (mode-scene mode) <navigating>))
       (when scene (enable-mode! scene <navigating>))
       (set! mode (and scene (find (lambda (mode) (is-a? mode <navigating>))
                                   (minor-modes scene))))))))

(define (move-focus! direction)
  "Move the focus, if a widget has it, as a key for DIRECTION does: 'next, 'previous, 'left, 'right,
'up or 'down.  That widget may have its own use for it, as a slider has for 'left."
  (choice-index 'move-focus! '(next previous left right up down) direction)
  (when (current-focus)
    (match direction
      ('next (focus-in-order! #t))
      ('previous (focus-in-order! #f))
      (_ (unless (nudge! (current-focus) direction) (focus-towards! direction)))))
  *unspecified*)

(define (activate-focus!)
  "Do to the widget that has the focus, if any, what the return key does: for most, a click."
  (and=> (current-focus) activate!)
  *unspecified*)

(define (plain?)
  (and (current-focus) (null? (delq 'shift (input-modifiers (current-input))))))

(define (moving direction)
  (lambda (mode)
    (cond ((plain?)
           (when (current-pad)
             (slot-set! mode '%held
                        (cons* (current-input) direction (+ (tick-count) ticks-before-repeat))))
           (move-focus! direction))
          (else (pass-input!)))))

(define (nudging direction)
  (lambda (mode)
    (unless (and (plain?) (nudge! (current-focus) direction)) (pass-input!))))

(define (activate mode)
  (if (plain?) (activate-focus!) (pass-input!)))

(define (leave mode)
  (cond ((not (current-claimant)) (focus! #f))
        ((not (cancel! (current-claimant))) (pass-input!))))

(define (let-go mode)
  (match (slot-ref mode '%held)
    ((press . _) (when (same-button? press (current-input)) (slot-set! mode '%held #f)))
    (#f #f))
  (pass-input!))

(define-method (update (mode <navigating>) dt)
  (match (slot-ref mode '%held)
    ((press direction . due)
     (when (>= (tick-count) due)
       (slot-set! mode '%held (cons* press direction (+ (tick-count) ticks-between-repeats)))
       (move-focus! direction)))
    (#f #f)))

(for-each (lambda (direction)
            (for-each (lambda (trigger) (bind-input <navigating> trigger (moving direction)))
                      (list (key-repeat direction)
                            (pad-press (symbol-append 'dpad- direction))
                            (pad-press (symbol-append 'left-stick- direction)))))
          '(left right up down))

(for-each (lambda (key) (bind-input <navigating> (key-repeat key) (nudging key)))
          '(page-up page-down home end))

(for-each (lambda (trigger) (bind-input <navigating> trigger activate))
          (list (key-press 'return) (key-press 'keypad-enter) (key-press 'space) (pad-press 'a)))

(bind-input <navigating> (key-repeat 'tab) (moving 'next))
(bind-input <navigating> (key-repeat 'tab 'shift) (moving 'previous))
(bind-input <navigating> (key-press 'escape) leave)
(bind-input <navigating> (pad-press 'b) leave)
(bind-input <navigating> (pad-release 'any) let-go)
