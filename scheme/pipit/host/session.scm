;;; A session: one game's life in this process, whoever owns the loop.
;;;
;;; It is opened, the game is loaded, it is started, updated and rendered for a while, and closed.
;;; It knows nothing of the REPL, the watcher or the tools: those join it as services.

(define-module (pipit host session)
  #:use-module ((ice-9 ports internal) #:select (port-write-buffer port-buffer-cur port-buffer-end))
  #:use-module (srfi srfi-1)
  #:use-module (pipit action outside)
  #:use-module (pipit action rebind)
  #:use-module (pipit asset image)
  #:use-module (pipit clock)
  #:use-module (pipit collector)
  #:use-module (pipit documentation)
  #:use-module ((pipit frame) #:select (update-frame! render-frame! (screenshot . last-picture)))
  #:use-module (pipit game)
  #:use-module (pipit guard)
  #:use-module (pipit head-start)
  #:use-module ((pipit log) #:select ((log-level . current-log-level)))
  #:use-module ((pipit pause) #:select ((pause-on-error? . pausing-on-error?)))
  #:use-module (pipit node canvas)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit ui layout)
  #:export (open-session! session-open? session-module add-service!
                          start-session! session-started? update-session! render-session!
                          run-session! close-session! play-session))

(define-record-type <service>
  (make-service start between stop)
  service?
  (start service-start)
  (between service-between)
  (stop service-stop))

(define stage 'closed)                  ; then open, then started
(define services '())                   ; oldest first
(define module #f)

(on-reset
 (set! stage 'closed)
 (set! services '())
 (set! module #f))

(define (session-open?)
  "Return true between open-session! and close-session!."
  (not (eq? stage 'closed)))

(define (session-started?)
  "Return true between start-session! and close-session!."
  (eq? stage 'started))

(define session-module
  (make-procedure-with-setter (lambda () (or module (resolve-module '(guile-user))))
                              (lambda (new) (set! module new))))

(document
 (session-module "(session-module) is the module that the game's main file ended in.  Settable."))

(define* (add-service! #:key (start noop) (between noop) (stop noop))
  "Have the thunk START called once the game has started, BETWEEN before the ticks of each frame,
and STOP once the game has stopped."
  (set! services (append services (list (make-service start between stop)))))

(define (call-services part)
  (let loop ((rest services))
    (unless (null? rest)
      ((part (car rest)))
      (loop (cdr rest)))))

(define* (open-session! #:key seed log-level pause-on-error?)
  "Make Guile ready to load a game, and start the watchdog.  The keywords are pipit run's options."
  (define merging '(merge-accessors merge-generics))
  (when log-level (set! (current-log-level) log-level))
  (when pause-on-error? (set! (pausing-on-error?) #t))
  (set! *random-state* (if seed (seed->random-state seed) (random-state-from-platform)))
  ;; Compiling a library for Guile's cache would hold the module lock, and so the game, for seconds.
  (set! %load-should-auto-compile #f)
  (default-duplicate-binding-handler
    (append merging (lset-difference eq? (default-duplicate-binding-handler) merging)))
  (start-guarding!)
  (set! stage 'open))

(define (start-session! . options)
  "Start the game that has been loaded, with the OPTIONS of start-game!, and then the services."
  (as-inside
   (call-thriftily (lambda () (apply start-game! options)))
   ;; Or these would be done by a tick or by a frame, whichever comes first.
   (call-surviving "the game's start"
                   (lambda () (follow-game-id!) (draw-early-canvases!) (settle-layouts!))))
  (set! stage 'started)
  (call-services service-start))

(define (serve)
  (call-services service-between))

(define (call-as-frame thunk)
  (%expire-continuations!)
  (call-surviving "a frame" thunk))

(define* (update-session! #:key fixed? seconds)
  "Read events, give the services their turn, and run ticks: one if FIXED?, or else those that are
due after SECONDS more, or by the real clock."
  (call-as-frame (lambda () (update-frame! #:fixed? fixed? #:seconds seconds #:between serve))))

(define* (render-session! #:key fixed?)
  "Draw a frame and show it; if FIXED?, at the game's own size."
  (call-as-frame (lambda () (render-frame! #:fixed? fixed?))))

(define (failed?)
  (positive? (failure-count)))

(define unheard (make-prompt-tag))

(define (unsent? port)
  (and (not (port-closed? port))
       (let ((buffer (port-write-buffer port)))
         (< (port-buffer-cur buffer) (port-buffer-end buffer)))))

(define (flush-output-quietly)
  (when (unsent? (current-output-port)) ; a handler in each frame would be garbage
    (call-with-prompt unheard
      (lambda () (with-exception-handler (lambda (_) (abort-to-prompt unheard)) force-output))
      (lambda (_) #f))))

(define (unmeasured frame)
  (frame))

(define* (run-session! #:key frames (measure unmeasured) (draw? #t))
  "Run FRAMES fixed frames, stopping at an error; or if FRAMES is #f, run in real time until the
game quits.  MEASURE is called with each frame, as a thunk.  Frames are only counted unless DRAW?."
  (define updated? #f)
  (define (render) (if draw? (render-frame! #:fixed? frames) (count-frame!)))
  (define (update-and-render)
    (update-frame! #:fixed? frames #:between serve)
    (set! updated? #t)
    (render))
  (define (frame)
    (set! updated? #f)
    (call-as-frame update-and-render)
    (unless updated? (call-as-frame render)))
  (define left frames)
  (define (run)
    (unless (or (%quit-request) (eqv? left 0) (and frames (failed?)))
      (measure frame)
      (flush-output-quietly)            ; Nobody may be reading.
      (if frames (set! left (- left 1)) (rest-until-next-frame!))
      (run)))
  ;; Guile shows a lack of memory only to a handler that unwinds.
  (with-exception-handler (lambda (exception)
                            (report-exception! exception #:context "a frame")
                            (run-session! #:frames left #:measure measure #:draw? draw?))
    run
    #:unwind? #t))

(define (close-session!)
  "Stop the game, which calls its on-exit methods, and then the services; and retract the game's
definitions.  Only a reset may follow."
  (let ((started? (session-started?)))
    (set! stage 'closed)
    (%expire-continuations!)
    (when started? (call-surviving "the game's end" stop-game!))
    (call-services service-stop)
    (set! services '())
    (retract-definitions!)))

(define* (play-session load-game #:key headless? frames screenshot seed log-level pause-on-error?
                       fast? make-meter (prepare noop))
  "Run a whole session of the game that the thunk LOAD-GAME defines, and return the exit status.
The thunk PREPARE comes first, and runs none of the game's code.  MAKE-METER is #f or
make-frame-meter, and the other keywords are pipit run's options."
  (define (play)
    (define-values (measure summary) (if make-meter (make-meter) (values unmeasured (const #f))))
    (start-session! #:headless? (or headless? fast?) #:vsync? (not frames)
                    #:window (if (and fast? (not screenshot)) 'none 'own))
    (run-session! #:frames frames #:measure measure #:draw? (not fast?))
    (let ((figures (summary)))
      (when screenshot (save-image (last-picture) screenshot))
      (close-session!)
      (when figures (format #t "~a~a~%" (if (zero? (port-column (current-output-port))) "" "\n")
                            figures))))
  (open-session! #:seed seed #:log-level log-level #:pause-on-error? pause-on-error?)
  (call-with-limits
   (lambda ()
     (dynamic-wind
       noop
       (lambda ()
         (prepare)
         (resolve-interface '(pipit))   ; which the game is about to ask for
         (end-head-start!)
         (as-inside (load-game))
         (unless (or (and frames (failed?)) (and (%quit-request) (not screenshot) (not make-meter)))
           (play)))
       close-session!)))
  (if (and frames (failed?)) 1 (game-exit-status)))
