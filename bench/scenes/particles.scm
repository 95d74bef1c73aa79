;;; A fountain that has COUNT particles from its first second on.
(use-modules (pipit))

(define-asset dot "dot.png")

(define total (string->number (or (getenv "COUNT") "1000")))

(define-node <fountain> (<particles>)
  (image dot)
  (rate total)
  (limit total)
  (lifetime 1)
  (speed '(20 160))
  (gravity '(0 60))
  (colors '(white "#ff400000")))

(define-node <stage> (<scene>))

(define-children <stage>
  (fountain <fountain> #:x 320 #:y 160))

(define-game #:title "Particles" #:size '(640 360) #:scene <stage>)
