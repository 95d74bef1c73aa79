;;; Loaders: which procedure turns a file into an asset's data, by the file's extension and, where
;;; several kinds of file share one, by its contents.

(define-module (pipit asset loaders)
  #:use-module (ice-9 control)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit bitmap)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit ownership)
  #:use-module (pipit record)
  #:use-module (pipit revision)
  #:export (add-asset-loader! file-loader file-placeholder))

(define-record-type <loader>
  (make-loader procedure placeholder recognize options)
  loader?
  (procedure loader-procedure)
  (placeholder loader-placeholder)
  (recognize loader-recognize)
  (options loader-options))

(define loaders (make-hash-table))      ; extension -> loaders, newest first

(define (supersedes? new old)
  (or (not (loader-recognize new))
      (let ((name (procedure-name (loader-procedure new))))
        (and name (loader-recognize old) (eq? name (procedure-name (loader-procedure old)))))))

(define* (add-asset-loader! extensions procedure #:key placeholder recognize (options '()))
  "Have assets load the files with EXTENSIONS, a string such as \"txt\" or a list of them, by
calling PROCEDURE with the file's name.  It also gets those keywords of the list OPTIONS, by default
empty, that the asset gives, with their values.  If there is a procedure RECOGNIZE, and it returns
#f for the file's name, the file is left to earlier loaders.  If there is a thunk PLACEHOLDER, it
gives the data of a missing file in development."
  (define who 'add-asset-loader!)
  (define new (make-loader procedure placeholder recognize options))
  (check-argument who "a procedure" procedure? procedure)
  (when placeholder (check-argument who "a thunk" thunk? placeholder))
  (when recognize (check-argument who "a procedure" procedure? recognize))
  (unless (and (list? options) (every keyword? options))
    (wrong-argument who "a list of keywords" options))
  (for-each (lambda (extension)
              (check-argument who "an extension such as \"txt\"" string? extension)
              (let ((key (string-downcase (string-trim extension #\.))))
                (hash-set! loaders key (cons new (hash-ref loaders key '())))
                (on-retraction (match (delq new (hash-ref loaders key))
                                 (() (hash-remove! loaders key))
                                 (rest (hash-set! loaders key rest))))))
            (if (list? extensions) extensions (list extensions)))
  (note-redefinition!))

(add-asset-loader! image-extensions load-image #:placeholder placeholder-image)

(define (in-force all)
  (fold-right (lambda (new older) (cons new (remove (lambda (old) (supersedes? new old)) older)))
              '() all))

(define (extension-loaders file)
  (or (and=> (hash-ref loaders (file-extension file)) in-force)
      (raise-load-error
       file
       (format #f "no loader for this extension; there are loaders for ~a"
               (string-join (sort (hash-map->list (lambda (key _) key) loaders) string<?) ", ")))))

(define (choose-loader file)
  ;; A file that is cut short is nobody's, and then what a recognizer made of it is the best cause.
  (define complaint #f)
  (define (complain exception)
    (unless (load-error? exception) (raise-exception exception))
    (set! complaint exception)
    #f)
  (define (takes? loader)
    (or (not (loader-recognize loader))
        (let/ec return
          (with-exception-handler (lambda (exception) (return (complain exception)))
            (lambda () ((loader-recognize loader) file))))))
  (cond ((find takes? (extension-loaders file)))
        (complaint (raise-exception complaint))
        (else (call-with-file-errors file (lambda () (stat file)))
              (raise-load-error
               file
               (format #f "no loader of .~a files recognizes this one; give its asset a #:loader"
                       (file-extension file))))))

(define (check-options file loader options)
  (for-each (match-lambda
              ((keyword . _)
               (unless (memq keyword (loader-options loader))
                 (raise-load-error
                  file
                  (format #f "~s is not an option for this kind of file, which takes ~s" keyword
                          (cons* #:filter #:preload? #:loader (loader-options loader)))))))
            options))

(define* (file-loader file #:optional (options '()))
  "Return a procedure that loads FILE, given its name, with the alist OPTIONS, or raise a load
error."
  (let ((loader (choose-loader file)))
    (check-options file loader options)
    (lambda (file)
      (apply (loader-procedure loader) file
             (append-map (match-lambda ((keyword . value) (list keyword value))) options)))))

(define (file-placeholder file options)
  "Return the thunk whose value stands in for FILE while it is missing, or #f.  Its loader must take
the alist OPTIONS."
  (match (find (negate loader-recognize) (hash-ref loaders (file-extension file) '()))
    ((? loader? loader)
     (check-options file loader options)
     (loader-placeholder loader))
    (#f #f)))
