;;; What casts shadows in a map from Tiled, and the normal maps of its tilesets.
;;;
;;; Maps often have a hidden layer of walls.  So a part of a map casts shadows while its map is
;;; seen, whether or not it is itself.

(define-module (pipit light map)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit collision default)
  #:use-module (pipit collision hitbox)
  #:use-module (pipit collision map)
  #:use-module (pipit light normals)
  #:use-module (pipit map data)
  #:use-module (pipit map layer)
  #:use-module (pipit map node)
  #:use-module (pipit map property)
  #:use-module (pipit map tile)
  #:use-module (pipit node layout)
  #:use-module (pipit node tree)
  #:use-module (pipit primitives)
  #:export (part-source layer-caster object-caster pair-tilesets!))

(define (part-source part)
  "Return the version of its map that PART, a map or a layer, shows."
  (slot-ref part '%map))

(define (map-id part)
  (let search ((node part))
    (cond ((not node) (node-ref part id))
          ((is-a? node <tile-map>) (node-ref node id))
          (else (search (parent node))))))

(define (stated-depth part default)
  (match (inherited-property part 'light-depth #f)
    ((? real? depth) (max 0 depth))
    (_ default)))

(define (layer-caster layer)
  "Return a procedure that lists the tile LAYER as a caster, given its world; or #f."
  (define shadow (inherited-property layer 'shadow 'unstated))
  (define solid (inherited-property layer 'solid 'unstated))
  (define all? (if (boolean? shadow) shadow (eq? solid #t)))
  (define (casts? tile)
    (match (map-property (tile-details tile) 'shadow 'unstated)
      ((? boolean? own) own)
      (_ (or all?
             (and solid (scrolls-with-world? layer)
                  (or (pair? (tile-shapes tile))
                      (eq? (map-property (tile-details tile) 'solid) #t)))))))
  (and shadow (layer-tiles layer)
       (let ((listed (list->u32vector
                      (filter-map (match-lambda
                                    ((gid . tile) (and (not (eq? all? (casts? tile))) gid)))
                                  (described-tiles layer))))
             (depth (stated-depth layer (s32vector-ref (map-lattice (part-source layer)) 2))))
         (and (or all? (positive? (u32vector-length listed)))
              (lambda (world)
                (%cast-tiles! world (node-ref layer id) (map-id layer) depth (layer-tiles layer)
                              listed all?))))))

(define (object-caster object)
  "Return a procedure that lists the <map-object> OBJECT as a caster, given its world; or #f."
  (and (eq? (inherited-property object 'shadow (inherited-property object 'solid #f)) #t)
       (not (eq? (map-object-shape object) 'point))
       (call-with-values (lambda () (default-outlines object (const #f)))
         (lambda (outlines pictured?)
           (let ((packed (pack-outlines outlines))
                 (depth (stated-depth object +inf.0)))
             (lambda (world)
               (%cast-outlines! world (node-ref object id) (map-id object) depth packed
                                pictured?)))))))

(define (pair-tilesets! node)
  "Give the images of the <tile-map> NODE the normal maps that its tilesets name.  Return #f."
  (for-each (match-lambda
              ((_ . tileset)
               (for-each (lambda (run)
                           (let ((file (map-property (make-tile tileset (run-first run))
                                                     'normal-map)))
                             (pair-with-file! (run-image run) (and (string? file) file))))
                         (vector->list (tileset-runs tileset)))))
            (if (part-source node) (map-tilesets (part-source node)) '()))
  #f)
