;;; One sprite.  It prints a line as its second frame begins, when the first has been shown.
(use-modules (pipit))

(define-asset dot "dot.png")

(define-node <stage> (<scene>))

(define-children <stage>
  (sprite <sprite> #:image dot))

(define-method (update (stage <stage>) dt)
  (when (= (frame-count) 1)
    (display "shown\n")
    (force-output)))

(define-game #:title "Hello" #:size '(640 360) #:scene <stage>)
