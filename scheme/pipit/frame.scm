;;; A frame: events, the live tools' turn, some ticks, the picture, and the overlay.

(define-module (pipit frame)
  #:use-module (pipit asset image)
  #:use-module (pipit asset shader)
  #:use-module (pipit bitmap)
  #:use-module (pipit clock)
  #:use-module (pipit error)
  #:use-module (pipit game)
  #:use-module (pipit node canvas)
  #:use-module (pipit node draw)
  #:use-module (pipit node layout)
  #:use-module (pipit node walk)
  #:use-module (pipit pause)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit region)
  #:use-module (pipit render)
  #:use-module (pipit report)
  #:use-module (pipit sound output)
  #:use-module (pipit tick)
  #:use-module (pipit transition)
  #:use-module (pipit ui layout)
  #:export (update-frame! render-frame! run-frame! screenshot))

(define (show-region! region)
  (call-surviving "a region" (lambda () (draw-region! region) (outline-culprits! region))))

(define (draw-frame! at-game-size?)
  (follow-redefinitions!)
  (settle-layouts!)
  (%set-shader-time! (tick-count))
  (draw-early-canvases!)
  (%begin-frame! (game-background) at-game-size?)
  (call-drawing (lambda () (for-each show-region! (shown-regions)))))

(define (present-frame!)
  (%present-frame!)
  (let ((stage (and (overlay-scene) (node-ref (overlay-scene) stage))))
    (when (and stage (not (flag? (overlay-scene) hidden)))
      (list-updaters! stage)
      (update-stage! stage)
      (%end-world-tick! (stage-world stage))
      (begin-flat-view! (apply rect 0 0 (%window-size)))
      (call-drawing (lambda () (draw-stage! stage))))))

(define (ticks-due fixed? now seconds)
  (cond (fixed? (%step-clock!) 1)
        (seconds (%advance-clock-by! seconds))
        (else (%advance-clock! now))))

(define* (update-frame! #:key fixed? now seconds (between noop))
  "Run the first half of a frame, with as many ticks as are due at NOW, after SECONDS more, or by
the real clock; or if FIXED?, with exactly one.  The thunk BETWEEN is called after events are read
and before the first tick."
  (%note-arrival!)                      ; or a frame that BETWEEN made long would get more ticks too
  (%pump-events!)
  (between)
  (let loop ((due (ticks-due fixed? now seconds)))
    (when (and (not (%quit-request)) (may-tick! (positive? due)))
      (run-tick!)
      (loop (- due 1))))
  (when (game-paused?) (%hold-clock!))
  (send-voices!))

(define* (render-frame! #:key fixed?)
  "Run the second half of a frame: draw it, at the game's own size if FIXED?, and show it."
  (cond ((eq? (%window-kind) 'none) (settle-layouts!) (draw-early-canvases!))
        (else (draw-frame! fixed?) (present-frame!) (%swap!)))
  (free-unused-textures!)
  (free-unused-shaders!)
  (count-frame!))

(define* (run-frame! #:key fixed? now)
  "Run a whole frame.  FIXED? and NOW are as for update-frame!."
  (update-frame! #:fixed? fixed? #:now now)
  (render-frame! #:fixed? fixed?))

(define* (screenshot #:key window?)
  "Return the last frame as an image of the game's size; or if WINDOW?, all that the window shows,
the tools included.  If there is no frame of that size, the game is drawn once more for this."
  (when (drawing?) (misuse 'screenshot "this does not work inside a draw method"))
  (when (eq? (%window-kind) 'none) (misuse 'screenshot "this game has no graphics"))
  (when (and window? (eq? (%window-kind) 'host)) (misuse 'screenshot "the window is the host's"))
  (cond (window? (draw-frame! #f) (present-frame!) (apply make-image (%window-pixels)))
        (else (unless (equal? (%frame-size) (screen-size)) (draw-frame! #t))
              (apply make-image (%frame-pixels)))))
