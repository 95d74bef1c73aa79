;;; Triggers: descriptions of input, for input maps.  An input that happens is a trigger too, with
;;; details.
;;;
;;; An input can have effects: the actions that it presses or releases.  It matches the triggers of
;;; those as it matches its own.

(define-module (pipit trigger)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit button)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit input)
  #:use-module (pipit math)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit vec2)
  #:export (key-press key-release key-repeat mouse-press mouse-release pad-press pad-release
                      touch-press touch-release touch-motion mouse-motion wheel-motion
                      text-typed text-composed action-trigger
                      trigger? trigger-kind trigger-device trigger-code trigger-pad
                      trigger-fit same-button? trigger-wild? trigger->string
                      modifier-key? sort-modifiers
                      input-button input-modifiers input-point input-text input-cursor input-place
                      input-cancelled? input-taken set-input-taken! input-effects set-input-effects!
                      make-effect effect-player effect-silent? effect-claim! matching-effect
                      pressed typed composed injected passing-time next-input!))

(define-record-type <trigger>
  (make-trigger kind device code pad modifiers details)
  trigger?
  (kind trigger-kind)
  (device trigger-device)
  (code trigger-code)                   ; #f for any button
  (pad trigger-pad)
  (modifiers trigger-modifiers)         ; in the order of modifier-keys
  (details trigger-details))

(define-record-type <details>
  (make-details place point text cursor cancelled? effects taken)
  details?
  (place details-place)
  (point details-point)
  (text details-text)
  (cursor details-cursor)
  (cancelled? details-cancelled?)
  (effects details-effects set-details-effects!)
  (taken details-taken set-details-taken!))

(define-record-type <effect>
  (make-effect trigger fit silent? claim)
  effect?
  (trigger effect-trigger)
  (fit effect-fit)
  (silent? effect-silent?)
  (claim effect-claim))

(document
 (trigger? "Return true if OBJECT is a trigger.")
 (trigger-kind "Return what TRIGGER is about: press, release, repeat, motion, wheel and so on.")
 (trigger-device "Return the number of TRIGGER's device.")
 (trigger-code "Return the code of TRIGGER's button, or #f.")
 (trigger-pad "Return the number of the gamepad, or the player, that TRIGGER is about, or #f.")
 (make-effect "(make-effect TRIGGER FIT SILENT? CLAIM) says that an input matches an action's
TRIGGER, as well as FIT says.  The thunk CLAIM is called if a mode has that trigger.")
 (effect-silent? "Return true if a mode is to take EFFECT's input without calling its handler."))

(define (trigger->string trigger)
  "Return TRIGGER in words, such as \"key-press s control\"."
  (match trigger
    (($ <trigger> kind device code pad modifiers)
     (string-join (map (lambda (part) (format #f "~a" part))
                       (match kind
                         ('text '(text-typed))
                         ('composition '(text-composed))
                         ('wheel '(wheel-motion))
                         (_ `(,(symbol-append (device->name device) '- kind)
                              ,@(cond (code (list (button-name device code)))
                                      ((memq kind '(press release repeat)) '(any))
                                      (else '()))
                              ,@modifiers
                              ,@(if pad (list pad) '())))))))))

(set-record-type-printer! <trigger>
  (lambda (trigger port) (format port "#<~a>" (trigger->string trigger))))

(define modifier-keys
  '((control left-control right-control)
    (alt left-alt right-alt)
    (shift left-shift right-shift)
    (super left-super right-super)))

(define modifier-names (map car modifier-keys))

(define (modifier-key? key)
  "Return the modifier that the key named KEY is, or #f."
  (any (match-lambda ((name . keys) (and (memq key keys) name))) modifier-keys))

(define (sort-modifiers who modifiers)
  "Return MODIFIERS in their usual order, once each.  An error names the procedure WHO."
  (for-each (lambda (modifier) (choice-index who modifier-names modifier)) modifiers)
  (filter (lambda (name) (memq name modifiers)) modifier-names))


;;; Describing input

(define* (button-trigger who kind device button #:key pad (modifiers '()))
  (make-trigger kind device (and (not (eq? button 'any)) (button-code who device button))
                (check-pad who pad) (sort-modifiers who modifiers) #f))

(define-syntax-rule (define-modified-trigger (name button modifiers) kind device text)
  (define (name button . modifiers)
    text
    (button-trigger 'name 'kind device button #:modifiers modifiers)))

(define-modified-trigger (key-press key modifiers) press keyboard
  "Return the trigger, for bind-input, of KEY, such as 'space, or of 'any key going down while the
MODIFIERS are held: 'control, 'alt, 'shift or 'super.  Other modifiers are no obstacle.")
(define-modified-trigger (key-release key modifiers) release keyboard
  "Return the trigger, for bind-input, of KEY or 'any key going up while the MODIFIERS are held.")
(define-modified-trigger (key-repeat key modifiers) repeat keyboard
  "Return the trigger, for bind-input, of KEY or 'any key going down while the MODIFIERS are held,
and again each time that the system repeats it.")
(define-modified-trigger (mouse-press button modifiers) press mouse
  "Return the trigger, for bind-input, of the mouse's BUTTON going down while the MODIFIERS are
held.  BUTTON is 'left, 'middle, 'right, 'back, 'forward, 'wheel-up, 'wheel-down or 'any.")
(define-modified-trigger (mouse-release button modifiers) release mouse
  "Return the trigger, for bind-input, of the mouse's BUTTON going up while the MODIFIERS are held.
BUTTON is as for mouse-press.")

(define* (pad-press button #:key pad)
  "Return the trigger, for bind-input, of BUTTON, such as 'a or 'dpad-up, or of 'any button going
down on the gamepad numbered PAD, by default on any."
  (button-trigger 'pad-press 'press gamepad button #:pad pad))

(define* (pad-release button #:key pad)
  "Return the trigger, for bind-input, of BUTTON or 'any button going up on the gamepad numbered
PAD, by default on any."
  (button-trigger 'pad-release 'release gamepad button #:pad pad))

(define (action-trigger kind name player)
  "Return the trigger of KIND, press, release or repeat, for the action NAME of PLAYER or of any."
  (make-trigger kind action-device (button-code #f action-device name) player '() #f))

(define-syntax-rule (define-plain-triggers (name kind device text) ...)
  (begin (define (name) text (make-trigger 'kind device #f #f '() #f)) ...))

(define-plain-triggers
  (touch-press press touch-screen "Return the trigger for a finger coming down on the screen.")
  (touch-release release touch-screen "Return the trigger for a finger leaving the screen.")
  (touch-motion motion touch-screen "Return the trigger for a finger moving on the screen.")
  (mouse-motion motion mouse "Return the trigger for the mouse moving.")
  (wheel-motion wheel mouse "Return the trigger for the wheel turning, however little.")
  (text-typed text keyboard "Return the trigger for a character being typed, which input-text
gives.")
  (text-composed composition keyboard
                 "Return the trigger for a change in the text that an input method has so far."))


;;; Matching

(define (trigger-wild? trigger)
  "Return true if TRIGGER names no button."
  (not (trigger-code trigger)))

(define (same-button? a b)
  "Return true if the inputs A and B are about the same button."
  (every (lambda (part) (eqv? (part a) (part b))) (list trigger-device trigger-code trigger-pad)))

(define (own-fit trigger input)
  (and (eqv? (trigger-device trigger) (trigger-device input))
       (or (eq? (trigger-kind trigger) (trigger-kind input))
           (and (eq? (trigger-kind trigger) 'repeat) (eq? (trigger-kind input) 'press)))
       (or (trigger-wild? trigger) (eqv? (trigger-code trigger) (trigger-code input)))
       (lset<= eq? (trigger-modifiers trigger) (trigger-modifiers input))
       (match (trigger-pad trigger)
         (#f (length (trigger-modifiers trigger)))
         (pad (and (eqv? pad (trigger-pad input)) 1)))))

(define (matching-effect trigger input)
  "Return the effect of INPUT that TRIGGER matches, or #f."
  (and (trigger-details input)
       (find (lambda (effect) (own-fit trigger (effect-trigger effect)))
             (details-effects (trigger-details input)))))

(define (trigger-fit trigger input)
  "Return #f if INPUT does not match TRIGGER, or else how much TRIGGER asks for: modifiers, a pad,
or the steps of a gesture.  Modifiers that it does not ask for are no obstacle: a hero who runs with
shift can still jump."
  (if (and (= (trigger-device trigger) action-device) (trigger-details input))
      (and=> (matching-effect trigger input) effect-fit)
      (own-fit trigger input)))

(define (effect-player effect)
  "Return the player whose action EFFECT is about."
  (trigger-pad (effect-trigger effect)))

(define (effect-claim! effect)
  "Say that a mode has a binding for EFFECT."
  ((effect-claim effect)))


;;; Input that happens

(define (check-input who input)
  (check-argument who "an input" trigger? input))

(define-syntax-rule (define-details (name field text) ...)
  (begin
    (define (name input) text (and=> (trigger-details (check-input 'name input)) field))
    ...))

(define-details
  (input-point details-point
               "Return where INPUT, from current-input, of the mouse or a finger was on the game's
screen, as a vec2; or for wheel-motion its notches right and up.  Return #f for other input.")
  (input-text details-text "Return the string that INPUT, from current-input, typed or has composed
so far; or #f.")
  (input-cursor details-cursor "Return the index of the cursor in the text that INPUT, from
current-input, has composed; or #f if it is no composition.")
  (input-cancelled? details-cancelled? "Return true if INPUT is a release for lost focus or pad.")
  (input-place details-place "Return the code of the US key at the place of INPUT's key, or #f.")
  (input-effects details-effects "Return the effects of INPUT, which is one of a tick's.")
  (input-taken details-taken "Return the trigger by which a mode took INPUT, or #f."))

(define (input-button input)
  "Return the name of the key or button of INPUT, from current-input, or the number of its finger;
or #f if it has none."
  (and=> (trigger-code (check-input 'input-button input))
         (lambda (code) (button-name (trigger-device input) code))))

(define (input-modifiers input)
  "Return a list of the modifiers that were held at INPUT, from current-input: of control, alt,
shift and super, in that order."
  (list-copy (trigger-modifiers (check-input 'input-modifiers input))))

(define (set-input-taken! input trigger)
  "Say that a mode took INPUT by TRIGGER."
  (and=> (trigger-details input) (lambda (details) (set-details-taken! details trigger))))

(define (set-input-effects! input effects)
  "Say that INPUT, which is one of a tick's, has EFFECTS."
  (set-details-effects! (trigger-details input) effects))

(define* (happening kind device #:key code pad (modifiers '()) place point text cursor
                    cancelled?)
  (make-trigger kind device code pad modifiers
                (make-details place point text cursor cancelled? '() #f)))

(define (held-modifiers held?)
  (filter-map (match-lambda ((name . keys) (and (any held? keys) name))) modifier-keys))

(define (pressed device button held?)
  "Return a press of the BUTTON of DEVICE, key or mouse, as a trigger.  HELD? tells if a key is
down."
  (button-trigger #f 'press (name->device #f device) button #:modifiers (held-modifiers held?)))

(define* (typed char #:optional (modifiers '()))
  "Return the typing of CHAR, with MODIFIERS held, as an input."
  (happening 'text keyboard #:text (string char) #:modifiers modifiers))

(define (composed text cursor)
  "Return the input that says that an input method has TEXT so far, with its CURSOR."
  (happening 'composition keyboard #:text text #:cursor (clamp cursor 0 (string-length text))))

(define (injected kind name player)
  "Return the input that hold-action! or release-action! gives, by KIND, for the action NAME."
  (happening kind action-device #:code (button-code #f action-device name) #:pad player))

(define (passing-time)
  "Return an input that is nothing but its effects."
  (happening 'time action-device))

(define event-types (list->vector (%event-types)))

(define (next-input!)
  "Apply this tick's next input and return it, or return #f."
  (match (%next-input!)
    (#f #f)
    ((type device pad code place x y more)
     (let ((modifiers (held-modifiers key-held?)))
       (match (vector-ref event-types type)
         ('text (typed (integer->char code) modifiers))
         ('composition (composed more code))
         ('mouse-moved (happening 'motion mouse #:point (vec2 x y) #:modifiers modifiers))
         ('wheel (happening 'wheel mouse #:point (vec2 x y) #:modifiers modifiers))
         ('touch-moved (happening 'motion touch-screen #:code code #:point (vec2 x y)))
         ('axis-set (happening 'axis action-device #:code code #:pad pad #:point (vec2 x y)))
         (kind (happening kind device #:code code #:modifiers modifiers #:cancelled? more
                          #:pad (and (memv device (list gamepad action-device)) pad)
                          #:place (and (= device keyboard) place)
                          #:point (cond ((= device mouse) (mouse-position))
                                        ((= device touch-screen) (touch-position code))
                                        (else #f)))))))))
