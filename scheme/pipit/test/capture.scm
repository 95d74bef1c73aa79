;;; Turning what has just happened into a game test: when asked, and at each new error.

(define-module (pipit test capture)
  #:use-module (pipit error)
  #:use-module (pipit host session)
  #:use-module (pipit log)
  #:use-module (pipit replay request)
  #:use-module (pipit report)
  #:autoload (pipit test writer) (write-asked-test! write-error-test!)
  #:export (call-with-captures))

(define (call-with-captures game recorder serve-live-code)
  "Write tests of the game whose main file is GAME from RECORDER's.  The thunk SERVE-LIVE-CODE adds
the services that evaluate code, whose own errors make no test: no input led to them.  Return a
thunk to call once the game's files have been evaluated."
  (define seen #f)
  (define (forgive!)
    (set! seen (latest-number)))
  (define (latest-number)
    (let ((incident (latest-incident)))
      (max (or seen 0) (if incident (incident-number incident) 0))))
  (define (follow-errors!)
    (when (and seen (> (latest-number) seen))
      (with-exception-handler
          (lambda (error) (log-warn "no test was written: ~a" (describe-exception error)))
        (lambda () (write-error-test! game recorder (latest-incident)))
        #:unwind? #t)))
  (set! (test-writer) (lambda (name) (write-asked-test! game recorder name)))
  (add-service! #:between follow-errors!)
  (serve-live-code)
  (add-service! #:between forgive!)
  forgive!)
