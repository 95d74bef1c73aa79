;;; What compiled game code calls in place of a slot's accessor, to go round GOOPS's dispatch.
;;;
;;; Each class lists the accessors that come down to one of its cells.  An accessor is known there
;;; by the procedure that dispatches it, which GOOPS replaces whenever its methods change.

(define-module (pipit node slots)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit class)
  #:use-module (pipit node layout)
  #:export (read-slot write-slot!))

(define-syntax shortcuts-index
  (lambda (form) (class-slot-index 'shortcuts)))

(define (find-cell generic class)
  "Return the plain-cell that GENERIC comes down to for CLASS, or #f."
  (define (own? method)
    (and (is-a? method <accessor-method>) (eq? (car (method-specializers method)) class)))
  (define (may-intervene? method)
    (let ((specializers (method-specializers method)))
      (and (not (is-a? method <accessor-method>)) (pair? specializers)
           (not (eq? (car specializers) <top>)) (subclass? class (car specializers)))))
  (and (is-a? generic <generic>)
       (let* ((methods (generic-function-methods generic))
              (method (find own? methods)))
         (and method (not (any may-intervene? methods))
              (plain-cell class (slot-definition-name (accessor-method-slot-definition method)))))))

;; An entry is (DISPATCHER CELL . GENERIC).  What is used in each tick tends to be learned first.
(define (learn! generic class)
  (slot-set! class 'shortcuts
             (append (remove (lambda (entry) (eq? (cddr entry) generic))
                             (slot-ref class 'shortcuts))
                     (list (cons* (struct-ref generic 0) (find-cell generic class) generic)))))

(define-syntax-rule (with-cell (generic node cells index mark) fast slow)
  (let ((otherwise (lambda () slow)))
    (if (and (node? node) (struct? generic))
        (let ((key (struct-ref generic 0)))
          (let search ((entries (struct-ref (struct-vtable node) (shortcuts-index))))
            (cond ((not (pair? entries)) (learn! generic (struct-vtable node)) (otherwise))
                  ((not (eq? (caar entries) key)) (search (cdr entries)))
                  ((cadar entries)
                   => (lambda (cell)
                        (let ((cells (node-ref node cells)) (index (car cell)) (mark (cdr cell)))
                          (if (< index (vector-length cells)) (fast otherwise) (otherwise)))))
                  (else (otherwise)))))
        (otherwise))))

(define (read-slot accessor node)
  "Do what (ACCESSOR NODE) does."
  (with-cell (accessor node cells index default-mark)
             (lambda (otherwise)
               (let ((mark (vector-ref cells (+ index 1))))
                 (if (or (eq? mark #t) (eq? mark default-mark))
                     (vector-ref cells index)
                     (otherwise))))
             (accessor node)))

(define (write-slot! accessor node value)
  "Do what (set! (ACCESSOR NODE) VALUE) does."
  (let ((store! (setter accessor)))
    (with-cell (store! node cells index default-mark)
               (lambda (otherwise)
                 (vector-set! cells index value)
                 (vector-set! cells (+ index 1) #t))
               (store! node value))))
