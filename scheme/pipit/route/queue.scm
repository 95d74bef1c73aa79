;;; A priority queue: a binary heap, in which equals leave in the order in which they came.

(define-module (pipit route queue)
  #:use-module (pipit record)
  #:export (make-queue enqueue! dequeue!))

(define-record-type <queue>
  (make-queue-record heap count serial)
  queue?
  (heap queue-heap set-queue-heap!)
  (count queue-count set-queue-count!)
  (serial queue-serial set-queue-serial!))

(define-record-type <entry>
  (make-entry item rank tiebreak serial)
  entry?
  (item entry-item)
  (rank entry-rank)
  (tiebreak entry-tiebreak)
  (serial entry-serial))

(define (make-queue)
  "Return an empty queue."
  (make-queue-record (make-vector 64 #f) 0 0))

(define (before? a b)
  (cond ((not (= (entry-rank a) (entry-rank b))) (< (entry-rank a) (entry-rank b)))
        ((not (= (entry-tiebreak a) (entry-tiebreak b))) (< (entry-tiebreak a) (entry-tiebreak b)))
        (else (< (entry-serial a) (entry-serial b)))))

(define (enqueue! queue item rank tiebreak)
  "Add ITEM to QUEUE.  The lowest RANK leaves first, and among equals the lowest TIEBREAK."
  (define count (queue-count queue))
  (when (= count (vector-length (queue-heap queue)))
    (let ((larger (make-vector (* 2 count) #f)))
      (vector-move-left! (queue-heap queue) 0 count larger 0)
      (set-queue-heap! queue larger)))
  (set-queue-count! queue (+ count 1))
  (set-queue-serial! queue (+ (queue-serial queue) 1))
  (let ((heap (queue-heap queue))
        (entry (make-entry item rank tiebreak (queue-serial queue))))
    (let rise ((index count))
      (let ((above (ash (- index 1) -1)))
        (if (and (positive? index) (before? entry (vector-ref heap above)))
            (begin (vector-set! heap index (vector-ref heap above)) (rise above))
            (vector-set! heap index entry))))))

(define (dequeue! queue)
  "Take the first item from QUEUE and return it, or return #f if there is none."
  (and (positive? (queue-count queue))
       (let* ((heap (queue-heap queue))
              (count (- (queue-count queue) 1))
              (item (entry-item (vector-ref heap 0)))
              (entry (vector-ref heap count)))
         (set-queue-count! queue count)
         (let sink ((index 0))
           (let* ((left (+ (* 2 index) 1))
                  (below (if (and (< (+ left 1) count)
                                  (before? (vector-ref heap (+ left 1)) (vector-ref heap left)))
                             (+ left 1)
                             left)))
             (if (and (< below count) (before? (vector-ref heap below) entry))
                 (begin (vector-set! heap index (vector-ref heap below)) (sink below))
                 (vector-set! heap index entry))))
         item)))
