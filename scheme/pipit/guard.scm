;;; The guard that stands around all of a game's code, and turns whatever goes wrong into a failure.
;;;
;;; An error stops at the innermost guard.  An endless loop or recursion stops at the outermost, since
;;; any level may be the one that loops; it gets there by an abort, which a game's catch cannot stop.

(define-module (pipit guard)
  #:use-module (ice-9 exceptions)
  #:use-module (srfi srfi-9)
  #:use-module (system vm vm)
  #:use-module (pipit documentation)
  #:use-module (pipit watchdog)
  #:export (call-guarded
            call-with-limits
            current-culprit
            note-site!
            failure? failure-exception failure-stack failure-site failure-runaway?))

(define-record-type <failure>
  (make-failure exception stack site runaway?)
  failure?
  (exception failure-exception)
  (stack failure-stack)
  (site failure-site)
  (runaway? failure-runaway?))

(document
 (failure? "Return true if OBJECT is what a guard caught.")
 (failure-exception "Return the object that was raised in FAILURE.")
 (failure-stack "Return the stack as it was at FAILURE, or #f.")
 (failure-site "Return the last site noted before FAILURE, or #f.")
 (failure-runaway? "Return true if FAILURE was an endless loop or recursion."))

(define inner-tag (make-prompt-tag "guard"))
(define outer-tag (make-prompt-tag "outermost guard"))
(define unguarded (list 'unguarded))
(define culprit (make-thread-local-fluid unguarded))
(define stack-limit-in-words (* 4 1024 1024))

(define (current-culprit)
  "Return the node, mode or script whose code is running, or #f."
  (let ((value (fluid-ref culprit)))
    (and (not (eq? value unguarded)) value)))

(define site #f)

(define (note-site! place)
  "Say that interpreted code, whose frames have no lines, has reached PLACE: (FILE . LINE)."
  (set! site place))

(define (escape-with-error exception)
  (abort-to-prompt inner-tag (make-failure exception (make-stack #t) site #f)))

(define (escape-from-runaway message stack)
  (abort-to-prompt outer-tag
                   (make-failure (make-exception (make-error) (make-exception-with-message message))
                                 stack site #t)))

(define (call-catching-errors who thunk)
  (call-with-prompt inner-tag
    (lambda ()
      (with-fluids ((culprit who))
        (with-exception-handler escape-with-error thunk))
      #f)
    (lambda (_ failure) failure)))

(define (call-guarded who thunk)
  "Call THUNK as the code of WHO, which may be #f.  Return #f, or a failure if it went wrong."
  (set! site #f)
  (if (eq? (fluid-ref culprit) unguarded)
      (let ((failure (call-with-prompt outer-tag
                       (lambda ()
                         (begin-job!)
                         (let ((failure (call-catching-errors who thunk)))
                           (end-job!)
                           failure))
                       (lambda (_ failure) failure))))
        (end-job!)
        failure)
      (call-catching-errors who thunk)))

(define (call-with-limits thunk)
  "Call THUNK.  Within it, guards stop endless loops and recursion too."
  (call-with-watchdog
   (lambda (seconds)
     (escape-from-runaway
      (format #f "still running after ~a s; if that is meant, use with-time-budget" seconds)
      (make-stack #t)))
   (lambda ()
     (call-with-stack-overflow-handler stack-limit-in-words
       thunk
       (lambda () (escape-from-runaway "stack overflow; is a recursion endless?" #f))))))
