;;; Forgetting a game, so that the next one in this process starts as the first did.
;;;
;;; Guile unloads nothing, and the game's compiled code goes on pointing to its variables.  So those
;;; are emptied, which lets go of all that they held.

(define-module (pipit host forget)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit class)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:export (note-beginning! forget-game!))

(define user (resolve-module '(guile-user)))

;; What (guile-user) had before the game, which a host that uses Guile itself may have put there.
(define first-names '())
(define first-imports (module-uses user))

(define (note-beginning!)
  "Remember what forget-game! is to leave."
  (set! first-names (module-map (lambda (name _) name) user))
  (set! first-imports (module-uses user)))

(define (library? module)
  ;; The REPL can enter one.  By now the game's own directory has left the path.
  (let ((stem (string-join (map symbol->string (module-name module)) "/")))
    (or (%search-load-path stem) (search-path %load-compiled-path (string-append stem ".go")))))

(define (own-bindings module)
  (remove (match-lambda ((name . _) (and (eq? module user) (memq name first-names))))
          (module-map cons module)))

(define (own-classes module)
  (define (imported? class)
    (any (lambda (interface) (eq? class (module-ref interface (class-name class) #f)))
         (module-uses module)))
  (filter-map (match-lambda
                ((name . variable)
                 (let ((value (and (variable-bound? variable) (variable-ref variable))))
                   (and (is-a? value <class>) (eq? (class-name value) name) (not (imported? value))
                        value))))
              (own-bindings module)))

(define (unlink-class! class)
  (for-each unlink-class! (class-direct-subclasses class))
  (for-each (lambda (method)
              (and=> (method-generic-function method)
                     (lambda (generic)
                       (slot-set! generic 'methods (delq method (slot-ref generic 'methods)))
                       (invalidate-generic! generic)))
              ((@@ (oop goops) remove-method-in-classes!) method))
            (class-direct-methods class))
  (for-each (lambda (parent)
              (slot-set! parent 'direct-subclasses (delq class (class-direct-subclasses parent))))
            (class-direct-supers class)))

(define (forget-classes! classes)
  (for-each unlink-class! classes)
  ;; Each generic that was called on one of their instances has kept its class.
  (for-each (lambda (method) (and=> (method-generic-function method) invalidate-generic!))
            (append-map class-direct-methods
                        (delete-duplicates (append-map class-precedence-list classes) eq?))))

(define (empty-module! module)
  (for-each (match-lambda
              ((name . variable) (variable-set! variable #f) (module-remove! module name)))
            (own-bindings module))
  (set-module-uses! module (if (eq? module user) first-imports '()))
  (hash-clear! (module-import-obarray module)))

(define (unlist-module! module)
  (let ((name (module-name module)))
    (set-module-public-interface! module #f)
    (when (zero? (hash-count (const #t) (module-submodules module)))
      (and=> (resolve-module (drop-right name 1) #f #:ensure #f)
             (lambda (parent) (hashq-remove! (module-submodules parent) (last name)))))))

(define (forget-game!)
  "Reset the engine, and remove the game's definitions, classes and modules."
  (retract-definitions!)
  (reset-engine!)
  (let ((modules (remove library? (delq user (game-modules)))))
    (forget-classes! (append-map own-classes (cons user modules)))
    (for-each empty-module! (cons user modules))
    (for-each unlist-module! modules)
    (forget-game-modules!)))
