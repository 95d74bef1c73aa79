;;; Tree-IL as bytes, for the helper process, which has none of Pipit's other modules.
;;;
;;; Text would not do.  Guile's unparse-tree-il drops the lines, syntax does not print whole, and a
;;; game may change how the reader works.

(define-module (pipit live wire)
  #:use-module (ice-9 binary-ports)
  #:use-module (ice-9 match)
  #:use-module (language tree-il)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (system syntax internal)
  #:export (put-chunk get-chunk encode decode))

(define singletons (list '() #f #t #nil *unspecified* the-eof-object))
(define tree-types
  (append (vector->list %expanded-vtables) (list <fix> <let-values> <prompt> <abort>)))
(define kinds
  '(again singleton natural char pair vector tree syntax keyword symbol string number array))

(define (put-natural port n)
  (if (< n 128)
      (put-u8 port n)
      (begin (put-u8 port (logior 128 (logand n 127))) (put-natural port (ash n -7)))))

(define (get-natural port)
  (let ((byte (get-u8 port)))
    (if (< byte 128) byte (logior (- byte 128) (ash (get-natural port) 7)))))

(define (put-chunk port bytes)
  "Write the bytevector BYTES to PORT, after its length."
  (put-natural port (bytevector-length bytes))
  (put-bytevector port bytes))

(define (get-chunk port)
  "Return the bytevector that put-chunk wrote to PORT.  It is an error if PORT ends first."
  (let* ((size (get-natural port))
         (bytes (get-bytevector-n port size)))
    (if (= (bytevector-length bytes) size) bytes (error "the data ends early"))))

(define (tree-fields tree)
  (list-tabulate (quotient (string-length (symbol->string (struct-layout tree))) 2)
                 (lambda (index) (struct-ref tree index))))

(define (encode object)
  "Return OBJECT as a bytevector.  It is an error if it holds anything but Tree-IL and the constants
that Guile can compile."
  (define-values (port contents) (open-bytevector-output-port))
  (define numbers (make-hash-table))    ; of the objects so far, which stay shared
  (define count 0)
  (define (put-kind kind) (put-u8 port (list-index (lambda (it) (eq? it kind)) kinds)))
  (define (put-count kind n) (put-kind kind) (put-natural port n))
  (define (put-text kind text) (put-kind kind) (put-chunk port (string->utf8 text)))
  (define (put-parts kind parts) (put-count kind (length parts)) (for-each put parts))
  (define (put-new it)
    (cond ((pair? it) (put-kind 'pair) (put (car it)) (put (cdr it)))
          ((and (symbol? it) (symbol-interned? it)) (put-text 'symbol (symbol->string it)))
          ((vector? it) (put-parts 'vector (vector->list it)))
          ((and (struct? it) (list-index (lambda (type) (eq? type (struct-vtable it))) tree-types))
           => (lambda (type) (put-parts 'tree (cons type (tree-fields it)))))
          ((syntax? it)
           (put-parts 'syntax (list (syntax-expression it) (syntax-wrap it) (syntax-module it)
                                    (syntax-sourcev it))))
          ((keyword? it) (put-parts 'keyword (list (keyword->symbol it))))
          ((string? it) (put-text 'string it))
          ((number? it) (put-text 'number (number->string it)))
          ((array? it) (put-parts 'array (list (array-type it) (array-shape it) (array->list it))))
          (else (error "this constant cannot be compiled:" it))))
  (define (put it)
    (cond ((memq it singletons) => (lambda (rest) (put-count 'singleton (length rest))))
          ((and (exact-integer? it) (<= 0 it most-positive-fixnum)) (put-count 'natural it))
          ((char? it) (put-count 'char (char->integer it)))
          (else (match (hashq-ref numbers it)
                  ('unfinished (error "a constant holds itself"))
                  (#f (hashq-set! numbers it 'unfinished)
                      (put-new it)
                      (hashq-set! numbers it count)
                      (set! count (+ count 1)))
                  (number (put-count 'again number))))))
  (put object)
  (contents))

(define (decode bytes)
  "Return a copy of the object that encode turned into BYTES."
  (define port (open-bytevector-input-port bytes))
  (define objects (make-hash-table))
  (define count 0)
  (define (get-text) (utf8->string (get-chunk port)))
  (define (get-parts) (map-in-order (lambda (_) (get)) (iota (get-natural port))))
  (define (get-new kind)
    (case kind
      ((pair) (let* ((first (get)) (rest (get))) (cons first rest)))
      ((symbol) (string->symbol (get-text)))
      ((vector) (list->vector (get-parts)))
      ((tree) (match (get-parts)
                ((type . fields) (apply make-struct/no-tail (list-ref tree-types type) fields))))
      ((syntax) (apply make-syntax (get-parts)))
      ((keyword) (apply symbol->keyword (get-parts)))
      ((string) (get-text))
      ((number) (string->number (get-text)))
      ((array) (match (get-parts)
                 ((type shape items) (list->typed-array type (if (null? shape) 0 shape) items))))))
  (define (get)
    (match (list-ref kinds (get-u8 port))
      ('singleton (car (take-right singletons (get-natural port))))
      ('natural (get-natural port))
      ('char (integer->char (get-natural port)))
      ('again (hashv-ref objects (get-natural port)))
      (kind (let ((object (get-new kind)))
              (hashv-set! objects count object)
              (set! count (+ count 1))
              object))))
  (get))
