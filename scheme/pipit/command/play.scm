;;; Playing a game with the live tools around it.  The commands run, repl and view all come here.

(define-module (pipit command play)
  #:use-module (ice-9 match)
  #:use-module (ice-9 threads)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset image)
  #:use-module (pipit asset reload)
  #:autoload (pipit command stats) (make-frame-meter)
  #:use-module (pipit command options)
  #:use-module (pipit frame)
  #:use-module (pipit game)
  #:use-module (pipit guard)
  #:use-module (pipit live jobs)
  #:use-module (pipit live listen)
  #:use-module (pipit live news)
  #:use-module (pipit live optimizer)
  #:use-module (pipit live reload)
  #:use-module (pipit live repl)
  #:use-module (pipit live server)
  #:use-module (pipit log)
  #:use-module (pipit pause)
  #:use-module (pipit primitives)
  #:use-module (pipit report)
  #:use-module (pipit revision)
  #:autoload (pipit tools overlay) (start-tools! run-tools!)
  #:export (play play-options))

(define (repl-address option text)
  (if (and (not (string-null? text)) (string-every char-set:digit text))
      ((whole-number 0 65535) option text)
      (file-name option text)))

(define (level-name option text)
  (if (member text '("trace" "debug" "info" "warn" "error"))
      (string->symbol text)
      (usage-error "~a takes trace, debug, info, warn or error, not ~s" option text)))

(define (play-options)
  "Return the options that play takes, as parse-options wants them."
  `((#:repl ,repl-address) (#:no-repl?) (#:headless?) (#:stats?) (#:poll?) (#:pause-on-error?)
    (#:frames ,(whole-number 0 (expt 10 12)))
    (#:screenshot ,file-name)
    (#:seed ,(whole-number 0 (- (expt 2 64) 1)))
    (#:log-level ,level-name)))

(define (call-with-repl-socket address name proc)
  "Call PROC with a socket that listens at ADDRESS, or at the default place for NAME."
  (define-values (socket place)
    (match address
      (#f (listen-privately name))
      ((? number? port) (listen-on-port port))
      (path (listen-on-path path))))
  (define file (and (not (number? address)) (canonicalize-path place)))
  (log-info "REPL listening on ~a" place)
  (dynamic-wind
    noop
    (lambda () (proc socket))
    (lambda () (when file (false-if-exception (delete-file file))))))

(define (start-terminal-repl queue module)
  (call-with-new-thread
   (lambda ()
     (set-port-filename! (current-input-port) "REPL")
     (false-if-exception
      (serve-repl (current-input-port) (current-output-port) queue module #:terminal? #t))
     (%request-quit!))))

(define (failed?)
  (positive? (failure-count)))

(define (run-frames frames between measure)
  "Run FRAMES fixed frames, stopping at an error; or if FRAMES is #f, run in real time."
  (define (frame)
    (call-surviving "a frame" (lambda () (run-frame! #:fixed? frames #:between between))))
  (let loop ((left frames))
    (unless (or (%quit-request) (eqv? left 0) (and frames (failed?)))
      (measure (lambda () (call-confined frame)))
      (false-if-exception (force-output)) ; Nobody may be reading.
      (unless frames (%wait-for-frame!))
      (loop (and left (- left 1))))))

(define* (play name load-game
               #:key repl no-repl? terminal? headless? stats? poll? pause-on-error?
               frames screenshot seed log-level)
  "Play the game called NAME, which the thunk LOAD-GAME defines, and return the exit status.
LOAD-GAME returns the module for the REPL to start in.  The keywords are the options of pipit run."
  (define queue (make-job-queue))
  (define module (resolve-module '(guile-user)))
  (define revision #f)
  (define (between-frames)
    (run-jobs! queue)
    (match (%changed-files!)
      (() #f)
      (files (note-saved-files! files) (reload-files! files)))
    (poll-reloads!)
    (unless (eq? revision (code-revision))
      (retry-assets!)
      (set! revision (code-revision)))
    (publish-errors!)
    (unless frames (run-tools!))
    (if frames (optimize-now!) (poll-optimizer!)))
  (define (play-loaded)
    (define-values (measure summary)
      (if stats? (make-frame-meter) (values (lambda (frame) (frame)) #f)))
    (when frames (optimize-now!))
    (start-game! #:headless? headless? #:vsync? (not frames))
    (unless frames (start-tools! module))
    (run-frames frames between-frames measure)
    (let ((figures (and summary (summary))))
      (when screenshot (save-screenshot screenshot))
      (stop-game!)
      (when figures (format #t "~a~a~%" (if (zero? (port-column (current-output-port))) "" "\n")
                            figures))))
  (define (load-and-play socket)
    ;; The server comes first, so that a game that loads for ever can be interrupted.
    (let ((stop-server (if socket (start-server socket queue (lambda () module)) noop)))
      (dynamic-wind
        noop
        (lambda ()
          (set! module (or (load-game) module))
          (when terminal? (start-terminal-repl queue (const module)))
          (unless (or (and frames (failed?)) (and (%quit-request) (not screenshot) (not stats?)))
            (play-loaded)))
        (lambda () (close-job-queue! queue) (stop-server)))))
  (when (and repl no-repl?) (usage-error "--repl and --no-repl contradict each other"))
  (when log-level (set-log-level! log-level))
  (set! *random-state* (if seed (seed->random-state seed) (random-state-from-platform)))
  ;; Compiling a library for Guile's cache would hold the module lock, and so the game, for seconds.
  (set! %load-should-auto-compile #f)
  (default-duplicate-binding-handler
    (append '(merge-accessors merge-generics)
            (lset-difference eq? (default-duplicate-binding-handler)
                             '(merge-accessors merge-generics))))
  (when pause-on-error? (set-pause-on-error! #t))
  (watch-assets! #:polling? poll?)
  (call-with-limits
   (lambda () (if no-repl? (load-and-play #f) (call-with-repl-socket repl name load-and-play))))
  (if (and frames (failed?)) 1 (game-exit-status)))

(define (save-screenshot file)
  (save-image (screenshot) file))

(define set-log-level! (setter log-level))
(define set-pause-on-error! (setter pause-on-error?))
