;;; Loaders: which procedure turns a file into an asset's data, by the file's extension.

(define-module (pipit asset loaders)
  #:use-module (ice-9 match)
  #:use-module (pipit bitmap)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit revision)
  #:export (add-asset-loader! file-loader file-placeholder))

(define loaders (make-hash-table))      ; extension -> (procedure . placeholder)

(define* (add-asset-loader! extensions procedure #:key placeholder)
  "Load the files with EXTENSIONS, a string such as \"txt\" or a list of them, by calling PROCEDURE
with the file's name.  In development the thunk PLACEHOLDER gives the data of a missing file."
  (define who 'add-asset-loader!)
  (check-argument who "a procedure" procedure? procedure)
  (when placeholder (check-argument who "a thunk" thunk? placeholder))
  (for-each (lambda (extension)
              (check-argument who "an extension such as \"txt\"" string? extension)
              (hash-set! loaders (string-downcase (string-trim extension #\.))
                         (cons procedure placeholder)))
            (if (list? extensions) extensions (list extensions)))
  (note-redefinition!))

(add-asset-loader! image-extensions load-image #:placeholder placeholder-image)

(define (file-loader file)
  "Return the procedure that loads FILE, or raise a load error."
  (match (hash-ref loaders (file-extension file))
    ((procedure . _) procedure)
    (#f (raise-load-error
         file
         (format #f "no loader for this extension; there are loaders for ~a"
                 (string-join (sort (hash-map->list (lambda (key _) key) loaders) string<?)
                              ", "))))))

(define (file-placeholder file)
  "Return the thunk whose value stands in for FILE while it is missing, or #f."
  (and=> (hash-ref loaders (file-extension file)) cdr))
