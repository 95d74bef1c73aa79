;;; Sprites: nodes with a picture, which C draws.

(define-module (pipit node sprite)
  #:use-module (oop goops)
  #:use-module (pipit asset core)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit node class)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (<sprite> sprite-image source-rect origin flip-x? flip-y?))

(define-property (sprite-image sprite)
  "(sprite-image SPRITE) is the image asset that SPRITE shows, or #f.  Settable."
  (node-ref sprite image)
  (asset)
  (when asset
    (check-argument 'sprite-image "an asset, from define-asset or make-asset" asset? asset))
  (node-set! sprite image asset)
  (bind-texture! sprite))

(define-property (source-rect sprite)
  "(source-rect SPRITE) is the part of its image that SPRITE shows, or #f for all.  Settable."
  (let ((sides (load-floats (node-ref sprite look) (layout source) 4)))
    (and (positive? (caddr sides)) (apply rect sides)))
  (value)
  (let ((source (if value (->rect 'source-rect value) (rect 0 0 0 0))))
    ;; To C a width of zero means the whole image, where an empty rect should show nothing.
    (store-floats! (touch! sprite) (layout source) (rect-x source) (rect-y source)
                   (if (and value (zero? (rect-width source))) 1e-30 (rect-width source))
                   (rect-height source))))

(define-property (origin sprite)
  "(origin SPRITE) is the point of its picture that is at its position, and that it turns about: a
vec2, or the symbol center.  Settable."
  (if (flag? sprite centered) 'center (vec2 (origin-x sprite) (origin-y sprite)))
  (value)
  (let ((point (if (eq? value 'center) (vec2 0 0) (->vec2 'origin value))))
    (set-flag! sprite centered (eq? value 'center))
    (set-flag! sprite bounded #f)
    (unless (and (= (origin-x sprite) (vec2-x point)) (= (origin-y sprite) (vec2-y point)))
      (set! (origin-x sprite) (vec2-x point))
      (set! (origin-y sprite) (vec2-y point)))
    (picture-changed sprite)))

(define-syntax-rule (set-flip! sprite axis on?)
  (unless (eq? (not on?) (not (flag? sprite axis)))
    (set-flag! sprite axis on?)
    (bind-texture! sprite)))

(define-property (flip-x? sprite)
  "(flip-x? SPRITE) is true if its picture is mirrored left to right, in place.  Settable."
  (flag? sprite flip-x)
  (on?) (set-flip! sprite flip-x on?))

(define-property (flip-y? sprite)
  "(flip-y? SPRITE) is true if its picture is mirrored top to bottom, in place.  Settable."
  (flag? sprite flip-y)
  (on?) (set-flip! sprite flip-y on?))

(define <sprite>
  (make-class (list <node>)
              (property-slots (image sprite-image) (source-rect source-rect)
                              (origin origin) (origin-x origin-x) (origin-y origin-y)
                              (flip-x? flip-x?) (flip-y? flip-y?))
              #:name '<sprite>))

(document
 (<sprite> "A node with a picture.  Keywords, besides <node>'s: #:image, #:source-rect, #:origin,
#:origin-x, #:origin-y, #:flip-x? and #:flip-y?."))
