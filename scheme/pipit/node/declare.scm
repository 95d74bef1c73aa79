;;; Declared children, and keeping running nodes in step with what their classes declare.
;;;
;;; A node remembers the declarations that it was last given.  Only where the text of a new one
;;; differs is anything done, so whatever the game has changed since stays as it is.

(define-module (pipit node declare)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit class)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node sprite)
  #:use-module (pipit node stage)
  #:use-module (pipit node tree)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit state)
  #:export (define-children follow-declarations!))

(define-record-type <declaration>
  (make-declaration name class options children)
  declaration?
  (name declaration-name)
  (class declaration-class)             ; a thunk
  (options declaration-options)         ; (keyword text . thunk) ...
  (children declaration-children))

;; A child as it was last declared, with the records of its own declared children.
(define-record-type <built>
  (make-built node options children)
  built?
  (node built-node)
  (options built-options set-built-options!)
  (children built-children set-built-children!))

(define-syntax declare
  (lambda (form)
    (syntax-case form ()
      ((_ (name class part ...))
       (identifier? #'name)
       (let parse ((parts #'(part ...)) (options '()))
         (syntax-case parts ()
           ((keyword value . rest)
            (keyword? (syntax->datum #'keyword))
            (parse #'rest (cons #'(cons* keyword 'value (lambda () value)) options)))
           ((child ...)
            #`(make-declaration 'name (lambda () class) (list #,@(reverse options))
                                (list (declare child) ...))))))
      ((_ other)
       (syntax-violation 'define-children "expected (name class #:keyword value ... child ...)"
                         #'other)))))

(define (overriding inherited own)
  (define (named? name) (lambda (declaration) (eq? (declaration-name declaration) name)))
  (append (remove (lambda (declaration) (any (named? (declaration-name declaration)) own))
                  (if (list? inherited) inherited '()))
          own))

(define (check-names declarations)
  (pair-for-each (match-lambda
                   ((first . rest)
                    (when (memq (declaration-name first) (map declaration-name rest))
                      (misuse 'define-children "two children are called ~a"
                              (declaration-name first)))
                    (check-names (declaration-children first))))
                 declarations))

(define (declaring-method class declarations)
  (check-names declarations)
  (make <method>
    #:specializers (list (check-argument 'define-children "a node class"
                                         (lambda (it) (is-a? it <node-class>)) class))
    #:make-procedure (lambda (next) (lambda (node) (overriding (next node) declarations)))))

(define-syntax-rule (define-children class child ...)
  "(define-children CLASS (NAME CHILD-CLASS #:KEYWORD VALUE ... GRANDCHILD ...) ...)
Give each node of CLASS these children, just before its on-start.  Evaluated again, this patches the
running ones by NAME: it adds and removes children, and sets the keywords whose text has changed."
  (add-method! declared-children (declaring-method class (list (declare child) ...))))

(define (option-value option) ((cddr option)))

(define (patch-options! built options)
  (define node (built-node built))
  (define (store! keyword value)
    (slot-set! node (keyword-slot-name 'define-children node keyword) value))
  (for-each (match-lambda
              ((keyword . _)
               (unless (assq keyword options)
                 (store! keyword (slot-ref (make (class-of node))
                                           (keyword-slot-name 'define-children node keyword))))))
            (built-options built))
  (for-each (match-lambda
              ((and option (keyword text . _))
               (match (assq keyword (built-options built))
                 ((_ (? (lambda (old) (equal? old text))) . _) #f)
                 (_ (store! keyword (option-value option))))))
            options)
  (set-built-options! built options))

(define declaring (make-fluid '()))       ; the classes whose children are being attached

(define (build declaration class)
  (when (subclass? class <root-only>)
    (misuse #f "a scene cannot be a child"))
  (when (memq class (fluid-ref declaring))
    (misuse #f "~a would hold itself for ever" (class-name class)))
  (let* ((options (declaration-options declaration))
         (node (apply make class #:name (declaration-name declaration)
                      (append-map (lambda (option) (list (car option) (option-value option)))
                                  options))))
    (make-built (check-node 'define-children node) options '())))

(define (put-in-order! owner nodes)
  ;; Declared children come before those that the game has attached, as they did at the start.
  (let* ((present (filter (lambda (node) (eq? (parent node) owner)) nodes))
         (actual (children owner)))
    (unless (every eq? present (filter (lambda (node) (memq node present)) actual))
      (apply attach! owner (append present (remove (lambda (node) (memq node present)) actual))))))

(define (patch! owner old declarations)
  "Give OWNER the children of DECLARATIONS, and return them as (NAME . BUILT).  OLD is the last
result."
  (define fresh '())
  (define (patch-one declaration)
    (let* ((name (declaration-name declaration))
           (built (assq-ref old name)))
      (call-reporting (format #f "the declared child ~a of ~a" name (class-name (class-of owner)))
                      owner
                      (lambda ()
                        (let ((class ((declaration-class declaration))))
                          (if (and built (eq? (class-of (built-node built)) class))
                              (patch-options! built (declaration-options declaration))
                              (begin (set! built (build declaration class))
                                     (set! fresh (cons (built-node built) fresh)))))))
      (when built
        (set-built-children! built (patch! (built-node built) (built-children built)
                                           (declaration-children declaration))))
      (and built (cons name built))))
  (let ((new (filter identity (map-in-order patch-one declarations))))
    (for-each (match-lambda
                ((name . built)
                 (unless (eq? built (assq-ref new name)) (detach! (built-node built)))))
              old)
    (apply attach! owner (reverse fresh))
    (put-in-order! owner (map (compose built-node cdr) new))
    new))

(define (forget-old-picture! node class)
  (when (flag? node bounded)
    (set-flag! node bounded #f)
    (set! (source-rect node) #f))       ; which held its plan's bounds
  (when (formerly-subclass? class <sprite>) (set! (sprite-image node) #f)))

(define (bring-up-to-date! node)
  (let* ((class (struct-vtable node))
         (declarations (hook-procedure declared-children class)))
    (when (positive? (class-version class))
      (forget-old-picture! node class)
      (when (stale-defaults? node)
        (call-reporting "a changed default" node (lambda () (refresh-defaults! node)))))
    (when (or declarations (pair? (node-extra node 'declared)))
      (with-fluids ((declaring (cons class (fluid-ref declaring))))
        (set-node-extra! node 'declared
                         (patch! node (or (node-extra node 'declared) '())
                                 (if declarations (declarations node) '())))))))

(define stamps (make-hash-table))       ; class of running nodes -> what they are up to date with

(game-state stamps)

(on-reset (hash-clear! stamps))

(define (stamp class)
  ;; Any change may mend a declaration that failed.
  (list (class-version class) (and (hook-procedure declared-children class) (code-revision))))

(define (note-class! class)
  "Follow CLASS from now on.  Return true if a node of it may have something to catch up with."
  (unless (hashq-ref stamps class) (hashq-set! stamps class (stamp class)))
  (or (positive? (class-version class)) (hook-procedure declared-children class)))

(add-node-preparer! bring-up-to-date! note-class! #:extras? #t)

(define (follow-declarations!)
  "Give the running nodes the changed defaults and declared children of their classes."
  (let ((classes (hash-fold (lambda (class old found)
                              (if (equal? old (stamp class)) found (cons class found)))
                            '() stamps))
        (nodes '()))
    (unless (null? classes)
      (for-each (lambda (class) (hashq-set! stamps class (stamp class))) classes)
      (for-each (lambda (stage)
                  (for-each-top-down (lambda (node)
                                       (when (memq (struct-vtable node) classes)
                                         (set! nodes (cons node nodes))))
                                     (stage-root stage)))
                (running-stages))
      (for-each bring-up-to-date! (reverse! nodes)))))
