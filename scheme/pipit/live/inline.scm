;;; The compiler pass that turns calls of position-x and the other fields into loads and stores, so
;;; that their floats are never boxed, and calls of a slot's accessor into something quicker.  It
;;; goes by what a name is bound to, not by how it is spelt.

(define-module (pipit live inline)
  #:use-module (ice-9 match)
  #:use-module (language tree-il)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit live agree)
  #:use-module (pipit live floats)
  #:use-module (pipit live tree)
  #:use-module (pipit node layout)
  #:use-module (pipit node slots)
  #:export (inline-fields))

(define fields-interface (resolve-interface '(pipit node fields)))
(define this-module (current-module))

(define (referenced-variable tree module)
  (cond ((toplevel-ref? tree) (module-variable module (toplevel-ref-name tree)))
        ((module-ref? tree)
         (and=> (resolve-module (module-ref-mod tree) #f #:ensure #f)
                (lambda (owner) (module-variable owner (module-ref-name tree)))))
        (else #f)))

(define (referenced-field tree module)
  (and=> (referenced-variable tree module)
         (lambda (variable)
           (find (lambda (name) (eq? variable (module-variable fields-interface name)))
                 field-names))))

(define (set-through tree module)
  "Return the tree of the procedure whose setter TREE is, or #f."
  (and (call? tree)
       (eq? (referenced-variable (call-proc tree) module) (module-variable the-root-module 'setter))
       (match (call-args tree) ((getter) getter) (_ #f))))

(define (accessor? tree module)
  (let ((variable (and tree (referenced-variable tree module))))
    (and variable (variable-bound? variable) (is-a? (variable-ref variable) <accessor>))))

(define (guile-name tree module)
  "Return the name under which Guile binds the variable that TREE refers to, or #f."
  (let ((name (referenced-name tree)))
    (and name (module-variable the-root-module name)
         (eq? (referenced-variable tree module) (module-variable the-root-module name))
         name)))

(define (expand-here expression)
  ;; Afresh for each use, as Tree-IL's variables must be unique.
  (post-order (lambda (tree)
                (cond
                 ;; The compiler has these tests, but Scheme has no names for them.
                 ((find (lambda (name) (call-to? name tree)) '(flonum? fixnum?))
                  => (lambda (name) (make-primcall #f name (call-args tree))))
                 ;; The game may have its own.
                 ((toplevel-ref? tree) (make-module-ref #f '(guile) (toplevel-ref-name tree) #t))
                 (else tree)))
              (save-module-excursion
               (lambda ()
                 (set-current-module this-module)
                 (macroexpand expression)))))

(define (plan-call call module)
  "Return (VARIABLES EXPRESSION TREES) if CALL is to be EXPRESSION, with VARIABLES bound to TREES."
  (define (read-field tree)
    (and (call? tree) (= (length (call-args tree)) 1) (referenced-field (call-proc tree) module)))
  (define (formula tree . options)
    (apply float-formula tree (lambda (tree) (guile-name tree module)) read-field options))
  (define getter (set-through (call-proc call) module))
  (match (list (read-field call) (and getter (referenced-field getter module)) (call-args call))
    (((? symbol? name) _ (node)) `((node) (field-ref node ,name) (,node)))
    ((_ (? symbol? name) (node value))
     (match (formula value #:stored? #t)
       (#f `((node value) (field-set! node ,name value) (,node ,value)))
       ((variables trees test fast slow)
        `((node ,@variables)
          (if ,test
              (field-set! node ,name ,fast)
              ((setter (@ (pipit node fields) ,name)) node ,slow))
          (,node ,@trees)))))
    ((and (_ _ (node)) (? (const (accessor? (call-proc call) module))))
     `((accessor node) ((@ (pipit node slots) read-slot) accessor node)
       (,(call-proc call) ,node)))
    ((and (_ _ (node value)) (? (const (accessor? getter module))))
     `((accessor node value) ((@ (pipit node slots) write-slot!) accessor node value)
       (,getter ,node ,value)))
    (_ (match (formula call)
         (#f #f)
         ((variables trees . branches) `(,variables (if ,@branches) ,trees))))))

(define (inline-fields tree module)
  "Return the Tree-IL TREE, which belongs to MODULE, with its uses of fields inlined."
  ;; Outermost first, to see whole formulas.  Their code goes in afterwards, not to be seen again.
  (define planned (make-hash-table))
  (define (plan tree)
    (match (and (call? tree) (plan-call tree module))
      (#f tree)
      ((variables expression trees)
       (let ((marker (make-const #f #f)))
         (hashq-set! planned marker `(lambda ,variables ,expression))
         (make-call (tree-il-src tree) marker trees)))))
  (agree-with-interpreter
   (post-order (lambda (tree) (match (hashq-ref planned tree) (#f tree) (code (expand-here code))))
               (pre-order plan tree))
   (lambda (tree) (guile-name tree module))))
