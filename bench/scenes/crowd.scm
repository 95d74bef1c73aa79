;;; Makes COUNT sprites in one tick, and later detaches them one by one, oldest first.  It prints
;;; how long each took, to the next tick, so that work which the engine puts off is counted.
(use-modules (pipit))

(define-asset dot "dot.png")

(define (add-sprites! stage total)
  (do ((i 0 (+ i 1))) ((= i total))
    (attach! stage (make <sprite> #:image dot
                        #:x (modulo (* i 37) 632) #:y (modulo (* i 91) 352)))))

(define (report-time name thunk)
  (wait-ticks 3)
  (let ((start (get-internal-real-time)))
    (thunk)
    (wait-ticks 1)
    (format #t "~a=~a~%" name
            (/ (- (get-internal-real-time) start) internal-time-units-per-second 1e-3))))

(define-node <stage> (<scene>))

(define-method (on-start (stage <stage>))
  (add-sprites! stage 1)                ; which loads the image, and stays
  (run-script stage
    (report-time "make_ms"
                 (lambda () (add-sprites! stage (string->number (or (getenv "COUNT") "1000")))))
    (report-time "remove_ms" (lambda () (for-each detach! (cdr (children stage)))))))

(define-game #:title "Crowd" #:size '(640 360) #:scene <stage>)
