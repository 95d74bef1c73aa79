;;; The figures of --stats.

(define-module (pipit command stats)
  #:use-module (ice-9 format)
  #:use-module (pipit primitives)
  #:export (make-frame-meter))

(define (make-frame-meter)
  "Return a procedure that calls a thunk and measures it as a frame, and a thunk that returns the
figures as a line of text."
  (define spans '())
  (define draw-calls 0)
  (define bytes-after-first #f)
  (define (measure run-frame)
    (let ((start (get-internal-real-time))
          (calls-before (%draw-calls)))
      (run-frame)
      (set! spans (cons (- (get-internal-real-time) start) spans))
      (set! draw-calls (- (%draw-calls) calls-before))
      (unless bytes-after-first (set! bytes-after-first (%allocated-bytes)))))
  (define (summary)
    (let* ((bytes (- (%allocated-bytes) (or bytes-after-first (%allocated-bytes))))
           (sorted (list->vector (sort spans <)))
           (count (vector-length sorted)))
      (define (milliseconds rank)
        (if (zero? count)
            0
            (/ (vector-ref sorted (- (ceiling (* rank count)) 1))
               (/ internal-time-units-per-second 1000.0))))
      (format #f "frames=~d median_ms=~,3f p99_ms=~,3f max_ms=~,3f draw_calls=~d bytes_per_frame=~d"
              count (milliseconds 1/2) (milliseconds 99/100) (milliseconds 1) draw-calls
              (if (> count 1) (quotient bytes (- count 1)) 0))))
  (values measure summary))
