;;; The command bundle.

(define-module (pipit command bundle)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit bundle assemble)
  #:use-module (pipit bundle folder)
  #:use-module (pipit command options)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit host place)
  #:export (bundle-main))

(define (existing name)
  (let ((file (resolve-file-name name)))
    (call-with-file-errors file (lambda () (canonicalize-path file)))))

(define (seen-from directory file)
  "Return the canonical FILE by a name that starts with the canonical DIRECTORY."
  (let climb ((above directory) (name directory))
    (match (name-within above file)
      (#f (climb (dirname above) (in-vicinity name "..")))
      (rest (resolve-file-name rest name)))))

(define (archive-file folder kind)
  (string-append folder "." kind))

(define (deliver! draft folder glibc archives)
  (for-each (lambda (kind)
              (progress "packing the .~a" kind)
              (make-archive! draft kind))
            archives)
  (progress "moving it into place")
  (publish-draft! draft folder)
  (format #t "Made ~a, for ~a Linux with glibc ~a or later.~%"
          (shorten-file-name (in-vicinity folder "play")) (utsname:machine (uname)) glibc)
  (for-each (lambda (kind)
              (define file (archive-file folder kind))
              (call-with-file-errors file (lambda () (rename-file (archive-file draft kind) file)))
              (format #t "Made ~a, of ~a MB.~%" (shorten-file-name file)
                      (/ (ceiling-quotient (stat:size (stat file)) 100000) 10.0)))
            archives))

(define (bundle game output archives included excluded)
  (define main (main-file game))
  (define directory (dirname main))
  (define folder (if (file-exists? output) (existing output) (resolve-file-name output)))
  (define roots
    (append (if (file-is-directory? game) (list directory) '())
            (map (lambda (name) (seen-from directory (existing name))) included)))
  (define old-archives
    (filter file-exists? (map (lambda (kind) (archive-file folder kind)) (archive-kinds))))
  (define left-out (map existing (append excluded old-archives)))
  (check-destination folder directory)
  (for-each (lambda (kind)
              (check-archiver kind)
              (check-archive-destination (archive-file folder kind) kind))
            archives)
  (call-with-draft
   folder (lambda (draft)
            (deliver! draft folder (assemble-bundle! draft main roots left-out) archives))))

(define (archive-kind option text)
  (if (member text (archive-kinds))
      text
      (usage-error "~a takes ~a, not ~s" option (string-join (archive-kinds) " or ") text)))

(define (folder-name option text)
  (when (any (lambda (kind) (string-suffix? (string-append "." kind) text)) (archive-kinds))
    (usage-error "~a names the folder; add --archive to have it packed too" option))
  (file-name option text))

(define (bundle-main arguments)
  "Do what pipit bundle ARGUMENTS asks, and return the exit status."
  (define-values (operands options)
    (parse-options arguments
                   `((#:output ,folder-name) (#:archive ,archive-kind)
                     (#:include ,file-name) (#:exclude ,file-name))
                   #:short '(("-o" . "--output"))))
  (match (list operands (option-values #:output options))
    (((game) (output))
     (bundle game output (delete-duplicates (option-values #:archive options))
             (option-values #:include options) (option-values #:exclude options))
     0)
    (_ (usage-error "bundle takes one game, and -o with the folder to make"))))
