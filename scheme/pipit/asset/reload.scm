;;; Reloading assets when their files are saved, and then the assets that were made from them.

(define-module (pipit asset reload)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset core)
  #:use-module (pipit asset image)
  #:use-module (pipit backtrace)
  #:use-module (pipit error)
  #:use-module (pipit event)
  #:use-module (pipit guard)
  #:use-module (pipit log)
  #:use-module (pipit primitives)
  #:use-module (pipit report)
  #:use-module (pipit revision)
  #:export (reload-asset! follow-reloads! asset-reload-count reload-files! retry-assets! watch-assets!))

(define followers '())

(define (follow-reloads! procedure)
  "Have PROCEDURE, which is the engine's own, called with each asset that has been reloaded."
  (set! followers (cons procedure followers)))

(define reloads 0)

(define (asset-reload-count)
  "Return how often an asset has been reloaded."
  reloads)

(define (same-mistake? asset failure)
  (let ((earlier (find (lambda (incident) (eq? (incident-culprit incident) asset)) (incidents))))
    (and earlier
         (equal? (describe-guardedly (failure-exception failure))
                 (describe-guardedly (failure-exception (incident-failure earlier)))))))

(define (try-reload! asset retrying?)
  (define (reload)
    (load-asset! asset)
    (refresh-texture! asset)
    (set! reloads (+ reloads 1))
    (for-each (lambda (follow) (follow asset)) followers))
  (let ((had-data? (asset-loaded? asset)))
    (match (call-guarded #f reload)
      (#f (log-info "reloaded ~a" (asset-name asset))
          (unless had-data?               ; wakes what failed for want of it
            (if (symbol? (asset-name asset))
                (note-definition! (asset-name asset) '())
                (note-redefinition!)))
          #t)
      (failure
       (unless (and retrying? (same-mistake? asset failure))
         (report-failure! failure #:repeat? #t #:culprit asset #:retry reload
                          #:outcome (and had-data? "keeping the previous version")))
       #f))))

(define* (reload-where! stale? #:key retrying?)
  "Reload each asset that is STALE? or made from one that reloads, once, after all of its sources."
  (define outcomes (make-hash-table))
  (define (settle! asset)
    (match (hashq-get-handle outcomes asset)
      ((_ . reloaded?) reloaded?)
      (#f (hashq-set! outcomes asset #f)
          (let ((fresh-sources (filter settle! (filter asset? (asset-sources asset)))))
            (hashq-set! outcomes asset
                        (and (or (stale? asset) (pair? fresh-sources))
                             (try-reload! asset retrying?)))))))
  (for-each (lambda (asset) (dispatch-event! 'asset-reloaded asset))
            (filter settle! (used-assets))))

(define (reload-asset! asset)
  "Load ASSET again if it has been used, and then the assets that were made from it."
  (check-argument 'reload-asset! "an asset" asset? asset)
  (reload-where! (lambda (other) (eq? other asset))))

(define (reload-files! files)
  "Reload the assets that were made from any of FILES."
  (reload-where! (lambda (asset)
                   (any (lambda (source) (and (string? source) (member source files)))
                        (asset-sources asset)))))

(define (retry-assets!)
  "Load again the assets whose loaders may have been mended."
  (reload-where! asset-awaits-code? #:retrying? #t))

(define* (watch-assets! #:key polling?)
  "Watch the files of the assets that load from now on, by POLLING? if asked, and allow
placeholders."
  (%start-watcher! polling?)
  (allow-placeholders!))
