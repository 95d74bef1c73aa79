;;; Assets: named data that is loaded when first needed, and remembers what it was made from.
;;;
;;; An asset keeps its identity through reloads and redefinitions, so a game holds the asset and
;;; asks it for the data.  Loading either replaces the data whole or leaves it alone.

(define-module (pipit asset core)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit asset loaders)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit log)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit state)
  #:use-module (pipit watchdog)
  #:export (new-asset asset? asset-name asset-filter asset-module asset-files asset-sources
                      asset-loaded? asset-awaits-code? loading-asset
                      asset-texture-handle set-asset-texture-handle!
                      asset-ref load-asset! revise-asset! depend-on-file! forward-slashes
                      used-assets allow-placeholders! new-asset-observer))

(define-record-type <asset>
  (make-asset-record serial name module files loader options filter data problem sources texture)
  asset?
  (serial asset-serial)
  (name asset-name)
  (module asset-module)
  (files asset-files set-asset-files!)
  (loader asset-loader set-asset-loader!)
  (options asset-options set-asset-options!)
  (filter asset-filter set-asset-filter!)
  (data asset-data set-asset-data!)     ; in a list; #f until it is loaded
  (problem asset-problem set-asset-problem!) ; (code revision . exception) of a failed load
  (sources asset-sources set-asset-sources!)
  (texture asset-texture-handle set-asset-texture-handle!))

(timeless-types <asset>)

(document
 (asset? "Return true if OBJECT is an asset.")
 (asset-name "Return the symbol or file name that ASSET goes by in messages.")
 (asset-filter "Return how ASSET is scaled when drawn: nearest or linear.")
 (asset-module "Return the module in which ASSET was declared.")
 (asset-files "Return the files that ASSET was declared with.")
 (asset-sources "Return the files and assets that ASSET was made from.")
 (asset-texture-handle "Return the handle of ASSET's texture, or 0.")
 (set-asset-texture-handle! "Record the handle of ASSET's texture."))

(set-record-type-printer! <asset>
  (lambda (asset port) (format port "#<asset ~a>" (asset-name asset))))

(define serials 0)
(define used (make-weak-key-hash-table))
(define found-files (make-hash-table))   ; for these, going missing keeps the old data
(define placeholders? #f)
(define loading (make-fluid '()))       ; innermost first

(define new-asset-observer (make-parameter noop))

(document (new-asset-observer "A parameter: the procedure that is given each new asset."))

(on-reset
 (for-each (lambda (asset)
             (set-asset-data! asset #f)
             (set-asset-problem! asset #f)
             (set-asset-texture-handle! asset 0))
           (used-assets))
 (hash-clear! used)
 (hash-clear! found-files)
 (set! placeholders? #f))

(define (allow-placeholders!)
  "Let a missing file be a warning and a placeholder, as suits development, in place of an error."
  (set! placeholders? #t))

(define (new-asset name module files loader options filter)
  "Return an asset called NAME that LOADER, or else their own loaders, will make from FILES, with
the alist OPTIONS.  It belongs to MODULE."
  (set! serials (+ serials 1))
  (let ((asset (make-asset-record serials name module files loader options filter #f #f '() 0)))
    ((new-asset-observer) asset)
    asset))

(define (revise-asset! asset model)
  "Have ASSET be made as the asset MODEL would.  Return true if that is a change."
  (let ((parts (lambda (it)
                 (list (asset-files it) (asset-loader it) (asset-options it) (asset-filter it)))))
    (and (not (equal? (parts asset) (parts model)))
         (begin
           (set-asset-files! asset (asset-files model))
           (set-asset-loader! asset (asset-loader model))
           (set-asset-options! asset (asset-options model))
           (set-asset-filter! asset (asset-filter model))
           #t))))

(define (asset-awaits-code? asset)
  "Return true if ASSET's loader has failed, through no fault of a file, and the code has changed
since."
  (match (asset-problem asset)
    ((revision . exception) (not (or (load-error? exception) (eq? revision (code-revision)))))
    (#f #f)))

(define (asset-loaded? asset)
  "Return true if ASSET has its data.  This does not load it."
  (and (asset-data (check-argument 'asset-loaded? "an asset" asset? asset)) #t))

(define (used-assets)
  "Return the assets whose loading has been tried, oldest first."
  (sort (hash-map->list (lambda (asset _) asset) used)
        (lambda (a b) (< (asset-serial a) (asset-serial b)))))

(define (loading-asset)
  "Return the asset whose loader is running, or #f."
  (match (fluid-ref loading)
    ((asset . _) asset)
    (() #f)))

(define (note-source! source)
  (let ((asset (loading-asset)))
    (when (and asset (not ((if (string? source) member memq) source (asset-sources asset))))
      (set-asset-sources! asset (cons source (asset-sources asset))))))

(define (forward-slashes name)
  "Return the file's NAME, which may have been written on Windows, with slashes for backslashes."
  (string-map (lambda (char) (if (eqv? char #\\) #\/ char)) name))

(define (depend-on-file! file)
  "Have the asset whose loader is running, and calls this, reload when FILE is saved too.  A
relative FILE counts from the working directory."
  (let ((file (resolve-file-name (check-argument 'depend-on-file! "a file name" string? file))))
    (note-source! file)
    (%watch-file! file)))

(define (load-file file options)
  (match (and placeholders? (not (hash-ref found-files file)) (not (file-exists? file))
              (file-placeholder file options))
    (#f (when (file-exists? file) (hash-set! found-files file #t))
        ((file-loader file options) file))
    (placeholder
     (log-warn "~a: no such file; a placeholder stands in until it appears"
               (shorten-file-name file))
     (placeholder))))

(define (read-data asset)
  (for-each depend-on-file! (asset-files asset))
  (match (cons (asset-loader asset) (asset-files asset))
    ((#f file) (load-file file (asset-options asset)))
    ((#f . files) (map-in-order (lambda (file) (load-file file (asset-options asset))) files))
    ((loader . files) (apply loader files))))

(define (load-asset! asset)
  "Load ASSET afresh.  If that raises an error, it keeps its data and still watches its sources."
  (when (memq asset (fluid-ref loading))
    (misuse 'asset-ref "~a needs itself in order to load" asset))
  (%check-thread)
  (hashq-set! used asset #t)
  (let ((old-sources (asset-sources asset)))
    (set-asset-sources! asset '())
    (set-asset-problem! asset #f)
    (with-fluids ((loading (cons asset (fluid-ref loading))))
      (with-exception-handler
          (lambda (exception)
            (for-each note-source! old-sources)
            (set-asset-problem! asset (cons (code-revision) exception))
            (raise-exception exception))
        (lambda ()
          (set-asset-data! asset (list (with-loading-budget (read-data asset)))))))))

(define (asset-ref asset)
  "Return ASSET's data, loading it if need be, or raise the error of that.  Ask each time: a reload
replaces the data.  If a loader asks, its asset reloads whenever ASSET does."
  (check-argument 'asset-ref "an asset" asset? asset)
  (note-source! asset)
  (unless (asset-data asset)
    (match (asset-problem asset)
      (((? (lambda (revision) (eq? revision (code-revision)))) . exception)
       (raise-exception exception))
      (_ (load-asset! asset))))
  (car (asset-data asset)))
