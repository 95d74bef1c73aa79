;;; A session: one game's life in this process, whoever owns the loop.
;;;
;;; It is opened, the game is loaded, it is started, updated and rendered for a while, and closed.
;;; It knows nothing of the REPL, the watcher or the tools: those join it as services.

(define-module (pipit host session)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action outside)
  #:use-module (pipit action rebind)
  #:use-module (pipit clock)
  #:use-module (pipit collector)
  #:use-module (pipit documentation)
  #:use-module (pipit frame)
  #:use-module (pipit game)
  #:use-module (pipit guard)
  #:use-module ((pipit log) #:select ((log-level . current-log-level)))
  #:use-module ((pipit pause) #:select ((pause-on-error? . pausing-on-error?)))
  #:use-module (pipit node canvas)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit ui layout)
  #:export (open-session! session-module add-service! start-session! session-started?
                          update-session! render-session! frame-runner
                          quit-if-exit! close-session!))

(define-record-type <service>
  (make-service start between stop)
  service?
  (start service-start)
  (between service-between)
  (stop service-stop))

(define started? #f)
(define services '())                   ; oldest first
(define module #f)

(on-reset
 (set! started? #f)
 (set! services '())
 (set! module #f))

(define (session-started?)
  "Return true between start-session! and close-session!."
  started?)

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
  (start-guarding!))

(define (start-session! . options)
  "Start the game that has been loaded, with the OPTIONS of start-game!, and then the services."
  (as-inside
   (call-thriftily (lambda () (apply start-game! options)))
   ;; Or these would be done by a tick or by a frame, whichever comes first.
   (call-surviving "the game's start"
                   (lambda () (follow-game-id!) (draw-early-canvases!) (settle-layouts!))))
  (set! started? #t)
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

(define* (frame-runner #:key fixed? (draw? #t))
  "Return a thunk that does what update-session! and render-session! do with FIXED?, with less
garbage.  Unless DRAW?, its frames are only counted."
  (define updated? #f)
  (define (render) (if draw? (render-frame! #:fixed? fixed?) (count-frame!)))
  (define (update-and-render)
    (update-frame! #:fixed? fixed? #:between serve)
    (set! updated? #t)
    (render))
  (lambda ()
    (set! updated? #f)
    (call-as-frame update-and-render)
    (unless updated? (call-as-frame render))))

(define (quit-if-exit! failure)
  "If FAILURE is a call of exit, have the game quit with its status, and return true."
  (let ((exception (failure-exception failure)))
    (and (eq? (exception-kind exception) 'quit)
         (begin (quit-game (match (exception-args exception)
                             (((? exact-integer? status)) (logand status 255))
                             ((#f) 1)
                             (_ 0)))
                #t))))

(define (close-session!)
  "Stop the game, which calls its on-exit methods, and then the services; and retract the game's
definitions.  Only a reset may follow."
  (let ((running? started?))
    (set! started? #f)
    (%expire-continuations!)
    (when running? (call-surviving "the game's end" stop-game!))
    (call-services service-stop)
    (set! services '())
    (retract-definitions!)))
