;;; The options --seed, --record, --replay and --fast, for pipit run and a bundle alike.

(define-module (pipit host replay)
  #:use-module (pipit action outside)
  #:use-module (pipit action tape)
  #:use-module (pipit clock)
  #:use-module (pipit documentation)
  #:use-module (pipit file)
  #:use-module (pipit host session)
  #:use-module (pipit log)
  #:use-module (pipit pause)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:autoload (pipit replay player) (start-player! describe-divergence)
  #:autoload (pipit replay read) (read-recording recording-seed recording-length
                                                 recording-marked?)
  #:use-module (pipit replay recorder)
  #:export (plan-replay plan-seed plan-frames serve-plan!))

(define-record-type <plan>
  (make-plan seed frames record recording unattended?)
  plan?
  (seed plan-seed)
  (frames plan-frames)
  (record plan-record)
  (recording plan-recording)
  (unattended? plan-unattended?))

(document
 (plan-seed "Return the seed that the game of PLAN is to have.")
 (plan-frames "Return how many fixed frames the game of PLAN is to run, or #f."))

(define* (plan-replay refuse #:key seed record replay fast? frames headless?)
  "Return a plan for the options that are the keywords.  REFUSE is called if they make no sense."
  (when (and seed replay) (refuse "--seed and --replay contradict each other"))
  (when (and fast? (not replay)) (refuse "--fast needs --replay"))
  (when (and record replay (same-file? record replay))
    (refuse "--record would overwrite the file of --replay"))
  (let ((recording (and=> replay read-recording)))
    (make-plan (cond (recording (recording-seed recording))
                     (else (or seed (random (expt 2 48) (random-state-from-platform)))))
               (or frames (and fast? (recording-length recording)))
               record recording (or fast? frames headless?))))

(define (serve-recorder! port seed answers . options)
  (let ((recorder (apply start-recorder! port seed options)))
    (fcntl port F_SETFD FD_CLOEXEC)
    (add-service! #:start (lambda () (begin-recorded-play! recorder (force answers)))
                  #:between (lambda () (when (game-paused?) (flush-recorder! recorder)))
                  #:stop (lambda () (stop-recorder! recorder)))
    recorder))

;; Only a listener can end a pause that the game began, and in a replay it hears nothing until a
;; tick comes.
(define (step-through-pauses!)
  (define running? #f)
  (define stalled? #f)
  (watch-ticks! 'pauses
                #:before (lambda () (set! running? (or stalled? (not (game-paused?)))))
                #:after (lambda ()
                          (set! stalled? (and running? (game-paused?) (not (pause-on-error?))))))
  (add-service! #:between (lambda ()
                            (when (and stalled? (playing-input?) (game-paused?)) (step-game!)))))

(define (serve-player! recording plan)
  (define verdict
    (if (recording-marked? recording) "as it was recorded" "with no marks of state to compare"))
  (define (diverge agreed)
    (set! verdict "otherwise than it was recorded")
    (let ((text (describe-divergence recording agreed)))
      (cond ((plan-unattended? plan) (log-error text) (%set-exit-status! 1) (%request-quit!))
            (else (log-warn text)))))
  (define (end)
    (log-info "the replay has ended after ~a ticks, ~a" (tick-count) verdict)
    (when (and (plan-unattended? plan) (not (plan-frames plan))) (%request-quit!)))
  (add-service! #:start (start-player! recording #:on-divergence diverge #:on-end end))
  (step-through-pauses!))

(define* (serve-plan! plan #:key spool)
  "Do what PLAN says, in a session that is about to load its game.  Record to the port SPOOL too, if
that is given, and return its recorder."
  (define answers (delay (take-answers!)))
  (define (record-to port . options)
    (apply serve-recorder! port (plan-seed plan) answers options))
  (when (or spool (plan-record plan) (plan-recording plan))
    (add-service! #:start (lambda () (force answers))))
  (and=> (plan-record plan)
         (lambda (file)
           (record-to (call-with-file-errors file (lambda () (open-file file "wb")))
                      #:name file #:marks? #t)))
  (let ((recorder (and=> spool record-to)))
    (and=> (plan-recording plan) (lambda (recording) (serve-player! recording plan)))
    recorder))
