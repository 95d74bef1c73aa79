;;; Reading objects: of an object layer, or the collision shapes of a tile.
;;;
;;; An object is a chain of parts, itself and then its templates, and the first that has a value
;;; gives it.  Its class and properties fall back last on its tile's.

(define-module (pipit map object)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit map document)
  #:use-module (pipit map item)
  #:use-module (pipit map tile)
  #:use-module (pipit math)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (object-chain read-object))

(define (object-chain part find-tile read-template)
  "Return (PART . FIND-TILE), and the chain that READ-TEMPLATE gives for PART and the name of its
template.  FIND-TILE takes a global id of PART's file."
  (acons part find-tile
         (match (part-ref part 'template "")
           ("" '())
           (name (read-template part name)))))

(define (chain-tile chain)
  (any (match-lambda
         ((part . find-tile)
          (let* ((value (part-ref part 'gid 0))
                 (gid (modulo value gid-limit)))
            (and (positive? gid)
                 (or (find-tile value)
                     (refuse part "this object's tile id, ~a, is in none of the tilesets" gid))))))
       chain))

(define (box-corners left top width height)
  (list (vec2 left top) (vec2 (+ left width) top)
        (vec2 (+ left width) (+ top height)) (vec2 left (+ top height))))

(define (tile-corners tile width height isometric?)
  (let* ((alignment (match (tileset-alignment (tile-set tile))
                      ('unspecified (if isometric? 'bottom 'bottomleft))
                      (other other)))
         (across (match alignment
                   ((or 'topleft 'left 'bottomleft) 0)
                   ((or 'top 'center 'bottom) 1/2)
                   (_ 1)))
         (down (match alignment
                 ((or 'topleft 'top 'topright) 0)
                 ((or 'left 'center 'right) 1/2)
                 (_ 1))))
    (box-corners (- 0.0 (* across width)) (- 0.0 (* down height)) width height)))

(define (read-points part)
  (let loop ((numbers (f64vector->list (part-ref part 'points #vu8()))))
    (match numbers
      (() '())
      ((x y . rest) (cons (vec2 x y) (loop rest))))))

(define* (read-object chain #:optional isometric)
  "Return the item for an object's CHAIN.  On an isometric grid, ISOMETRIC is (CELL-SIZE . ORIGIN)."
  (define parts (map car chain))
  (define (value name default)
    (match (find (lambda (part) (not (eq? (part-ref part name 'none) 'none))) parts)
      (#f default)
      (part (part-ref part name))))
  (define (slant point)
    (match isometric
      (#f point)
      ((cell . _) (vec2 (/ (* (- (vec2-x point) (vec2-y point)) (vec2-x cell)) (vec2-y cell) 2)
                        (/ (+ (vec2-x point) (vec2-y point)) 2)))))
  (let* ((tile (chain-tile chain))
         (details (and tile (tile-details tile)))
         (shape (any (lambda (part)
                       (part-child part 'ellipse 'capsule 'point 'polygon 'polyline 'text))
                     parts))
         (kind (cond (tile 'tile) (shape (part-name shape)) (else 'rectangle)))
         (size (lambda (name natural)
                 (let ((given (value name 0.0)))
                   (if (and tile (zero? given)) (natural (tile-source tile)) given))))
         (width (size 'width rect-width))
         (height (size 'height rect-height))
         (own (first parts))
         (position (vec2+ (slant (vec2 (part-ref own 'x 0) (part-ref own 'y 0)))
                          (if isometric (cdr isometric) (vec2 0 0)))))
    (make-item kind own
               #:class (or (any read-class parts) (and details (item-class details)))
               #:properties (fold-right inherit (if details (item-properties details) '())
                                        (map read-properties parts))
               #:options (stated (#:name (any (lambda (part) (scheme-name (part-ref part 'name "")))
                                              parts)
                                         #f)
                                 (#:position position #f)
                                 (#:rotation (* (value 'rotation 0.0) (/ pi 180)) 0.0)
                                 (#:visible? (value 'visible #t) #t)
                                 (#:alpha (clamp (value 'opacity 1.0) 0.0 1.0) 1.0)
                                 (#:width width 0.0)
                                 (#:height height 0.0))
               #:points (match kind
                          ('tile (tile-corners tile width height isometric))
                          ('text (box-corners 0 0 width height))
                          ('point (list (vec2 0 0)))
                          ((or 'polygon 'polyline) (map slant (read-points shape)))
                          (_ (map slant (box-corners 0 0 width height))))
               #:content (or tile (and (eq? kind 'text) shape)))))
