;;; Commands: procedures that the author runs by name, with M-x in the game's window.

(define-module (pipit live command)
  #:use-module (srfi srfi-1)
  #:use-module (pipit error)
  #:use-module (pipit ownership)
  #:export (define-command commands call-command read-all))

(define table (make-hash-table))        ; name -> (thunk that finds its procedure)

(define (add-command! name finder)
  (let ((entry (list finder)))
    (hashq-set! table name entry)
    (on-retraction (when (eq? (hashq-ref table name) entry) (hashq-remove! table name)))))

(define-syntax-rule (define-command (name . parameters) body ...)
  "(define-command (NAME PARAMETER ...) BODY ...)
Define the procedure NAME as define* would, and offer it under M-x in the game's window, with its
docstring.  What is typed after the name is read, not evaluated, as its arguments."
  (begin
    (define* (name . parameters) body ...)
    (add-command! 'name (lambda () name))))

(define (commands)
  "Return the commands as (NAME . PROCEDURE), in the order of their names, which are strings."
  (sort (hash-map->list (lambda (name entry) (cons (symbol->string name) ((car entry)))) table)
        (lambda (a b) (string<? (car a) (car b)))))

(define (read-all text)
  "Return the data that are written in the string TEXT."
  (call-with-input-string text
    (lambda (port) (unfold eof-object? identity (lambda (_) (read port)) (read port)))))

(define (call-command line)
  "Call the command that the string LINE starts with.  The rest of LINE is read as its arguments."
  (let* ((words (read-all line))
         (entry (and (pair? words) (hashq-ref table (car words)))))
    (unless entry (misuse #f "no such command: ~a" line))
    (apply ((car entry)) (cdr words))))
