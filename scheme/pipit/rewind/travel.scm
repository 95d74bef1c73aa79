;;; Going back, and going on from there.
;;;
;;; A rewind pauses the game at an earlier moment.  When it goes on, it gets the input that it got
;;; the first time, until that runs out or the player presses something.

(define-module (pipit rewind travel)
  #:use-module (ice-9 match)
  #:use-module (pipit action outside)
  #:use-module (pipit action tape)
  #:use-module (pipit clock)
  #:use-module (pipit error)
  #:use-module (pipit log)
  #:use-module (pipit math)
  #:use-module (pipit node draw)
  #:use-module (pipit pause)
  #:use-module (pipit reset)
  #:use-module (pipit rewind past)
  #:use-module (pipit rewind roots)
  #:use-module (pipit state)
  #:export (rewind! rewind-to! take-over! repeating-input? input-end
                    need-range travel! cue-input! note-tick!))

(define inputs #f)                      ; a ring: what each of the last ticks took
(define end 0)                          ; the last tick that is in it
(define repeating? #f)
(define held #f)                        ; the state of the devices
(define warned '())

(game-state held)

(on-reset
 (set! inputs #f)
 (set! end 0)
 (set! repeating? #f)
 (set! held #f)
 (set! warned '()))

(define (repeating-input?)
  "Return true from a rewind until live input reaches the game again."
  repeating?)

(define (input-end)
  "Return the last tick whose input is known."
  end)

(define (take-over!)
  "After a rewind, forget the input that came next, so that the player goes on from here."
  (when repeating?
    (set! repeating? #f)
    (set! end (tick-count))
    (set! warned '())
    (resume-live-input!)))

(define (slot-of tick)
  (remainder tick (vector-length inputs)))

(define (cue-input!)
  "Call this before each tick."
  (prepare-moment!)
  (when repeating?
    (if (< (tick-count) end)
        (play-input! (vector-ref inputs (slot-of (+ (tick-count) 1))))
        (take-over!))))

(define (note-tick!)
  "Call this after each tick."
  (set! held (input-state held))
  (keep-moment!)
  (unless repeating?
    (unless inputs (set! inputs (make-vector (+ ticks-kept 1) '())))
    (set! end (tick-count))
    (vector-set! inputs (slot-of end) (tick-input))))

(define (need-range who)
  "Return rewind-range, or raise an error from WHO that says why the game cannot go back now."
  (when (or (inside?) (drawing?))
    (misuse who "the game's own code cannot rewind it; use the REPL, or a command"))
  (or (and (not (rewind-obstacle)) (rewind-range))
      (misuse who "there is no past to go back to: ~a" (why-no-past))))

(define (warn-of-false-past!)
  (for-each (lambda (what)
              (unless (member what warned)
                (set! warned (cons what warned))
                (log-warn "rewinding does not put back ~a" what)))
            (append (irreversibles (tick-count)) (describe-strangers))))

(define (travel! who proc)
  "As call-with-moments, and then have the game's input repeat from there.  An error names WHO."
  (need-range who)
  (unless (call-with-moments proc) (need-range who))
  (restore-input-state! held)
  (play-input! '())
  (set! repeating? #t)
  (when (rewind-range) (warn-of-false-past!)))

(define (rewind-to! tick)
  "Pause the game as it was after the tick numbered TICK, or as near to that as rewind-range allows.
Return that tick.  When the game goes on, it repeats its input until the player presses something."
  (check-argument 'rewind-to! "the number of a tick" exact-integer? tick)
  (match (need-range 'rewind-to!)
    ((oldest newest)
     (travel! 'rewind-to! (lambda (go!) (go! (clamp tick oldest newest))))
     (set! (game-paused?) #t)
     (tick-count))))

(define (rewind! seconds)
  "As rewind-to!, for the tick SECONDS before this one; or after it, if SECONDS is negative."
  (check-argument 'rewind! "a number of seconds" finite-real? seconds)
  (need-range 'rewind!)
  (rewind-to! (- (tick-count) (inexact->exact (round (/ (clamp seconds -1e6 1e6) (tick-delta)))))))
