;;; The folder of a bundle, and its archives.  It is made out of sight and then moved into place, so
;;; a failure leaves the last one as it was.

(define-module (pipit bundle folder)
  #:use-module (ice-9 popen)
  #:use-module (ice-9 textual-ports)
  #:use-module (srfi srfi-1)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:export (bundle? check-destination call-with-draft beside-draft copy-into! publish-draft!
                    archive-kinds check-archiver check-archive-destination make-archive!
                    find-program program-lines))

(define parts '("play" "game" "runtime" "licenses"))

(define (bundle? folder)
  "Return true if FOLDER was made by pipit bundle."
  (equal? (false-if-exception
           (call-with-input-file (in-vicinity folder "runtime/contents")
             (lambda (port) (get-string-n port 13))))
          "pipit-bundle "))

(define (check-destination folder directory)
  "Raise an error unless FOLDER can become the bundle of the game in DIRECTORY with nothing lost."
  (when (false-if-exception (lstat folder))
    (unless (and (file-exists? folder) (file-is-directory? folder)
                 (or (bundle? folder) (null? (directory-entries folder))))
      (raise-load-error folder "this exists and is not a bundle; nothing was written"))
    (when (name-within (canonicalize-path folder) directory)
      (raise-load-error folder "the game itself is in here; nothing was written"))))

(define (delete-tree! file)
  (if (eq? (stat:type (lstat file)) 'directory)
      (begin
        (for-each (lambda (name) (delete-tree! (in-vicinity file name))) (directory-entries file))
        (rmdir file))
      (delete-file file)))

(define (call-with-draft folder proc)
  "Call PROC with an empty folder of FOLDER's own name, inside one that is deleted afterwards."
  (make-directories (dirname folder))
  (let* ((workshop (call-with-file-errors (dirname folder)
                     (lambda () (mkdtemp (in-vicinity (dirname folder) ".pipit-bundle-XXXXXX")))))
         (draft (in-vicinity workshop (in-vicinity "new" (basename folder)))))
    (dynamic-wind
      (lambda () (make-directories draft))
      (lambda () (proc draft))
      (lambda () (delete-tree! workshop)))))

(define (beside-draft draft name)
  "Return a place called NAME, for what is to be deleted with DRAFT."
  (in-vicinity (dirname (dirname draft)) name))

(define* (copy-into! folder name file #:key (mode #o644))
  "Copy FILE to the relative NAME in FOLDER, and return the copy's name."
  (let ((copy (in-vicinity folder name)))
    (make-directories (dirname copy))
    (call-with-file-errors file (lambda () (close-port (open-input-file file))))
    (call-with-file-errors copy (lambda () (copy-file file copy) (chmod copy mode)))
    copy))

(define (publish-draft! draft folder)
  "Move the bundle DRAFT to FOLDER.  Whatever else has been put beside an old one's parts stays."
  (call-with-file-errors folder
    (lambda ()
      (if (file-exists? folder)
          (let ((old (beside-draft draft "old")))
            (mkdir old)
            (for-each (lambda (name)
                        (when (false-if-exception (lstat (in-vicinity folder name)))
                          (rename-file (in-vicinity folder name) (in-vicinity old name)))
                        (rename-file (in-vicinity draft name) (in-vicinity folder name)))
                      parts))
          (rename-file draft folder)))))


;;; Other programs

(define (find-program name)
  "Return the file of the program NAME, or #f if it is not installed."
  (search-path (parse-path (or (getenv "PATH") "")) name))

(define (run-program directory command)
  (let* ((port (apply open-pipe* OPEN_READ "/bin/sh" "-c"
                      "cd \"$0\" && LC_ALL=C.UTF-8 exec \"$@\" 2>&1" directory command))
         (text (get-string-all port)))
    (values (delete "" (string-split text #\newline))
            (eqv? 0 (status:exit-val (close-pipe port))))))

(define (program-lines . command)
  "Return the lines that COMMAND prints, whether it succeeds or not."
  (call-with-values (lambda () (run-program "/" command)) (lambda (lines _) lines)))

(define archivers
  '(("tar.gz" "tar" "--owner=0" "--group=0" "--numeric-owner" "--mode=go+rX" "--sort=name"
     "--use-compress-program=gzip -9n" "--transform=s,^\\./,," "-cf")
    ("zip" "zip" "-q9rX" "-nw")))

(define (archive-kinds)
  "Return the extensions of the archives that can be made."
  (map car archivers))

(define (check-archiver kind)
  "Raise an error unless an archive of KIND can be made here."
  (let ((program (second (assoc kind archivers))))
    (unless (find-program program)
      (misuse #f "a .~a is made by the program ~a, which is not installed" kind program))))

(define listers
  '(("tar.gz" "tar" "--force-local" "-tzf")
    ("zip" "zip" "-sf")))

(define (check-archive-destination file kind)
  "Raise an error if FILE exists, unless it is an archive of KIND that holds a bundle."
  (when (false-if-exception (lstat file))
    (unless (and (eq? (false-if-exception (stat:type (stat file))) 'regular)
                 (any (lambda (line) (string-suffix? "/runtime/contents" line))
                      (apply program-lines `(,@(assoc-ref listers kind) ,file))))
      (raise-load-error file "this exists and is not a bundle's archive; nothing was written"))))

(define (make-archive! draft kind)
  "Pack the bundle DRAFT in an archive of KIND beside it, with that extension."
  (define name (string-append "./" (basename draft))) ; It may start with a hyphen.
  (define-values (lines done?)
    (run-program (dirname draft)
                 `(,@(assoc-ref archivers kind) ,(string-append name "." kind) ,name)))
  (unless done? (misuse #f "the .~a could not be made: ~a" kind (string-join lines "; "))))
