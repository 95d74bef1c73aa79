;;; What a top-level form, or an on-start, has put into the game, so that it can be taken out again.

(define-module (pipit ownership)
  #:use-module (pipit guard)
  #:export (call-with-owner on-retraction))

(define owner (make-thread-local-fluid #f))

(define (call-with-owner who adopt! thunk)
  "Call THUNK as the code of WHO, which is #f for a form.  ADOPT!, unless it is #f, is called with
each thunk that would undo something that this code did itself, and not through a node's method or
a script."
  (with-fluids ((owner (and adopt! (cons* who (current-module) adopt!)))) (thunk)))

(define (current-adopter)
  (let ((current (fluid-ref owner)))
    ;; What a library does as it loads is not the work of the form that happened to import it.
    (and current (eq? (car current) (current-culprit)) (eq? (cadr current) (current-module))
         (cddr current))))

(define-syntax-rule (on-retraction body ...)
  "Run BODY if the form that is being evaluated is deleted or changed, or if the on-start that is
running fails and is to run again.  That may be after its new version has run, so BODY must leave
alone whatever has replaced its own work."
  (let ((adopt! (current-adopter)))
    (when adopt! (adopt! (lambda () body ...)))
    *unspecified*))
