;;; Getters give a game copies of the engine's lists, which it may then sort or change.
;;;
;;; The engine itself reads what is stored, so that a frame makes no garbage.

(define-module (pipit copy)
  #:use-module (oop goops)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:export (copy-lists define-copied-setting))

(define (copy-lists value)
  "Return VALUE with new pairs at every depth.  All else in it is shared."
  (if (pair? value) (cons (copy-lists (car value)) (copy-lists (cdr value))) value))

(define-syntax-rule (define-copied-setting name (expected valid?) text)
  "Define NAME, with the docstring TEXT, to get a copy of the slot NAME of an object that is VALID?,
and to set it; or else to say what was EXPECTED."
  (begin
    (define name
      (let ((checked (lambda (object) (check-argument 'name expected valid? object))))
        (make-procedure-with-setter
         (let ((name (lambda (object) (copy-lists (slot-ref (checked object) 'name))))) name)
         (let ((name (lambda (object value)
                       (slot-set! (checked object) 'name value)
                       *unspecified*)))
           name))))
    (document (name text))))
