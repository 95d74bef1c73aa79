;;; What the functions of pipit.h do.  Each procedure here returns, or ends in fail-host.

(define-module (pipit host api)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit backtrace)
  #:use-module (pipit collector)
  #:use-module (pipit error)
  #:use-module (pipit event)
  #:use-module (pipit guard)
  #:use-module (pipit host functions)
  #:use-module (pipit host loop)
  #:use-module (pipit host place)
  #:use-module (pipit host services)
  #:use-module (pipit host session)
  #:use-module (pipit host values)
  #:use-module (pipit live loader)
  #:use-module (pipit live optimizer)
  #:use-module (pipit live source)
  #:use-module (pipit primitives)
  #:use-module (pipit region)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:export (host-open host-close host-load host-eval host-call host-send
                      host-set-target host-update host-render host-run))

(define graphics #f)
(define target #f)                      ; (framebuffer width height scale), once the host has said
(define loaded? #f)

(on-reset
 (set! target #f)
 (set! loaded? #f))


;;; Failures

(define (call-blaming status thunk)
  "Call THUNK, which runs none of the game's code unguarded.  An error of its own has STATUS."
  (with-exception-handler (lambda (exception) (fail-host status (describe-exception exception)))
    thunk
    #:unwind? #t))

(define (flush-output)
  (false-if-exception (force-output (current-output-port)))
  (false-if-exception (force-output (current-error-port))))

(define (call-for-host thunk)
  "Return the value of THUNK, unless a failure of the game is reported meanwhile."
  (let* ((before (failure-count))
         (value (dynamic-wind noop (lambda () (call-with-limits thunk)) flush-output)))
    (when (> (failure-count) before) (fail-host 'script (incident-text (latest-incident))))
    value))

(define (evaluate-for-host wanted? thunk)
  "Call THUNK as the game's code, in its module.  Return its first value for C, if it is WANTED?."
  (define result *unspecified*)
  (define (run)
    (call-with-values thunk
      (lambda results
        (when (and wanted? (pair? results)) (set! result (plain-value (car results)))))))
  (call-for-host
   (lambda ()
     (let ((failure (save-module-excursion
                     (lambda () (set-current-module (session-module)) (call-guarded #f run)))))
       (poll-optimizer!)                ; A host need never run a frame.
       (when failure (fail-host 'script (describe-failure failure)))
       result))))


;;; The session

(define (->address text)
  (cond ((not (string? text)) #f)
        ((string-null? text) (fail-host 'argument "the REPL's address is empty"))
        ((not (string-every char-set:digit text)) text)
        ((and=> (string->number text) (lambda (port) (and (< port 65536) port))))
        (else (fail-host 'argument (format #f "there is no port ~a" text)))))

(define (host-open kind repl reload? tools? seed)
  "Open the session.  KIND names the graphics, and REPL is a boolean or an address."
  (set! graphics kind)
  (for-each (lambda (port) (set-port-encoding! port "UTF-8"))
            (list (current-output-port) (current-error-port)))
  (open-session! #:seed seed)
  (module-use! (session-module) (resolve-interface '(pipit)))
  (host-module)
  (when repl
    (let ((address (->address repl)))
      (call-blaming 'platform (lambda () (serve-socket! address "host")))))
  (when reload? (serve-reloads!))
  (when (and tools? (not (eq? graphics 'none))) (serve-tools!))
  (serve-optimizer!))

(define (host-close)
  "Close the session."
  (call-for-host close-session!))

(define (host-load name)
  "Load the game NAME, a file or a folder.  The first to be loaded is the main one."
  (define file (call-blaming 'argument (lambda () (main-file name))))
  (define first-incident #f)
  (define (note! incident)
    (unless first-incident (set! first-incident incident)))
  (define (on-failure failure place)
    (note! (report-failure! failure #:origin place #:repeat? #t)))
  (unless loaded?
    (enter-directory! (dirname file))
    (use-cache! (cache-directory file)))
  (call-for-host
   (lambda ()
     (with-exception-handler (lambda (exception) (note! (report-exception! exception #:repeat? #t)))
       (lambda ()
         (let ((module (load-source file (resolve-module '(guile-user)) #:on-failure on-failure)))
           (unless loaded? (set! (session-module) module))))
       #:unwind? #t)
     (set! loaded? #t)
     (when first-incident (fail-host 'script (incident-text first-incident))))))


;;; Calls

(define (read-forms source)
  (let ((port (open-input-string source)))
    (set-port-filename! port "pipit_eval")
    (unfold eof-object? identity (lambda (_) (read-bounded port)) (read-bounded port))))

(define (host-eval source wanted?)
  "Evaluate the string SOURCE, and return its last value if that is WANTED?."
  (evaluate-for-host wanted?
                     (lambda ()
                       (let loop ((forms (read-forms source)))
                         (match forms
                           (() *unspecified*)
                           ((last) (evaluate-from-repl last))
                           ((form . rest) (evaluate-from-repl form) (loop rest)))))))

(define (host-call name arguments wanted?)
  "Call the game's procedure NAME with ARGUMENTS, and return its value if that is WANTED?."
  (match (module-ref (session-module) name #f)
    ((? procedure? procedure) (evaluate-for-host wanted? (lambda () (apply procedure arguments))))
    (_ (fail-host 'argument (format #f "pipit_call: ~a has no procedure ~a"
                                    (module-name (session-module)) name)))))

(define (on-screen x y)
  "Return as a list the point of the game's screen that is at X and Y in the window."
  (match (append (%game-area) (screen-size))
    ((left top width height game-width game-height)
     (list (* (- x left) (/ game-width width)) (* (- y top) (/ game-height height))))))

(define (dispatch-for-host type arguments)
  (match (cons* type (session-started?) arguments)
    (('mouse-moved #t (? real? x) (? real? y)) (apply dispatch-event! type (on-screen x y)))
    (('touch-moved #t finger (? real? x) (? real? y))
     (apply dispatch-event! type finger (on-screen x y)))
    (('text _ (? string? text))
     (for-each (lambda (character) (dispatch-event! type character)) (string->list text)))
    (_ (apply dispatch-event! type arguments))))

(define (host-send type arguments)
  "Dispatch an event of TYPE with ARGUMENTS."
  (call-for-host
   (lambda () (call-blaming 'argument (lambda () (dispatch-for-host type arguments))))))


;;; The loop

(define (empty-target?)
  (match target ((or (_ 0 _ _) (_ _ 0 _)) #t) (_ #f)))

(define (aim!)
  (when (and target (not (empty-target?))) (apply %set-target! target)))

(define (ensure-started!)
  (unless (session-started?)
    (call-blaming 'platform
                  (lambda ()
                    (start-session! #:headless? (eq? graphics 'offscreen) #:on-open aim!
                                    #:window (if (memq graphics '(host none)) graphics 'own))))))

(define (host-set-target . new)
  "Draw from now on in the target NEW: a framebuffer, its width and height, and its scale."
  (unless (equal? new target)
    (set! target new)
    (when (session-started?)
      (let ((before (%window-size)))
        (aim!)
        (unless (equal? before (%window-size))
          (call-for-host (lambda () (apply dispatch-event! 'window-resized (%window-size)))))))))

(define (end-frame!)
  (render-session!)
  (use-spare-time!))

(define (host-update seconds)
  "Move the game on by SECONDS, or if that is #f, by the real time."
  (call-for-host (lambda ()
                   (ensure-started!)
                   (note-frame-start!)
                   (update-session! #:seconds seconds)
                   (when (eq? graphics 'none) (end-frame!)))))

(define (host-render)
  "Draw a frame, if there is anywhere to."
  (call-for-host (lambda ()
                   (ensure-started!)
                   (unless (or (eq? graphics 'none) (empty-target?))
                     (when (eq? graphics 'host) (call-blaming 'platform %check-context))
                     (end-frame!)))))

(define (host-run)
  "Run frames until the game quits."
  (call-with-limits (lambda () (ensure-started!) (run-frames!))))
