;;; What a draw method can call.

(define-module (pipit node draw)
  #:use-module (ice-9 match)
  #:use-module (pipit asset core)
  #:use-module (pipit asset image)
  #:use-module (pipit asset shader)
  #:use-module (pipit color)
  #:use-module (pipit error)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit shape paint)
  #:use-module (pipit vec2)
  #:export (draw-rect draw-image with-pen drawing? call-drawing check-drawing))

(define in-frame? #f)

(define (drawing?)
  "Return true while a frame or a canvas is being drawn."
  in-frame?)

(define (call-drawing thunk)
  "Call THUNK, which may draw."
  (if in-frame?
      (thunk)
      (dynamic-wind (lambda () (set! in-frame? #t)) thunk (lambda () (set! in-frame? #f)))))

(define (check-drawing who)
  "Raise an error from WHO unless a frame or a canvas is being drawn."
  (unless in-frame? (misuse who "this only works inside a draw method")))

(define (draw-rect x y width height . options)
  "Draw a rectangle.  OPTIONS are its colour, which fills whole pixels; or those of draw-polygon,
which smooths its edges.  Call it from a draw method."
  (check-drawing 'draw-rect)
  (let ((number (lambda (it) (check-argument 'draw-rect "a real number" real? it))))
    (match options
      (((? (negate gradient?) color))
       (%fill-rect! (number x) (number y) (number width) (number height) (pack-color color)))
      (_ (paint-box! (apply make-brush 'draw-rect #f options)
                     (number x) (number y) (number width) (number height) 0)))))

(define* (call-with-pen thunk #:key (x 0) (y 0) (rotation 0) (scale 1) (tint 'white) (alpha 1)
                        blend-mode clip (shader 'inherited))
  (check-drawing 'with-pen)
  (let ((stretch (->vec2 'with-pen (if (real? scale) (list scale scale) scale)))
        (box (and clip (->rect 'with-pen clip)))
        (handle (match shader
                  ('inherited #f)
                  (#f 0)
                  (_ (shader-handle (check-shader 'with-pen shader))))))
    (dynamic-wind
      (lambda ()
        (%push-pen! x y rotation (vec2-x stretch) (vec2-y stretch) (pack-color tint) alpha
                    (and blend-mode (blend-index 'with-pen blend-mode)))
        (when box (apply %clip-pen! (rect->list box)))
        (when handle (%shade-pen! handle)))
      thunk
      %pop-pen!)))

(define-syntax-rule (with-pen (option ...) body more ...)
  "Draw BODY moved, turned, scaled, tinted, blended, shaded or clipped, as a child node would be.
The OPTIONs are #:x, #:y, #:rotation, #:scale, #:tint, #:alpha, #:blend-mode, #:shader and #:clip."
  (call-with-pen (lambda () body more ...) option ...))

(define* (draw-image image x y #:key source-rect (origin (vec2 0 0)) flip-x? flip-y?
                     (rotation 0) (scale 1) (tint 'white) (alpha 1) blend-mode)
  "Draw the asset IMAGE at X and Y, as a <sprite> with these keywords is drawn.  Call it from a draw
method."
  (check-drawing 'draw-image)
  (let ((texture (asset-texture (check-argument 'draw-image "an asset" asset? image)))
        (source (if source-rect (->rect 'draw-image source-rect) (rect 0 0 0 0)))
        (point (if (eq? origin 'center) (vec2 0 0) (->vec2 'draw-image origin))))
    (unless (and source-rect (zero? (rect-width source)))
      (with-pen (#:x x #:y y #:rotation rotation #:scale scale #:tint tint #:alpha alpha
                     #:blend-mode blend-mode)
        (%draw-texture! texture
                        (rect-x source) (rect-y source) (rect-width source) (rect-height source)
                        (vec2-x point) (vec2-y point)
                        (logior (if (eq? origin 'center) (layout centered) 0)
                                (if flip-x? (layout flip-x) 0)
                                (if flip-y? (layout flip-y) 0)))))))
