;;; What makes a session live: REPLs, reloading, rewinding, the tools and the optimizer.

(define-module (pipit host services)
  #:use-module (ice-9 match)
  #:use-module (ice-9 threads)
  #:use-module (pipit asset reload)
  #:use-module (pipit host session)
  #:use-module (pipit live jobs)
  #:autoload (pipit live listen) (listen-on-port listen-on-path listen-privately)
  #:use-module (pipit live news)
  #:use-module (pipit live optimizer)
  #:use-module (pipit live reload)
  #:autoload (pipit live repl) (serve-repl)
  #:autoload (pipit live server) (start-server)
  #:use-module (pipit log)
  #:use-module (pipit primitives)
  #:use-module (pipit revision)
  #:autoload (pipit tools overlay) (start-tools! run-tools!)
  #:use-module (pipit rewind keeper)
  #:use-module (pipit rewind loop)
  #:export (serve-socket! serve-terminal! serve-reloads! serve-rewinding! serve-tools!
                          serve-optimizer!))

(define (serve-queue!)
  (let ((queue (make-job-queue)))
    (add-service! #:between (lambda () (run-jobs! queue) (publish-errors!))
                  #:stop (lambda () (close-job-queue! queue)))
    queue))

(define (serve-socket! address name)
  "Serve REPLs at ADDRESS, a port number or a path; or if that is #f, at the default place for a
game called NAME."
  (define-values (socket place)
    (match address
      (#f (listen-privately name))
      ((? number? port) (listen-on-port port))
      (path (listen-on-path path))))
  (let* ((file (and (not (number? address)) (canonicalize-path place)))
         (stop-server (start-server socket (serve-queue!) session-module)))
    (log-info "REPL listening on ~a" place)
    (add-service! #:stop (lambda ()
                           (stop-server)
                           (when file (false-if-exception (delete-file file)))))))

(define (serve-terminal!)
  "Serve a REPL on the standard ports.  The game ends when it does."
  (let ((queue (serve-queue!)))
    ;; Not a worker, since nothing can call off its reading.
    (call-with-new-thread
     (lambda ()
       (%adopt-thread!)
       (set-port-filename! (current-input-port) "REPL")
       (false-if-exception
        (serve-repl (current-input-port) (current-output-port) queue session-module #:terminal? #t))
       (%request-quit!)))))

(define* (serve-reloads! #:key polling?)
  "Reload the sources and assets that load from now on whenever they are saved, which is found by
POLLING? if asked."
  (define revision #f)
  (define (reload)
    (match (%changed-files!)
      (() #f)
      (files (note-saved-files! files) (reload-files! files)))
    (poll-reloads!)
    (unless (eq? revision (code-revision))
      (retry-assets!)
      (set! revision (code-revision))))
  (watch-assets! #:polling? polling?)
  (add-service! #:between reload))

(define (serve-rewinding!)
  "Keep the game's past, so that it can be rewound.  Call this after the services that edit it."
  (keep-past!)
  (add-service! #:between follow-loop-edits!))

(define (serve-tools!)
  "Lay the console, the inspector and the other tools over the game."
  (resolve-interface '(pipit tools overlay)) ; now, while the GL driver is still loading
  (add-service! #:start (lambda () (start-tools! (session-module)))
                #:between (lambda () (run-tools!))))

(define* (serve-optimizer! #:key at-once?)
  "Have new definitions compiled: on another thread, or if AT-ONCE?, before the next tick."
  (add-service! #:between (if at-once? optimize-now! poll-optimizer!)))
