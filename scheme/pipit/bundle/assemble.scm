;;; The steps that fill a bundle's folder, in order.

(define-module (pipit bundle assemble)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset font)
  #:use-module (pipit bundle assets)
  #:use-module (pipit bundle compile)
  #:use-module (pipit bundle files)
  #:use-module (pipit bundle folder)
  #:use-module (pipit bundle libraries)
  #:use-module (pipit bundle modules)
  #:use-module (pipit bundle notices)
  #:use-module (pipit bundle record)
  #:use-module (pipit bundle start)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit guard)
  #:use-module (pipit host place)
  #:use-module (pipit host session)
  #:use-module (pipit live source)
  #:use-module (pipit live tree)
  #:use-module (pipit log)
  #:use-module (pipit primitives)
  #:use-module (pipit primitives optional)
  #:use-module (pipit report)
  #:use-module (pipit revision)
  #:use-module (pipit save folder)
  #:export (progress assemble-bundle!))

(define interruptible? #f)              ; Not if the game itself has asked to quit, as it loaded.

(define (progress template . arguments)
  "Log the next step, as log-info does; or raise an error if a signal has asked us to stop."
  (when (and interruptible? (%quit-request)) (misuse #f "interrupted; nothing was written"))
  (apply log-info template arguments))

(define (refuse-after-failure cause)
  (when (positive? (failure-count)) (misuse #f "~a; nothing was written" cause)))

(define (call-as-player directory home thunk)
  "Call THUNK where a bundled game runs, in DIRECTORY, with its saves in HOME and its output
dropped."
  (let ((before (getcwd)) (variables (environ)))
    (dynamic-wind
      (lambda () (chdir directory) (setenv "XDG_DATA_HOME" home))
      (lambda () (with-output-to-port (%make-void-port "w") (lambda () (call-with-limits thunk))))
      (lambda () (chdir before) (environ variables)))))

(define (load-game main)
  "Return the forms of the game whose main file is MAIN, and the files that its assets need."
  (set! interruptible? #f)
  (progress "loading ~a" (basename main))
  (define-values (forms assets)
    (call-collecting-assets (lambda ()
                              (let ((forms (record-game main)))
                                (declare-later-assets! forms)
                                forms))))
  (refuse-after-failure "the game does not load")
  (set! interruptible? (not (%quit-request)))
  (progress "checking the assets")
  (let ((files (check-assets assets)))
    (refuse-after-failure "an asset is missing or broken")
    (values forms files)))

(define (other-files forms directory roots excluded)
  "Return the files below ROOTS, and those that FORMS mention, but for those EXCLUDED or compiled,
and the game's tests."
  (let* ((mentioned (files-mentioned forms directory))
         (compiled (map canonicalize-path (sources-not-needed forms mentioned)))
         (tests (filter-map (lambda (name)
                              (false-if-exception (canonicalize-path (in-vicinity directory name))))
                            '("test.scm" "tests"))))
    (append-map (lambda (root)
                  (files-under root (append compiled excluded
                                            (if (equal? root directory) tests '()))))
                (append roots mentioned))))

(define (ship-code! draft forms directory)
  "Compile FORMS into DRAFT.  Return the manifest's images, and the names of the modules in them."
  (define groups (group-forms forms))
  (define (ship group number)
    (progress "compiling ~a (part ~a of ~a)"
              (source-label (form-file (car group)) directory) number (length groups))
    (define-values (image modules) (compile-forms group directory))
    (define file (format #f "runtime/code/~a.go" number))
    (write-file (in-vicinity draft file) image)
    (list (cons file (module-name (form-module (car group)))) modules))
  (make-directories (in-vicinity draft "runtime/code"))
  (define-values (images modules) (unzip2 (map-in-order ship groups (iota (length groups) 1))))
  (values images (concatenate modules)))

(define (modules-loaded-later forms files)
  "Return the modules that FORMS, and those of FILES that are Scheme, may load by name."
  (modules-named-in
   (append (append-map form-literals forms)
           (append-map (compose names-used form-tree) forms)
           (filter-map (lambda (file)
                         (and (string=? (file-extension file) "scm")
                              (false-if-exception (map form->datum (read-source file)))))
                       files))))

(define (ship-modules! draft modules)
  "Copy MODULES into DRAFT.  Return the files of those that are not Pipit's."
  (progress "copying ~a modules" (length modules))
  (filter-map (lambda (name)
                (match (module-file name)
                  ((file . place)
                   (copy-into! draft (in-vicinity "runtime/modules" place) file)
                   (and (not (eq? (car name) 'pipit))
                        (begin (and=> (module-source name) check-source-licence) file)))))
              modules))

(define (part-files modules)
  (filter-map (lambda (part) (and (member `(pipit ,part primitives) modules) (need-part part)))
              (optional-parts)))

(define fonts '((sans . "runtime/fonts/sans.ttf") (mono . "runtime/fonts/mono.ttf")))

(define (ship-runtime! draft names id)
  "Give DRAFT all that runs the game ID, which uses modules of these NAMES.  Return the oldest glibc
for it."
  (let* ((modules (needed-modules (game-modules) names))
         (module-files (ship-modules! draft modules))
         (libraries (engine-libraries (part-files modules)))
         (font-files (map (compose default-font-file car) fonts)))
    (for-each (lambda (font file) (copy-into! draft (cdr font) file)) fonts font-files)
    (progress "copying ~a libraries and their licences" (length libraries))
    (ship-notices! draft
                   (map canonicalize-path
                        (append (foreign-files libraries) module-files font-files))
                   (player-file "notice.txt"))
    (ship-libraries! draft libraries id)))

(define (fill-draft! draft main roots excluded)
  (define directory (dirname main))
  (define-values (forms needed) (load-game main))
  (define others (other-files forms directory roots excluded))
  (define named (append needed (files-named-by (lset-difference string=? others needed))))
  (define-values (images modules) (ship-code! draft forms directory))
  (progress "copying the game's files")
  (define-values (home place) (ship-game-files! draft directory (append named others)))
  (write-manifest draft #:home home #:images images #:fonts fonts
                  #:sources (map (lambda (file) (source-label file directory))
                                 (delete-duplicates (map form-file forms)))
                  #:moved (map (lambda (file) (cons (string-hash file) (place file))) named))
  (ship-runtime! draft (append modules (modules-loaded-later forms others))
                 (or (game-id) (name->file-name 'bundle (game-name main)))))

(define (assemble-bundle! draft main roots excluded)
  "Make DRAFT, from call-with-draft, the bundle of the game in the file MAIN, with the files below
ROOTS that are not EXCLUDED.  Return the oldest glibc that it runs on."
  (open-session!)
  (enter-directory! (dirname main))
  (call-as-player (dirname main) (beside-draft draft "saves")
                  (lambda () (fill-draft! draft main roots excluded))))
