;;; The main thread's half of a REPL: running one request so that nothing it does can harm the game.

(define-module (pipit live request)
  #:use-module (ice-9 exceptions)
  #:use-module (pipit abbreviate)
  #:use-module (pipit backtrace)
  #:use-module (pipit documentation)
  #:use-module (pipit guard)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:export (run-request failed-reply
                        reply-error reply-results reply-output reply-module))

(define text-limit-in-bytes (* 256 1024))

(define-record-type <reply>
  (make-reply error results output module)
  reply?
  (error reply-error)
  (results reply-results)
  (output reply-output)
  (module reply-module))

(document
 (reply-error "Return the kind of REPLY's error, a symbol, or #f.")
 (reply-results "Return the values of REPLY's request, each as (VALUE . TEXT).")
 (reply-output "Return what REPLY's request printed, and then its error, as whole lines.")
 (reply-module "Return the module that REPLY's request left current, or #f."))

(define (as-lines text)
  (if (or (string-null? text) (string-suffix? "\n" text)) text (string-append text "\n")))

(define (failed-reply kind message)
  "Return the reply to a request that could not be run, with the symbol KIND and the text MESSAGE."
  (make-reply kind '() (string-append "error: " (as-lines message)) #f))

(define (with-text value)
  (cons value (abbreviate text-limit-in-bytes (lambda (port) (write value port)))))

(define (describe failure)
  ;; A slip in a one-off form must not hide the error that the author is looking into.
  (let ((in-compiled-code? (or-map cdr (failure-trail failure))))
    (when in-compiled-code? (record-failure! failure))
    (let ((text (describe-failure failure)))
      (if (and (string-prefix? "REPL:" text) (not in-compiled-code?))
          (substring text (+ (string-index text #\space) 1))
          text))))

(define (run-request module thunk)
  "Call THUNK in MODULE, under guard, with no input and with its output captured.  Return a reply."
  (define-values (port output) (open-limited-port text-limit-in-bytes))
  (define results '())
  (define (run)
    ;; Printing runs the game's code too.
    (set! results (map with-text (call-with-values thunk list))))
  (save-module-excursion
   (lambda ()
     (set-current-module module)
     (let ((failure (parameterize ((current-input-port (open-input-string ""))
                                   (current-output-port port)
                                   (current-error-port port)
                                   (current-warning-port port))
                      (call-confined (lambda () (call-guarded #f run))))))
       (if failure
           (make-reply (exception-kind (failure-exception failure)) '()
                       (string-append (as-lines (output)) "error: " (describe failure) "\n")
                       #f)
           (make-reply #f results (output) (current-module)))))))
