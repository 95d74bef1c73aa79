;;; Hooks: the generics through which the engine calls a game's nodes and modes.
;;;
;;; The engine asks once for each class which procedure a hook comes down to, and calls that.  A
;;; class that has only the default method costs no call at all.

(define-module (pipit hooks)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (pipit class)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit revision)
  #:export (on-start on-enter on-exit update draw advance draw-picture picture-asset
                     declared-children hook-procedure hook-origin define-hook resolve-hook
                     <aloof> for-class picture-changed forget-hook-procedures! list-hooks))

(define-class <game-hook> (<generic>)
  (parameters #:init-keyword #:parameters #:getter hook-parameters)
  default
  (engine-methods #:init-value '()))

(define-class <aloof> ())

(document
 (<aloof> "A mixin for the nodes and modes of the tools, to which a game's methods on a general
class, such as <scene>, do not apply."))

(define-method (add-method! (hook <game-hook>) (method <method>))
  (let ((specializers (method-specializers method)))
    (when (and (list? specializers)
               (not (= (length specializers) (length (hook-parameters hook)))))
      (misuse #f "this method would never be called: the engine calls ~a"
              (cons (generic-function-name hook) (hook-parameters hook))))
    (when (and (eq? (generic-function-name hook) 'on-enter) (pair? specializers)
               (memq '<node-core> (map class-name (class-precedence-list (car specializers)))))
      (misuse #f "this method would never be called: on-enter is for modes; nodes have on-start")))
  (when (eq? (car (module-name (current-module))) 'pipit)
    (slot-set! hook 'engine-methods (cons method (slot-ref hook 'engine-methods))))
  (next-method)
  (note-redefinition!))

(define all-hooks '())

(define (list-hooks)
  "Return all the hooks."
  all-hooks)

(define (new-hook name parameters)
  (set! all-hooks (cons (make <game-hook> #:name name #:parameters parameters) all-hooks))
  (car all-hooks))

(define-syntax-rule (define-hook (name subject parameter ...) text)
  "Define the hook NAME, which does nothing by default, with the docstring TEXT."
  (begin
    (define name (new-hook 'name '(subject parameter ...)))
    (slot-set! name 'default (method ((subject <object>) parameter ...) *unspecified*))
    (add-method! name (slot-ref name 'default))
    (document (name text))))

(define-hook (on-start node)
  "(on-start NODE) is called once, when NODE first joins a running scene; parents come first.")

(define-hook (on-enter mode)
  "(on-enter MODE) is called when MODE is switched to, pushed or enabled.")

(define-hook (on-exit node-or-mode)
  "(on-exit NODE) is called each time that NODE is about to leave a running scene; children come
first.  (on-exit MODE) is called when MODE is replaced, popped or disabled.")

(define-hook (update node-or-mode dt)
  "(update NODE-OR-MODE DT) is called in each tick, which lasts DT seconds; parents come first.")

(define-hook (draw node)
  "(draw NODE) is called in each frame, in NODE's own coordinates.  What it draws goes over NODE's
picture and under its children.")

(define-hook (advance node dt)
  "(advance NODE DT) is called just after update.  Like draw-picture, it is the engine's own.")

(define-hook (draw-picture node)
  "(draw-picture NODE) is called just before draw.  It is for the engine's own classes, whose work
must not depend on a game's calling next-method.")

(define-hook (picture-asset node)
  "(picture-asset NODE) is the asset that C draws for NODE, in place of its image.  It is the
engine's own, and is asked when NODE starts to run, or its image or a flip changes.")

(define-hook (picture-changed node)
  "(picture-changed NODE) is the engine's own, and is called when NODE's origin, or a slot that its
picture is planned from, has been set.")

(define-hook (declared-children node)
  "(declared-children NODE) lists what define-children has declared for NODE's class, if anything.")

(define (chain hook methods)
  (match methods
    (() (lambda arguments (no-next-method hook arguments)))
    ((method . rest)
     (match (slot-ref method 'make-procedure)
       (#f (method-procedure method))
       (make-procedure (make-procedure (chain hook rest)))))))

(define (methods-for hook arguments)
  "Return HOOK's methods for ARGUMENTS, most specific first, or #f if there is only the default."
  (define (applies? method)
    (and (not (eq? method (slot-ref hook 'default)))
         (or (not (is-a? (car arguments) <aloof>)) (memq method (slot-ref hook 'engine-methods)))))
  (match (filter applies? (compute-applicable-methods hook arguments))
    (() #f)
    (own (append own (list (slot-ref hook 'default))))))

(define (own-methods hook class)
  (methods-for hook (cons (allocate-instance class '())
                          (map (const 0.0) (cdr (hook-parameters hook))))))

(define (first-origin methods)
  (or (slot-ref (car methods) 'make-procedure) (method-procedure (car methods))))

(define (resolve-hook hook . arguments)
  "Return what HOOK runs for the classes of ARGUMENTS, as (PROCEDURE . ORIGIN), or #f if nothing."
  (and=> (methods-for hook arguments)
         (lambda (methods) (cons (chain hook methods) (first-origin methods)))))

(define (hook-origin hook class)
  "Return the lambda that the most specific of HOOK's methods for CLASS was written as, or #f."
  (and=> (own-methods hook class) first-origin))

(define epoch 0)

(define (forget-hook-procedures!)
  "Have hook-procedure look again."
  (set! epoch (+ epoch 1)))

(define-syntax memo-index
  (lambda (form) (class-slot-index 'memo)))

(define (remembered key class compute)
  "Return (COMPUTE KEY CLASS), which is called again only once the code has changed."
  (let ((version (+ epoch (code-revision)))
        (memo (struct-ref class (memo-index))))
    (if (and memo (eq? (car memo) version))
        (let search ((entries (cdr memo)))
          (cond ((null? entries)
                 (let ((value (compute key class)))
                   (set-cdr! memo (acons key value (cdr memo)))
                   value))
                ((eq? (caar entries) key) (cdar entries))
                (else (search (cdr entries)))))
        (begin (struct-set! class (memo-index) (list version))
               (remembered key class compute)))))

(define (combine-methods hook class)
  (and=> (own-methods hook class) (lambda (methods) (chain hook methods))))

(define (hook-procedure hook class)
  "Return the procedure that HOOK runs for instances of the live CLASS, or #f if that does nothing."
  (remembered hook class combine-methods))

(define (for-class procedure class)
  "Return (PROCEDURE CLASS), for a live CLASS, as it was when first asked since the code changed."
  (remembered procedure class (lambda (procedure class) (procedure class))))
