;;; The compiler pass that turns calls of position-x and the other fields into loads and stores, so
;;; that their floats are never boxed.  It goes by what a name is bound to, not by how it is spelt.

(define-module (pipit live inline)
  #:use-module (ice-9 match)
  #:use-module (language tree-il)
  #:use-module (srfi srfi-1)
  #:use-module (pipit node layout)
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

(define (set-field tree module)
  "Return the name of the field whose setter TREE is, or #f."
  (and (call? tree)
       (eq? (referenced-variable (call-proc tree) module) (module-variable the-root-module 'setter))
       (match (call-args tree)
         ((getter) (referenced-field getter module))
         (_ #f))))

(define (expand-here expression)
  ;; Afresh for each use, as Tree-IL's variables must be unique.
  (save-module-excursion
   (lambda ()
     (set-current-module this-module)
     (macroexpand expression))))

(define (inline-call call module)
  (define (inlined expression)
    (make-call (tree-il-src call) (expand-here expression) (call-args call)))
  (match (call-args call)
    ((_) (and=> (referenced-field (call-proc call) module)
                (lambda (name) (inlined `(lambda (node) (field-ref node ,name))))))
    ((_ _) (and=> (set-field (call-proc call) module)
                  (lambda (name) (inlined `(lambda (node value) (field-set! node ,name value))))))
    (_ #f)))

(define (inline-fields tree module)
  "Return the Tree-IL TREE, which belongs to MODULE, with its uses of fields inlined."
  (post-order (lambda (tree) (or (and (call? tree) (inline-call tree module)) tree))
              tree))
