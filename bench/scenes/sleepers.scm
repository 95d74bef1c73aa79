;;; Still sprites, each with a script that waits: half for a time, half for a signal.  With
;;; SCRIPTS=no they have none.
(use-modules (pipit))

(define-asset dot "dot.png")

(define-node <stage> (<scene>))

(define-method (on-start (stage <stage>))
  (for-each (lambda (i)
              (let ((node (make <sprite> #:image dot
                                #:x (modulo (* i 37) 632) #:y (modulo (* i 91) 352))))
                (attach! stage node)
                (unless (equal? (getenv "SCRIPTS") "no")
                  (run-script node
                    (if (even? i) (wait (+ 600 i)) (wait-for-signal node 'woken))
                    (detach! node)))))
            (iota (string->number (or (getenv "COUNT") "1000")))))

(define-game #:title "Sleepers" #:size '(640 360) #:scene <stage>)
