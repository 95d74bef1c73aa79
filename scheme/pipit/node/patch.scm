;;; Pictures that fill any area: nine-patches, whose middle stretches, and tiled ones.

(define-module (pipit node patch)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-4)
  #:use-module (pipit asset core)
  #:use-module (pipit asset image)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit node class)
  #:use-module (pipit node draw)
  #:use-module (pipit node picture)
  #:use-module (pipit node sprite)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit sheet core)
  #:use-module (pipit sheet slice)
  #:use-module (pipit vec2)
  #:export (draw-nine-patch draw-tiled <nine-patch> <tiled-sprite>))

(define (check-image who image)
  (check-argument who "an asset, from define-asset or make-asset" asset? image))

(define (sides who source)
  (if source (rect->list (->rect who source)) '(0 0 0 0)))

(define (middle-third image source)
  (define size
    (cond (source (cddr (sides 'draw-nine-patch source)))
          ((asset-loaded? image) (data-size (asset-ref image)))
          (else '(0 0))))
  (let ((borders (map (lambda (length) (floor (/ length 3))) size)))
    (append borders (map (lambda (length border) (- length border border)) size borders))))

(define (choose-part who image slice source)
  "Return the asset, the source rect and the centre, or #f, that stand for IMAGE's SLICE or SOURCE."
  (when (and slice source) (misuse who "give a #:slice or a #:source-rect, not both"))
  (asset-texture (check-image who image)) ; loads it, or reports why not
  (or (and slice (find-patch who image slice)) (list image source #f)))

(define* (draw-nine-patch image x y width height #:key slice source-rect center tile?)
  "Fill a rectangle with the asset IMAGE, or its SOURCE-RECT, keeping the corners as they are.
CENTER, a rect within that, stretches, or repeats if TILE?; it is the middle third by default.  In a
sheet, the slice or frame called SLICE gives both, and by default its first nine-patch does.  Call
it from a draw method."
  (define who 'draw-nine-patch)
  (check-drawing who)
  (match (choose-part who image (or slice (not (or source-rect center))) source-rect)
    ((image source own-center)
     (%draw-nine-patch! (asset-texture image)
                        (list->f32vector
                         (append (sides who source)
                                 (rect->list (rect x y width height))
                                 (if (or center own-center)
                                     (sides who (or center own-center))
                                     (middle-third image source))))
                        tile?))))

(define (check-extent who length)
  (if (eqv? length +inf.0) length (check-length who length)))

(define* (draw-tiled image x y width height #:key slice source-rect (offset (vec2 0 0)))
  "Fill a rectangle with copies of the asset IMAGE, or of its SOURCE-RECT or SLICE, scrolled by
OFFSET.  A WIDTH or HEIGHT of +inf.0 goes on for ever both ways.  Call it from a draw method."
  (define who 'draw-tiled)
  (check-drawing who)
  (match (choose-part who image slice source-rect)
    ((image source _)
     (let ((anchor (vec2+ (vec2 x y) (->vec2 who offset))))
       (%draw-tiled! (asset-texture image)
                     (list->f32vector
                      (append (sides who source)
                              (list x y (check-extent who width) (check-extent who height)
                                    (vec2-x anchor) (vec2-y anchor) 0 0))))))))

(define (or-false check)
  (lambda (who value) (and value (check who value))))

(define (patch-class name slots)
  (make-class (list <planned>)
              (append (picture-slots (image #f (or-false check-image))
                                     (slice #f (or-false ->name))
                                     (source-rect #f (or-false ->rect)))
                      slots
                      (property-slots (origin origin)))
              #:name name))

(define <nine-patch>
  (patch-class '<nine-patch>
               (picture-slots (width 48 check-length) (height 48 check-length)
                              (center #f (or-false ->rect)) (tile? #f check-boolean))))

(define <tiled-sprite>
  (patch-class '<tiled-sprite>
               (picture-slots (width +inf.0 check-extent) (height +inf.0 check-extent)
                              (offset '(0 0) ->vec2))))

(document
 (<nine-patch> "A node that shows an image at any size, keeping its corners.  Keywords, besides
<node>'s: #:image, #:width, #:height, #:origin, and those of draw-nine-patch.")
 (<tiled-sprite> "A node that repeats an image, without end by default.  Keywords, besides <node>'s:
#:image, #:width, #:height, #:origin, and those of draw-tiled."))

(define (plan-patch node bounds draw x y . options)
  (let ((image (slot-ref node 'image))
        (arguments (cons* x y (slot-ref node 'width) (slot-ref node 'height)
                          #:slice (slot-ref node 'slice)
                          #:source-rect (slot-ref node 'source-rect) options)))
    (make-plan bounds 0 (lambda () (when image (apply draw image arguments))))))

(define-method (plan-picture (node <nine-patch>))
  (let ((box (origin-rect node (slot-ref node 'width) (slot-ref node 'height))))
    (plan-patch node box draw-nine-patch (rect-x box) (rect-y box)
                #:center (slot-ref node 'center) #:tile? (slot-ref node 'tile?))))

(define far 1e9)

(define-method (plan-picture (node <tiled-sprite>))
  (let* ((width (slot-ref node 'width))
         (height (slot-ref node 'height))
         (box (origin-rect node (if (inf? width) 0 width) (if (inf? height) 0 height))))
    (plan-patch node
                (rect (if (inf? width) (- far) (rect-x box)) (if (inf? height) (- far) (rect-y box))
                      (min width (* 2 far)) (min height (* 2 far)))
                draw-tiled (rect-x box) (rect-y box) #:offset (slot-ref node 'offset))))
