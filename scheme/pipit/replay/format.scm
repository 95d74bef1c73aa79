;;; What the writer and the reader of recordings agree on.  docs/replay.md describes the format.

(define-module (pipit replay format)
  #:use-module (pipit documentation)
  #:export (format-version limit-in-mib last-possible-tick digest-version mark-length
                           digest->mark))

(define format-version 1)
(define limit-in-mib 64)
(define last-possible-tick (* 60 60 60 1000))
(define digest-version 1)
(define mark-length 3)

(document
 (format-version "The newest version of the format of recordings.")
 (limit-in-mib "How large a recording may be.")
 (last-possible-tick "How long a recording may be: a thousand hours.")
 (digest-version "A number to raise when a release gives the same state a different digest.")
 (mark-length "How many characters stand for a tick's state."))

(define (digest->mark digest)
  "Return the characters that stand for a state's DIGEST in a recording."
  (string-pad (number->string digest 36) mark-length #\0))
