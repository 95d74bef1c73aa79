;;; A camera that circles over the middle of the map that MAP names.

(use-modules (pipit))

(define-game #:size '(1280 720))

(define-asset level (or (getenv "MAP") "map-100.tmx"))

(define-node <level> (<tile-map>)
  (map level))

(define-method (update (node <level>) dt)
  (set! (position (current-camera))
        (vec2+ (rect-center (tile-map-bounds node)) (vec2-rotate (vec2 100 0) (game-time)))))

(define-method (on-start (scene <scene>))
  (attach! scene (make <level>)))
