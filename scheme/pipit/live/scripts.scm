;;; The pass that gives each run-script its recipe: see (pipit script recipe).

(define-module (pipit live scripts)
  #:use-module (ice-9 match)
  #:use-module (language tree-il)
  #:use-module (srfi srfi-1)
  #:use-module (pipit live tree)
  #:use-module (pipit script recipe)
  #:export (add-recipes))

(define (script-call? tree)
  (and (call-to? 'start-script! tree)
       (module-ref? (call-proc tree))
       (match (call-args tree) ((_ (? lambda?)) #t) (_ #f))))

(define (closing-over variables body)
  (make-lambda #f '()
               (make-lambda-case #f (map car variables) #f #f #f '() (map cdr variables) body #f)))

(define (add-recipes tree key evaluate-tree)
  "Return TREE, a definition known by KEY unless that is #f, with a recipe for each run-script in
it.  EVALUATE-TREE gives the value of Tree-IL, if a recipe ever needs it."
  (define name (string->symbol (object->string key)))
  (define texts '())
  (define (recipe version names variables)
    (make-call #f (make-module-ref #f '(pipit script recipe) 'make-recipe #t)
               (append (map (lambda (value) (make-const #f value)) (list name version names))
                       (append-map (match-lambda
                                     ((name . gensym)
                                      (list (make-const #f name)
                                            (make-lexical-ref #f name gensym))))
                                   variables))))
  (define (with-recipe call)
    (match (call-args call)
      ((node body)
       (let* ((needed (free-variables body))
              (offered (lset-union equal? needed
                                   (if (lexical-ref? node) (free-variables node) '())))
              (version (string-hash (object->string (list name (canonical-code body needed)))))
              (names (names-used body)))
         (set! texts (cons (make-text version names (map car needed)
                                      (delay (evaluate-tree (closing-over needed body))))
                           texts))
         (make-call (tree-il-src call) (call-proc call)
                    (list node body (make-const #f #:recipe) (recipe version names offered)))))))
  (let ((new (post-order (lambda (part) (if (script-call? part) (with-recipe part) part)) tree)))
    (when key (file-script-texts! name (reverse texts)))
    new))
