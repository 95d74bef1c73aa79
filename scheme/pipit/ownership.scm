;;; What a top-level form has put into the game, so that it can go when the form does.

(define-module (pipit ownership)
  #:use-module (pipit guard)
  #:export (call-with-owner on-retraction))

(define owner (make-thread-local-fluid #f))

(define (call-with-owner adopt! thunk)
  "Call THUNK.  ADOPT! is called with each thunk that would undo something that THUNK did."
  (with-fluids ((owner adopt!)) (thunk)))

(define (adopt-if-direct! undo!)
  ;; What a node's on-start does, say, is the node's, even if a form attached it.
  (when (and (fluid-ref owner) (not (current-culprit)))
    ((fluid-ref owner) undo!))
  *unspecified*)

(define-syntax-rule (on-retraction body ...)
  "Run BODY if the form that is being evaluated is deleted or changed, after the new one has been
evaluated.  So BODY must leave alone whatever has replaced its own work."
  (when (fluid-ref owner) (adopt-if-direct! (lambda () body ...))))
