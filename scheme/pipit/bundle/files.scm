;;; Which of a game's files are shipped, and where they go.
;;;
;;; A name keeps its "..", and a bundle has no links, so every relative name leads in the bundle
;;; to a copy of what it led to at home.

(define-module (pipit bundle files)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit bundle folder)
  #:use-module (pipit bundle record)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:export (files-under files-mentioned sources-not-needed ship-game-files!))

(define (litter? name)
  (or (any (lambda (prefix) (string-prefix? prefix name)) '("." "#"))
      (any (lambda (suffix) (string-suffix-ci? suffix name))
           '("~" ".bak" ".orig" ".rej" ".swp" ".tmp" ".tiled-session"))
      (member name '("Thumbs.db" "desktop.ini" "__MACOSX"))))

(define (bundle-archive? file)
  (any (lambda (kind)
         (let ((suffix (string-append "." kind)))
           (and (string-suffix? suffix file)
                (bundle? (string-drop-right file (string-length suffix))))))
       (archive-kinds)))

(define (files-under file excluded)
  "Return FILE, or if it is a folder the files below it, without the canonical names EXCLUDED,
hidden files, backups and bundles.  Links are followed."
  (let walk ((file file) (above '()))
    (match (false-if-exception (canonicalize-path file))
      (#f '())
      ((? (lambda (real) (or (member real above)
                             (any (lambda (other) (name-within other real)) excluded))))
       '())
      (real (match (stat:type (stat real))
              ('regular (if (bundle-archive? file) '() (list file)))
              ('directory (if (bundle? file)
                              '()
                              (append-map (lambda (name)
                                            (walk (in-vicinity file name) (cons real above)))
                                          (remove litter? (directory-entries file)))))
              (_ '()))))))

(define (strings-in datum)
  (cond ((string? datum) (list datum))
        ((pair? datum) (append (strings-in (car datum)) (strings-in (cdr datum))))
        ((vector? datum) (strings-in (vector->list datum)))
        (else '())))

(define (files-mentioned forms directory)
  "Return the files whose relative names are strings in FORMS, of the game in DIRECTORY."
  (define (regular? file)
    (eq? (false-if-exception (stat:type (stat file))) 'regular))
  (append-map (lambda (form)
                (append-map (lambda (name)
                              (filter regular?
                                      (map (lambda (base) (resolve-file-name name base))
                                           (list directory (dirname (form-file form))))))
                            (remove absolute-file-name? (strings-in (form-literals form)))))
              forms))

(define (sources-not-needed forms mentioned)
  "Return the files of FORMS, except those that are MENTIONED: the game may load one of them again."
  (lset-difference string=? (delete-duplicates (map form-file forms)) mentioned))

(define (levels-above name)
  "Return how many folders the relative NAME climbs, at its highest."
  (let loop ((parts (string-split name #\/)) (height 0) (highest 0))
    (match parts
      (() highest)
      ((".." . rest) (loop rest (+ height 1) (max highest (+ height 1))))
      ((_ . rest) (loop rest (- height 1) highest)))))

(define (home-for directory files)
  "Return the place in a bundle for DIRECTORY, with enough of its parents for FILES."
  (let ((parts (delete "" (string-split directory #\/)))
        (levels (fold max 0 (filter-map (lambda (file)
                                          (and=> (name-within directory file) levels-above))
                                        files))))
    (string-join (cons "game" (take-right parts (min levels (length parts)))) "/")))

(define (ship-game-files! folder directory files)
  "Copy FILES, of the game in DIRECTORY, into the bundle FOLDER.  Return the place of DIRECTORY
there, and a procedure that gives the place of each file."
  (define home (home-for directory files))
  (define origins (make-hash-table))    ; canonical name of a copy -> that of its original
  (define (place file)
    (match (name-within directory file)
      (#f (string-append "runtime/elsewhere" file))
      (name (in-vicinity home name))))
  (make-directories (in-vicinity folder home))
  (for-each (lambda (file)
              (let ((copy (in-vicinity folder (place file)))
                    (original (canonicalize-path file)))
                (make-directories (dirname copy))
                (match (and (file-exists? copy) (hash-ref origins (canonicalize-path copy)))
                  (#f (copy-into! folder (place file) file)
                      (hash-set! origins (canonicalize-path copy) original))
                  ((? (lambda (other) (string=? other original))) #t)
                  (other (raise-load-error
                          file (format #f "without its link, this name would mean ~a" other))))))
            (remove file-is-directory? files))
  (values home place))
