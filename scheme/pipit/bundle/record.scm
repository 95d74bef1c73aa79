;;; Loading a game as pipit run does, and keeping each form as it was expanded.

(define-module (pipit bundle record)
  #:use-module (language tree-il)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:use-module (pipit guard)
  #:use-module (pipit live loader)
  #:use-module (pipit live source)
  #:use-module (pipit live tree)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:use-module (pipit revision)
  #:export (record-game form-file form-module form-tree form-literals call-of))

(define-record-type <form>
  (make-form file module tree)
  form?
  (file form-file)
  (module form-module)
  (tree form-tree))

(document
 (form-file "Return the absolute name of the file that FORM is from.")
 (form-module "Return the module that FORM is evaluated in.")
 (form-tree "Return the Tree-IL of FORM."))

(define (call-of module name . arguments)
  "Return Tree-IL that calls the export NAME of the module named MODULE with the trees ARGUMENTS."
  (make-call #f (make-module-ref #f module name #t) arguments))

(define (form-literals form)
  "Return the constants in FORM."
  (map const-exp (collect (lambda (part) (and (const? part) part)) (form-tree form))))

(define (with-mutable-literals tree)
  "Return TREE with its literals copied, outside procedures.  There pipit run never compiles, so a
game may well start from #(0 0 0) and change it."
  (define (constants tree)
    (collect (lambda (part) (and (const? part) part)) tree))
  (define in-procedures (make-hash-table))
  (for-each (lambda (constant) (hashq-set! in-procedures constant #t))
            (append-map constants (collect (lambda (part) (and (lambda? part) part)) tree)))
  (define (wrapped? part)
    (and (const? part) (not (hashq-ref in-procedures part))
         (or (pair? (const-exp part)) (array? (const-exp part)))))
  (pre-order (lambda (part)
               (if (wrapped? part)
                   (begin
                     (hashq-set! in-procedures part #t) ; The walk will meet it again.
                     (call-of '(pipit bundle start) 'copy-literal part))
                   part))
             tree))

(define (expand form)
  ;; As for a compiled file, so that the definitions of macros are kept.
  (parameterize ((user-modules-declarative? #f))
    (with-mutable-literals (macroexpand form 'c '(compile load eval)))))

(define (record-game file)
  "Load the game whose main file is FILE, and report its errors.  Return the forms of all its files
in the order of their evaluation."
  (define forms '())
  (define (evaluate syntax . _)
    (let* ((module (current-module))
           (tree (expand syntax)))
      (set! forms (cons (make-form (car (form-place syntax)) module tree) forms))
      (primitive-eval tree)
      (note-redefinition!)))
  (define (on-failure failure place)
    ;; The player's run may go another way, so what follows an exit is compiled too.
    (unless (eq? (exception-kind (failure-exception failure)) 'quit)
      (report-failure! failure #:origin place #:repeat? #t)))
  (parameterize ((form-evaluator evaluate))
    (load-source file (resolve-module '(guile-user)) #:on-failure on-failure))
  (reverse forms))
