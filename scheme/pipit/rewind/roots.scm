;;; Where the game's state begins and ends: the variables that lead to it, and what is fenced off.

(define-module (pipit rewind roots)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit color)
  #:use-module (pipit hooks)
  #:use-module (pipit node layout)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit region)
  #:use-module (pipit revision)
  #:use-module (pipit state)
  #:use-module (pipit vec2)
  #:export (game-variables watch-state! describe-strangers))

(define (bindings)
  (append-map (lambda (module) (module-map cons module)) (game-modules)))

(define (game-variables)
  "Return the game's top-level variables."
  (map cdr (bindings)))

;; Compiled at -O2, a library's procedure is a closure over its module's private variables.  Those
;; are no part of the game, so the engine's methods are left out, and what libraries export is too.

(define (own-methods generic)
  (remove (lambda (method)
            (or (is-a? method <accessor-method>)
                (and (slot-exists? generic 'engine-methods)
                     (memq method (slot-ref generic 'engine-methods)))))
          (generic-function-methods generic)))

(define known-procedures (make-weak-key-hash-table)) ; by interface

(define (procedures-of interface)
  (define (procedure-in name variable)
    (let ((value (and (variable-bound? variable) (variable-ref variable))))
      (and (procedure? value) (not (parameter? value)) value)))
  (or (hashq-ref known-procedures interface)
      (hashq-set! known-procedures interface
                  (filter identity (module-map procedure-in interface)))))

(define (library-procedures)
  (define own (map module-name (game-modules)))
  (append-map procedures-of
              (remove (lambda (interface) (member (module-name interface) own))
                      (delete-duplicates (append-map module-uses (game-modules)) eq?))))

(define (closures-in code)
  "Return the closures in which CODE, a generic or a class, may keep state."
  (cond ((is-a? code <generic>)
         (map (lambda (method) (or (slot-ref method 'make-procedure) (method-procedure method)))
              (own-methods code)))
        ((is-a? code <class>)
         (filter-map (lambda (slot)
                       (and (memq (slot-definition-allocation slot) '(#:class #:each-subclass))
                            (slot-ref slot 'slot-ref/raw)))
                     (class-slots code)))
        (else '())))

(define (timeless-things)
  (append (if (overlay-scene) (list (overlay-scene) (node-ref (overlay-scene) stage)) '())
          (list module-type <method> <accessor-method> <slot>)
          ;; These never change, and there are many.
          (map struct-vtable (list (vec2 0 0) (rect 0 0 0 0) (->color 'white)))
          (list-timeless-types)
          (library-procedures)))

(define (closed? object)
  "Return true if OBJECT is a procedure of the game's that captures no variable."
  (and (procedure? object) (names-used-by object)))

(define (random-sources)
  (filter identity
          (list (module-variable the-root-module '*random-state*)
                (and=> (resolve-module '(srfi srfi-27) #f #:ensure #f)
                       (lambda (module) (module-variable module 'default-random-source))))))

(define (watch-state!)
  "Have the journal watch the game's state from now on.  Return #f if that is too large."
  (let* ((variables (game-variables))
         (values (map variable-ref (filter variable-bound? variables)))
         (closures (append-map closures-in (append (list-hooks) values))))
    (%watch-state! (append variables (random-sources) (state-variables) closures)
                   (append (filter closed? (append values closures)) (timeless-things)))))

;; In the order of pipit_stranger.
(define strangers
  '("a port" "a parameter or fluid" "a weak table" "memory or an object of C's"
    "a hash table that changed outside the game's state and may have lost entries,"))

(define (describe-strangers)
  "Return a phrase for each kind of thing in the game's state that a rewind cannot put back."
  (map (match-lambda
         ((kind . root)
          (format #f "~a in ~a" (list-ref strangers kind)
                  (match (find (lambda (binding) (eq? (cdr binding) root)) (bindings))
                    ((name . _) name)
                    (#f "a slot, a script or a method")))))
       (%strangers)))
