;;; Questions about Tree-IL, which is what a form is once its macros are expanded.

(define-module (pipit live tree)
  #:use-module (ice-9 match)
  #:use-module (language tree-il)
  #:use-module (srfi srfi-1)
  #:export (collect free-variables names-used names-defined call-to? canonical-code
                    referenced-name))

(define (collect find tree)
  "Return the values other than #f that FIND gives for TREE and all its parts, outermost first."
  (reverse! (tree-il-fold (lambda (part found)
                            (match (find part) (#f found) (value (cons value found))))
                          (lambda (part found) found)
                          '() tree)))

(define (bound-gensyms tree)
  (concatenate (collect (lambda (part)
                          (cond ((lambda-case? part) (lambda-case-gensyms part))
                                ((let? part) (let-gensyms part))
                                ((letrec? part) (letrec-gensyms part))
                                (else #f)))
                        tree)))

(define (free-variables tree)
  "Return the lexical variables that TREE uses but does not bind, as (NAME . GENSYM)."
  (define seen (make-hash-table))
  (define (new name gensym)
    (and (not (hashq-ref seen gensym)) (hashq-set! seen gensym #t) (cons name gensym)))
  (for-each (lambda (gensym) (hashq-set! seen gensym #t)) (bound-gensyms tree))
  (collect (lambda (part)
             (cond ((lexical-ref? part) (new (lexical-ref-name part) (lexical-ref-gensym part)))
                   ((lexical-set? part) (new (lexical-set-name part) (lexical-set-gensym part)))
                   (else #f)))
           tree))

(define (names-used tree)
  "Return the names of the top-level variables that TREE reads."
  (delete-duplicates! (collect referenced-name tree) eq?))

(define (referenced-name tree)
  "Return the name of the top-level variable that TREE refers to, or #f."
  (cond ((module-ref? tree) (module-ref-name tree))
        ((toplevel-ref? tree) (toplevel-ref-name tree))
        (else #f)))

(define (call-to? name tree)
  "Return true if TREE is a call of the top-level variable NAME."
  (and (call? tree) (eq? (referenced-name (call-proc tree)) name)))

(define (names-defined tree)
  "Return the names that TREE defines or adds a method to."
  (delete-duplicates!
   (collect (lambda (part)
              (cond ((toplevel-define? part) (toplevel-define-name part))
                    ((or (call-to? 'toplevel-define! part) (call-to? 'add-method! part))
                     (match (call-args part)
                       (((? const? name) _) (const-exp name))
                       ((generic _) (or (referenced-name generic) 'setter))
                       (_ #f)))
                    (else #f)))
            tree)
   eq?))

(define* (canonical-code tree #:optional (free '()))
  "Return TREE as a list that is the same each time that the same text is expanded.  FREE lists its
free variables, as free-variables does."
  (define numbers (make-hash-table))
  (for-each (match-lambda ((name . gensym) (hashq-set! numbers gensym name))) free)
  (fold (lambda (gensym number) (hashq-set! numbers gensym number) (+ number 1)) 0
        (bound-gensyms tree))
  (let rename ((code (unparse-tree-il tree)))
    (match code
      (('const _) code)
      ((first . rest) (cons (rename first) (rename rest)))
      (_ (hashq-ref numbers code code)))))
