;;; Defining actions, and using them in input maps.

(define-module (pipit action define)
  #:use-module (ice-9 match)
  #:use-module (pipit action binding)
  #:use-module (pipit action table)
  #:use-module (pipit error)
  #:use-module (pipit trigger)
  #:export (define-action action-release action-repeat ->trigger))

(define (declare name . bindings)
  (declare-action! name (map (lambda (binding) (->declared-form 'define-action binding)) bindings)))

(define-syntax-rule (define-action name binding ...)
  "Define NAME as an action that each BINDING presses, such as (key 'space) or (pad-button 'a), or
give the action of that name these bindings.  What the player has rebound stays."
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

(define (action-release action)
  "Return the trigger for ACTION, or a binding, going up."
  (trigger-for 'action-release 'release action))

(define (action-repeat action)
  "Return the trigger for ACTION, or a binding, going down, and from 0.4 seconds later for each
tenth of a second that it is held."
  (trigger-for 'action-repeat 'repeat action))
