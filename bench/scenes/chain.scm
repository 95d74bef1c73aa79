;;; A tree COUNT deep, whose top turns: a ring of sprites, each the child of the one before.
(use-modules (pipit))

(define-asset dot "dot.png")

(define total (string->number (or (getenv "COUNT") "1000")))

(define-node <hub> ())

(define-method (update (hub <hub>) dt)
  (set! (rotation hub) (+ (rotation hub) dt)))

(define-method (on-start (hub <hub>))
  (let loop ((holder hub) (left total))
    (unless (zero? left)
      (let ((link (make <sprite> #:image dot #:x (/ 500.0 total) #:rotation (/ (* 2 pi) total))))
        (attach! holder link)
        (loop link (- left 1))))))

(define-node <stage> (<scene>))

(define-children <stage>
  (hub <hub> #:x 320 #:y 180))

(define-game #:title "Chain" #:size '(640 360) #:scene <stage>)
