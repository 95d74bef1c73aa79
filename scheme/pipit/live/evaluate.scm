;;; Evaluating one top-level form: at once in the interpreter, and soon after at compiled speed.

(define-module (pipit live evaluate)
  #:use-module (ice-9 match)
  #:use-module (language tree-il)
  #:use-module (srfi srfi-1)
  #:use-module (pipit live methods)
  #:use-module (pipit live optimizer)
  #:use-module (pipit live scripts)
  #:use-module (pipit live sites)
  #:use-module (pipit live source)
  #:use-module (pipit live tree)
  #:use-module (pipit place)
  #:use-module (pipit revision)
  #:export (evaluate prepare!))

(define (worth-compiling? tree)
  (and (lambda? tree)
       (or (assq 'name (lambda-meta tree))  ; so that Geiser finds its place and its arguments
           (pair? (collect (lambda (part) (or (call? part) (primcall? part))) tree)))
       (null? (free-variables tree))))

(define (unbound-generic? tree)
  (and (toplevel-ref? tree) (not (module-bound? (current-module) (toplevel-ref-name tree)))))

(define (outside-lambdas rewrite tree)
  "Return TREE with REWRITE applied to each call that is not inside a lambda."
  (let ((inside (make-hash-table)))
    (for-each (lambda (call) (hashq-set! inside call #t))
              (append-map (lambda (procedure)
                            (collect (lambda (part) (and (call? part) part)) procedure))
                          (collect (lambda (part) (and (lambda? part) part)) tree)))
    (pre-order (lambda (part)
                 (if (and (call? part) (not (hashq-ref inside part))) (rewrite part) part))
               tree)))

(define (own-methods tree place)
  (outside-lambdas (lambda (call)
                     (match (and (call-to? 'add-method! call) (call-args call))
                       ((generic method)
                        (make-call (tree-il-src call) (make-const #f add-owned-method!)
                                   (list (make-const #f place)
                                         (make-const #f (unbound-generic? generic))
                                         generic method)))
                       (_ call)))
                   tree))

(define (hand-to-optimizer tree span)
  "Return TREE with each outermost closed lambda replaced by a closure that the optimizer knows."
  (pre-order (lambda (tree)
               (if (worth-compiling? tree)
                   (let ((closure (primitive-eval (note-sites tree span))))
                     (set! (names-used-by closure) (names-used tree))
                     (optimize-later! closure tree span)
                     (make-const #f closure))
                   tree))
             tree))

(define (expand form anchor key lasting?)
  "Return the span of FORM and a thunk that evaluates it.  Its procedures go to the optimizer now."
  (define module (current-module))
  (define start (form-place form))
  (define span (make-span (car start) (cdr start) (or anchor start)))
  (define (evaluate-later tree)
    (save-module-excursion
     (lambda ()
       (set-current-module module)
       (primitive-eval (hand-to-optimizer tree span)))))
  ;; A declarative module would inline its definitions, and so ignore their redefinition.
  (let* ((expanded (parameterize ((user-modules-declarative? #f)) (macroexpand form)))
         (defined (if (toplevel-set? expanded)
                      (list (toplevel-set-name expanded))
                      (names-defined expanded)))
         (used (if (null? defined) '() (names-used expanded)))
         (tree (own-methods (add-recipes expanded (and key (list (module-name module) key))
                                         evaluate-later)
                            (make-place (car start) (cdr start) span)))
         (handed (if (and (or lasting? (and (pair? defined) (not (toplevel-set? expanded))))
                          (eq? module (current-module)))
                     (hand-to-optimizer tree span)
                     tree)))
    (values span
            (lambda ()
              (when key (supersede! (cons (module-name module) key) span))
              (for-each (lambda (name) (note-definition! name used)) defined)
              (primitive-eval (note-sites handed span))))))

(define prepared (make-weak-key-hash-table)) ; form -> (module . thunk)

(define* (prepare! form #:key anchor key)
  "Do what evaluate would for the definition FORM, short of defining anything.  Return its span."
  (define-values (span finish) (expand form anchor key #t))
  (hashq-set! prepared form (cons (current-module) finish))
  span)

(define* (evaluate form #:key anchor key lasting?)
  "Evaluate FORM in the current module and return its values.  ANCHOR is where it is in a file, and
KEY what it defines, if those are known.  If it is a definition, or LASTING?, its procedures get
compiled; other forms spend none of Guile's few code images."
  (match (hashq-ref prepared form)
    (((? (lambda (module) (eq? module (current-module)))) . finish)
     (hashq-remove! prepared form)
     (finish))
    (_ (call-with-values (lambda () (expand form anchor key lasting?))
         (lambda (span finish) (finish))))))
