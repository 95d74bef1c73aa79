;;; A*: the cheapest route between two places of any graph.
;;;
;;; Tables are only looked into, never walked, so no result depends on a hash.

(define-module (pipit route search)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit record)
  #:use-module (pipit route queue)
  #:export (find-route search-route usual-route-limit))

(define usual-route-limit 50000)

(document (usual-route-limit "How many places a search looks at, unless it is told."))

;; The best way to a place that is known so far.
(define-record-type <visit>
  (make-visit place cost estimate previous)
  visit?
  (place visit-place)
  (cost visit-cost)
  (estimate visit-estimate)
  (previous visit-previous)
  (outdone? visit-outdone? set-visit-outdone!))

(define hash-range (expt 2 30))

(define (place-hash place)
  ;; Guile's own looks at only the first few items of a list, and at slots that may change.
  (define budget 256)
  (define (mix sum part) (logand (+ (* sum 1000003) part) (- hash-range 1)))
  (define (walk-items sum count item)
    (do ((i 0 (+ i 1)) (sum sum (walk sum (item i)))) ((or (= i count) (<= budget 0)) sum)))
  (define (walk sum object)
    (set! budget (- budget 1))
    (match object
      ((? (lambda (_) (negative? budget))) sum)
      ((head . tail) (walk (walk sum head) tail))
      ((? vector?) (walk-items sum (vector-length object) (lambda (i) (vector-ref object i))))
      ((? bytevector?)
       (walk-items sum (bytevector-length object) (lambda (i) (bytevector-u8-ref object i))))
      ((? record?)
       (walk-items sum (length (record-type-fields (record-type-descriptor object)))
                   (lambda (i) (struct-ref object i))))
      ((? instance?) (mix sum (hashq object hash-range)))
      (_ (mix sum (hash object hash-range)))))
  (walk 0 place))

(define (place-entry! table place)
  "Return the pair in TABLE whose cdr is the visit to PLACE, or #f at first."
  (if (exact-integer? place)
      (hashv-create-handle! table place #f)
      ;; A float, so that it is no integer's key.
      (let ((bucket (hashv-create-handle! table (exact->inexact (place-hash place)) '())))
        (or (assoc place (cdr bucket))
            (let ((entry (cons place #f)))
              (set-cdr! bucket (cons entry (cdr bucket)))
              entry)))))

(define (trace-back visit)
  (do ((step visit (visit-previous step))
       (route '() (cons (visit-place step) route)))
      ((not step) route)))

(define (nearer? a b)
  (or (< (visit-estimate a) (visit-estimate b))
      (and (= (visit-estimate a) (visit-estimate b)) (< (visit-cost a) (visit-cost b)))))

(define (search-route who start goal? for-each-step estimate limit nearest?)
  "Return what find-route does, for a place that is GOAL?.  (FOR-EACH-STEP PLACE STEP!) calls
(STEP! NEIGHBOR COST) for each way on, and ESTIMATE takes a place.  An error names WHO."
  (define visits (make-hash-table))
  (define queue (make-queue))
  (define (reach! place cost previous)
    (let* ((entry (place-entry! visits place))
           (known (cdr entry)))
      (when (or (not known) (< cost (visit-cost known)))
        (let ((rest (if known (visit-estimate known) (estimate place))))
          (when known (set-visit-outdone! known #t))
          (set-cdr! entry (make-visit place cost rest previous))
          ;; Of equally good routes, the one that has come furthest goes on.
          (enqueue! queue (cdr entry) (+ cost rest) rest)))))
  (define (give-up reason nearest)
    (values (and nearest? (trace-back nearest)) reason))
  (check-argument who "a number of places as the limit"
                  (lambda (it) (and (exact-integer? it) (>= it 0))) limit)
  (reach! start 0 #f)
  (let search ((left limit) (nearest #f))
    (match (dequeue! queue)
      (#f (give-up 'unreachable nearest))
      ((? visit-outdone?) (search left nearest))
      (visit
       (let ((nearest (if (or (not nearest) (nearer? visit nearest)) visit nearest)))
         (cond ((goal? (visit-place visit)) (values (trace-back visit) (visit-cost visit)))
               ((zero? left) (give-up 'limit nearest))
               (else (for-each-step (visit-place visit)
                                    (lambda (next cost)
                                      (reach! next (+ (visit-cost visit) cost) visit)))
                     (search (- left 1) nearest))))))))

(define (check-amount what amount)
  (if (and (finite-real? amount) (>= amount 0))
      amount
      (wrong-argument 'find-route (string-append what " that is a number from 0 up") amount)))

(define* (find-route neighbors start goal #:key (cost (const 1)) (heuristic (const 0))
                     (limit usual-route-limit) nearest?)
  "Return the cheapest route from START to GOAL, as a list of places with both ends, or #f.  A
second value is its cost, or else the symbol unreachable or limit.  Places are compared with equal?,
and GOAL may be a predicate.
The procedure NEIGHBORS lists the places one step on from a place.  (COST FROM TO) prices a step, by
default at 1, or is #f to bar it.  (HEURISTIC PLACE GOAL) guesses the cost of the rest, by default
as 0, and never too high.  The search gives up after LIMIT places, by default 50000.  If it fails
and NEAREST? is true, the route is that to the place with the lowest guess."
  (for-each (lambda (it) (check-argument 'find-route "a procedure" procedure? it))
            (list neighbors cost heuristic))
  (search-route 'find-route start
                (if (procedure? goal) goal (lambda (place) (equal? place goal)))
                (lambda (place step!)
                  (for-each (lambda (next)
                              (and=> (cost place next)
                                     (lambda (price) (step! next (check-amount "a cost" price)))))
                            (check-argument 'find-route "a list of neighbours" list?
                                            (neighbors place))))
                (lambda (place) (check-amount "a guess" (heuristic place goal)))
                limit nearest?))
