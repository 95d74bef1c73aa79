;;; What collides in a map from Tiled without a class of the game's: tile layers and plain objects.

(define-module (pipit collision map)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit collision node)
  #:use-module (pipit collision space)
  #:use-module (pipit hooks)
  #:use-module (pipit map item)
  #:use-module (pipit map layer)
  #:use-module (pipit map options)
  #:use-module (pipit map property)
  #:use-module (pipit map tile)
  #:use-module (pipit node layer)
  #:use-module (pipit node tree)
  #:use-module (pipit primitives)
  #:use-module (pipit vec2)
  #:export (inherited-property scrolls-with-world?))

(define (inherited-property node name default)
  "Return the property NAME of NODE, or else of the nearest layer or group above it that has one."
  (match (map-property node name 'unstated)
    ('unstated (if (and (parent node) (node-item (parent node))
                        (not (eq? (item-kind (node-item (parent node))) 'map)))
                   (inherited-property (parent node) name default)
                   default))
    (value value)))

(define (says? item name)
  (eq? (assq-ref (item-properties item) name) #t))

(define* (stated-traits node #:optional pictured?)
  (make-traits node
               #:layers (inherited-property node 'collision-layers 'default)
               #:one-way? (eq? (inherited-property node 'one-way #f) #t)
               #:pictured? pictured?))

(define (tile-rule gid tile)
  "Return the members of a pipit_tile_rule."
  (let ((shapes (tile-shapes tile)))
    (list gid
          (if (or (says? (tile-details tile) 'solid) (says? (tile-details tile) 'one-way)) 1 0)
          (if (says? (tile-details tile) 'one-way)
              #xffffffff
              (fold (lambda (shape index bits)
                      (if (says? shape 'one-way) (logior bits (ash 1 (min index 31))) bits))
                    0 shapes (iota (length shapes)))))))

(define (scrolls-with-world? node)
  "Return true if neither NODE nor any above it has parallax."
  (or (not node)
      (and (equal? (layer-parallax node) (vec2 1 1)) (scrolls-with-world? (parent node)))))

(define (terrain-describer layer traits)
  (let ((solid (inherited-property layer 'solid 'unstated))
        (tiles (filter (match-lambda
                         ((_ . tile) (or (pair? (tile-shapes tile))
                                         (says? (tile-details tile) 'solid)
                                         (says? (tile-details tile) 'one-way))))
                       (described-tiles layer))))
    (and (or (eq? solid #t) (and solid (pair? tiles) (scrolls-with-world? layer)))
         (lambda (handle id)
           (%describe-terrain! handle id traits (layer-tiles layer) (eq? solid #t)
                               (list->u32vector
                                (append-map (match-lambda ((gid . tile) (tile-rule gid tile)))
                                            tiles)))))))

(define-method (collider-describer (layer <tile-layer>))
  (and (layer-tiles layer)
       (terrain-describer layer
                          (if (collider? layer) (collider-traits layer) (stated-traits layer)))))

(define-method (collider-describer (object <map-object>))
  (if (collider? object)
      (next-method)
      (and (eq? (inherited-property object 'solid (inherited-property object 'one-way #f)) #t)
           (not (eq? (map-object-shape object) 'point))
           (outline-describer object (lambda (pictured?) (stated-traits object pictured?)) #t))))

(define (follow-map! node cell)
  "Say that the CELL of the tile layer NODE has been set; or with #f, that its map was reloaded."
  (cond ((not (hook-procedure collider-describer (class-of node))) #f)
        ((not cell) (redescribe! node))
        ((space-of node)
         => (lambda (space)
              (apply %retile-collider! (space-handle space) (collider-id space node)
                     (layer-tiles node) cell)))))

(set-map-watcher! follow-map!)
