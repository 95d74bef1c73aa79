;;; The nodes for a map's layers, and the tiles in them.
;;;
;;; A tile layer shares its asset's cells until the game sets one.  What the game has set is then
;;; just the difference between the two, which a reload carries over.

(define-module (pipit map layer)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset image)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit map data)
  #:use-module (pipit map item)
  #:use-module (pipit map property)
  #:use-module (pipit map tables)
  #:use-module (pipit map tile)
  #:use-module (pipit node layer)
  #:use-module (pipit node patch)
  #:use-module (pipit node tree)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit reset)
  #:use-module (pipit vec2)
  #:export (<map-part> <tile-layer> <object-layer> <image-layer>
                       part-milliseconds load-cells! layer-tiles described-tiles
                       set-map-watcher! tell-map-watcher
                       check-layer tile-at occupied-cells find-tile tileset-tile
                       world->cell cell->world))

(define-class <map-part> (<layer>)
  (%map #:init-value #f)                ; the version of the map's data that it shows
  (%seconds #:init-value 0.0)
  #:essential? #t)

(define-class <tile-layer> (<map-part>)
  (%saved-cells #:init-value #f)
  (%tiles #:init-value #f))             ; (cells . tables)

(define-class <object-layer> (<map-part>))
(define-class <image-layer> (<map-part>))

(document
 (<map-part> "A map or one of its layers: a node that knows the map's data.")
 (<tile-layer> "The node that a <tile-map> makes for a tile layer.  It adds no keywords to
<layer>'s.  See tile-at for its tiles.")
 (<object-layer> "The node that a <tile-map> makes for an object layer.  Its children are the
objects.  It adds no keywords to <layer>'s.")
 (<image-layer> "The node that a <tile-map> makes for an image layer.  It adds no keywords to
<layer>'s."))

(on-reset (%release-tile-painter!))

(define-method (advance (part <map-part>) dt)
  (slot-set! part '%seconds (+ (slot-ref part '%seconds) dt)))

(define (part-milliseconds part)
  "Return how long the animated tiles of PART have run."
  (inexact->exact (floor (+ (* 1000 (slot-ref part '%seconds)) 1e-3))))

(define (layer-tiles layer)
  "Return what C needs of the tile LAYER, or #f if it is in no map."
  (slot-ref layer '%tiles))

(define (described-tiles layer)
  "Return (GID . TILE) for each tile of LAYER's map that has a class, properties or shapes."
  (numbered-details (map-tilesets (slot-ref layer '%map))))

(define-method (draw-picture (layer <tile-layer>))
  (when (layer-tiles layer)
    (%draw-tiles! (layer-tiles layer) (map-textures (slot-ref layer '%map))
                  (part-milliseconds layer))))

(define-method (draw-picture (layer <image-layer>))
  (match (and=> (node-item layer) item-content)
    (((? identity image) across? down?)
     (draw-tiled image 0 0
                 (if across? +inf.0 (image-width image)) (if down? +inf.0 (image-height image))))
    (_ #f)))

(define watcher noop)

(define (set-map-watcher! procedure)
  "Have PROCEDURE called with a tile layer and (COLUMN ROW) when that cell is set, and with the node
of a layer or an object and #f when its map is reloaded."
  (set! watcher procedure))

(define (tell-map-watcher node)
  "Say that NODE's map has been reloaded."
  (watcher node #f))


;;; Cells

(define (store-cell! layer column row value)
  (match (layer-tiles layer)
    ((cells . tables)
     (unless (= value (%cell-ref cells column row))
       (let* ((own (if (eq? cells (slot-ref layer '%saved-cells)) (bytevector-copy cells) cells))
              (changed (%cell-set! own column row value)))
         (unless (eq? changed cells) (slot-set! layer '%tiles (cons changed tables))))))))

(define (load-cells! layer data cells)
  "Give LAYER the CELLS of the map DATA.  A tile that the game has set stays, unless the file's tile
in that cell has changed."
  (let ((old-data (slot-ref layer '%map))
        (saved (slot-ref layer '%saved-cells))
        (played (and=> (layer-tiles layer) car)))
    (define (renumbered store column row)
      (match (value->tile old-data (%cell-ref store column row))
        (#f 0)
        (tile (tile->value data tile))))
    (unless (eq? cells saved)
      (%seal! cells)
      (slot-set! layer '%saved-cells cells)
      (slot-set! layer '%tiles (cons cells (map-tables data)))
      (unless (eq? played saved)
        (for-each (match-lambda
                    ((column row)
                     (when (eqv? (renumbered saved column row) (%cell-ref cells column row))
                       (and=> (renumbered played column row)
                              (lambda (value) (store-cell! layer column row value))))))
                  (append (%cells-unlike played saved) (%cells-unlike saved played)))))))

(define (check-layer who layer)
  "Return LAYER if it is a tile layer of a map, or else raise an error from WHO."
  (check-argument who "a tile layer of a map"
                  (lambda (it) (and (is-a? it <tile-layer>) (layer-tiles it)))
                  layer))

(define (data-of who part)
  (slot-ref (check-argument who "a tile map that has loaded, or one of its layers"
                            (lambda (it) (and (is-a? it <map-part>) (slot-ref it '%map)))
                            part)
            '%map))

(define cell-limit (expt 2 20))

(define (cell->list who cell)
  (let* ((point (->vec2 who cell))
         (parts (list (vec2-x point) (vec2-y point))))
    (unless (every integer? parts)
      (wrong-argument who "a cell, whose column and row are whole; see world->cell" cell))
    (map inexact->exact parts)))

(define (within-limit? parts)
  (every (lambda (part) (<= (abs part) cell-limit)) parts))

(define (check-cell who cell)
  (check-argument who "a cell within 1048576 of the first" within-limit? (cell->list who cell)))

(define tile-at
  (make-procedure-with-setter
   (lambda (layer cell)
     (let ((cells (car (layer-tiles (check-layer 'tile-at layer))))
           (parts (cell->list 'tile-at cell)))
       (and (within-limit? parts)
            (value->tile (slot-ref layer '%map) (apply %cell-ref cells parts)))))
   (lambda (layer cell tile)
     (let ((data (slot-ref (check-layer 'tile-at layer) '%map))
           (parts (check-cell 'tile-at cell)))
       (store-cell! layer (first parts) (second parts)
                    (if tile
                        (or (tile->value data (check-tile 'tile-at tile))
                            (misuse 'tile-at "~a is in none of this map's tilesets" tile))
                        0))
       (watcher layer parts)
       *unspecified*))))

(document
 (tile-at "(tile-at LAYER CELL) is the tile in CELL of the <tile-layer> LAYER, or #f.  CELL is a
column and a row, as a vec2 or a list.  Settable, to a tile or #f; other nodes with the same asset
do not change."))

(define (occupied-cells layer)
  "Return the cells of the tile LAYER that have tiles, as vec2s, row by row."
  (map (lambda (parts) (apply vec2 parts))
       (sort! (%cells-unlike (car (layer-tiles (check-layer 'occupied-cells layer))) (%make-cells))
              (match-lambda*
               (((x1 y1) (x2 y2)) (or (< y1 y2) (and (= y1 y2) (< x1 x2))))))))

(define (find-tile part class)
  "Return the first tile whose class in Tiled is CLASS, a symbol or a string; or #f.  PART is the
<tile-map> whose tilesets are searched, or one of its layers."
  (let ((class (->name 'find-tile class)))
    (any (match-lambda
           ((_ . tileset)
            (any (lambda (item)
                   (and (eq? (item-class item) class) (make-tile tileset (item-id item))))
                 (vector->list (tileset-details tileset)))))
         (map-tilesets (data-of 'find-tile part)))))

(define (tileset-tile part name id)
  "Return the tile with ID, counted from 0, of the tileset NAME, a symbol or a string; or #f.  PART
is as for find-tile."
  (let ((name (->name 'tileset-tile name)))
    (check-argument 'tileset-tile "a tile's id" exact-integer? id)
    (any (match-lambda
           ((_ . tileset) (and (eq? (tileset-name tileset) name) (make-tile tileset id))))
         (map-tilesets (data-of 'tileset-tile part)))))

(define (world->cell part point)
  "Return the cell that holds POINT of the world, as a vec2 of its column and row.  PART is a
<tile-map> or one of its layers."
  (let* ((lattice (map-lattice (data-of 'world->cell part)))
         (local (world->local part point)))
    (apply vec2 (%locate-cell lattice (vec2-x local) (vec2-y local)))))

(define (cell->world part cell)
  "Return the point of the world, as a vec2, at the middle of CELL, which is a column and a row as a
vec2 or a list.  PART is a <tile-map> or one of its layers."
  (let ((lattice (map-lattice (data-of 'cell->world part))))
    (local->world part (rect-center (apply cell-box lattice (check-cell 'cell->world cell))))))
