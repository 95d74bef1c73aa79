;;; Defining actions, and using them in input maps.

(define-module (pipit action define)
  #:use-module (ice-9 match)
  #:use-module (pipit action binding)
  #:use-module (pipit action table)
  #:use-module (pipit error)
  #:use-module (pipit trigger)
  #:export (define-action action-press action-release action-repeat ->trigger))

(define (declare name . bindings)
  (declare-action! name (map (lambda (binding) (->declared-form 'define-action binding)) bindings)))

(define-syntax-rule (define-action name binding ...)
  "(define-action NAME BINDING ...)
Define NAME as an action that is down while any BINDING is, such as (key 'space), (pad-button 'a) or
another action.  Evaluated again, this gives the same action new bindings; what the player has
rebound stays."
  (define name (declare 'name binding ...)))

(define (trigger-for who kind object)
  (action-trigger kind
                  (match (->form who object)
                    (('action name) name)
                    (form (action-name (unnamed-action form))))
                  #f))

(define (->trigger who object)
  "Return OBJECT, a trigger, an action or a binding, as a trigger.  An error names WHO."
  (cond ((trigger? object) object)
        ((or (action? object) (binding? object)) (trigger-for who 'press object))
        (else (wrong-argument who "an action, or a trigger such as (key-press 'space)" object))))

(define (action-press action)
  "Return the trigger, for bind-input, of ACTION going down.  ACTION may be a binding too.  Either
stands for this by itself."
  (trigger-for 'action-press 'press action))

(define (action-release action)
  "Return the trigger, for bind-input, of ACTION going up.  ACTION may be a binding too."
  (trigger-for 'action-release 'release action))

(define (action-repeat action)
  "Return the trigger, for bind-input, of ACTION going down, and again for each tenth of a second
that it is held after the first 0.4.  ACTION may be a binding too."
  (trigger-for 'action-repeat 'repeat action))
