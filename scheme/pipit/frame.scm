;;; A frame: events, the live tools' turn, some ticks, and the picture.

(define-module (pipit frame)
  #:use-module (srfi srfi-4)
  #:use-module (pipit asset image)
  #:use-module (pipit bitmap)
  #:use-module (pipit camera)
  #:use-module (pipit clock)
  #:use-module (pipit color)
  #:use-module (pipit error)
  #:use-module (pipit game)
  #:use-module (pipit node draw)
  #:use-module (pipit node layout)
  #:use-module (pipit node walk)
  #:use-module (pipit primitives)
  #:use-module (pipit region)
  #:use-module (pipit tick)
  #:use-module (pipit view)
  #:export (run-frame! screenshot))

(define view (make-f32vector 10 0))

(define (draw-region! region)
  (let ((stage (node-ref (region-scene region) stage)))
    (when stage
      (set-drawn-region! region)
      (store-view! view (region-camera region) (region-pixels region) (%tick-fraction))
      (%begin-view! view (pack-color (region-background region)))
      (draw-stage! stage))))

(define (draw-frame! at-game-size?)
  (follow-redefinitions!)
  (%begin-frame! (game-background) at-game-size?)
  (dynamic-wind
    (lambda () (set-drawing! #t))
    (lambda () (for-each draw-region! (shown-regions)))
    (lambda () (set-drawing! #f) (set-drawn-region! #f))))

(define* (run-frame! #:key fixed? now (between noop))
  "Run a frame, with as many ticks as are due at NOW, or by the real clock; or if FIXED?, with exactly
one.  The thunk BETWEEN is called after events are read and before the first tick."
  (%pump-events!)
  (between)
  (do ((ticks (if fixed? (begin (%step-clock!) 1) (%advance-clock! now)) (- ticks 1)))
      ((or (zero? ticks) (%quit-request)))
    (run-tick!))
  (draw-frame! fixed?)
  (%present-frame!)
  (free-unused-textures!)
  (count-frame!))

(define (screenshot)
  "Return the last frame as an image of the game's size.  If the window shows it at another size, or
there has been none, the game is drawn once more for this."
  (when (drawing?) (misuse 'screenshot "this does not work inside a draw method"))
  (unless (equal? (%frame-size) (game-size)) (draw-frame! #t))
  (apply make-image (append (%frame-size) (list (%frame-pixels)))))
