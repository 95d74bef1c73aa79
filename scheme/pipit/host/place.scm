;;; Where a game is: its main file, its name, its directory and its cache.

(define-module (pipit host place)
  #:use-module (pipit asset define)
  #:use-module (pipit file)
  #:use-module (pipit reset)
  #:export (main-file game-name cache-directory enter-directory!))

(define (main-file name)
  "Return the absolute name of the file NAME, or of main.scm in the folder NAME, which must exist."
  (let ((file (resolve-file-name name)))
    (call-with-file-errors file
      (lambda ()
        (let ((main (if (file-is-directory? file) (in-vicinity file "main.scm") file)))
          (call-with-file-errors main (lambda () (stat main)))
          (in-vicinity (canonicalize-path (dirname main)) (basename main)))))))

(define (game-name file)
  "Return what the game whose main file is FILE is called."
  (let ((name (basename file ".scm")))
    (if (string=? name "main") (basename (dirname file)) name)))

(define (cache-directory file)
  "Return the directory for the compiled code of the game whose main file is FILE, or #f."
  (define (setting name)
    (and=> (getenv name) (lambda (value) (and (absolute-file-name? value) value))))
  (and=> (or (setting "XDG_CACHE_HOME")
             (and=> (setting "HOME") (lambda (home) (in-vicinity home ".cache"))))
         (lambda (base) (format #f "~a/pipit/~a" base (number->string (string-hash file) 36)))))

(define entered '())

(on-reset
 (set! %load-path (filter (lambda (directory) (not (memq directory entered))) %load-path))
 (set! entered '()))

(define (enter-directory! directory)
  "Have the game's assets and modules found in DIRECTORY."
  (set-game-directory! directory)
  (unless (member directory %load-path)
    (set! entered (cons directory entered))
    ;; Last, so that no file of the game hides a module of Guile's or ours.
    (set! %load-path (append %load-path (list directory)))))
