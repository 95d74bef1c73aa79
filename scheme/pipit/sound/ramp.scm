;;; Ramps: numbers that move in a straight line as the ticks go by, and need no stepping.

(define-module (pipit sound ramp)
  #:use-module (pipit clock)
  #:use-module (pipit math)
  #:use-module (pipit record)
  #:export (steady ramp-to ramp-value ramp-ticks-left ramp-done?))

(define-record-type <ramp>
  (make-ramp from to start length)
  ramp?
  (from ramp-from)
  (to ramp-goal)
  (start ramp-start)
  (length ramp-length))

(define (steady value)
  "Return a ramp that stays at VALUE."
  (make-ramp value value 0 0))

(define (ramp-to ramp goal ticks)
  "Return a ramp from RAMP's present value to GOAL, which it reaches in TICKS."
  (if (zero? ticks) (steady goal) (make-ramp (ramp-value ramp) goal (tick-count) ticks)))

(define (ramp-ticks-left ramp)
  "Return in how many ticks RAMP will reach its goal."
  (max 0 (- (+ (ramp-start ramp) (ramp-length ramp)) (tick-count))))

(define (ramp-done? ramp)
  "Return true if RAMP has reached its goal."
  (zero? (ramp-ticks-left ramp)))

(define (ramp-value ramp)
  "Return RAMP's value in this tick."
  (if (ramp-done? ramp)
      (ramp-goal ramp)
      (lerp (ramp-from ramp) (ramp-goal ramp)
            (/ (exact->inexact (- (tick-count) (ramp-start ramp))) (ramp-length ramp)))))
