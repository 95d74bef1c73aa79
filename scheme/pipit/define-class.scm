;;; The short class syntax that define-node and the modes share.

(define-module (pipit define-class)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit class)
  #:use-module (pipit error)
  #:use-module (pipit log)
  #:export (define-live-class))

(define (current-value variable)
  (and variable (variable-bound? variable) (variable-ref variable)))

;; Slots of one name share an accessor, so that two modules can both have and export it.
(define accessors (make-hash-table))    ; name -> (procedure that it falls back on . accessor) ...

(define (shared-accessor name fallback)
  (let ((known (hashq-ref accessors name '())))
    (or (assq-ref known fallback)
        (let ((accessor (ensure-accessor fallback name)))
          (hashq-set! accessors name (acons fallback accessor known))
          accessor))))

(define* (slot-accessor name #:optional class-name)
  "Return the accessor for slots called NAME: the one in sight, or else a new one.  A warning names
the class CLASS-NAME."
  (let ((old (current-value (module-variable (current-module) name))))
    (cond ((is-a? old <accessor>) old)
          ((and (is-a? old <generic>) (not (module-local-variable (current-module) name)))
           (misuse #f "a slot called ~a would hide the generic of that name; rename the slot" name))
          (else
           (when (and old (module-local-variable (current-module) name) (not (procedure? old)))
             (log-warn "the slot ~a of ~a replaces the variable of that name by its accessor"
                       name class-name))
           (shared-accessor name (and (procedure? old) old))))))

(define (parents-of name base parents)
  (for-each (lambda (parent)
              (check-argument name "a class as its parent" (lambda (it) (is-a? it <class>)) parent))
            parents)
  ;; GOOPS refuses a parent before its own subclass, as in (<sprite> <area>).
  (let ((all (append parents (list base))))
    (remove (lambda (parent)
              (any (lambda (other) (and (not (eq? other parent)) (subclass? other parent))) all))
            (delete-duplicates all eq?))))

(define (redefine name class)
  ;; Only a class of this module: a game's own <camera> must not replace the engine's.
  (class-redefinition (current-value (module-local-variable (current-module) name)) class))

(define-syntax define-live-class
  (lambda (form)
    "(define-live-class NAME BASE (RESERVED ...) (PARENT ...) [DOCSTRING] (SLOT DEFAULT) ...)
Define or redefine the class NAME, which inherits from BASE.  Each SLOT gets a keyword and, unless
it is RESERVED, an accessor."
    (define (parse-slot slot reserved)
      (syntax-case slot ()
        ((name default)
         (identifier? #'name)
         (let ((symbol (syntax->datum #'name)))
           #`(list 'name #:init-keyword #,(symbol->keyword symbol)
                   #:init-form 'default #:init-thunk (lambda () default)
                   #,@(if (memq symbol reserved) '() #'(#:accessor (slot-accessor 'name))))))
        (_ (syntax-violation #f "expected (slot default)" slot))))
    (syntax-case form ()
      ((_ name base reserved parents text slot ...)
       (string? (syntax->datum #'text))
       #'(begin (define-live-class name base reserved parents slot ...)
                (set-object-property! name 'documentation text)))
      ((_ name base reserved (parent ...) slot ...)
       (identifier? #'name)
       (let ((reserved (syntax->datum #'reserved)))
         (with-syntax (((specification ...)
                        (map (lambda (slot) (parse-slot slot reserved)) #'(slot ...)))
                       ((accessor ...)
                        (filter (lambda (name) (not (memq (syntax->datum name) reserved)))
                                (map (lambda (slot)
                                       (syntax-case slot () ((name . _) #'name) (_ slot)))
                                     #'(slot ...)))))
           ;; The compiler knows toplevel-define!, and does not mind it twice for one name.
           #'(begin
               ((@@ (oop goops) toplevel-define!) 'accessor (slot-accessor 'accessor 'name))
               ...
               ((@@ (oop goops) toplevel-define!)
                'name
                (redefine 'name (make-class (parents-of 'name base (list parent ...))
                                            (list specification ...)
                                            #:name 'name))))))))))
