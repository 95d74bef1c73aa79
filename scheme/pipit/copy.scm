;;; Getters give a game copies of the engine's lists, which it may then sort or change.
;;;
;;; The engine itself reads what is stored, so that a frame makes no garbage.

(define-module (pipit copy)
  #:export (copy-lists))

(define (copy-lists value)
  "Return VALUE with new pairs at every depth.  All else in it is shared."
  (if (pair? value) (cons (copy-lists (car value)) (copy-lists (cdr value))) value))
