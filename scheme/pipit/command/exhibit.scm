;;; A node that shows an asset of any kind, from (0, 0) to its size.

(define-module (pipit command exhibit)
  #:use-module (pipit)
  #:use-module (pipit command facts)
  #:use-module (pipit map view)
  #:use-module ((pipit rect) #:select (rect->list))
  #:use-module (pipit sound waveform)
  #:export (make-exhibit exhibit-size))

(define specimen "The quick brown fox jumps over the lazy dog.
ABCDEFGHIJKLMNOPQRSTUVWXYZ AVATAR
abcdefghijklmnopqrstuvwxyz
0123456789 !?.,:;'\"()[]+-*/=%&@#")

(define card-size 256)
(define waveform-size '(640 240))

(define (test-card)
  "Return an image with colours, edges and clear corners, for a shader to work on."
  (let ((canvas (make-canvas card-size card-size)))
    (with-canvas canvas
      (draw-rounded-rect 16 16 224 224 40 (linear-gradient 16 0 240 0 'red 'yellow 'green 'blue))
      (draw-rect 16 176 224 24 (linear-gradient 16 0 240 0 'black 'white))
      (draw-circle 128 100 56 #:fill 'white #:stroke 'black #:stroke-width 4)
      (draw-text "Pipit" 72 80 #:size 32 #:width 112 #:align 'center #:color 'black))
    canvas))

(define (exhibit-size asset)
  "Return the (WIDTH HEIGHT), in whole pixels, of the exhibit of ASSET."
  (map (lambda (length) (max 1 (inexact->exact (ceiling length))))
       (case (data-kind (asset-ref asset))
         ((image sheet) (list (image-width asset) (image-height asset)))
         ((map) (cddr (rect->list (map-picture-area (asset-ref asset)))))
         ((font) (let ((size (measure-text specimen #:font asset)))
                   (list (vec2-x size) (vec2-y size))))
         ((sound) waveform-size)
         ((shader) (list card-size card-size)))))

(define* (make-exhibit asset #:key objects?)
  "Return a node that shows ASSET.  A map's object layers are hidden unless OBJECTS?."
  (case (data-kind (asset-ref asset))
    ((image) (make <sprite> #:image asset))
    ((sheet) (make <animated-sprite> #:image asset))
    ((map) (make-map-picture asset #:objects? objects?))
    ((font) (make <label> #:text specimen #:font asset))
    ((sound) (make <sprite> #:image (make-asset #:loader (lambda ()
                                                           (apply sound-waveform asset
                                                                  waveform-size)))))
    ((shader) (make <sprite> #:image (test-card) #:shader asset))))
