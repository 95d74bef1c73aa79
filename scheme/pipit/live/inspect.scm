;;; Looking into an error after the fact, while the game runs on.

(define-module (pipit live inspect)
  #:use-module (ice-9 format)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit abbreviate)
  #:use-module (pipit backtrace)
  #:use-module (pipit error)
  #:use-module (pipit guard)
  #:use-module (pipit live optimizer)
  #:use-module (pipit place)
  #:use-module (pipit report)
  #:export (show-errors show-error error-culprit error-backtrace error-locals rerun-error))

(define rerun #f)                       ; the incident that rerun-error last came to

(define (chosen-incident who number)
  (or (find (lambda (incident) (or (not number) (eqv? (incident-number incident) number)))
            (incidents))
      (if number
          (misuse who "error ~a is not among the latest; see (show-errors)" number)
          (misuse who "there has been no error"))))

(define (trail incident)
  (failure-trail (incident-failure incident) (incident-origin incident)))

(define (first-line text)
  (car (string-split text #\newline)))

(define (show-errors)
  "Print the latest errors, each with its number."
  (for-each (lambda (incident)
              (format #t "~a: ~a~%" (incident-number incident)
                      (first-line (incident-text incident))))
            (reverse (incidents))))

(define* (show-error #:optional number)
  "Print the latest error, or the one with NUMBER, with its backtrace and each frame's local
variables."
  (let* ((incident (chosen-incident 'show-error number))
         (steps (trail incident)))
    (format #t "~a~%" (first-line (incident-text incident)))
    (for-each (lambda (step index)
                (format #t "~a: frame ~a~@[, in ~a~]~%" (place->string (car step)) index
                        (and=> (cdr step) frame-procedure-name))
                (for-each (match-lambda
                            ((name . value)
                             (format #t "    ~a = ~a~%" name
                                     (abbreviate 200 (lambda (port) (write value port))))))
                          (frame-variables (cdr step))))
              steps (iota (length steps)))
    (when (and (incident-retry incident) (not (eq? incident rerun)))
      (display "Only code compiled at -O1 keeps all its variables; (rerun-error) runs it so.\n"))))

(define* (error-culprit #:optional number)
  "Return the node, mode or asset that the latest error, or the one with NUMBER, happened to; or
#f."
  (incident-culprit (chosen-incident 'error-culprit number)))

(define* (error-backtrace #:optional number)
  "Return the frames of the latest error, or the one with NUMBER, innermost first, as (FILE LINE
NAME)."
  (map (match-lambda
         ((place . frame)
          (list (place-file place) (place-line place) (and=> frame frame-procedure-name))))
       (trail (chosen-incident 'error-backtrace number))))

(define* (error-locals #:optional number #:key (frame 0))
  "Return the local variables, as (NAME . VALUE), of FRAME of the latest error or the one with
NUMBER.  FRAME counts from the innermost, 0, which is the default."
  (let ((steps (trail (chosen-incident 'error-locals number))))
    (check-argument 'error-locals (format #f "a frame below ~a" (length steps))
                    (lambda (it) (and (exact-integer? it) (< -1 it (length steps)))) frame)
    (frame-variables (cdr (list-ref steps frame)))))

(define* (rerun-error #:optional number)
  "Run again the code that failed in the latest error, or the one with NUMBER, compiled at -O1 so
that all its variables are kept.  Its side effects happen again.  If it fails, that is now the
latest error."
  (define incident (chosen-incident 'rerun-error number))
  (define retry
    (or (incident-retry incident)
        (misuse 'rerun-error "that was a form; evaluate it again yourself")))
  ;; Interpreted code leaves no frames, so all that is still interpreted may be part of it.
  (deoptimize! (append (filter-map (compose place-span car) (trail incident))
                       (waiting-spans)))
  (report-repeats!)
  (let* ((before (failure-count))
         (failure (call-guarded (incident-culprit incident) retry)))
    (when failure
      (record-failure! failure #:origin (incident-origin incident)
                       #:culprit (incident-culprit incident)
                       #:retry retry))
    (if (or failure (> (failure-count) before))
        (begin (set! rerun (car (incidents))) (show-error))
        (display "It has not failed again yet.\n"))))
