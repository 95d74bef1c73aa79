;;; The processor's time for a frame of an unseen pyramid of rigid squares, awake and then asleep.
;;;
;;; Usage: ROWS=44 GALLIUM_NOOP=1 pipit run bench/pyramid.scm --headless --frames 700

(use-modules (pipit) (pipit physics))

(define rows (string->number (or (getenv "ROWS") "44")))

(define (milliseconds-a-tick count)
  (let ((start (get-internal-run-time)))
    (wait-ticks count)
    (/ (- (get-internal-run-time) start) internal-time-units-per-second count 1e-3)))

(define-method (on-start (scene <scene>))
  (set! (rewind-memory) 0)
  (attach! scene (make <solid> #:hitbox '(-100 0 10000 50)))
  (do ((row 0 (+ row 1))) ((= row rows))
    (do ((i 0 (+ i 1))) ((= i (- rows row)))
      (attach! scene (make <rigid-body> #:hitbox '(0 -16 16 16)
                           #:x (+ (* i 17) (* row 8.5)) #:y (* row -16)))))
  (run-script scene
    (wait-ticks 5)
    (format #t "bodies=~a awake_ms=~a~%" (/ (* rows (+ rows 1)) 2) (milliseconds-a-tick 25))
    (wait-ticks 150)
    (format #t "asleep_ms=~a~%" (milliseconds-a-tick 500))))
