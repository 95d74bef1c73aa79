;;; The engine's exceptions, and how any exception is put into words.

(define-module (pipit error)
  #:use-module (ice-9 exceptions)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit abbreviate)
  #:use-module (pipit documentation)
  #:use-module (pipit likeness)
  #:use-module (pipit revision)
  #:export (wrong-argument
            check-argument
            misuse
            choice-index
            raise-load-error
            load-error?
            load-error-file
            load-error-line
            shorten-file-name
            describe-place
            describe-exception))

(define-syntax-rule (wrong-argument who expected value)
  "Raise an error: the procedure named WHO wanted what the string EXPECTED says, and got VALUE."
  (scm-error 'wrong-type-arg who "expected ~a, got ~s" (list expected value) (list value)))

(define-syntax-rule (check-argument who expected valid? expression)
  "Return the value of EXPRESSION if it is VALID?, or else call wrong-argument."
  (let ((value expression))
    (if (valid? value) value (wrong-argument who expected value))))

(define (misuse who template . arguments)
  "Raise an error from the procedure named WHO.  TEMPLATE is the engine's, never the user's."
  (scm-error 'misc-error who template arguments #f))

(define (choice-index who choices value)
  "Return the position of VALUE among the symbols CHOICES, or raise an error from WHO."
  (match (memq value choices)
    (#f (wrong-argument who (format #f "one of ~a" choices) value))
    (rest (- (length choices) (length rest)))))

(define-exception-type &load-error &error
  make-load-error load-error?
  (file load-error-file)
  (line load-error-line))

(document
 (load-error? "Return true if EXCEPTION says that a file could not be read or written.")
 (load-error-file "Return the name of the file that EXCEPTION is about.")
 (load-error-line "Return the line, from 1, that EXCEPTION is about, or #f."))

(define* (raise-load-error file cause #:key line)
  "Raise an error that names FILE, the LINE if there is one, and the text CAUSE."
  (raise-exception (make-exception (make-load-error file line)
                                   (make-exception-with-message cause))))

(define (shorten-file-name file)
  "Return FILE relative to the working directory, if it is inside it."
  (let ((here (string-append (or (false-if-exception (getcwd)) "") "/")))
    (if (and (> (string-length here) 1) (string-prefix? here file))
        (substring file (string-length here))
        file)))

(define (describe-place file line)
  "Return FILE and LINE, which may be #f, as editors expect to find them in a message."
  (format #f "~a~a" (shorten-file-name file) (if line (format #f ":~a" line) "")))

(define (names-in-sight)
  (append-map (lambda (module)
                (filter identity (module-map (lambda (name it) (and (variable-bound? it) name))
                                             module)))
              (delete-duplicates (append-map (lambda (module) (cons module (module-uses module)))
                                             (game-modules))
                                 eq?)))

(define (hint-for-unbound name)
  (let ((known (names-in-sight)))
    ;; Another of the game's modules has it, so it is no slip.
    (if (memq name known) " (is an import or an export missing?)" (likely-meant name known))))

(define (write-exception exception port)
  (match (cons (exception-kind exception) (exception-args exception))
    (('unbound-variable _ _ (name) . _)
     (format port "unbound variable ~a~a" name (hint-for-unbound name)))
    (('syntax-error who message _ form subform . _)
     (format port "~a: ~a in ~s" (or who "bad syntax") message (or subform form)))
    (('quit . _)
     (display "exit was called; quit-game ends a game" port))
    (('%exception (? load-error?))
     (format port "~a: ~a"
             (describe-place (load-error-file exception) (load-error-line exception))
             (exception-message exception)))
    (('%exception (? exception-with-message?))
     (display (exception-message exception) port)
     (when (exception-with-irritants? exception)
       (for-each (lambda (irritant) (format port " ~s" irritant))
                 (exception-irritants exception))))
    (('%exception object)
     (format port "raised ~s" object))
    ((_ who (? string? template) (? list? arguments) _)
     (when who (format port "~a: " who))
     (apply simple-format port template arguments))
    ((kind . arguments)
     (print-exception port #f kind arguments))))

(define (describe-exception exception)
  "Return a short text that says what EXCEPTION, which may be any object, is about."
  (or (false-if-exception
       (string-trim-right
        (abbreviate 1000 (lambda (port) (write-exception exception port)))))
      (format #f "an error of the kind ~a, which cannot be printed" (exception-kind exception))))
