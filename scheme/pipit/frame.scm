;;; A frame: events, the live tools' turn, some ticks, the picture, and the overlay.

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
  #:use-module (pipit node outline)
  #:use-module (pipit node walk)
  #:use-module (pipit pause)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit region)
  #:use-module (pipit report)
  #:use-module (pipit tick)
  #:use-module (pipit view)
  #:export (run-frame! screenshot))

(define view (make-f32vector 10 0))

(define (outline-culprits! region)
  (outline-suspended! (region-scene region) (lambda (point) (world->screen point region))
                      (lambda () (begin-plain-view! (region-pixels region)))))

(define (begin-plain-view! area)
  (%begin-view! (apply f32vector (append (rect->list area) '(1 0 0 1 0 0))) 0))

(define (draw-region! region)
  (let ((stage (node-ref (region-scene region) stage)))
    (when stage
      (set-drawn-region! region)
      (store-view! view (region-camera region) (region-pixels region) (%tick-fraction))
      (%begin-view! view (pack-color (region-background region)))
      (draw-stage! stage)
      (unless (null? (suspensions)) (outline-culprits! region)))))

(define (draw-frame! at-game-size?)
  (follow-redefinitions!)
  (%begin-frame! (game-background) at-game-size?)
  (call-drawing
   (lambda ()
     (for-each (lambda (region) (call-surviving "a region" (lambda () (draw-region! region))))
               (shown-regions))))
  (set-drawn-region! #f))

(define (present-frame!)
  (%present-frame!)
  (let ((stage (and (overlay-scene) (node-ref (overlay-scene) stage))))
    (when (and stage (not (flag? (overlay-scene) hidden)))
      (list-updaters! stage)
      (update-stage! stage)
      (%end-world-tick! (stage-world stage))
      (begin-plain-view! (apply rect 0 0 (%window-size)))
      (call-drawing (lambda () (draw-stage! stage))))))

(define* (run-frame! #:key fixed? now (between noop))
  "Run a frame, with as many ticks as are due at NOW, or by the real clock; or if FIXED?, with
exactly one.  The thunk BETWEEN is called after events are read and before the first tick."
  (%pump-events!)
  (between)
  (let loop ((due (if fixed? (begin (%step-clock!) 1) (%advance-clock! now))))
    (when (and (not (%quit-request)) (may-tick! (positive? due)))
      (run-tick!)
      (loop (- due 1))))
  (when (game-paused?) (%hold-clock!))
  (draw-frame! fixed?)
  (present-frame!)
  (%swap!)
  (free-unused-textures!)
  (count-frame!))

(define* (screenshot #:key window?)
  "Return the last frame as an image of the game's size; or if WINDOW?, all that the window shows,
the tools included.  If there is no frame of that size, the game is drawn once more for this."
  (when (drawing?) (misuse 'screenshot "this does not work inside a draw method"))
  (cond (window? (draw-frame! #f) (present-frame!) (apply make-image (%window-pixels)))
        (else (unless (equal? (%frame-size) (game-size)) (draw-frame! #t))
              (apply make-image (%frame-pixels)))))
