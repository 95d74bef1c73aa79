;;; Modes: the states of a scene, and what input means in each.
;;;
;;; An input map belongs to a class, and is inherited.  Of the bindings that an input matches, the
;;; one that asks for the most wins, so C-s beats s; among equals, the first mode's and its own
;;; class's.  The winner takes the input, unless its handler passes it on.

(define-module (pipit mode)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-11)
  #:use-module (pipit action define)
  #:use-module (pipit action outside)
  #:use-module (pipit action player)
  #:use-module (pipit button)
  #:use-module (pipit class)
  #:use-module (pipit clock)
  #:use-module (pipit define-class)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit guard)
  #:use-module (pipit hooks)
  #:use-module (pipit ownership)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit state)
  #:use-module (pipit trigger)
  #:export (<mode> <major-mode> <minor-mode> <fundamental-mode>
                   define-major-mode define-minor-mode mode-scene
                   bind-input unbind-input current-input current-pad current-player pass-input!
                   mode-bindings matching-bindings
                   binding-trigger binding-name binding-class
                   offer-input update-mode!))

(define-class <mode> (<live-object>)
  (%scene #:init-value #f #:getter mode-scene)
  (%suspended? #:init-value #f)
  (%tweens #:init-value '())
  #:metaclass <live-class>)

(define-class <major-mode> (<mode>))
(define-class <minor-mode> (<mode>))
(define-class <fundamental-mode> (<major-mode>))

(document
 (<mode> "The parent of all modes.")
 (<major-mode> "The parent of the modes of which a scene is in exactly one.")
 (<minor-mode> "The parent of the modes that a scene has any number of.")
 (<fundamental-mode> "The major mode that a scene starts in.  It does nothing.")
 (mode-scene "(mode-scene MODE) is the scene that MODE was entered in."))

(define-syntax-rule (define-major-mode name (parent ...) slot ...)
  "Define or redefine the major mode NAME.  The rest is as for define-node."
  (define-live-class name <major-mode> () (parent ...) slot ...))

(define-syntax-rule (define-minor-mode name (parent ...) slot ...)
  "Define or redefine the minor mode NAME.  The rest is as for define-node."
  (define-live-class name <minor-mode> () (parent ...) slot ...))

(define-record-type <binding>
  (make-binding class trigger name procedure)
  binding?
  (class binding-class)
  (trigger binding-trigger)
  (name binding-name)
  (procedure binding-procedure))

(document
 (binding-class "Return the mode class that BINDING was made in.")
 (binding-trigger "Return the trigger of BINDING.")
 (binding-name "Return the symbol that names BINDING's handler, or lambda."))

(define input-map (make-object-property))

(define (replace-binding! who class trigger name)
  "Remove CLASS's binding of TRIGGER, to make way for one called NAME unless that is #f."
  (check-argument who "a mode class" (lambda (it) (subclass? it <mode>)) class)
  (let* ((trigger (->trigger who trigger))
         (bindings (or (input-map class) '()))
         (old (find (lambda (binding) (equal? (binding-trigger binding) trigger)) bindings)))
    (when (and (inside?) (not (eq? name (and=> old binding-name))))
      (note-irreversible! "what the game did with bind-input or unbind-input" (tick-count)))
    (set! (input-map class) (delq old bindings)))
  (note-redefinition!))

(define (unbind-input class trigger)
  "Remove the mode CLASS's own binding of TRIGGER, if it has one."
  (replace-binding! 'unbind-input class trigger #f))

(define (add-binding! class trigger handler procedure)
  (define name (if (symbol? handler) handler 'lambda))
  (replace-binding! 'bind-input class trigger name)
  (let ((binding (make-binding class (->trigger 'bind-input trigger) name procedure)))
    (set! (input-map class) (cons binding (input-map class)))
    (on-retraction (set! (input-map class) (delq binding (input-map class))))))

(define-syntax-rule (bind-input class trigger handler)
  "In the mode CLASS and those that inherit from it, have TRIGGER call HANDLER with the mode.
TRIGGER may also be an action or one of an action's bindings, for its press.
HANDLER is evaluated at each call, so it can be defined later and redefined."
  (add-binding! class trigger 'handler (lambda (mode) (handler mode))))

(define-record-type <handling>
  (make-handling input effect passed?)
  handling?
  (input handling-input)
  (effect handling-effect)
  (passed? handling-passed? set-handling-passed!))

(define handling (make-fluid #f))

(define (current-input)
  "Return the input that the running handler was called for, or #f."
  (and=> (fluid-ref handling) handling-input))

(define (current-pad)
  "Return the number of the gamepad whose button the running handler was called for, or #f."
  (let ((input (current-input)))
    (and input (= (trigger-device input) gamepad) (trigger-pad input))))

(define (current-player)
  "Return the player whose action or gamepad the running handler was called for, or #f."
  (cond ((and=> (fluid-ref handling) handling-effect) => effect-player)
        (else (and=> (current-pad) (lambda (pad) (find identity (players-of-pad pad)))))))

(define (pass-input!)
  "Have the input of the running handler go on to the next binding, and at last to the actions."
  (set-handling-passed! (or (fluid-ref handling) (misuse 'pass-input! "no input is being handled"))
                        #t)
  *unspecified*)

(define (mode-bindings mode)
  "Return the bindings of MODE's class, and then those that it inherits."
  (append-map (lambda (class) (or (input-map class) '()))
              (class-precedence-list (class-of mode))))

(define (matching-bindings modes input)
  "Return (MODE . BINDING) for each binding of MODES that the trigger INPUT matches, the winner
first."
  (define (fit candidate) (trigger-fit (binding-trigger (cdr candidate)) input))
  (define (candidates mode)
    (let-values (((wild named)
                  (partition (lambda (binding) (trigger-wild? (binding-trigger binding)))
                             (filter (lambda (binding)
                                       (trigger-fit (binding-trigger binding) input))
                                     (mode-bindings mode)))))
      (map (lambda (binding) (cons mode binding)) (append named wild))))
  (stable-sort (append-map candidates modes) (lambda (a b) (> (fit a) (fit b)))))

(define outcome "suspended until the code changes")

;; Not in the bindings themselves, which are code and so no part of the past.
(define suspended-bindings '())

(game-state suspended-bindings)

(on-reset (set! suspended-bindings '()))

(define (call-handler mode binding this)
  (define (call)
    (with-fluids ((handling this)) ((binding-procedure binding) mode)))
  (and=> (call-guarded mode call)
         (lambda (failure)
           (set! suspended-bindings (cons binding suspended-bindings))
           (suspend-culprit! (report-failure! failure
                                              #:context (format #f "~a of ~a"
                                                                (match (binding-name binding)
                                                                  ('lambda "an input handler")
                                                                  (name name))
                                                                (class-name (class-of mode)))
                                              #:origin (binding-procedure binding)
                                              #:outcome outcome #:culprit mode #:retry call)
                             #f
                             (lambda ()
                               (set! suspended-bindings (delq binding suspended-bindings)))))))

(define (offer-input modes input)
  "Call the handlers that MODES, in their order, have for INPUT, until one does not pass it on.
Return true if there is such a one."
  (any (match-lambda
         ((mode . binding)
          (let* ((trigger (binding-trigger binding))
                 (effect (matching-effect trigger input))
                 (this (make-handling input effect #f)))
            (when effect (effect-claim! effect))
            (unless (or (memq binding suspended-bindings) (and effect (effect-silent? effect)))
              (call-handler mode binding this))
            (and (not (handling-passed? this))
                 (begin (set-input-taken! input trigger) #t)))))
       (matching-bindings modes input)))

(define (update-mode! mode dt)
  "Call update on MODE with DT, unless that has failed since the code last changed."
  (let ((procedure (hook-procedure update (class-of mode))))
    (when (and procedure (not (slot-ref mode '%suspended?)))
      (and=> (call-guarded mode (lambda () (procedure mode dt)))
             (lambda (failure)
               (slot-set! mode '%suspended? #t)
               (suspend-culprit! (report-hook-failure! failure update mode #:outcome outcome
                                                       #:retry (lambda () (update mode dt)))
                                 #f
                                 (lambda () (slot-set! mode '%suspended? #f))))))))
