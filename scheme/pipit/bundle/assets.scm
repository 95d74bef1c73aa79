;;; Finding out which files a game's assets are made from, by loading them all.

(define-module (pipit bundle assets)
  #:use-module (ice-9 match)
  #:use-module (language tree-il)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset core)
  #:use-module (pipit asset define)
  #:use-module (pipit asset loaders)
  #:use-module (pipit asset shader)
  #:use-module (pipit bundle record)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit guard)
  #:use-module (pipit live tree)
  #:use-module (pipit log)
  #:use-module (pipit primitives)
  #:use-module (pipit report)
  #:export (call-collecting-assets declare-later-assets! check-assets files-named-by))

(define (call-collecting-assets thunk)
  "Return the value of THUNK, and the assets that were made while it ran."
  (let* ((assets '())
         (value (parameterize ((new-asset-observer
                                (lambda (asset) (set! assets (cons asset assets)))))
                  (thunk))))
    (values value (reverse assets))))

(define (literal-declaration call)
  "Return the arguments with which CALL, of declare-asset, can be tried now; or #f."
  (match (map (lambda (tree) (if (const? tree) (const-exp tree) tree)) (call-args call))
    ((source home _ . arguments)
     (let ((files (filter string? (take-while (negate keyword?) arguments))))
       (and (pair? files)
            `(,source ,home #f ,@files ,@(if (memq #:loader arguments) `(#:loader ,list) '())))))
    (_ #f)))

(define (literal-declarations form)
  (collect (lambda (part) (and (call-to? 'declare-asset part) (literal-declaration part)))
           (form-tree form)))

(define (declare-later-assets! forms)
  "Make an asset of the files that each make-asset in FORMS names outright, whether it has run or
not."
  (for-each (lambda (arguments) (apply declare-asset arguments))
            (append-map literal-declarations forms)))

(define (try-asset asset)
  (for-each (lambda (file) (call-with-file-errors file (lambda () (stat file))))
            (asset-files asset))
  (let ((data (asset-ref asset)))
    (when (and (shader? data) (%window-open?)) (shader-handle asset))))

(define (load-all assets on-failure)
  "Load ASSETS and those that they make, and return the files that all of those were made from."
  (if (null? assets)
      '()
      (let ((made (append-map (lambda (asset)
                                (define-values (failure made)
                                  (call-collecting-assets
                                   (lambda () (call-guarded #f (lambda () (try-asset asset))))))
                                (when failure (on-failure asset failure))
                                made)
                              assets)))
        (append (filter (lambda (source) (and (string? source) (file-exists? source)))
                        (append-map asset-sources assets))
                (load-all made on-failure)))))

(define (check-assets assets)
  "Return the files that ASSETS are made from.  Report each that is missing or broken."
  (unless (false-if-exception (%open-window! "pipit bundle" 64 64 0 #t 0))
    (log-warn "there is no OpenGL here, so shaders are not checked"))
  (load-all assets (lambda (asset failure) (report-failure! failure #:culprit asset))))

(define (files-named-by files)
  "Return the files that those of FILES that have a loader are made from.  The game may never open
them, so one that is broken gets only a warning."
  (load-all (filter-map (lambda (file)
                          (and (false-if-exception (file-loader file))
                               (declare-asset #f #f #f file)))
                        files)
            (lambda (asset failure)
              (log-warn "~a; the game will fail if it loads ~a"
                        (describe-exception (failure-exception failure)) (asset-name asset)))))
