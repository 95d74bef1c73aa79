;;; A count of changes to the game's code.  What is derived from the code remembers the count at
;;; which it was, so nothing has to be told.

(define-module (pipit revision)
  #:export (code-revision note-redefinition!))

(define revision 0)

(define (code-revision)
  "Return a number that changes whenever a definition, method or class does."
  revision)

(define (note-redefinition!)
  "Say that the game's code has changed."
  (set! revision (+ revision 1)))
