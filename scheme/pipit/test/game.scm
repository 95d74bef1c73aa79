;;; One game after another in this process, each from its start, with no display and no saves.

(define-module (pipit test game)
  #:use-module (pipit action outside)
  #:use-module (pipit guard)
  #:use-module (pipit head-start)
  #:use-module (pipit host forget)
  #:use-module (pipit host place)
  #:use-module (pipit host session)
  #:use-module (pipit live loader)
  #:use-module (pipit live optimizer)
  #:use-module (pipit report)
  #:use-module (pipit save medium)
  #:export (call-with-new-session load-for-test!))

;; Compiling a game takes seconds, and most tests are over sooner.
(define steps-worth-compiling 5000000)

(define (call-with-new-session seed thunk)
  "Return the value of THUNK, called in a session with SEED that has no game yet.  Then forget all
that it loaded."
  (define first-step (interpreted-steps))
  (end-head-start!)
  (open-session! #:seed seed)
  (keep-saves-in-memory!)
  (add-service! #:between (lambda ()
                            (when (> (interpreted-steps) (+ first-step steps-worth-compiling))
                              (poll-optimizer!))))
  (call-with-limits
   (lambda () (dynamic-wind noop thunk (lambda () (close-session!) (forget-game!))))))

(define* (load-for-test! file #:key main?)
  "Load the absolute FILE, which may be the MAIN? one, in the game's module.  Errors are reported."
  (define (on-failure failure place)
    (report-failure! failure #:origin place #:repeat? #t))
  (when main? (enter-directory! (dirname file)))
  (with-exception-handler report-exception!
    (lambda ()
      (let ((module (as-inside (load-source file (session-module) #:on-failure on-failure))))
        (when main? (set! (session-module) module))))
    #:unwind? #t))
