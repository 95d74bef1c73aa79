;;; Stopping the game's time: by hand, a tick at a time, or at an error.  Frames and the REPL go on.

(define-module (pipit pause)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:export (game-paused? pause-on-error? step-game! may-tick! set-tick-gate!))

(define paused #f)                      ; #t, or the code revision at which an error paused the game
(define on-error? #f)
(define failures-seen 0)
(define steps-owed 0)
(define gate #f)

(on-reset
 (set! paused #f)
 (set! on-error? #f)
 (set! failures-seen 0)
 (set! steps-owed 0)
 (set! gate #f))

(define (follow-errors!)
  (when (and (number? paused) (not (= paused (code-revision))))
    (set! paused #f))
  (when (and on-error? (not paused) (> (failure-count) failures-seen))
    (set! paused (code-revision)))
  (set! failures-seen (failure-count)))

(define game-paused?
  (make-procedure-with-setter (lambda () (follow-errors!) (and paused #t))
                              (lambda (on?) (follow-errors!) (set! paused (and on? #t)))))

(define pause-on-error?
  (make-procedure-with-setter (lambda () on-error?)
                              (lambda (on?) (follow-errors!) (set! on-error? (and on? #t)))))

(document
 (game-paused? "(game-paused?) is true while no ticks are run.  Settable.")
 (pause-on-error? "(pause-on-error?) is true if an error pauses the whole game, at the end of its
tick and until the code changes.  Settable."))

(define* (step-game! #:optional (ticks 1))
  "Pause the game, and let it run for TICKS ticks, by default one, in the next frame."
  (check-argument 'step-game! "a number of ticks from 0 to 3600"
                  (lambda (it) (and (exact-integer? it) (<= 0 it 3600))) ticks)
  (set! paused #t)
  (set! steps-owed (+ steps-owed ticks)))

(define (set-tick-gate! allow?)
  "Call ALLOW?, unless it is #f, before each tick and after the last of each frame, with whether a
tick is wanted.  One is run only if it returns true."
  (set! gate allow?))

(define (may-tick! due?)
  "Return true if a tick is to be run now, given whether one is DUE? by the clock."
  (let ((wanted? (or (positive? steps-owed) (and due? (not (game-paused?))))))
    (and (if gate (gate wanted?) wanted?)
         (begin (set! steps-owed (max 0 (- steps-owed 1))) #t))))
