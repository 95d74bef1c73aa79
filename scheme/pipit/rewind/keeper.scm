;;; Where rewinding joins a game: around each tick, and at the player's presses.

(define-module (pipit rewind keeper)
  #:use-module (pipit action tape)
  #:use-module (pipit event)
  #:use-module (pipit pause)
  #:use-module (pipit rewind loop)
  #:use-module (pipit rewind travel)
  #:use-module (pipit trigger)
  #:export (keep-past!))

(define (hear-press device button pad)
  (when (and (repeating-input?) (not (game-paused?)) (not (loop-range))
             (not (and (eq? device 'key) (modifier-key? button))))
    (take-over!)))

(define (keep-past!)
  "Keep the game's past from its next tick until a reset."
  (add-tool-listener! 'press hear-press)
  (watch-ticks! 'rewind
                #:before (lambda () (wrap-loop!) (cue-input!))
                #:after (lambda () (note-tick!) (trace-ghost!))))
