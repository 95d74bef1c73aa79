;;; In each frame, COUNT sprites are made and those of the frame before are detached.
(use-modules (pipit))

(define-asset dot "dot.png")

(define total (string->number (or (getenv "COUNT") "1000")))

(define-node <stage> (<scene>)
  (wave 0))

(define-method (update (stage <stage>) dt)
  (set! (wave stage) (+ (wave stage) 1))
  (for-each detach! (children stage))
  (do ((i 0 (+ i 1))) ((= i total))
    (attach! stage (make <sprite> #:image dot
                         #:x (modulo (+ (* i 37) (wave stage)) 632) #:y (modulo (* i 91) 352)))))

(define-game #:title "Churn" #:size '(640 360) #:scene <stage>)
