;;; The log, on standard error.

(define-module (pipit log)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit primitives)
  #:export (log-trace log-debug log-info log-warn log-error log-fatal
                      log-level
                      assert-that))

(define levels '(trace debug info warn error fatal))

(define-syntax-rule (define-logger name level text)
  (define (name template . arguments)
    text
    (when (%log-shows? level)
      (%log level (if (null? arguments) template (apply format #f template arguments))))))

(define-logger log-trace 0
  "Log TEMPLATE, as log-info does, at the level trace.  A release build drops it.")
(define-logger log-debug 1
  "Log TEMPLATE, as log-info does, at the level debug.  A release build drops it.")
(define-logger log-info 2
  "Log TEMPLATE, filled in with ARGUMENTS as by format.  Without ARGUMENTS it is plain text.")
(define-logger log-warn 3
  "Log TEMPLATE, as log-info does, as a warning.")
(define-logger log-error 4
  "Log TEMPLATE, as log-info does, as an error.  It cannot be silenced.")
(define-logger log-fatal 5
  "Log TEMPLATE, as log-info does, and ask the game to end with exit status 1.")

(define log-level
  (make-procedure-with-setter
   (lambda () (list-ref levels (%log-level)))
   (lambda (level) (%set-log-level! (choice-index 'log-level levels level)))))

(document
 (log-level "(log-level) is the lowest level that shows: trace, debug, info, warn or error.
Settable."))

(define (assertion-failed expression file line)
  (misuse #f "assertion failed~a: ~s"
          (if file (string-append " at " (describe-place file (+ line 1))) "")
          expression))

(define-syntax assert-that
  (lambda (form)
    "(assert-that EXPRESSION) raises an error that shows EXPRESSION, its file and its line, if it is
false."
    (syntax-case form ()
      ((_ expression)
       (let ((source (or (syntax-source form) '())))
         #`(unless expression
             (assertion-failed 'expression
                               #,(assq-ref source 'filename) #,(assq-ref source 'line))))))))
