;;; The engine's own loop, for whoever does not bring one: frames, and a whole session around them.

(define-module (pipit host loop)
  #:use-module ((ice-9 ports internal) #:select (port-write-buffer port-buffer-cur port-buffer-end))
  #:use-module (pipit action outside)
  #:use-module (pipit asset image)
  #:use-module (pipit collector)
  #:use-module ((pipit frame) #:select ((screenshot . last-picture)))
  #:use-module (pipit game)
  #:use-module (pipit guard)
  #:use-module (pipit head-start)
  #:use-module (pipit host session)
  #:use-module (pipit primitives)
  #:use-module (pipit report)
  #:export (run-frames! play-session))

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

(define (aborted? frames)
  "Return true if an error has ended a run of FRAMES.  With #f, in real time, none does."
  (and frames (positive? (failure-count))))

(define* (run-frames! #:key frames (measure unmeasured) (draw? #t))
  "Run FRAMES fixed frames, stopping at an error; or if FRAMES is #f, run in real time until the
game quits.  MEASURE is called with each frame, as a thunk.  Frames are only counted unless DRAW?."
  (define frame (frame-runner #:fixed? frames #:draw? draw?))
  (define left frames)
  (define (run)
    (unless (or (%quit-request) (eqv? left 0) (aborted? frames))
      (measure frame)
      (flush-output-quietly)            ; Nobody may be reading.
      (if frames (set! left (- left 1)) (rest-until-next-frame!))
      (run)))
  ;; Guile shows a lack of memory only to a handler that unwinds.
  (with-exception-handler (lambda (exception)
                            (report-exception! exception #:context "a frame")
                            (run-frames! #:frames left #:measure measure #:draw? draw?))
    run
    #:unwind? #t))

(define* (play-session load-game #:key headless? frames screenshot seed log-level pause-on-error?
                       fast? make-meter (prepare noop))
  "Run a whole session of the game that the thunk LOAD-GAME defines, and return the exit status.
The thunk PREPARE comes first, and runs none of the game's code.  MAKE-METER is #f or
make-frame-meter, and the other keywords are pipit run's options."
  (define (play)
    (define-values (measure summary) (if make-meter (make-meter) (values unmeasured (const #f))))
    (start-session! #:headless? (or headless? fast?) #:vsync? (not frames)
                    #:window (if (and fast? (not screenshot)) 'none 'own))
    (run-frames! #:frames frames #:measure measure #:draw? (not fast?))
    (let ((figures (summary)))
      (when screenshot (save-image (last-picture) screenshot))
      (close-session!)
      (when figures (format #t "~a~a~%" (if (zero? (port-column (current-output-port))) "" "\n")
                            figures))))
  ;; The game is about to ask for this.  Loading it outgrows Guile's table of symbols, and stacks
  ;; that were begun earlier would keep the old table alive, for each collection to go through.
  (resolve-interface '(pipit))
  (open-session! #:seed seed #:log-level log-level #:pause-on-error? pause-on-error?)
  (call-with-limits
   (lambda ()
     (dynamic-wind
       noop
       (lambda ()
         (prepare)
         (end-head-start!)
         (as-inside (load-game))
         (unless (or (aborted? frames) (and (%quit-request) (not screenshot) (not make-meter)))
           (play)))
       close-session!)))
  (if (aborted? frames) 1 (game-exit-status)))
