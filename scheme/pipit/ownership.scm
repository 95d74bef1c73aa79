;;; What a top-level form, or an on-start, has put into the game, so that it can be taken out again.

(define-module (pipit ownership)
  #:use-module (pipit guard)
  #:use-module (pipit record)
  #:export (call-with-owner on-retraction on-retraction-of))

(define-record-type <owner>
  (make-owner who module adopt!)
  owner?
  (who owner-who)
  (module owner-module)
  (adopt! owner-adopt!)
  (batch owner-batch set-owner-batch!)) ; (procedure item ...), if that was the last to be adopted

(define owner (make-thread-local-fluid #f))

(define (call-with-owner who adopt! thunk)
  "Call THUNK as the code of WHO, which is #f for a form.  ADOPT!, unless it is #f, is called with
each thunk that would undo something that this code did itself, and not through a node's method or
a script."
  (with-fluids ((owner (and adopt! (make-owner who (current-module) adopt!)))) (thunk)))

(define (current-owner)
  (let ((current (fluid-ref owner)))
    ;; What a library does as it loads is not the work of the form that happened to import it.
    (and current (eq? (owner-who current) (current-culprit))
         (eq? (owner-module current) (current-module))
         current)))

(define* (adopt! current undo! #:optional batch)
  (set-owner-batch! current batch)
  ((owner-adopt! current) undo!))

(define-syntax-rule (on-retraction body ...)
  "Run BODY if the form that is being evaluated is deleted or changed, or if the on-start that is
running fails and is to run again.  That may be after its new version has run, so BODY must leave
alone whatever has replaced its own work."
  (let ((current (current-owner)))
    (when current (adopt! current (lambda () body ...)))
    *unspecified*))

(define (on-retraction-of item undo!)
  "Do what (on-retraction (UNDO! ITEM)) would, in a third of the memory for a run of items."
  (let* ((current (current-owner))
         (batch (and current (owner-batch current))))
    (cond ((not current) *unspecified*)
          ((and batch (eq? (car batch) undo!)) (set-cdr! batch (cons item (cdr batch))))
          (else (let ((batch (list undo! item)))
                  (adopt! current (lambda () (for-each undo! (cdr batch))) batch))))))
