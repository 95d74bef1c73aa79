;;; The REPL's ,profile.  Guile's own would load the compiler into the game, and knows no frames.

(define-module (pipit live profile)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (statprof)
  #:use-module (pipit error)
  #:use-module (pipit reset)
  #:use-module (pipit watchdog)
  #:export (start-profile! end-profile! profile-form))

(define sampling-microseconds 2000)
(define longest-table 22)               ; lines, with the heading

(on-reset (when (statprof-active?) (statprof-stop)))

(define (start-profile!)
  "Start to sample the main thread, which this must be."
  (when (statprof-active?) (misuse #f "a profile is being taken already"))
  (statprof-reset 0 sampling-microseconds #f)
  (statprof-start))

(define (end-profile!)
  "Stop sampling, and print the procedures that took the most time."
  (statprof-stop)
  (let ((lines (string-split (call-with-output-string statprof-display) #\newline)))
    (define-values (table totals) (break (lambda (line) (string=? line "---")) lines))
    (display (string-join (append (take table (min longest-table (length table))) totals) "\n"))))

(define (profile-form form options)
  "Print a profile of FORM in the current module.  OPTIONS may say how often to #:loop."
  (let ((times (match options
                 (() 1)
                 ((#:loop (? exact-integer? times)) times)
                 (_ (misuse #f ",profile takes seconds, or a form and perhaps #:loop TIMES"))))
        (thunk (primitive-eval `(lambda () ,form))))
    (start-profile!)
    (dynamic-wind
      noop
      (lambda () (with-loading-budget (do ((done 0 (+ done 1))) ((>= done times)) (thunk))))
      end-profile!)
    (values)))
