;;; Reading tilesets and templates, wherever they are kept.  KNOWN is a hash table of the files that
;;; one load has read.

(define-module (pipit map tileset)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset image)
  #:use-module (pipit map document)
  #:use-module (pipit map image)
  #:use-module (pipit map item)
  #:use-module (pipit map object)
  #:use-module (pipit map tile)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (read-tilesets read-objects))

(define (sheet-run part image)
  ;; The size that the file states comes first, so that a picture that has been widened since, or
  ;; a placeholder, shifts no tile.
  (define margin (part-ref part 'margin 0))
  (define spacing (part-ref part 'spacing 0))
  (define (fitting length side) (max 0 (quotient (+ (- length margin) spacing) (+ side spacing))))
  (define (stated name) (part-ref (part-child part 'image) name 0))
  (let ((width (part-need part 'tilewidth))
        (height (part-need part 'tileheight)))
    (when (or (zero? width) (zero? height))
      (refuse part "this tileset's tiles are ~a by ~a pixels" width height))
    (let ((columns (fitting (if (positive? (stated 'width)) (stated 'width) (image-width image))
                            width))
          (rows (fitting (max (stated 'height) (image-height image)) height)))
      (make-run 0 (min (* columns rows) gid-limit) columns image (rect margin margin width height)
                (vec2 (+ width spacing) (+ height spacing))))))

(define (single-run part)
  (define (side name whole)
    (match (part-ref part name 0) (0 whole) (given given)))
  (and=> (read-image (part-child part 'image))
         (lambda (image)
           (make-run (part-ref part 'id 0) 1 1 image
                     (rect (part-ref part 'x 0) (part-ref part 'y 0)
                           (side 'width (image-width image)) (side 'height (image-height image)))
                     (vec2 0 0)))))

(define (read-frames part)
  (reverse! (fold (lambda (frame found)
                    (acons (min (+ (part-ref frame 'duration 0) (if (null? found) 0 (caar found)))
                                #xffffffff)
                           (part-need frame 'tileid)
                           found))
                  '()
                  (part-children (part-child part 'animation) 'frame))))

(define (read-details part known)
  (make-item 'details part
             #:content (read-frames part)
             #:children (read-objects (part-child part 'objectgroup) #f known #f)))

(define (check-frames tileset tile)
  (for-each (lambda (frame)
              (unless (make-tile tileset (part-ref frame 'tileid))
                (refuse frame "this frame's tile id, ~a, is not in the tileset"
                        (part-ref frame 'tileid))))
            (part-children (part-child tile 'animation) 'frame)))

(define (sorted-by name default parts)
  (let ((sorted (stable-sort parts (lambda (a b)
                                     (< (part-ref a name default) (part-ref b name default))))))
    (pair-for-each (match-lambda
                     ((a b . _)
                      (when (= (part-ref a name default) (part-ref b name default))
                        (refuse b "another ~a has the ~a ~a too" (part-name b) name
                                (part-ref b name default))))
                     (_ #f))
                   sorted)
    sorted))

(define (read-own-tileset part key known)
  (let* ((tiles (sorted-by 'id 0 (part-children part 'tile)))
         (sheet (read-image (part-child part 'image)))
         (offset (part-child part 'tileoffset))
         (tileset (make-tileset
                   key (scheme-name (part-ref part 'name "")) (make-item 'tileset part)
                   (if sheet
                       (vector (sheet-run part sheet))
                       (list->vector (filter-map single-run tiles)))
                   (list->vector (map-in-order (lambda (tile) (read-details tile known)) tiles))
                   (vec2 (part-ref offset 'x 0) (part-ref offset 'y 0))
                   (part-ref part 'objectalignment 'unspecified)
                   (eq? (part-ref part 'tilerendersize) 'grid)
                   (eq? (part-ref part 'fillmode) 'preserve-aspect-fit))))
    (for-each (lambda (tile) (check-frames tileset tile)) tiles)
    tileset))

(define (read-tileset part known)
  (match (part-ref part 'source "")
    ("" (read-own-tileset part
                          (list (part-ref part 'name)
                                (part-ref (part-child part 'image) 'source))
                          known))
    (name (find-document part 'tileset name known
                         (lambda (top)
                           (if (part-ref top 'source)
                               (read-tileset top known)
                               (read-own-tileset top (canonicalize-path (part-file top))
                                                 known)))))))

(define (read-tilesets part known)
  "Return the tilesets of PART, a map or a template, as (FIRST-GID . TILESET), in order."
  (map-in-order (lambda (child) (cons (part-ref child 'firstgid 1) (read-tileset child known)))
                (sorted-by 'firstgid 1 (part-children part 'tileset))))

(define (read-chain part find-tile known)
  (define (read-template top)
    (read-chain (or (part-child top 'object) (refuse top "this template has no object"))
                (make-tile-lookup (read-tilesets top known))
                known))
  (object-chain part find-tile
                (lambda (part name) (find-document part 'template name known read-template))))

(define (read-objects part find-tile known isometric)
  "Return the items for the objects of PART.  FIND-TILE takes a global id, and is #f for a tile's
shapes, which have none.  ISOMETRIC is as for read-object."
  (map-in-order (lambda (object)
                  (read-object (read-chain object (or find-tile (const #f)) known) isometric))
                (part-children part 'object)))
