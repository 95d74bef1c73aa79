;;; Labels that each show a new number in every frame.
(use-modules (pipit))

(define-node <counter> (<label>)
  (size 12)
  (points 0))

(define-method (update (counter <counter>) dt)
  (set! (points counter) (+ (points counter) 1))
  (set! (label-text counter) (number->string (points counter))))

(define-node <stage> (<scene>))

(define-method (on-start (stage <stage>))
  (for-each (lambda (i)
              (attach! stage (make <counter> #:points (* i 1000)
                                   #:x (modulo (* i 37) 592) #:y (modulo (* i 91) 344))))
            (iota (string->number (or (getenv "COUNT") "1000")))))

(define-game #:title "Labels" #:size '(640 360) #:scene <stage>)
