;;; Routes over the cells of a tile layer, whatever its map's orientation.

(define-module (pipit route map)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (pipit error)
  #:use-module (pipit map data)
  #:use-module (pipit map layer)
  #:use-module (pipit map tables)
  #:use-module (pipit route grid)
  #:use-module (pipit route search)
  #:use-module (pipit vec2)
  #:export (find-map-route))

(define (moves-of lattice diagonal?)
  "Return the ways and the stagger that search-cells takes for LATTICE."
  (let ((ways (if diagonal? 8 4)))
    (match (lattice-orientation lattice)
      ('hexagonal (values 6 (lattice-stagger lattice)))
      ('staggered (values ways (lattice-stagger lattice)))
      (_ (values ways #f)))))

(define* (find-map-route layer start goal #:key (cost (lambda (tile cell) (not tile))) diagonal?
                         (limit usual-route-limit) nearest?)
  "Return the cheapest route over the <tile-layer> LAYER from the cell START to GOAL, as a list of
cells with both ends, or #f.  By default each tile is a wall.  Otherwise (COST TILE CELL), which
gets #f as the tile of an empty cell, returns #f for a wall, or else true or a cost of at least 1.
DIAGONAL?, LIMIT, NEAREST? and the second value are as for find-grid-route; a hexagon always has six
neighbours."
  (define who 'find-map-route)
  (define data (slot-ref (check-layer who layer) '%map))
  (define (cell-cost column row)
    (and (match (map-size data)
           ((columns rows) (and (< -1 column columns) (< -1 row rows)))
           (#f #t))
         (let ((cell (vec2 column row)))
           (cost (tile-at layer cell) cell))))
  (check-argument who "a procedure as the cost" procedure? cost)
  (call-with-values (lambda () (moves-of (map-lattice data) diagonal?))
    (lambda (ways stagger) (search-cells who cell-cost start goal ways stagger limit nearest?))))
