;;; What a game can ask of a map's tiles, and of the nodes that were made from its file.
;;;
;;; Those nodes are of any class, so a weak table says which item each stands for.

(define-module (pipit map property)
  #:use-module (ice-9 match)
  #:use-module (ice-9 weak-vector)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset core)
  #:use-module (pipit error)
  #:use-module (pipit map data)
  #:use-module (pipit map document)
  #:use-module (pipit map item)
  #:use-module (pipit map tile)
  #:use-module (pipit node layout)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (link-node! node-item ->name
                       map-class map-property map-properties
                       map-object-shape map-object-points map-object-bounds map-object-tile))

(define-record-type <link>
  (make-link item scale finder)
  link?
  (item link-item)
  (scale link-scale)
  (finder link-finder))                 ; weak, as it holds the node that is this link's key

(define links (make-weak-key-hash-table))

(define (link-node! node item scale finder)
  "Say that NODE stands for ITEM, and that the map has given it the vec2 SCALE.  FINDER, which the
map must hold, gives the node for an object's id."
  (hashq-set! links node (make-link item scale (weak-vector finder))))

(define (node-item node)
  "Return the item that NODE stands for, or #f."
  (and=> (hashq-ref links node) link-item))

(define (->name who name)
  "Return NAME, a symbol or a string as it is in Tiled, as a symbol.  An error names WHO."
  (if (string? name) (scheme-name name) (check-argument who "a name" symbol? name)))

(define (items-of who thing)
  "Return the items that describe THING, the most particular first."
  (define (present . items) (filter identity items))
  (match thing
    ((? (lambda (it) (node? it))) (present (node-item thing)))
    ((? tile?) (present (tile-details thing) (tileset-item (tile-set thing))))
    ((? item?) (list thing))
    (#f '())
    ((and (? asset?) (= asset-ref (? map-data? data))) (list (map-item data)))
    (_ (wrong-argument who "a node, a tile or the asset of a map" thing))))

(define (map-class thing)
  "Return the class that THING has in Tiled, as a symbol, or #f.  THING is as for map-property."
  (any item-class (items-of 'map-class thing)))

(define (resolve thing value)
  (resolve-references
   value
   (lambda (id)
     (let ((finder (and=> (hashq-ref links thing)
                          (lambda (link) (weak-vector-ref (link-finder link) 0)))))
       (and finder (finder id))))))

(define* (map-property thing name #:optional default)
  "Return the custom property NAME, a symbol or a string, that THING has in Tiled; or DEFAULT,
itself by default #f, if it has none.  THING is a <tile-map> or its asset, the node of a layer or an
object, a tile, or #f for an empty cell."
  (let ((name (->name 'map-property name)))
    (match (any (lambda (item) (assq name (item-properties item))) (items-of 'map-property thing))
      ((_ . value) (resolve thing value))
      (#f default))))

(define (map-properties thing)
  "Return all the custom properties of THING, as an alist by symbol.  THING is as for map-property."
  (resolve thing (fold-right inherit '() (map item-properties (items-of 'map-properties thing)))))

(define (object-link who node)
  (let ((link (hashq-ref links (check-node who node))))
    (and link
         (not (eq? (item-kind (link-item link)) 'map))
         (not (layer-item? (link-item link)))
         link)))

(define (map-object-shape node)
  "Return the shape of the object in Tiled that NODE was made for: rectangle, ellipse, capsule,
point, polygon, polyline, text or tile.  For any other node, return #f."
  (and=> (object-link 'map-object-shape node) (lambda (link) (item-kind (link-item link)))))

(define (map-object-points node)
  "Return a list of the points of the object in Tiled that NODE was made for, as vec2s in NODE's own
coordinates.  Of a shape that fills a box they are its four corners, clockwise from the top left.
For any other node the list is empty."
  (match (object-link 'map-object-points node)
    (#f '())
    (($ <link> item scale)
     (map (lambda (point)
            (vec2 (/ (vec2-x point) (vec2-x scale)) (/ (vec2-y point) (vec2-y scale))))
          (item-points item)))))

(define (map-object-bounds node)
  "Return the rect around (map-object-points NODE), or #f if there are none."
  (let ((points (map-object-points (check-node 'map-object-bounds node))))
    (and (pair? points) (rect-around (map vec2-x points) (map vec2-y points)))))

(define (map-object-tile node)
  "Return the tile of the object in Tiled that NODE was made for, or #f if that is no tile object."
  (and (eq? (map-object-shape (check-node 'map-object-tile node)) 'tile)
       (item-content (node-item node))))
