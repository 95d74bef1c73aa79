;;; Map assets: a map's file, with its tilesets, templates and images, read whole or not at all.

(define-module (pipit map data)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit asset image)
  #:use-module (pipit asset loaders)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit map document)
  #:use-module (pipit map image)
  #:use-module (pipit map item)
  #:use-module (pipit map tables)
  #:use-module (pipit map tile)
  #:use-module (pipit map tileset)
  #:use-module (pipit math)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit state)
  #:use-module (pipit vec2)
  #:export (map-data? map-item map-lattice map-tilesets map-tables map-textures map-background
                      map-size map-area value->tile tile->value))

(define-record-type <map-data>
  (make-map-data item size background lattice tilesets lookup tables images textures)
  map-data?
  (item map-item)
  (size map-size)
  (background map-background)
  (lattice map-lattice)
  (tilesets map-tilesets)
  (lookup map-lookup)
  (tables map-tables)
  (images map-images)
  (textures known-textures set-known-textures!))

(timeless-types <map-data>)

(document
 (map-data? "Return true if OBJECT is the data of a map.")
 (map-item "Return the item of the map DATA, whose children are its layers.")
 (map-size "Return (COLUMNS ROWS) of the map DATA, or #f if it is infinite.")
 (map-background "Return the background colour of the map DATA, or #f.")
 (map-lattice "Return the lattice of the map DATA.")
 (map-tilesets "Return the tilesets of the map DATA, as (FIRST-GID . TILESET).")
 (map-tables "Return what C needs of the map DATA, besides a layer's cells."))

(set-record-type-printer! <map-data>
  (lambda (data port) (write (map-item data) port)))

(define (map-textures data)
  "Return the handles of the images that the tables of the map DATA number, as a u32vector."
  (unless (known-textures data)
    (set-known-textures! data (list->u32vector (map asset-texture (map-images data)))))
  (known-textures data))

(define (value->tile data value)
  "Return the tile in a cell with VALUE of the map DATA, or #f."
  ((map-lookup data) value))

(define (tile->value data tile)
  "Return the value of a cell of the map DATA with TILE, which may be from another version of its
tileset; or #f if DATA has no such tile."
  (define (value-where same?)
    (any (match-lambda
           ((first . tileset)
            (let* ((value (+ first (tile-id tile) (tile-flags tile)))
                   (found (and (same? tileset) (value->tile data value))))
              (and found (eq? (tile-set found) tileset) (= (tile-id found) (tile-id tile)) value))))
         (map-tilesets data)))
  (or (value-where (lambda (other) (eq? other (tile-set tile))))
      (value-where (lambda (other) (equal? (tileset-key other) (tileset-key (tile-set tile)))))
      (value-where (lambda (other) (eq? (tileset-name other) (tile-tileset-name tile))))))

(define (used-cells data)
  (reduce (lambda (a b) (map (lambda (pick a b) (pick a b)) (list min min max max) a b))
          #f
          (filter-map (lambda (item)
                        (and (eq? (item-kind item) 'tile-layer)
                             (%cells-extent (item-content item))))
                      (all-items (map-item data)))))

(define* (map-area data #:optional (step 1))
  "Return the rect around the cells of the map DATA.  Of an infinite map those count that have
tiles, in squares of STEP by STEP."
  (define (down number) (* step (floor-quotient number step)))
  (match (match (or (map-size data) (used-cells data))
           ((columns rows) (list 0 0 (max 0 (- columns 1)) (max 0 (- rows 1))))
           ((left top right bottom)
            (list (down left) (down top) (+ (down right) step -1) (+ (down bottom) step -1)))
           (#f '(0 0 0 0)))
    ((left top right bottom)
     ;; Where every other line is shifted, the second from an end may stick out further.
     (let ((boxes (append-map (lambda (column)
                                (map (lambda (row) (cell-box (map-lattice data) column row))
                                     (list top (min (+ top 1) bottom) bottom)))
                              (list left (min (+ left 1) right) right))))
       (rect-around (append (map rect-x boxes) (map rect-right boxes))
                    (append (map rect-y boxes) (map rect-bottom boxes)))))))


;;; Reading

(define (read-point part x y default)
  (vec2 (part-ref part x default) (part-ref part y default)))

(define (layer-options part offset origin inherited)
  "Return the keywords for the layer PART, in groups whose parallax factors multiply to INHERITED."
  ;; Tiled multiplies the factors of nested layers, where the shifts of nested nodes add up.
  (define (own-factor axis)
    (let ((outer (axis inherited)))
      (+ 1 (* outer (- (axis (read-point part 'parallaxx 'parallaxy 1)) 1)))))
  (define factors (vec2 (own-factor vec2-x) (own-factor vec2-y)))
  (stated (#:name (scheme-name (part-ref part 'name "")) #f)
          (#:position offset (vec2 0 0))
          (#:visible? (part-ref part 'visible #t) #t)
          (#:alpha (clamp (part-ref part 'opacity 1.0) 0.0 1.0) 1.0)
          (#:tint (and=> (part-ref part 'tintcolor) unpack-color) #f)
          (#:blend-mode (assoc-ref '(("add" . add) ("multiply" . multiply) ("screen" . screen))
                                   (part-ref part 'mode))
                        #f)
          (#:parallax factors (vec2 1 1))
          (#:parallax-origin (and (not (equal? factors (vec2 1 1))) origin) #f)
          (#:y-sort? (and (eq? (part-name part) 'objectgroup)
                          (eq? (part-ref part 'draworder 'topdown) 'topdown))
                     #f)))

(define (read-cells part tables)
  (match (%stray-cell (cons (part-ref part 'cells) tables))
    (#f (part-ref part 'cells))
    ((column row gid)
     (refuse part "the tile id ~a, at column ~a and row ~a of the layer ~s, is in none of the ~a"
             gid column row (part-ref part 'name "") "tilesets"))))

(define (read-layers parent origin factors tables read-objects)
  (define (read-layer part)
    (define offset                      ; an image layer had x and y before Tiled 0.15
      (if (part-ref part 'offsetx (part-ref part 'offsety))
          (read-point part 'offsetx 'offsety 0)
          (read-point part 'x 'y 0)))
    (define (layer kind . arguments)
      (apply make-item kind part #:options (layer-options part offset origin factors) arguments))
    (match (part-name part)
      ('layer (layer 'tile-layer #:content (read-cells part tables)))
      ('objectgroup (layer 'object-layer #:children (read-objects part)))
      ('imagelayer (layer 'image-layer
                          #:content (list (read-image (part-child part 'image))
                                          (part-ref part 'repeatx) (part-ref part 'repeaty))))
      ('group (let ((inner (vec2 (* (vec2-x factors) (part-ref part 'parallaxx 1))
                                 (* (vec2-y factors) (part-ref part 'parallaxy 1)))))
                (layer 'group #:children (read-layers part (vec2- origin offset) inner
                                                      tables read-objects))))))
  (map-in-order read-layer (part-children parent 'layer 'objectgroup 'imagelayer 'group)))

(define (load-map file)
  (define top (read-document file 'map))
  (define known (make-hash-table))
  (define lattice (read-lattice top))
  (define tilesets (read-tilesets top known))
  (define lookup (make-tile-lookup tilesets))
  (define-values (tables images) (pack-tables lattice tilesets))
  (define isometric
    (and (eq? (part-ref top 'orientation) 'isometric)
         (cons (read-point top 'tilewidth 'tileheight 1)
               (vec2 (vec2-x (rect-center (cell-box lattice 0 0))) 0))))
  (make-map-data (make-item 'map top
                            #:children (read-layers
                                        top (read-point top 'parallaxoriginx 'parallaxoriginy 0)
                                        (vec2 1 1) tables
                                        (lambda (part) (read-objects part lookup known isometric))))
                 (and (not (part-ref top 'infinite))
                      (list (part-need top 'width) (part-need top 'height)))
                 (and=> (part-ref top 'backgroundcolor) unpack-color)
                 lattice tilesets lookup tables images #f))

(add-asset-loader! '("tmx" "tmj") load-map)
(add-asset-loader! "json" load-map #:recognize json-map?)
