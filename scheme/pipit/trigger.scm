;;; Triggers: descriptions of a press or a release, for input maps.  An input that happens is one
;;; too.

(define-module (pipit trigger)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit button)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit input)
  #:use-module (pipit primitives)
  #:export (key-press key-release mouse-press mouse-release pad-press pad-release
                      trigger? trigger-pad trigger-fit trigger->string pressed next-input!))

(define-record-type <trigger>
  (make-trigger press? device code pad modifiers)
  trigger?
  (press? trigger-press?)
  (device trigger-device)
  (code trigger-code)
  (pad trigger-pad)
  (modifiers trigger-modifiers))        ; in the order of modifier-keys

(document
 (trigger? "Return true if OBJECT is a trigger.")
 (trigger-pad "Return the number of the gamepad that TRIGGER is about, or #f."))

(define (trigger->string trigger)
  "Return TRIGGER in words, such as \"key-press s control\"."
  (string-join (map (lambda (part) (format #f "~a" part))
                    `(,(symbol-append (device->name (trigger-device trigger))
                                      (if (trigger-press? trigger) '-press '-release))
                      ,(button-name (trigger-device trigger) (trigger-code trigger))
                      ,@(trigger-modifiers trigger)
                      ,@(if (trigger-pad trigger) (list (trigger-pad trigger)) '())))))

(set-record-type-printer! <trigger>
  (lambda (trigger port) (format port "#<~a>" (trigger->string trigger))))

(define modifier-keys
  '((control left-control right-control)
    (alt left-alt right-alt)
    (shift left-shift right-shift)
    (super left-super right-super)))

(define modifier-names (map car modifier-keys))

(define (modified-trigger who press? device button modifiers)
  (for-each (lambda (modifier) (choice-index who modifier-names modifier)) modifiers)
  (make-trigger press? device (button-code who device button) #f
                (filter (lambda (name) (memq name modifiers)) modifier-names)))

(define (key-press key . modifiers)
  "Return the trigger for KEY going down while MODIFIERS are held: control, alt, shift or super."
  (modified-trigger 'key-press #t keyboard key modifiers))

(define (key-release key . modifiers)
  "Return the trigger for KEY going up while MODIFIERS are held."
  (modified-trigger 'key-release #f keyboard key modifiers))

(define (mouse-press button . modifiers)
  "Return the trigger for the mouse's BUTTON going down while MODIFIERS are held."
  (modified-trigger 'mouse-press #t mouse button modifiers))

(define (mouse-release button . modifiers)
  "Return the trigger for the mouse's BUTTON going up while MODIFIERS are held."
  (modified-trigger 'mouse-release #f mouse button modifiers))

(define (pad-trigger who press? button pad)
  (make-trigger press? gamepad (button-code who gamepad button) (check-pad who pad) '()))

(define* (pad-press button #:key pad)
  "Return the trigger for BUTTON going down on the gamepad numbered PAD, or on any."
  (pad-trigger 'pad-press #t button pad))

(define* (pad-release button #:key pad)
  "Return the trigger for BUTTON going up on the gamepad numbered PAD, or on any."
  (pad-trigger 'pad-release #f button pad))

(define (trigger-fit trigger input)
  "Return #f if INPUT does not match TRIGGER, or else how many modifiers and pads TRIGGER asks for.
Modifiers that it does not ask for are no obstacle: a hero who runs with shift can still jump."
  (and (eq? (trigger-press? trigger) (trigger-press? input))
       (eqv? (trigger-device trigger) (trigger-device input))
       (eqv? (trigger-code trigger) (trigger-code input))
       (lset<= eq? (trigger-modifiers trigger) (trigger-modifiers input))
       (match (trigger-pad trigger)
         (#f (length (trigger-modifiers trigger)))
         (pad (and (eqv? pad (trigger-pad input)) 1)))))

(define (held-modifiers held?)
  (filter-map (match-lambda ((name . keys) (and (any held? keys) name))) modifier-keys))

(define (pressed device button held?)
  "Return a press of the BUTTON of DEVICE, key or mouse, as a trigger.  HELD? tells if a key is
down."
  (modified-trigger #f #t (name->device #f device) button (held-modifiers held?)))

(define (next-input!)
  "Apply this tick's next press or release and return it as a trigger, or return #f."
  (match (%next-input!)
    (#f #f)
    ((press? device pad code)
     (make-trigger press? device code (and (= device gamepad) pad) (held-modifiers key-held?)))))
