;;; The guard that stands around all of a game's code, and turns whatever goes wrong into a failure.
;;;
;;; An error stops at the innermost guard.  An endless loop stops at the innermost that has been
;;; there for most of it, since any level may be the one that loops; it gets there by an abort,
;;; which a game's catch cannot stop.

(define-module (pipit guard)
  #:use-module (ice-9 exceptions)
  #:use-module (system vm vm)
  #:use-module (pipit collector)
  #:use-module (pipit documentation)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit watchdog)
  #:export (call-guarded
            start-guarding! call-with-limits
            current-culprit
            call-confined
            note-site! interpreted-steps
            failure-exception failure-stack failure-site failure-runaway?))

(define-record-type <failure>
  (make-failure exception stack site runaway?)
  failure?
  (exception failure-exception)
  (stack failure-stack)
  (site failure-site)
  (runaway? failure-runaway?))

(document
 (failure-exception "Return the object that was raised in FAILURE.")
 (failure-stack "Return the stack as it was at FAILURE, or #f.")
 (failure-site "Return the last site noted before FAILURE, or #f.")
 (failure-runaway? "Return true if FAILURE was an endless loop or recursion."))

(define tag (make-prompt-tag "guard"))
(define culprit (make-thread-local-fluid #f))
(define depth (make-thread-local-fluid 0))
(define deepest-innocent-guard 32)      ; more than this, and the recursion goes through the guards
(define stack-limit-in-words 2000000)

(define (current-culprit)
  "Return the node, mode or script whose code is running, or #f."
  (fluid-ref culprit))

(define site #f)
(define steps 0)

(define (note-site! place)
  "Say that interpreted code, whose frames have no lines, has reached PLACE."
  (set! site place)
  (set! steps (+ steps 1)))

(define (interpreted-steps)
  "Return how many sites have been noted: a measure of the work that the interpreter has done."
  steps)

(define (escape-with-error exception)
  (abort-to-prompt tag (make-failure exception (make-stack #t) site #f)))

(define depth-of-runaway 0)
(define stack-of-runaway #f)

(define (call-inside-guard who level thunk)
  (define age (job-age))
  (call-with-prompt tag
    (lambda ()
      (with-fluids ((culprit who) (depth level))
        (when (= level 1) (begin-job!))
        (with-exception-handler escape-with-error thunk)
        (when (= level 1) (end-job!)))
      #f)
    (lambda (_ failure)
      (cond ((or (= level 1) (not (failure-runaway? failure))) failure)
            ((or (> (* age 2) (job-age)) (> depth-of-runaway deepest-innocent-guard))
             (abort-to-prompt tag failure))
            (else (reprieve-job!) (set! stack-of-runaway #f) failure)))))

(define (unwinding-failure exception)
  (make-failure exception #f site #t))

(define (call-guarded who thunk)
  "Call THUNK as the code of WHO, which may be #f.  Return #f, or a failure if it went wrong."
  (set! site #f)
  (let ((level (+ (fluid-ref depth) 1)))
    (if (> level 1)
        (call-inside-guard who level thunk)
        ;; Guile shows an overflow of the C stack, and a lack of memory, only to a handler that
        ;; unwinds.
        (let ((failure (with-exception-handler unwinding-failure
                         (lambda () (call-inside-guard who 1 thunk))
                         #:unwind? #t)))
          (end-job!)
          (set! stack-of-runaway #f)
          failure))))

(define (escape-from-runaway message)
  (set! depth-of-runaway (fluid-ref depth))
  ;; Only once: copying a deep stack can outlast the watchdog's nap, whose next interrupt would then
  ;; start this over, for ever.
  (unless stack-of-runaway (uninterrupted (set! stack-of-runaway (make-stack #t))))
  (abort-to-prompt tag
                   (make-failure (make-exception (make-error) (make-exception-with-message message))
                                 stack-of-runaway site #t)))

(define (start-guarding!)
  "Have guards on this thread stop endless loops too, until the engine is reset."
  ;; Guile 3.0.8 can hang if another thread collects just as this one's stack moves.  A stack
  ;; doubles and never shrinks, so it is grown past the limit before there are other threads.
  (%grow-stack!)
  (reserve-stack!)
  (start-watchdog!
   (lambda (reason) (when (positive? (fluid-ref depth)) (escape-from-runaway reason)))))

(define (escape-from-overflow)
  (escape-from-runaway "stack overflow; is a recursion endless?"))

(define (call-with-limits thunk)
  "Call THUNK.  Within it, guards stop endless recursion too."
  (call-with-stack-overflow-handler stack-limit-in-words thunk escape-from-overflow))

(define (call-confined thunk)
  "Return the value of THUNK.  A continuation that is captured in it cannot be resumed after it."
  ((with-continuation-barrier
    (lambda ()
      (with-exception-handler (lambda (exception) (lambda () (raise-exception exception)))
        (lambda () (const (thunk)))
        #:unwind? #t)))))
