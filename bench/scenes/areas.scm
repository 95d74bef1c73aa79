;;; Bouncing areas that are red while they touch another.  It prints how many touches began.
(use-modules (pipit))

(define-asset dot "dot.png")

(define touch-count 0)

(define-node <mote> (<area>)
  (neighbours 0))

(define-method (update (mote <mote>) dt)
  (unless (<= 0 (position-x mote) 632)
    (set! (velocity-x mote) (- (velocity-x mote))))
  (unless (<= 0 (position-y mote) 352)
    (set! (velocity-y mote) (- (velocity-y mote)))))

(define-method (on-touch (mote <mote>) (other <mote>))
  (set! touch-count (+ touch-count 1))
  (set! (neighbours mote) (+ (neighbours mote) 1))
  (set! (tint mote) 'red))

(define-method (on-touch-end (mote <mote>) (other <mote>))
  (set! (neighbours mote) (- (neighbours mote) 1))
  (when (zero? (neighbours mote)) (set! (tint mote) 'white)))

(define-node <stage> (<scene>))

(define-method (on-start (stage <stage>))
  (for-each (lambda (i)
              (attach! stage (make <mote> #:image dot
                                   #:x (modulo (* i 37) 632) #:y (modulo (* i 91) 352)
                                   #:velocity-x (- (modulo i 200) 100.5)
                                   #:velocity-y (- (modulo i 140) 70.5))))
            (iota (string->number (or (getenv "COUNT") "1000")))))

(define-method (on-exit (stage <stage>))
  (format #t "touches=~a~%" touch-count))

(define-game #:title "Areas" #:size '(640 360) #:scene <stage>)
