;;; A map as Tiled's tmxrasterizer shows it, and the facts that pipit info gives.

(define-module (pipit map view)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset core)
  #:use-module (pipit map data)
  #:use-module (pipit map item)
  #:use-module (pipit map layer)
  #:use-module (pipit map node)
  #:use-module (pipit node fields)
  #:use-module (pipit node tree)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:re-export (map-data?)
  #:export (map-picture-area map-object-count make-map-picture))

(define (layer-offsets item offset)
  (let ((total (vec2+ offset (or (assq-ref (item-options item) #:position) (vec2 0 0)))))
    (if (memq (item-kind item) '(map group))
        (append-map (lambda (child) (layer-offsets child total)) (item-children item))
        (list total))))

(define (map-picture-area data)
  "Return the rect of the map DATA that its picture covers: its cells, which in an infinite map go
by chunks, and room for the offset of each layer.  Its sides are whole numbers."
  (let* ((area (map-area data 16))
         (corner (if (map-size data) (vec2 0 0) (vec2 (rect-x area) (rect-y area))))
         (offsets (layer-offsets (map-item data) (vec2 0 0)))
         (margin (lambda (axis sign)
                   (fold (lambda (offset most) (max most (ceiling (* sign (axis offset)))))
                         0 offsets))))
    (rect (- (floor (vec2-x corner)) (margin vec2-x -1))
          (- (floor (vec2-y corner)) (margin vec2-y -1))
          (+ (floor (rect-width area)) (margin vec2-x -1) (margin vec2-x 1))
          (+ (floor (rect-height area)) (margin vec2-y -1) (margin vec2-y 1)))))

(define (map-object-count data)
  "Return how many objects the layers of the map DATA have."
  (apply + (filter-map (lambda (item)
                         (and (eq? (item-kind item) 'object-layer) (length (item-children item))))
                       (all-items (map-item data)))))

(define* (make-map-picture asset #:key objects?)
  "Return a node that shows the map ASSET with the top left of its map-picture-area at (0, 0), and
with no parallax or background.  Its object layers are hidden unless OBJECTS?."
  (let* ((area (map-picture-area (asset-ref asset)))
         (node (make <tile-map> #:map asset #:x (- (rect-x area)) #:y (- (rect-y area)))))
    (slot-set! node '%backdrop? #f)
    (for-each-top-down (lambda (part)
                         (when (is-a? part <map-part>) (slot-set! part 'parallax (vec2 1 1)))
                         (when (and (is-a? part <object-layer>) (not objects?)) (hide! part)))
                       node)
    node))
