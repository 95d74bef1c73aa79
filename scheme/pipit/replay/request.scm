;;; How the tools ask for a test of what has just happened, which the host then writes.

(define-module (pipit replay request)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit reset)
  #:export (test-writer write-test!))

(define writer #f)

(on-reset (set! writer #f))

(define test-writer
  (make-procedure-with-setter (lambda () writer) (lambda (new) (set! writer new))))

(document (test-writer "(test-writer) is #f, or the procedure behind write-test!.  Settable."))

(define* (write-test! #:optional name)
  "Write all that has happened since the game's start as the game test NAME, and return its file."
  (if writer
      (writer name)
      (misuse #f "only a game that pipit run plays from a file, in real time, is recorded")))
