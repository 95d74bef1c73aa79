;;; Routes over cells: of squares, or of the diamonds and hexagons of staggered rows.
;;;
;;; Along slanted axes, staggered diamonds are a plain grid, and hexagons one with two of its four
;;; diagonals.  So there is one search, over points (U V), each packed into a small integer.

(define-module (pipit route grid)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-11)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit record)
  #:use-module (pipit route search)
  #:use-module (pipit vec2)
  #:export (find-grid-route search-cells))

(define furthest-cell (expt 2 24))
(define span (expt 2 29))

(define (pack u v) (+ (* (+ v (/ span 2)) span) u (/ span 2)))
(define (point-u point) (- (logand point (- span 1)) (/ span 2)))
(define (point-v point) (- (quotient point span) (/ span 2)))
(define (offset u v) (- (pack u v) (pack 0 0)))

(define-record-type <move>
  (make-move offset length corners)
  move?
  (offset move-offset)
  (length move-length)
  (corners move-corners))               ; the offsets of the cells that it squeezes between

;; The root of two, with so few bits that sums are exact and equally long routes tie.
(define diagonal-length (/ (round (* (sqrt 2) (expt 2 24))) (expt 2 24)))

(define (straight u v) (make-move (offset u v) 1 '()))
(define (diagonal u v) (make-move (offset u v) diagonal-length (list (offset u 0) (offset 0 v))))

(define four-moves (map straight '(1 0 -1 0) '(0 1 0 -1)))
(define six-moves (append four-moves (map straight '(1 -1) '(-1 1))))
(define eight-moves (append four-moves (map diagonal '(1 -1 -1 1) '(1 1 -1 -1))))

(define (distance ways u v)
  (match ways
    (4 (+ (abs u) (abs v)))
    (6 (max (abs u) (abs v) (abs (+ u v))))
    (8 (+ (abs (- (abs u) (abs v))) (* diagonal-length (min (abs u) (abs v)))))))

(define (cell-conversions stagger)
  "Return the procedure from a column and a row to a point, and the one back to those two values."
  (match stagger
    (#f (values pack (lambda (point) (values (point-u point) (point-v point)))))
    (('y shifted)
     (let ((slant (lambda (row) (floor-quotient (if (eq? shifted 'odd) row (+ row 1)) 2))))
       (values (lambda (column row) (pack (+ (- column (slant row)) row) (- (slant row) column)))
               (lambda (point)
                 (let ((row (+ (point-u point) (point-v point))))
                   (values (- (slant row) (point-v point)) row))))))
    (('x shifted)
     (let-values (((->point ->cell) (cell-conversions (list 'y shifted))))
       (values (lambda (column row) (->point row column))
               (lambda (point)
                 (let-values (((row column) (->cell point))) (values column row))))))))

(define (->whole-cell who object)
  (define (whole? it) (and (integer? it) (< (abs it) furthest-cell)))
  (match (if (vec2? object) (list (vec2-x object) (vec2-y object)) object)
    (((? whole? column) (? whole? row)) (map inexact->exact (list column row)))
    (_ (wrong-argument who "a cell: a vec2 or a list (column row) of whole numbers" object))))

(define (check-price who price)
  (match price
    (#f #f)
    ((? number?) (check-argument who "a cell's cost of at least 1"
                                 (lambda (it) (and (finite-real? it) (>= it 1))) price))
    (_ 1)))

(define (search-cells who cell-cost start goal ways stagger limit nearest?)
  "Return what find-grid-route does, in 4, 6 or 8 WAYS.  STAGGER is #f, or a list of the axis, x or
y, along which the lines are staggered, and which of them are shifted, odd or even.  An error names
WHO."
  (define-values (->point ->cell) (cell-conversions stagger))
  (define (point->vec2 point) (call-with-values (lambda () (->cell point)) vec2))
  (define moves (match ways (4 four-moves) (6 six-moves) (8 eight-moves)))
  (define from (apply ->point (->whole-cell who start)))
  (define to (and (not (procedure? goal)) (apply ->point (->whole-cell who goal))))
  (define prices (make-hash-table))
  (define (price point)
    (let ((entry (hashv-create-handle! prices point 'unknown)))
      (when (eq? (cdr entry) 'unknown)
        (set-cdr! entry (check-price who (call-with-values (lambda () (->cell point)) cell-cost))))
      (cdr entry)))
  (define (clear? point corners)
    (match corners
      (() #t)
      ((one other) (and (price (+ point one)) (price (+ point other))))))
  (define (for-each-step point step!)
    (for-each (lambda (move)
                (let* ((next (+ point (move-offset move)))
                       (cost (and (clear? point (move-corners move)) (price next))))
                  (when cost (step! next (* cost (move-length move))))))
              moves))
  (define (estimate point)
    (if to (distance ways (- (point-u to) (point-u point)) (- (point-v to) (point-v point))) 0))
  (define (goal? point)
    (if to (eqv? point to) (goal (point->vec2 point))))
  (if (and to (not nearest?) (not (eqv? from to)) (not (price to)))
      (values #f 'unreachable)
      (let-values (((route outcome)
                    (search-route who from goal? for-each-step estimate limit nearest?)))
        (values (and route (map point->vec2 route)) outcome))))

(define (rows->cell-cost rows)
  (define (check-row row)
    (match row
      ((? string?) (list->vector (map char->cost (string->list row))))
      ((? list?) (list->vector row))
      (_ (check-argument 'find-grid-route "a string, list or vector as a row" vector? row))))
  (define (char->cost char)
    (cond ((eqv? char #\#) #f)
          ((char<=? #\1 char #\9) (- (char->integer char) (char->integer #\0)))
          (else 1)))
  (define (item vector index)
    (and vector (< -1 index (vector-length vector)) (vector-ref vector index)))
  (let ((table (list->vector
                (map check-row
                     (check-argument 'find-grid-route "a procedure, or a list or vector of rows"
                                     list? (if (vector? rows) (vector->list rows) rows))))))
    (lambda (column row) (item (item table row) column))))

(define* (find-grid-route grid start goal #:key diagonal? (limit usual-route-limit) nearest?)
  "Return the cheapest route over GRID from the cell START to GOAL, as a list of cells with both
ends, or #f.  A cell is a vec2, or as an argument a list too, of a column and a row.  GRID is a
procedure of those two that returns #f for a wall, or else true or a cost of at least 1.  Or it is a
list or vector of rows of such values; in a row that is a string, # is a wall and a digit from 1 a
cost.  With DIAGONAL? steps may be diagonal, but never cut a wall's corner.  LIMIT, NEAREST?, a
predicate as GOAL and the second value are as for find-route."
  (search-cells 'find-grid-route (if (procedure? grid) grid (rows->cell-cost grid)) start goal
                (if diagonal? 8 4) #f limit nearest?))
