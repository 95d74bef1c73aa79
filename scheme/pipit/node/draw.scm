;;; What a draw method can call.

(define-module (pipit node draw)
  #:use-module (pipit asset core)
  #:use-module (pipit asset image)
  #:use-module (pipit color)
  #:use-module (pipit error)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (draw-rect draw-image with-pen drawing? call-drawing))

(define in-frame? #f)

(define (drawing?)
  "Return true while a frame is being drawn."
  in-frame?)

(define (call-drawing thunk)
  "Call THUNK, which may draw."
  (dynamic-wind (lambda () (set! in-frame? #t)) thunk (lambda () (set! in-frame? #f))))

(define (check-drawing who)
  (unless in-frame? (misuse who "this only works inside a draw method")))

(define (draw-rect x y width height color)
  "Fill a rectangle with COLOR.  Call it from a draw method."
  (check-drawing 'draw-rect)
  (let ((number (lambda (it) (check-argument 'draw-rect "a real number" real? it))))
    (%fill-rect! (number x) (number y) (number width) (number height) (pack-color color))))

(define* (call-with-pen thunk #:key (x 0) (y 0) (rotation 0) (scale 1) (tint 'white) (alpha 1)
                        blend-mode)
  (check-drawing 'with-pen)
  (let ((stretch (->vec2 'with-pen (if (real? scale) (list scale scale) scale))))
    (dynamic-wind
      (lambda ()
        (%push-pen! x y rotation (vec2-x stretch) (vec2-y stretch) (pack-color tint) alpha
                    (and blend-mode (blend-index 'with-pen blend-mode))))
      thunk
      %pop-pen!)))

(define-syntax-rule (with-pen (option ...) body more ...)
  "Draw BODY moved, turned, scaled, tinted or blended, as a child node would be.  The OPTIONs are
#:x, #:y, #:rotation, #:scale, #:tint, #:alpha and #:blend-mode."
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
