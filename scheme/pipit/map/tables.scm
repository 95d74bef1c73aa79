;;; A map's lattice and tilesets, packed for C as src/map/lattice.h and tiles.h describe.

(define-module (pipit map tables)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit error)
  #:use-module (pipit map document)
  #:use-module (pipit map item)
  #:use-module (pipit map tile)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (read-lattice cell-box pack-tables numbered-details lattice-orientation lattice-stagger))

(define orientations '(orthogonal isometric staggered hexagonal))

(define (lattice-orientation lattice)
  "Return orthogonal, isometric, staggered or hexagonal for LATTICE."
  (list-ref orientations (s32vector-ref lattice 0)))

(define (lattice-stagger lattice)
  "Return a list of the axis, x or y, along which LATTICE's lines are staggered, and which of them
are shifted, odd or even."
  (list (if (zero? (s32vector-ref lattice 5)) 'y 'x)
        (if (zero? (s32vector-ref lattice 6)) 'odd 'even)))

(define (read-lattice part)
  "Return the lattice of the map PART."
  (define (one-if name . choices) (if (memq (part-ref part name) choices) 1 0))
  (let ((orientation (part-ref part 'orientation 'orthogonal))
        (width (part-need part 'tilewidth))
        (height (part-need part 'tileheight)))
    (when (and (memq orientation '(staggered hexagonal)) (< (min width height) 2))
      (refuse part "the cells of a ~a map must be at least 2 pixels a side" orientation))
    (s32vector (choice-index #f orientations orientation)
               width height (part-ref part 'height 0)
               (min (part-ref part 'hexsidelength 0)
                    (if (eq? (part-ref part 'staggeraxis) 'x) width height))
               (one-if 'staggeraxis 'x) (one-if 'staggerindex 'even)
               (one-if 'renderorder 'left-down 'left-up) (one-if 'renderorder 'right-up 'left-up))))

(define (cell-box lattice column row)
  "Return the rect around a cell of LATTICE."
  (apply rect (%cell-box lattice column row)))

(define (pack rows)
  "Return the numbers in the lists ROWS as 32 bits each, exact ones as integers.  A vec2 is two."
  (let* ((numbers (append-map (lambda (it) (if (vec2? it) (list (vec2-x it) (vec2-y it)) (list it)))
                              (concatenate rows)))
         (bytes (make-bytevector (* 4 (length numbers)))))
    (fold (lambda (number at)
            (if (exact? number)
                (bytevector-u32-native-set! bytes at number)
                (bytevector-ieee-single-native-set! bytes at number))
            (+ at 4))
          0 numbers)
    bytes))

(define (numbered-tiles tilesets ids-of)
  "Return (GID . TILE) for the ids that IDS-OF gives for each of TILESETS, as far as they exist and
are not hidden by the next tileset."
  (append-map (lambda (entry limit)
                (match entry
                  ((first . tileset)
                   (filter-map (lambda (id)
                                 (and (< (+ first id) limit)
                                      (and=> (make-tile tileset id)
                                             (lambda (tile) (cons (+ first id) tile)))))
                               (ids-of tileset)))))
              tilesets
              (cdr (append (map car tilesets) (list gid-limit)))))

(define (numbered-details tilesets)
  "Return (GID . TILE) for the tiles of TILESETS, which are (FIRST-GID . TILESET), that have
details."
  (numbered-tiles tilesets (lambda (set) (map item-id (vector->list (tileset-details set))))))

(define (rect-size r)
  (vec2 (rect-width r) (rect-height r)))

(define (box-size tile cell)
  (if (tileset-fits-grid? (tile-set tile)) cell (rect-size (tile-source tile))))

(define (run-row gid tile cell image-number)
  (define-values (shown offset) (shown-size tile (box-size tile cell)))
  (match (tile-run tile)
    (($ <run> _ count columns image source step)
     (list gid count columns (image-number image)
           (rect-x source) (rect-y source) (rect-size source) step
           (box-size tile cell) shown offset))))

(define (frame-rows gid tile)
  (map (match-lambda ((end . id) (list gid end (min (+ (- gid (tile-id tile)) id) gid-limit))))
       (tile-frames tile)))

(define (unit-points shape tile)
  (let ((source (tile-source tile)))
    (map (lambda (pixel)
           (vec2 (/ (vec2-x pixel) (rect-width source)) (/ (vec2-y pixel) (rect-height source))))
         (placed-points shape))))

(define (shape-rows gid tile)
  (map (lambda (shape)
         (list gid
               (or (list-index (lambda (kind) (eq? kind (item-kind shape)))
                               '(rectangle ellipse capsule point polygon polyline))
                   0)
               (unit-points shape tile)))
       (tile-shapes tile)))

(define (pack-shapes rows)
  (let loop ((rows rows) (first 0) (found '()))
    (match rows
      (() (pack (reverse! found)))
      (((gid kind points) . rest)
       (loop rest (+ first (length points)) (cons (list gid kind first (length points)) found))))))

(define (reach tile cell hexagonal?)
  "Return how far outside its CELL's box TILE's picture and shapes can be, however it is turned."
  (define (larger-part v) (max (abs (vec2-x v)) (abs (vec2-y v))))
  (define-values (shown offset) (shown-size tile (box-size tile cell)))
  (let ((side (larger-part (box-size tile cell)))
        (overhang (fold (lambda (point most)
                          (max most (- (larger-part (vec2- point (vec2 1/2 1/2))) 1/2)))
                        0
                        (append-map (lambda (shape) (unit-points shape tile)) (tile-shapes tile)))))
    (+ (larger-part offset)
       (max 0 (- side (min (vec2-x cell) (vec2-y cell))))
       (* side (if hexagonal? (+ 1/4 (* 3/2 overhang)) overhang)))))

(define (pack-tables lattice tilesets)
  "Return the tables for LATTICE and TILESETS, which are (FIRST-GID . TILESET); and the list of the
images that they number."
  (define images '())
  (define numbers (make-hash-table))
  (define (image-number image)
    (or (hashq-ref numbers image)
        (begin (set! images (cons image images))
               (hashq-set! numbers image (- (length images) 1)))))
  (define cell (vec2 (s32vector-ref lattice 1) (s32vector-ref lattice 2)))
  (define hexagonal? (eq? (lattice-orientation lattice) 'hexagonal))
  (define (each-tile proc tiles)
    (map-in-order (match-lambda ((gid . tile) (proc gid tile))) tiles))
  (let* ((firsts (numbered-tiles tilesets
                                 (lambda (set) (map run-first (vector->list (tileset-runs set))))))
         (detailed (numbered-details tilesets))
         (runs (each-tile (lambda (gid tile) (run-row gid tile cell image-number)) firsts))
         (shapes (concatenate (each-tile shape-rows detailed))))
    (values (vector lattice
                    (fold max 0 (each-tile (lambda (_ tile) (reach tile cell hexagonal?))
                                           (append firsts detailed)))
                    (pack runs)
                    (pack (concatenate (each-tile frame-rows detailed)))
                    (pack-shapes shapes)
                    (pack (map third shapes)))
            (reverse! images))))
