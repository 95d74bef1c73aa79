;;; Putting the engine back as it was before any game, for a host or a test that runs another.

(define-module (pipit reset)
  #:use-module (pipit primitives)
  #:export (on-reset reset-engine! on-forget retract-definitions!))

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

(define retractions '())

(define (add-retraction! thunk)
  (set! retractions (cons thunk retractions)))

(define-syntax-rule (on-forget body ...)
  "Have retract-definitions! run BODY."
  (add-retraction! (lambda () body ...)))

(define (retract-definitions!)
  "Take out of the engine what the game has defined there, such as methods.  A reset must follow."
  (for-each (lambda (thunk) (thunk)) retractions))
