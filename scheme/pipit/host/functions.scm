;;; A C host's own functions, as procedures of the module (host) and as listeners.
;;;
;;; Their arguments are checked here, so that no script can hand C what it does not expect.

(define-module (pipit host functions)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit error)
  #:use-module (pipit event)
  #:use-module (pipit host values)
  #:use-module (pipit primitives)
  #:use-module (pipit revision)
  #:use-module (pipit vec2)
  #:export (host-module define-host-function! set-host-listener!))

(define (host-module)
  "Return the module (host), which is made if need be and which (guile-user) imports."
  (let ((module (resolve-module '(host) #f)))
    (unless (module-public-interface module)
      (set-module-public-interface! module module)
      (note-game-module! module)
      (module-use! (resolve-module '(guile-user)) module))
    module))

(define (integer64? value)
  (and (exact-integer? value) (< (integer-length value) 64)))

(define (converter who type)
  "Return a procedure that checks that an argument of WHO has TYPE, and converts it."
  (define* (accepting valid? #:optional (expected (format #f "a ~a" type)))
    (lambda (value) (check-argument who expected valid? value)))
  (match type
    ('any identity)
    ('boolean (accepting boolean?))
    ('integer (accepting integer64? "an exact integer of 64 bits"))
    ('number (compose exact->inexact (accepting real?)))
    ('string (accepting (lambda (value) (or (string? value) (char? value)))))
    ('symbol (accepting symbol?))
    ('bytevector (accepting bytevector?))
    ('list (accepting (lambda (value) (or (list? value) (vec2? value)))))
    (kind (accepting (lambda (value) (eq? (%handle-kind value) kind))
                     (format #f "the host's ~a" kind)))))

(define (parse-parameters name text)
  "Return the types in TEXT, and whether any more arguments may follow."
  (define-values (types rest)
    (break (lambda (word) (eq? word '...)) (map string->symbol (string-tokenize text))))
  (when (or (> (length rest) 1) (string-index text (char-set #\, #\( #\))))
    (fail-host 'argument (format #f "the parameters of ~a must be words, with ... only at the end"
                                 name)))
  (values types (pair? rest)))

(define (host-procedure invoke name parameters callback)
  (define-values (types more?) (parse-parameters name parameters))
  (define converters (map (lambda (type) (converter name type)) types))
  (define count (length types))
  (define (convert arguments converters)
    (match converters
      (() arguments)
      ((first . rest) (cons (first (car arguments)) (convert (cdr arguments) rest)))))
  (define (procedure . arguments)
    (unless ((if more? >= =) (length arguments) count)
      (wrong-argument name (format #f "the arguments (~a)" parameters) arguments))
    (invoke name callback (plain-value (convert arguments converters))))
  (set-procedure-minimum-arity! procedure count 0 more?)
  procedure)

(define (define-host-function! invoke name parameters documentation callback)
  "Do the work of pipit_define.  (INVOKE NAME CALLBACK ARGUMENTS) calls the host's function."
  (let ((procedure (host-procedure invoke name parameters callback))
        (module (host-module)))
    (set-procedure-property! procedure 'name name)
    (when documentation (set-procedure-property! procedure 'documentation documentation))
    ;; The host's name wins over one of Guile's or ours, even if that has been looked up before.
    (hashq-set! (module-replacements module) name #t)
    (for-each (lambda (user) (hashq-remove! (module-import-obarray user) name)) (game-modules))
    (module-define! module name procedure)
    (note-definition! name '())))

(define (set-host-listener! invoke type parameters _ callback)
  "Do the work of pipit_listen, with INVOKE as for define-host-function!."
  (let ((listener (add-listener! type (if callback (host-procedure invoke type parameters callback)
                                          noop)
                                 #:name set-host-listener!)))
    (unless callback (remove-listener! listener))))
