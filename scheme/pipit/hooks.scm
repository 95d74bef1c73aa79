;;; Hooks: the generics through which the engine calls a game's nodes and modes.
;;;
;;; The engine asks once for each class which procedure a hook comes down to, and calls that.  A class
;;; that has only the default method costs no call at all.

(define-module (pipit hooks)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (pipit class)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit revision)
  #:export (on-start on-enter on-exit update draw draw-picture
                     hook-procedure
                     forget-hook-procedures!))

(define-class <game-hook> (<generic>)
  (parameters #:init-keyword #:parameters #:getter hook-parameters))

(define-method (add-method! (hook <game-hook>) (method <method>))
  (let ((specializers (method-specializers method)))
    (when (and (list? specializers)
               (not (= (length specializers) (length (hook-parameters hook)))))
      (misuse #f "this method would never be called: the engine calls ~a"
              (cons (generic-function-name hook) (hook-parameters hook)))))
  (next-method)
  (note-redefinition!))

(define-syntax-rule (define-hook (name subject parameter ...) text)
  (begin
    (define name (make <game-hook> #:name 'name #:parameters '(subject parameter ...)))
    (add-method! name (method ((subject <live-base>) parameter ...) *unspecified*))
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

(define-hook (draw-picture node)
  "(draw-picture NODE) is called just before draw.  It is for the engine's own classes, whose work
must not depend on a game's calling next-method.")

(define (chain hook methods)
  (match methods
    (() (lambda arguments (no-next-method hook arguments)))
    ((method . rest)
     (match (slot-ref method 'make-procedure)
       (#f (method-procedure method))
       (make-procedure (make-procedure (chain hook rest)))))))

(define (compute-procedure hook class)
  (let* ((sample (cons (allocate-instance class '())
                       (map (const 0.0) (cdr (hook-parameters hook)))))
         (methods (compute-applicable-methods hook sample)))
    (and (pair? (cdr methods)) (chain hook methods))))

(define procedures (make-hash-table))   ; class -> (hook . procedure) ...
(define procedures-revision #f)

(define (forget-hook-procedures!)
  "Have hook-procedure look again."
  (set! procedures-revision #f))

(define (hook-procedure hook class)
  "Return the procedure that HOOK runs for instances of CLASS, or #f if that does nothing."
  (unless (eq? procedures-revision (code-revision))
    (hash-clear! procedures)
    (set! procedures-revision (code-revision)))
  (let ((known (hashq-ref procedures class '())))
    (match (assq hook known)
      ((_ . procedure) procedure)
      (#f (let ((procedure (compute-procedure hook class)))
            (hashq-set! procedures class (acons hook procedure known))
            procedure)))))
