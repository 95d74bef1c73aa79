;;; Loading the game in a bundle.  This is the only module of its family that players get.
;;;
;;; The manifest lists the game's code images, each of which is some consecutive forms of one
;;; module.  Running them in order does what loading the sources did.

(define-module (pipit bundle start)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (system vm loader)
  #:use-module (system vm program)
  #:use-module (pipit asset define)
  #:use-module (pipit asset font)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit guard)
  #:use-module (pipit host session)
  #:use-module (pipit place)
  #:use-module (pipit report)
  #:use-module (pipit revision)
  #:use-module (pipit watchdog)
  #:export (write-manifest load-bundle game-file copy-literal))

(define manifest-file "runtime/manifest")

(define (write-manifest folder . fields)
  "Describe the bundle in FOLDER by FIELDS, the keywords of start-from."
  (write-file (in-vicinity folder manifest-file)
              (string->utf8 (object->string (cons* 'pipit-bundle 1 fields)))))

(define (game-file ending)
  "Return the name of the game's folder, wherever that is today, followed by ENDING."
  (string-append (game-directory) ending))

(define (copy-literal datum)
  "Return a copy of DATUM that can be changed, as a literal of interpreted code can."
  (cond ((pair? datum) (cons (copy-literal (car datum)) (copy-literal (cdr datum))))
        ((string? datum) (string-copy datum))
        ((array? datum)
         (let ((copy (apply make-typed-array (array-type datum) *unspecified* (array-shape datum))))
           (array-map! copy copy-literal datum)
           copy))
        (else datum)))

(define (game-module name)
  (let ((module (resolve-module name #f)))
    (unless (module-public-interface module) (beautify-user-module! module))
    (note-game-module! module)
    module))

(define (end-loading! failure)
  (unless (quit-if-exit! failure) (report-failure! failure))
  failure)

(define (run-image file module sources)
  (let ((thunk (load-thunk-from-memory (read-file file 1024))))
    (register-code! (program-code thunk)
                    (map (lambda (source) (make-span source 1 (cons source 1))) sources))
    (save-module-excursion
     (lambda ()
       (set-current-module module)
       (and=> (call-guarded #f (lambda () (with-loading-budget (thunk)))) end-loading!)))))

(define* (start-from folder #:key home images sources fonts moved)
  "HOME is the game's own folder, IMAGES has (FILE . MODULE-NAME), SOURCES names the files that
those came from, FONTS has (NAME . FILE), and MOVED has (HASH . FILE) for each asset's file, by the
hash of the absolute name that it had."
  (define (inside name) (in-vicinity folder name))
  (define (located entries)
    (map (match-lambda ((key . name) (cons key (inside name)))) entries))
  (define places (make-hash-table))
  (for-each (match-lambda ((hash . file) (hashv-set! places hash file))) (located moved))
  (redirect-file-names! (lambda (file) (hashv-ref places (string-hash file) file)))
  (set-default-font-files! (located fonts))
  (set-game-directory! (inside home))
  (call-with-file-errors (inside home) (lambda () (chdir (inside home))))
  (set! %load-path (list (inside "runtime/modules") (inside home)))
  ;; All the modules come first, since two of them may import each other.
  (any (lambda (file module) (run-image (inside file) module sources))
       (map car images) (map (compose game-module cdr) images)))

(define (load-bundle folder)
  "Make the game's folder in the bundle FOLDER the working directory, and load the game.  An error
in the game is reported."
  (let ((file (in-vicinity folder manifest-file)))
    (match (let ((bytes (read-file file 256)))
             (false-if-exception (call-with-input-string (utf8->string bytes) read)))
      (('pipit-bundle 1 . fields) (apply start-from folder fields))
      (_ (raise-load-error file "this is damaged; unpack the game again")))))
