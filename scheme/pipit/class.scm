;;; Live classes: GOOPS classes that are redefined in place, in time that does not depend on how
;;; many instances they have.
;;;
;;; GOOPS's own <redefinable-class> copies each instance, at a cost of microseconds, and cannot tell
;;; a slot that was set from one that holds its default.  Here the struct of an instance never
;;; changes.  It has the statically allocated slots of its root class, the first of which is a
;;; vector of cells, two for each other slot: a value and a mark.  The mark is #t once the slot was
;;; set, and otherwise names the default that gave the value.  A class never reuses a cell, so an
;;; instance that predates a slot, or its default, finds a wrong mark there and fills the cell when
;;; it is read.
;;;
;;; The slot option #:convert names a procedure that checks or converts each value that is stored.

(define-module (pipit class)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit likeness)
  #:use-module (pipit record)
  #:use-module (pipit revision)
  #:export (<live-class>
            <live-base>
            <live-object>
            subclass?
            keyword-slot-name
            class-version
            class-slot-index make-cells plain-cell
            stale-defaults? refresh-defaults!
            formerly-subclass? restore-accessors! invalidate-generic!))

(define-class <live-class> (<class>)
  (cells #:init-value '())              ; by slot name
  (cell-count #:init-value 0)
  (plan #:init-value #f)
  (former-ancestors #:init-value '())
  (memo #:init-value #f)                ; for (pipit hooks)
  (shortcuts #:init-value '())          ; for (pipit node slots)
  (essential? #:init-value #f
              #:init-keyword #:essential?) ; the engine counts on its instances staying so
  (version #:init-value 0))

(define-class <live-base> ())

(define-class <live-object> (<live-base>)
  %cells
  #:static-slot-allocation? #t)

(document
 (<live-class> "The metaclass of classes that are redefined in place.")
 (<live-base> "The parent of each root class, whose first static slot must be %cells.")
 (<live-object> "A root for live classes that need no static slots of their own."))

;; For what each make, or each node of a walk, asks of its class: slot-ref is too slow.
(define (class-slot-index name)
  "Return where in the struct of a live class its own slot NAME is."
  ((@@ (oop goops) slot-definition-index) (class-slot-definition <live-class> name)))

(define plan-index (class-slot-index 'plan))
(define version-index (class-slot-index 'version))

(define (class-version class)
  "Return how often the live CLASS, or a parent, has been redefined."
  (struct-ref class version-index))

(define (subclass? object class)
  "Return true if OBJECT is CLASS or a class that inherits from it."
  (and (is-a? object <class>) (memq class (class-precedence-list object)) #t))

(define (formerly-subclass? class ancestor)
  "Return true if a redefinition has taken ANCESTOR from the live CLASS."
  (and (memq ancestor (slot-ref class 'former-ancestors)) #t))

(define (invalidate-generic! generic)
  "Make GENERIC forget which methods it has found to apply."
  ((@@ (oop goops) invalidate-method-cache!) generic))

(define (slot-option slot keyword)
  (get-keyword keyword (slot-definition-options slot) #f))

(define (root-class class)
  (find (lambda (ancestor) (memq <live-base> (class-direct-supers ancestor)))
        (class-precedence-list class)))

(define (direct-slot class name)
  (find (lambda (slot) (eq? (slot-definition-name slot) name)) (class-direct-slots class)))

(define (cell-slot? class slot)
  (and (eq? (slot-definition-allocation slot) #:instance)
       (not (direct-slot (root-class class) (slot-definition-name slot)))))


;;; Cells

(define-record-type <cell>
  (make-cell index default)
  cell?
  (index cell-index)
  (default cell-default))               ; (place . source); also the mark of the values that it gave

;; With other parents, a virtual slot's name may stand for something else.  So it has a place: a
;; list of its setter, which is made anew when that changes or has been away.  Other slots have #f.
(define (cell-place cell)
  (car (cell-default cell)))

(define (claim-cell! class slot)
  (define name (slot-definition-name slot))
  (define setter (slot-option slot #:slot-set!))
  (define source (list (slot-option slot #:init-form) (slot-option slot #:init-value)
                       (not (slot-definition-init-thunk slot))))
  (define old (assq-ref (slot-ref class 'cells) name))
  (define place (and setter (list setter)))
  (define cell
    (cond ((not (and old (eq? (not place) (not (cell-place old)))))
           (slot-set! class 'cell-count (+ (slot-ref class 'cell-count) 2))
           (make-cell (- (slot-ref class 'cell-count) 2) (cons place source)))
          ((not (equal? (cell-place old) place)) (make-cell (cell-index old) (cons place source)))
          ((equal? (cdr (cell-default old)) source) old)
          (else (make-cell (cell-index old) (cons (cell-place old) source)))))
  (slot-set! class 'cells (acons name cell (alist-delete name (slot-ref class 'cells))))
  cell)

(define (store! instance index value mark)
  (let ((old (struct-ref instance 0)))
    (when (>= index (vector-length old))
      (let ((new (make-vector (slot-ref (class-of instance) 'cell-count) #f)))
        (vector-copy! new 0 old)
        (struct-set! instance 0 new))))
  (vector-set! (struct-ref instance 0) index value)
  (vector-set! (struct-ref instance 0) (+ index 1) mark))

(define-inlinable (mark-at instance index)
  (let ((cells (struct-ref instance 0)))
    (and (< index (vector-length cells)) (vector-ref cells (+ index 1)))))

(define (cell-getter-and-setter cell slot)
  (define index (cell-index cell))
  (define default-mark (cell-default cell))
  (define convert (slot-option slot #:convert))
  (define (fill! instance)
    (match (slot-definition-init-thunk slot)
      (#f (@@ (oop goops) *unbound*))
      (thunk (let ((value (if convert (convert (thunk)) (thunk))))
               (store! instance index value default-mark)
               value))))
  (list (lambda (instance)
          (let ((mark (mark-at instance index)))
            (if (or (eq? mark #t) (eq? mark default-mark))
                (vector-ref (struct-ref instance 0) index)
                (fill! instance))))
        (lambda (instance value)
          (store! instance index (if convert (convert value) value) #t))))

(define (plain-cell class name)
  "Return (INDEX . MARK-OF-DEFAULT) if the slot NAME of CLASS is a cell that takes any value as it
is, or else #f."
  (let ((slot (class-slot-definition class name)))
    (and slot (cell-slot? class slot) (not (slot-option slot #:convert))
         (let ((cell (assq-ref (slot-ref class 'cells) name)))
           (cons (cell-index cell) (cell-default cell))))))

(define-method (compute-get-n-set (class <live-class>) (slot <slot>))
  (if (cell-slot? class slot)
      (cell-getter-and-setter (claim-cell! class slot) slot)
      (next-method)))

;; A slot that repeats one of the engine's, such as (image hero-art), only gives it a new default.
(define (inherit-storage class slot)
  (define (special? other)
    (and other (or (slot-option other #:slot-set!) (slot-option other #:convert)) other))
  (match (and (not (special? slot))
              (any (lambda (ancestor) (special? (direct-slot ancestor (slot-definition-name slot))))
                   (class-precedence-list class)))
    (#f slot)
    (original
     (apply make <slot>
            (append (slot-definition-options slot)
                    (append-map (lambda (keyword)
                                  (match (slot-option original keyword)
                                    (#f '())
                                    (value (list keyword value))))
                                '(#:allocation #:slot-ref #:slot-set! #:convert
                                               #:init-keyword)))))))

(define-method (compute-slots (class <live-class>))
  (map (lambda (slot) (inherit-storage class slot)) (next-method)))


;;; Making instances

(define-record-type <plan>
  (make-plan slots defaults refreshers cell-count)
  plan?
  (cell-count plan-cell-count)
  (slots plan-slots)                    ; (keyword name . setter) ...
  (defaults plan-defaults)              ; (keyword . procedure of an instance and "given?") ...
  (refreshers plan-refreshers))         ; (cell . procedure of an instance) ...

(define slot-getter (@@ (oop goops) slot-definition-slot-ref))
(define slot-setter (@@ (oop goops) slot-definition-slot-set!))

;; A virtual slot, such as a node's x, can be stored to behind its back.  Its cell remembers what
;; its default gave, and the slot counts as never set for as long as it still holds that.
(define (virtual-default class slot)
  "Return the procedure that gives SLOT's default to a new instance, and the slot's refresher."
  (define cell (claim-cell! class slot))
  (define index (cell-index cell))
  (define get (slot-getter slot))
  (define (blank) (get (allocate-instance class '())))
  (define (apply-default! instance)
    ((slot-setter slot) instance ((or (slot-definition-init-thunk slot) blank)))
    (store! instance index (get instance) (cell-default cell)))
  (define (refresh! instance)
    (define value (get instance))
    (define (holds? other) (if (instance? value) (eq? value other) (equal? value other)))
    (if (match (mark-at instance index)
          (#f (holds? (blank)))
          ((place . _) (or (not (eq? place (cell-place cell)))
                           (holds? (vector-ref (struct-ref instance 0) index)))))
        (apply-default! instance)
        (store! instance index #f #t)))
  (cons (lambda (instance given?)
          (if given? (store! instance index #f #t) (apply-default! instance)))
        (cons cell refresh!)))

(define (lost-default? class slot)
  (and (not (slot-definition-init-thunk slot)) (slot-option slot #:slot-set!)
       (and=> (assq-ref (slot-ref class 'cells) (slot-definition-name slot)) cell-place)))

(define (compute-plan class)
  (let* ((reverters (filter-map (lambda (slot)
                                  (and (lost-default? class slot)
                                       (cdr (virtual-default class slot))))
                                (class-slots class)))
         (defaulted (filter (lambda (slot)
                              (and (slot-definition-init-thunk slot)
                                   (not (memq (slot-definition-allocation slot)
                                              '(#:class #:each-subclass)))))
                            (class-slots class)))
         (procedures (map (lambda (slot)
                            (if (cell-slot? class slot)
                                (let ((fill! (slot-getter slot)))
                                  (cons (lambda (instance given?) (unless given? (fill! instance)))
                                        #f))
                                (virtual-default class slot)))
                          defaulted)))
    (make-plan (filter-map (lambda (slot)
                             (and=> (slot-definition-init-keyword slot)
                                    (lambda (keyword)
                                      (cons* keyword (slot-definition-name slot)
                                             (slot-setter slot)))))
                           (class-slots class))
               (map cons (map slot-definition-init-keyword defaulted) (map car procedures))
               (append reverters (filter-map cdr procedures))
               (slot-ref class 'cell-count))))

(define (class-plan class)
  (or (struct-ref class plan-index)
      (let ((plan (compute-plan class)))
        (slot-set! class 'plan plan)
        plan)))

(define (stale? instance cell)
  (let ((mark (mark-at instance (cell-index cell))))
    (not (or (eq? mark #t) (eq? mark (cell-default cell))))))

(define (stale-defaults? instance)
  "Return true if refresh-defaults! has anything to do for INSTANCE.  This runs no game's code."
  (let search ((refreshers (plan-refreshers (class-plan (class-of instance)))))
    (and (pair? refreshers) (or (stale? instance (caar refreshers)) (search (cdr refreshers))))))

(define (refresh-defaults! instance)
  "Give INSTANCE the changed defaults of those virtual slots that it never set."
  (for-each (match-lambda ((cell . refresh!) (when (stale? instance cell) (refresh! instance))))
            (plan-refreshers (class-plan (class-of instance)))))

(define (unknown-keyword who class keyword)
  ;; A class's own come first.
  (let* ((known (reverse (map car (plan-slots (class-plan class)))))
         (guess (likely-meant keyword known)))
    (if (string-null? guess)
        (misuse who "~a has no ~s; it has ~s" (class-name class) keyword known)
        (misuse who "~a has no ~s~a" (class-name class) keyword guess))))

(define (keyword-slot-name who instance keyword)
  "Return the name of INSTANCE's slot that KEYWORD stands for.  An error names WHO."
  (match (assq keyword (plan-slots (class-plan (class-of instance))))
    ((_ name . _) name)
    (#f (unknown-keyword who (class-of instance) keyword))))

(define (make-cells class)
  "Return the cells of a new instance of CLASS."
  (let ((count (plan-cell-count (class-plan class))))
    (if (zero? count) #() (make-vector count #f))))

(define-method (allocate-instance (class <live-class>) initargs)
  (let ((instance (next-method)))
    (struct-set! instance 0 (make-cells class))
    instance))

(define-method (initialize (instance <live-base>) initargs)
  (define plan (class-plan (struct-vtable instance)))
  (define (given? keyword)
    (let loop ((rest initargs))
      (match rest
        ((key _ . rest) (or (eq? key keyword) (loop rest)))
        (_ #f))))
  (define (has-own-initialize?)
    (< 2 (length (compute-applicable-methods initialize (list instance initargs)))))
  (let loop ((defaults (plan-defaults plan)))
    (match defaults
      (() #t)
      (((keyword . apply-default!) . rest) (apply-default! instance (given? keyword)) (loop rest))))
  (let loop ((rest initargs))
    (match rest
      (() #t)
      (((? keyword? keyword) value . rest)
       (match (assq keyword (plan-slots plan))
         ((_ _ . store!) (store! instance value))
         (#f (unless (has-own-initialize?) (unknown-keyword 'make (class-of instance) keyword))))
       (loop rest))
      (_ (wrong-argument 'make "keywords, each with a value" initargs)))))


;;; Redefinition

(define (leave-parents! class)
  ((@@ (oop goops) remove-class-accessors!) class)
  (for-each (lambda (parent)
              (slot-set! parent 'direct-subclasses (delq class (class-direct-subclasses parent))))
            (class-direct-supers class)))

(define (forget-dispatch! classes)
  (for-each (lambda (method) (and=> (method-generic-function method) invalidate-generic!))
            (append-map class-direct-methods (lset-difference eq? classes (list <object> <top>)))))

(define (forget-lost-places! class)
  (for-each (match-lambda
              ((name . cell)
               (when (and (cell-place cell) (not (class-slot-definition class name)))
                 (set-car! (cell-place cell) #f))))
            (slot-ref class 'cells)))

(define (restore-accessors! class)
  "Give each of CLASS's accessors its method, unless the game has one in that place."
  (let ((own (remove (lambda (method) (is-a? method <accessor-method>))
                     (class-direct-methods class))))
    ((@@ (oop goops) compute-slot-accessors) class (class-slots class))
    (for-each (lambda (method) (add-method! (method-generic-function method) method))
              (lset-difference eq? own (class-direct-methods class)))))

(define (rebuild! class parents direct-slots)
  (let ((old-ancestors (class-precedence-list class)))
    (leave-parents! class)
    (for-each (lambda (parent)
                (slot-set! parent 'direct-subclasses (cons class (class-direct-subclasses parent))))
              parents)
    (slot-set! class 'direct-supers parents)
    (slot-set! class 'direct-slots direct-slots)
    (slot-set! class 'cpl (compute-cpl class))
    (slot-set! class 'slots ((@@ (oop goops) allocate-slots) class (compute-slots class)))
    (forget-lost-places! class)
    (slot-set! class 'plan #f)
    (slot-set! class 'shortcuts '())
    (slot-set! class 'version (+ (class-version class) 1))
    (restore-accessors! class)
    (unless (equal? old-ancestors (class-precedence-list class))
      (slot-set! class 'former-ancestors
                 (lset-difference eq? (append old-ancestors (slot-ref class 'former-ancestors))
                                  (class-precedence-list class)))
      (forget-dispatch! (lset-union eq? old-ancestors (class-precedence-list class))))
    (for-each (lambda (child)
                (rebuild! child (class-direct-supers child) (class-direct-slots child)))
              (class-direct-subclasses class))))

(define (check-descendants old new)
  "Raise the error that the subclasses of OLD would meet if it had NEW's parents, changing nothing."
  (define (descendants class)
    (append-map (lambda (child) (cons child (descendants child))) (class-direct-subclasses class)))
  (define stand-ins (list (cons old new)))
  (define (stand-in class)
    (or (assq-ref stand-ins class)
        (if (subclass? class old)
            (let ((copy (make-class (map stand-in (class-direct-supers class)) '()
                                    #:name (class-name class))))
              (set! stand-ins (acons class copy stand-ins))
              copy)
            class)))
  (dynamic-wind
    noop
    (lambda () (for-each stand-in (descendants old)))
    (lambda () (for-each (compose leave-parents! cdr) stand-ins))))

(define (check-redefinition old new)
  (leave-parents! new)
  (when (subclass? new old)
    (misuse #f "~a cannot inherit from itself" (class-name old)))
  (for-each (lambda (class)
              (when (and (is-a? class <live-class>) (slot-ref class 'essential?)
                         (not (subclass? new class)))
                (misuse #f "~a must stay a ~a, as its instances may be in use; choose a new name"
                        (class-name old) (class-name class))))
            (cdr (class-precedence-list old)))
  (unless (equal? (class-direct-supers old) (class-direct-supers new))
    (check-descendants old new)))

(define-method (class-redefinition (old <live-class>) (new <live-class>))
  (note-redefinition!)
  (if (eq? (root-class old) (root-class new))
      (begin
        (check-redefinition old new)
        (rebuild! old (class-direct-supers new) (class-direct-slots new))
        old)
      new))
