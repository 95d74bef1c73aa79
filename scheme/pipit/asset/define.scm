;;; Declaring assets, with file names that are relative to the source file that has them.

(define-module (pipit asset define)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset core)
  #:use-module (pipit asset reload)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:export (define-asset make-asset declare-asset game-directory set-game-directory!))

(define directory #f)

(on-reset (set! directory #f))

(define (game-directory)
  "Return the directory of the game's main file, or else the working directory."
  (or directory (getcwd)))

(define (set-game-directory! name)
  "Say that the game's main file is in the directory NAME."
  (set! directory name))

(define (source-directory source)
  (if source
      (dirname (resolve-file-name (or (and (not (file-exists? source)) (%search-load-path source))
                                      source)))
      (game-directory)))

(define (options->alist who options)
  (match options
    (() '())
    (((? keyword? keyword) value . rest)
     (let ((later (options->alist who rest)))
       (if (assq keyword later) later (acons keyword value later))))
    (_ (wrong-argument who "keywords, each with a value" options))))

(define (build-asset source module name . arguments)
  (define who (if name 'define-asset 'make-asset))
  (define-values (names options) (break keyword? arguments))
  (define loader-options
    (remove (match-lambda ((keyword . _) (memq keyword '(#:loader #:filter #:preload?))))
            (options->alist who options)))
  (define (locate name)
    (resolve-file-name (forward-slashes (check-argument who "a file name" string? name))
                       (source-directory source)))
  (apply (lambda* (#:key loader (filter 'nearest) preload? #:allow-other-keys)
           (let ((files (map locate (append-map (lambda (it) (if (list? it) it (list it))) names))))
             (choice-index who '(nearest linear) filter)
             (when (or loader (null? files))
               (check-argument who "a file, or a procedure as #:loader" procedure? loader)
               (unless (null? loader-options)
                 (misuse who "~s is not an option of an asset with a #:loader"
                         (caar loader-options))))
             (values (new-asset (or name (if (null? files) "without a file" (basename (car files))))
                                module files loader loader-options filter)
                     preload?)))
         options))

(define (finish-asset old new preload?)
  (let ((asset (or old new)))
    (when (and old (revise-asset! old new))
      (reload-asset! old))
    (when preload? (preload! asset))
    asset))

(define (preload! asset)
  ;; The variable must be defined even so, or saving the file could not mend anything.
  (call-reporting (format #f "the asset ~a" (asset-name asset)) asset
                  (lambda () (asset-ref asset))))

(define (declare-asset source home name . arguments)
  "Do the work of define-asset or make-asset, as written in the file SOURCE and the module named
HOME.  Either of those, and the asset's NAME, may be #f."
  ;; make-asset may run long after its file, when the current module is some other.
  (define module (or (and home (resolve-module home #f #:ensure #f)) (current-module)))
  (call-with-values (lambda () (apply build-asset source module name arguments))
    (lambda (new preload?)
      (finish-asset (match (and name (module-local-variable (current-module) name))
                      ((and (? variable?) (? variable-bound?) (= variable-ref (? asset? old)))
                       (and (eq? (asset-name old) name) old))
                      (_ #f))
                    new
                    preload?))))

(eval-when (expand load eval)
  (define (source-of form)
    ;; Geiser sends a form without its file, but evaluates it in that file's module.
    (find (lambda (name) (and (string? name) (not (string=? name "REPL"))))
          (list (assq-ref (or (syntax-source form) '()) 'filename)
                (module-filename (current-module))))))

(define-syntax define-asset
  (lambda (form)
    "(define-asset NAME FILE ... [#:loader PROCEDURE] [#:filter 'nearest] [#:preload? #f] OPTION
...)
Define NAME as an asset, or update the one that it is.  Each FILE, or list of them, is relative to
this source file, and is loaded again when it is saved.  The data is what PROCEDURE returns, given
the files' names; without one it is the file's data, or for several files a list.  It loads when
first needed, or at once with #:preload?.  #:filter, 'nearest or 'linear, is how an image is scaled.
Other keywords, such as a sheet's #:grid, go to the loader of the file's kind."
    (syntax-case form ()
      ((_ name argument ...)
       (identifier? #'name)
       #`(define name (declare-asset #,(source-of form) #f 'name argument ...))))))

(define-syntax make-asset
  (lambda (form)
    "(make-asset FILE ... OPTION ...)
Return a new asset with no name, from the files and keywords that define-asset takes.  This is a
macro, so that each FILE is relative to the source file."
    (syntax-case form ()
      ((_ argument ...)
       #`(declare-asset #,(source-of form) '#,(datum->syntax #'here (module-name (current-module)))
                        #f argument ...)))))
