;;; Docstrings for what Scheme has no place to put one: classes, generics and record accessors.

(define-module (pipit documentation)
  #:export (document))

(define-syntax-rule (document (name text) ...)
  "Give each top-level NAME the docstring TEXT, which Geiser and ,describe show."
  (begin
    (set-object-property! (module-ref (current-module) 'name) 'documentation text)
    ...))
