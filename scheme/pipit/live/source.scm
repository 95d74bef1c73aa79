;;; Reading a source file into forms, however its editor saved it.

(define-module (pipit live source)
  #:use-module (ice-9 iconv)
  #:use-module (ice-9 match)
  #:use-module (ice-9 rdelim)
  #:use-module ((system syntax internal) #:select (syntax? syntax-expression syntax-sourcev))
  #:use-module (system vm vm)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit log)
  #:export (read-source read-bounded form->datum form-parts inner-lines form-place skip-blanks))

(define size-limit-in-mib 16)

(define (read-text file)
  (let ((bytes (read-file file size-limit-in-mib)))
    (decode-text bytes
                 (lambda ()
                   (log-warn "~a: not UTF-8; reading it as Windows-1252" (shorten-file-name file))
                   (bytevector->string bytes "WINDOWS-1252" 'substitute)))))

(define* (skip-blanks port #:optional (ready? (const #t)))
  "Read past the white space and line comments on PORT, for as long as it is READY?."
  (when (ready? port)
    (match (peek-char port)
      (#\; (read-line port) (skip-blanks port ready?))
      ((and (? char?) (? char-whitespace?)) (read-char port) (skip-blanks port ready?))
      (_ *unspecified*))))

(define (reader-complaint exception file)
  "Return the reader's EXCEPTION in words, less the FILE, line and column that it starts with."
  (match (cons (exception-kind exception) (exception-args exception))
    (('read-error _ (? (lambda (text) (string-prefix? file text)) template) arguments . _)
     ;; The reader makes the file's name part of its template, where a tilde would be a directive.
     (apply simple-format #f
            (string-trim template (char-set-adjoin char-set:digit #\: #\space) (string-length file))
            arguments))
    (_ (describe-exception exception))))

(define (read-bounded port)
  "Read a form from PORT as syntax, refusing one that would take the reader tens of megabytes of
stack."
  (call-with-stack-overflow-handler (* 1024 1024)
    (lambda () (read-syntax port))
    (lambda () (misuse #f "this form is nested too deeply, or its list is too long"))))

(define (read-form file port)
  (define first-line (+ (port-line port) 1))
  (define (complain exception)
    (let ((cause (reader-complaint exception file)))
      (if (string-contains cause "end of input")
          (raise-load-error file "the form that starts here is never closed" #:line first-line)
          (raise-load-error file cause #:line (+ (port-line port) 1)))))
  (with-exception-handler complain (lambda () (read-bounded port)) #:unwind? #t))

(define (read-source file)
  "Return the forms of the absolute FILE as syntax, or raise a load error if any does not parse."
  (let ((port (open-input-string (read-text file))))
    (set-port-filename! port file)
    (let loop ((forms '()))
      (skip-blanks port)
      (match (read-form file port)
        ((? eof-object?) (reverse! forms))
        (form (loop (cons form forms)))))))

(define (form->datum form)
  "Return FORM as data.  syntax->datum would put each pair into a weak table, which slows the
collector."
  (cond ((syntax? form) (form->datum (syntax-expression form)))
        ((pair? form) (cons (form->datum (car form)) (form->datum (cdr form))))
        ((vector? form) (list->vector (map form->datum (vector->list form))))
        (else form)))

(define (form-parts form)
  "Return the items of the list FORM.  Unlike syntax-case, this gives the same objects each time."
  (cond ((syntax? form) (form-parts (syntax-expression form)))
        ((pair? form) (cons (car form) (form-parts (cdr form))))
        (else '())))

(define (form-place form)
  "Return (FILE . LINE) for FORM, which read-source gave."
  (let ((source (or (syntax-source form) '())))
    (cons (or (assq-ref source 'filename) "REPL") (+ 1 (or (assq-ref source 'line) 0)))))

(define (inner-lines form)
  "Return the lines on which the lists in FORM start, counted from its own."
  (define (line part) (match (syntax-sourcev part) (#(_ line _) line) (_ 0)))
  (let walk ((part form) (found '()))
    (cond ((and (syntax? part) (pair? (syntax-expression part)))
           (walk (syntax-expression part) (cons (- (line part) (line form)) found)))
          ((pair? part) (walk (cdr part) (walk (car part) found)))
          (else found))))
