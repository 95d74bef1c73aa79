;;; The game's actions, by name.  One that is defined again is the same object.

(define-module (pipit action table)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit ownership)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:export (action? action-name action-defaults check-action find-action
                    declare-action! unnamed-action known-actions list-actions
                    bindings-revision note-rebinding!))

(define-record-type <action>
  (make-action name listed? defaults)
  action?
  (name action-name)
  (listed? action-listed?)
  (defaults action-defaults set-action-defaults!))

(timeless-types <action>)

(set-record-type-printer! <action>
  (lambda (action port) (format port "#<action ~a>" (action-name action))))

(document
 (action? "Return true if OBJECT is an action, as define-action makes.")
 (action-name "(action-name ACTION) is the symbol that ACTION was defined as.")
 (action-defaults "Return the forms of ACTION's bindings in the source, or #f if it is gone."))

(define by-name (make-hash-table))
(define actions '())                    ; oldest first
(define revision 0)

(on-reset
 (for-each (lambda (gone) (hashq-remove! by-name (action-name gone)))
           (remove action-defaults actions))
 (set! actions (filter action-defaults actions)))

(define (bindings-revision)
  "Return a number that changes whenever the meaning of some input may have."
  revision)

(define (note-rebinding!)
  "Say that the meaning of some input may have changed."
  (set! revision (+ revision 1)))

(define (check-action who object)
  "Return OBJECT if it is an action, or raise an error from WHO."
  (check-argument who "an action" action? object))

(define (find-action name)
  "Return the action called NAME, or #f."
  (hashq-ref by-name name))

(define (known-actions)
  "Return every action that there has been, oldest first."
  actions)

(define (list-actions)
  "Return a list of the actions that are defined, oldest first.  The sides of axes are among them."
  (filter (lambda (action) (and (action-listed? action) (action-defaults action))) actions))

(define (intern! name listed? forms)
  (unless (find-action name)
    (set! actions (append actions (list (hashq-set! by-name name (make-action name listed? #f))))))
  (set-action-defaults! (find-action name) forms)
  (note-rebinding!)
  (find-action name))

(define (declare-action! name forms)
  "Give the action NAME, which is made if need be, the bindings FORMS.  Return it."
  (let ((action (intern! name #t forms))
        (token (list name)))
    (set! (declaration action) token)
    (on-retraction (when (eq? (declaration action) token)
                     (set-action-defaults! action #f)
                     (note-rebinding!)))
    action))

(define declaration (make-object-property))

(define (unnamed-action form)
  "Return the action that has just the binding FORM, for an input map."
  (let ((name (string->symbol (object->string form))))
    (or (find-action name) (intern! name #f (list form)))))
