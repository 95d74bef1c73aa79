;;; The command info.

(define-module (pipit command info)
  #:use-module (ice-9 match)
  #:use-module (pipit asset loaders)
  #:use-module (pipit bitmap)
  #:use-module (pipit command options)
  #:use-module (pipit file)
  #:export (info-main))

(define (info-main arguments)
  "Do what pipit info ARGUMENTS asks, and return the exit status."
  (match (call-with-values (lambda () (parse-options arguments '())) (lambda (operands _) operands))
    ((name)
     (let* ((file (resolve-file-name name))
            (image ((file-loader file) file)))
       (format #t "{\"kind\": \"image\", \"width\": ~a, \"height\": ~a}~%"
               (bitmap-width image) (bitmap-height image))
       0))
    (_ (usage-error "info takes one file"))))
