;;; Routes, held to a plain Dijkstra that shares no code with them.

(use-modules (ice-9 match) (srfi srfi-1)
             (pipit) (pipit asset reload) (pipit map layer) (pipit map node) (pipit map property)
             (pipit route grid) (pipit route map) (pipit route search)
             (support check) (support game) (support map))

(define-syntax-rule (both expression)
  (call-with-values (lambda () expression) list))

(define (cell->list cell)
  (map inexact->exact (xy cell)))

(define (in-lists find)
  (lambda arguments
    (match (both (apply find arguments))
      ((route outcome) (values (and route (map cell->list route)) outcome)))))

(define grid-route (in-lists find-grid-route))
(define map-route (in-lists find-map-route))

(define (dijkstra start edges)
  "Return an alist of the cost of each place that can be reached.  EDGES gives such an alist of the
steps from a place."
  (let settle ((done '()) (open `((,start . 0))))
    (match (sort (remove (lambda (entry) (assoc (car entry) done)) open)
                 (lambda (a b) (< (cdr a) (cdr b))))
      (() done)
      (((place . cost) . rest)
       (settle (acons place cost done)
               (append (map (match-lambda ((next . step) (cons next (+ cost step)))) (edges place))
                       rest))))))

(define (expect-cheapest found start goal edges)
  (match (cons (assoc-ref (dijkstra start edges) goal) found)
    ((#f . _) (expect found '(#f unreachable)))
    ((best route cost)
     (expect (and route (list (first route) (last route))) (list start goal))
     (expect-near (list cost (apply + (map (lambda (from to) (assoc-ref (edges from) to))
                                           route (cdr route))))
                  (list best best)))))

(define state (seed->random-state 7))

(test "on random graphs the route is a cheapest, with any heuristic that is never too high"
  (do ((round 0 (+ round 1))) ((= round 100))
    (let* ((place (lambda (i) (list (number->string i) (vector i 'room))))
           (graph (map (lambda (i)
                         (cons (place i)
                               (filter-map (lambda (j)
                                             (and (zero? (random 5 state))
                                                  (cons (place j) (random 9 state))))
                                           (iota 12))))
                       (iota 12)))
           (edges (lambda (from) (assoc-ref graph from))))
      (expect-cheapest
       (both (find-route (lambda (from) (map car (edges from))) (place 0) (place 11)
                         #:cost (lambda (from to) (assoc-ref (edges from) to))
                         #:heuristic (lambda (from goal)
                                       (* (random 2 state)
                                          (or (assoc-ref (dijkstra from edges) goal) 50)))))
       (place 0) (place 11) edges))))

(define (random-cells size)
  (let ((cells (list-tabulate (* size size)
                              (lambda (_) (list-ref '(#f #f 1 1 1 1 2 3.5) (random 8 state))))))
    (lambda (column row)
      (and (< -1 column size) (< -1 row size) (list-ref cells (+ column (* row size)))))))

(define (random-cell size)
  (list (random size state) (random size state)))

(define (edges-by-eye price center step-length diagonal-length)
  "Return the edges between cells whose CENTERs are one of those lengths apart.  A diagonal needs
both the cells that are a step from each of its ends."
  (define (apart? length a b)
    (and length (< 0.99 (/ (vec2-distance (center a) (center b)) length) 1.01)))
  (lambda (cell)
    (let* ((around (append-map (lambda (x) (map (lambda (y) (map + cell (list x y))) (iota 5 -2)))
                               (iota 5 -2)))
           (beside (filter (lambda (other) (apart? step-length cell other)) around)))
      (filter-map (lambda (other)
                    (cond ((not (apply price other)) #f)
                          ((member other beside) (cons other (apply price other)))
                          (else (and (apart? diagonal-length cell other)
                                     (every (lambda (corner)
                                              (or (not (apart? step-length corner other))
                                                  (apply price corner)))
                                            beside)
                                     (cons other (* (sqrt 2) (apply price other)))))))
                  around))))

(test "on random grids the route is a cheapest, and cuts no corner"
  (do ((round 0 (+ round 1))) ((= round 60))
    (let ((price (random-cells 6)) (start (random-cell 6)) (goal (random-cell 6)))
      (expect-cheapest (both (grid-route price start goal #:diagonal? (odd? round))) start goal
                       (edges-by-eye price (lambda (cell) (apply vec2 cell))
                                     1 (and (odd? round) (sqrt 2)))))))

(define (make-layer attributes . rows)
  "Return the tile layer of a new map.  Its tile 2 is mud."
  (let ((asset (map-asset (tmx attributes (colors "<tile id='1' type='mud'/>")
                               (apply csv-layer "" rows)))))
    (reload-asset! asset)               ; it is the same file each time
    (first (children (make <tile-map> #:map asset)))))

(define (staggered orientation sizes)
  (append-map (lambda (axis size)
                (map (lambda (index)
                       (format #f "orientation='~a' staggeraxis='~a' staggerindex='~a' ~a"
                               orientation axis index size))
                     '(odd even)))
              '(x y) sizes))

(define (expect-cheapest-on-maps kinds step-length diagonal-length)
  "Check routes on maps with each of the attributes KINDS, by where their cells really are."
  (define (check attributes)
    (let ((layer (apply make-layer (string-append "width='6' height='6' " attributes)
                        (list-tabulate 6 (lambda (_) (list-tabulate 6 random-gid))))))
      (define (price . cell)
        (and (every (lambda (part) (< -1 part 6)) cell) (muddy (tile-at layer cell) cell)))
      (do ((round 0 (+ round 1))) ((= round 6))
        (let ((start (random-cell 6)) (goal (random-cell 6)))
          (expect-cheapest (both (map-route layer start goal #:cost muddy #:diagonal? (odd? round)))
                           start goal
                           (edges-by-eye price (lambda (cell) (cell->world layer cell))
                                         step-length (and (odd? round) diagonal-length)))))))
  (define (random-gid _) (list-ref '(0 0 0 1 2) (random 5 state)))
  (define (muddy tile cell) (or (and (not tile) 1) (and (eq? (map-class tile) 'mud) 3)))
  (for-each check kinds))

(define square "tilewidth='20' tileheight='20'")

(test "on random maps of each orientation the route is a cheapest"
  (expect-cheapest-on-maps (list square) 20 (* 20 (sqrt 2)))
  (expect-cheapest-on-maps (cons (string-append "orientation='isometric' " square)
                                 (staggered 'staggered (list square square)))
                           (* 10 (sqrt 2)) 20)
  (expect-cheapest-on-maps (staggered 'hexagonal
                                      '("tilewidth='60' tileheight='52' hexsidelength='30'"
                                        "tilewidth='52' tileheight='60' hexsidelength='30'"))
                           52 #f))

(test "each tile is a wall, also one that the game sets, and so is the map's edge"
  (let ((layer (make-layer "" '(0 1 0 0) '(0 0 0 0))))
    (expect (map-route layer '(0 0) '(2 0)) '((0 0) (0 1) (1 1) (2 1) (2 0)))
    (set! (tile-at layer '(1 1)) (find-tile layer 'mud))
    (expect (both (map-route layer '(0 0) '(2 0))) '(#f unreachable))
    (expect-error (map-route (parent layer) '(0 0) '(2 0)) "a tile layer")
    (expect-error (map-route layer '(0 0) '(2 0) #:cost 1) "a procedure as the cost")))

(test "an infinite map has no edge"
  (expect (map-route (make-layer "infinite='1'" '(0 1 0) '(0 1 0)) '(0 0) '(2 0))
          '((0 0) (0 -1) (1 -1) (2 -1) (2 0))))

(test "rows may be strings, lists or vectors, of any length"
  (expect (both (grid-route '(".9.é" ".#." "...") '(0 0) (vec2 2 0)))
          '(((0 0) (0 1) (0 2) (1 2) (2 2) (2 1) (2 0)) 6))
  (expect (both (grid-route #((1 4 #t) #(1 #f 1) (1 1 1)) '(0 0) '(2 0)))
          '(((0 0) (1 0) (2 0)) 5))
  (expect (grid-route '(".#" "#.") '(0 0) '(1 1) #:diagonal? #t) #f))

(test "a route may start in a wall, or at its goal"
  (expect (grid-route '("#.") '(0 0) '(1 0)) '((0 0) (1 0)))
  (expect (both (find-route (const '()) 'here 'here)) '((here) 0)))

(test "ties go to the neighbour that is listed first"
  (for-each (lambda (middle)
              (expect (find-route (match-lambda ('start middle) (_ '(goal))) 'start 'goal)
                      (list 'start (first middle) 'goal)))
            '((a b c) (c a b) ("b" 2 (a)))))

(test "across open ground only the cells beside the route are asked for, and each once"
  (for-each (lambda (diagonal?)
              (let* ((asked '())
                     (route (grid-route (lambda cell (set! asked (cons cell asked)) #t)
                                        '(-30 -20) '(40 25) #:diagonal? diagonal?)))
                (expect (length route) (if diagonal? 71 116))
                (expect-that (< (length asked) (* 6 (length route))))
                (expect (delete-duplicates asked) asked)))
            '(#f #t)))

(test "a search of an endless graph stops at its limit"
  (let ((asked 0))
    (expect (both (find-route (lambda (n) (set! asked (+ asked 1)) (list (+ n 1))) 0 -1 #:limit 40))
            '(#f limit))
    (expect asked 40))
  (expect (both (grid-route (lambda (column row) (not (= column 5))) '(0 0) '(9 0)))
          '(#f limit)))

(test "#:nearest? gets as close as it can"
  (expect (both (grid-route '("...#.") '(0 0) '(4 0) #:nearest? #t))
          '(((0 0) (1 0) (2 0)) unreachable))
  (expect (grid-route '("..#") '(0 0) '(2 0) #:nearest? #t) '((0 0) (1 0)))
  (expect (both (grid-route (const #t) '(0 0) '(0 99) #:nearest? #t #:limit 2))
          '(((0 0) (0 1) (0 2)) limit)))

(test "a predicate finds the nearest of several goals"
  (expect (last (grid-route '("......") '(3 0) (lambda (cell) (memv (vec2-x cell) '(0.0 5.0)))))
          '(5 0))
  (expect (find-route (lambda (n) (list (+ n 1) (* n 3))) 1 (lambda (n) (> n 8))) '(1 3 9)))

(define-node <town> (<node>)
  (roads '())
  (visits 0))

(test "places may be nodes that change meanwhile, records, or long lists"
  (let* ((towns (list-tabulate 4 (lambda (_) (make <town>)))) (asked 0))
    (for-each (lambda (town) (set! (roads town) towns)) towns)
    (find-route (lambda (town) (set! asked (+ asked 1)) (set! (visits town) asked) (roads town))
                (first towns) 'nowhere)
    (expect asked 4))
  (expect (length (find-route (lambda (at) (list (vec2+ at (vec2 1 0)) (vec2+ at (vec2 0 1))))
                              (vec2 0 0) (vec2 9 9)))
          19)
  (expect (both (find-route (lambda (_) (list (iota 500) (iota 501))) (iota 500) '() #:limit 3))
          '(#f unreachable)))

(test-game "a script can spread a search over ticks" (scene)
  (run-script scene (note (find-route (lambda (n) (wait-ticks 1) (list (+ n 1))) 0 2)))
  (step)
  (expect (notes) '())
  (step)
  (expect (notes) '((0 1 2))))

(test "mistakes are named"
  (expect-error (find-route (const '(1)) 0 1 #:cost (const -1)) "a cost that is a number from 0")
  (expect-error (find-route (const '(1)) 0 1 #:heuristic (const +nan.0)) "a guess")
  (expect-error (find-route (const #f) 0 1) "a list of neighbours")
  (expect-error (find-route list 0 1 #:limit #f) "the limit")
  (expect-error (grid-route '("..") '(0.5 0) '(1 0)) "of whole numbers")
  (expect-error (grid-route '((1 0)) '(0 0) '(1 0)) "cost of at least 1")
  (expect-error (grid-route "..." '(0 0) '(1 0)) "a list or vector of rows"))
