;;; SRFI 9's define-record-type, in a fraction of the object code.
;;;
;;; Guile's own gives each accessor a whole macro transformer, which also serves set-fields.  So a
;;; record of five fields is 100 KB to load, 40 KB of which each collection scans.  These accessors
;;; are inlined just the same, but share one transformer.

(define-module (pipit record)
  #:export (define-record-type))

(define (inliner procedure code arity)
  "Return a transformer that calls CODE, a lambda of ARITY, in place, and otherwise is PROCEDURE."
  (lambda (form)
    (syntax-case form ()
      ((_ argument ...)
       (if (= (length #'(argument ...)) arity)
           #`(#,code argument ...)
           (syntax-violation #f "Wrong number of arguments" form)))
      (name (identifier? #'name) procedure))))

(define-syntax define-inlined
  (lambda (form)
    (syntax-case form ()
      ((_ name arity code)
       (with-syntax ((procedure (datum->syntax
                                 #'name (symbol-append '% (syntax->datum #'name) '-procedure))))
         #'(begin
             (define-syntax name (inliner #'procedure #'code arity))
             (define procedure code)))))))

(define-syntax-rule (constructor type (argument ...) value ...)
  (lambda (argument ...) (make-struct/simple type value ...)))

(define-syntax-rule (predicate type)
  (lambda (object) (and (struct? object) (eq? (struct-vtable object) type))))

;; A throw, unlike a call, tells the compiler that it does not return.
(define-syntax-rule (checking (who type record) access)
  (if (and (struct? record) (eq? (struct-vtable record) type))
      access
      (throw 'wrong-type-arg 'who "Wrong type argument: ~S" (list record) (list record))))

(define-syntax-rule (getter who type index)
  (lambda (record) (checking (who type record) (struct-ref record index))))

(define-syntax-rule (modifier who type index)
  (lambda (record value) (checking (who type record) (struct-set! record index value))))

(define-syntax define-field
  (syntax-rules ()
    ((_ type index get) (define-inlined get 1 (getter get type index)))
    ((_ type index get set)
     (begin (define-field type index get) (define-inlined set 2 (modifier set type index))))))

(define-syntax define-record-type
  (lambda (form)
    "(define-record-type TYPE (MAKE FIELD ...) PREDICATE (FIELD GETTER [MODIFIER]) ...)
Define a record type as SRFI 9 does.  A field that MAKE does not take starts as #f."
    (define (among name names)
      (or-map (lambda (other) (and (bound-identifier=? name other) other)) names))
    (syntax-case form ()
      ((_ type (make argument ...) test (field accessor ...) ...)
       (let ((arguments #'(argument ...))
             (fields #'(field ...)))
         (for-each (lambda (name)
                     (unless (among name fields) (syntax-violation #f "no such field" form name)))
                   arguments)
         (with-syntax (((value ...) (map (lambda (name) (among name arguments)) fields))
                       ((index ...) (iota (length fields))))
           #`(begin
               (define type (make-record-type 'type '(field ...)))
               (define-inlined make #,(length arguments)
                 (constructor type (argument ...) value ...))
               (define-inlined test 1 (predicate type))
               (define-field type index accessor ...)
               ...)))))))
