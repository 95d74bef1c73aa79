;;; The button with which a player chooses the key for an action.

(define-module (pipit ui rebinder)
  #:use-module (oop goops)
  #:use-module (pipit action binding)
  #:use-module (pipit action label)
  #:use-module (pipit action player)
  #:use-module (pipit action rebind)
  #:use-module (pipit action table)
  #:use-module (pipit hooks)
  #:use-module (pipit node picture)
  #:use-module (pipit node text)
  #:use-module (pipit script binding)
  #:use-module (pipit script scheduler)
  #:use-module (pipit script wait)
  #:use-module (pipit ui controls)
  #:use-module (pipit ui hooks)
  #:use-module (pipit ui widget)
  #:export (<binding-button>))

(define (listening? button)
  (and=> (slot-ref button '%script) (negate script-done?)))

(define (show-bindings! button)
  (let ((action (slot-ref button 'action)))
    (set! (widget-text button)
          (cond ((listening? button) (slot-ref button 'prompt))
                (action (action->string action #:player (slot-ref button 'player)))
                (else "")))))

(widget-class <binding-button> (<button>)
  "A <button> that shows the bindings of its #:action.  A click has it wait for a key or a button,
rebind the action to that, and call on-change with the binding.  The left mouse button cancels, and
so does escape, unless the action is defined with it.  More keywords: #:player (#f) and
#:swap? (#t), as for rebind!, and #:prompt (\"Press a key\")."
  (widget-slot 'action #f (optional check-action) #:after show-bindings!)
  (widget-slot 'player #f check-player #:after show-bindings!)
  (widget-slot 'swap? #t check-boolean #:layout? #f)
  (widget-slot 'prompt "Press a key" check-text)
  '(%script #:init-value #f))

(define (ways-to-cancel action)
  (cons (mouse-button 'left)
        (if (member (->form #f (key 'escape)) (or (action-defaults action) '()))
            '()
            (list (key 'escape)))))

(define (listen! button)
  (let ((action (slot-ref button 'action))
        (player (slot-ref button 'player)))
    (when (and action (not (listening? button)))
      (slot-set! button '%script
                 (run-script button
                   (and=> (wait-for-binding #:player player #:cancel (ways-to-cancel action))
                          (lambda (binding)
                            (rebind! action binding #:player player
                                     #:swap? (slot-ref button 'swap?))
                            (notify! on-change button binding))))))))

(define-method (tap! (button <binding-button>) point)
  (listen! button)
  (next-method))

(define-method (activate! (button <binding-button>))
  (listen! button)
  (next-method))

(define-method (advance (button <binding-button>) dt)
  (show-bindings! button))
