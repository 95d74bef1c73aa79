;;; Sprites that each swing to and fro for ever, by tweens of different lengths.
(use-modules (pipit))

(define-asset dot "dot.png")

(define-node <swinger> (<sprite>)
  (seconds 1))

(define-method (on-start (node <swinger>))
  (let ((home (position-x node)))
    (run-script node
      (while #t
        (tween node (seconds node) #:x (+ home 40) #:ease 'in-out-quad)
        (tween node (seconds node) #:x home #:ease 'in-out-quad)))))

(define-node <stage> (<scene>))

(define-method (on-start (stage <stage>))
  (for-each (lambda (i)
              (attach! stage (make <swinger> #:image dot
                                   #:x (modulo (* i 37) 592) #:y (modulo (* i 91) 352)
                                   #:seconds (+ 0.5 (/ (modulo i 60) 60.0)))))
            (iota (string->number (or (getenv "COUNT") "1000")))))

(define-game #:title "Tweens" #:size '(640 360) #:scene <stage>)
