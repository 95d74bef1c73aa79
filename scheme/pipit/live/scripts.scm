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
  "Return TREE, a definition known by KEY, with a recipe for each run-script in it.  EVALUATE-TREE
gives the value of Tree-IL, if a recipe ever needs it."
  (define count 0)
  (define (with-recipe call)
    (match (call-args call)
      ((node body)
       (let* ((needed (free-variables body))
              (offered (lset-union equal? needed
                                   (if (lexical-ref? node) (free-variables node) '())))
              (version (string-hash (object->string (canonical-code body needed))))
              (name (string->symbol (format #f "~s ~a" key count))))
         (file-script-text! name version (map car needed) (names-used body)
                            (delay (evaluate-tree (closing-over needed body))))
         (set! count (+ count 1))
         (make-call (tree-il-src call) (call-proc call)
                    (list node body (make-const #f #:recipe)
                          (make-call #f (make-module-ref #f '(pipit script recipe) 'make-recipe #t)
                                     (cons* (make-const #f name)
                                            (make-const #f version)
                                            (append-map (match-lambda
                                                          ((name . gensym)
                                                           (list (make-const #f name)
                                                                 (make-lexical-ref #f name
                                                                                   gensym))))
                                                        offered)))))))))
  (post-order (lambda (part) (if (script-call? part) (with-recipe part) part)) tree))
