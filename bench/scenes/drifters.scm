;;; The sprites of movers.scm with no update method, so that they drift and do not bounce.
(use-modules (pipit))

(define-asset dot "dot.png")

(define-node <stage> (<scene>))

(define-method (on-start (stage <stage>))
  (for-each (lambda (i)
              (attach! stage (make <sprite> #:image dot
                                   #:x (modulo (* i 37) 632) #:y (modulo (* i 91) 352)
                                   #:velocity-x (- (modulo i 200) 100.5)
                                   #:velocity-y (- (modulo i 140) 70.5))))
            (iota (string->number (or (getenv "COUNT") "1000")))))

(define-game #:title "Drifters" #:size '(640 360) #:scene <stage>)
