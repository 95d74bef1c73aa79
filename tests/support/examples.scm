;;; The example games, found by themselves.

(define-module (support examples)
  #:use-module (srfi srfi-1)
  #:use-module (pipit file)
  #:use-module (pipit primitives optional)
  #:use-module (support check)
  #:export (example-folders need-parts-of))

(define (example-folders)
  "Return each folder of examples that has a main.scm."
  (filter (lambda (folder) (file-exists? (in-vicinity folder "main.scm")))
          (map (lambda (name) (source-file (in-vicinity "examples" name)))
               (directory-entries (source-file "examples")))))

(define (need-parts-of folder)
  "Skip this test if the game in FOLDER imports an optional part that was left out."
  (for-each (lambda (part)
              (when (string-contains (read-text (in-vicinity folder "main.scm"))
                                     (format #f "(pipit ~a)" part))
                (need-part part)))
            (optional-parts)))
