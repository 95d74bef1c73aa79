;;; Time: real seconds and frames, and the fixed ticks in which the game moves.

(define-module (pipit clock)
  #:use-module (pipit action outside)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:export (frame-count tick-count game-time real-time frame-delta tick-delta frame-rate time-scale
                        seconds->ticks count-frame! count-tick!))

(define ticks-per-second (%ticks-per-second))
(define dt (/ 1.0 ticks-per-second))
(define frames 0)
(define ticks 0)

(game-state ticks)

(on-reset
 (set! frames 0)
 (set! ticks 0))

(define (count-frame!)
  "Say that a frame has ended."
  (set! frames (+ frames 1)))

(define (count-tick!)
  "Say that a tick begins."
  (set! ticks (+ ticks 1)))

(define (frame-count)
  "Return how many frames have been drawn."
  (from-outside 'frame-count frames))

(define (tick-count)
  "Return how many ticks have begun."
  ticks)

(define (game-time)
  "Return the seconds that have passed in the game.  They follow the time scale."
  (exact->inexact (/ ticks ticks-per-second)))

(define (real-time)
  "Return the real seconds from the game's start to this frame."
  (from-outside 'real-time (%elapsed)))

(define (frame-delta)
  "Return the real seconds between the last frame and this one."
  (from-outside 'frame-delta (%frame-delta)))

(define (tick-delta)
  "Return the length of a tick in the game's seconds: the dt that update gets."
  dt)

(define (frame-rate)
  "Return the frames per second, smoothed over the last twenty or so."
  (from-outside 'frame-rate (%frame-rate)))

(define time-scale (make-procedure-with-setter %time-scale %set-time-scale!))

(document
 (time-scale "(time-scale) is how fast the game runs, from 0 to 100; 1 is normal.  Settable.  It
changes how often ticks come, never their length."))

(define (seconds->ticks who seconds)
  "Return the fewest ticks that last SECONDS.  An error names the procedure WHO."
  (check-argument who "a number of seconds" finite-real? seconds)
  ;; Without the allowance 0.1 + 0.2 seconds would be 19 ticks.
  (max 0 (inexact->exact (ceiling (- (* seconds ticks-per-second) 1e-6)))))
