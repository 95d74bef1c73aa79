;;; Automake's driver for SRFI-64 tests: one result for each test.

;; What is in (guile-user) would count as a game's state.
(define-module (test-driver)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-64))

(define (option name)
  (cadr (member name (command-line))))

(define console (fdopen (dup 1) "w"))
(define results (open-output-file (option "--trs-file") #:encoding "UTF-8"))
(define troubled? #f)

(define (record! kind name)
  (let ((word (string-upcase (symbol->string kind))))
    (unless (memq kind '(pass skip)) (set! troubled? #t))
    (format results ":test-result: ~a ~a~%" word name)
    (for-each (lambda (port)
                (format port "~a: ~a - ~a~%" word (option "--test-name") name)
                (force-output port))
              (list console (current-output-port)))))

(define (run file)
  (let ((runner (test-runner-null)))
    (test-runner-on-test-end! runner
                              (lambda (runner)
                                (record! (test-result-kind runner) (test-runner-test-name runner))))
    (test-with-runner runner
                      (save-module-excursion
                       (lambda ()
                         (set-current-module (make-fresh-user-module))
                         (primitive-load (canonicalize-path file)))))
    (when (zero? (ftell results)) (record! 'error "no test ran"))))

(let ((log (open-file (option "--log-file") "w")))
  (dup2 (fileno log) 1)
  (dup2 (fileno log) 2))

(catch #t
  (lambda () (run (last (command-line))))
  (lambda (key . arguments)
    (print-exception (current-output-port) #f key arguments)
    (if (eq? key 'left-out)
        (record! 'skip "it needs a part that was left out")
        (record! 'error "an exception outside any test"))))

(format results ":recheck: ~a~%:copy-in-global-log: ~a~%"
        (if troubled? "yes" "no") (if troubled? "yes" "no"))
(close-port results)
