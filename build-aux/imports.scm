;;; What a module of ours imports, read from its source.  Used by the build and by the tests.

(define-module (build-aux imports)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:export (module-imports module-stem))

(define (module-imports file)
  "Return the names of Pipit's own modules that FILE imports."
  (define (search form)
    (match form
      (((or #:use-module #:autoload) (or ((? pair? name) . _) name) . rest)
       (cons name (search rest)))
      (('offer _ (names . _) ...) names)
      (('resolve-interface ('quote name)) (list name))
      ((first . rest) (append (search first) (search rest)))
      (_ '())))
  (call-with-input-file file
    (lambda (port)
      (filter (match-lambda (('pipit . _) #t) (_ #f))
              (search (unfold eof-object? identity (lambda (_) (read port)) (read port)))))
    #:encoding "UTF-8"))

(define (module-stem name)
  "Return the file of the module NAME, without its extension."
  (string-join (map symbol->string name) "/"))
