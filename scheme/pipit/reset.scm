;;; Putting the engine back as it was before any game, for a host or a test that runs another.

(define-module (pipit reset)
  #:use-module (pipit primitives)
  #:export (on-reset reset-engine!))

(define thunks '())

(define (add-reset! thunk)
  (set! thunks (cons thunk thunks)))

(define-syntax-rule (on-reset body ...)
  "Have reset-engine! run BODY, before the code of the modules that this one imports."
  (add-reset! (lambda () body ...)))

(define (reset-engine!)
  "End the game, close its window, and forget all the engine's state.  Definitions stay."
  (for-each (lambda (thunk) (thunk)) thunks)
  (%reset-runtime!))
