;;; Movers of 32 classes, each with its own update method, and of 8 images.  Neighbours in the tree
;;; share neither.
(use-modules (pipit))

(define gems
  (map (lambda (i) (make-asset (format #f "gem-~a.png" i))) (iota 8)))

(define-syntax-rule (define-movers classes (class margin) ...)
  (begin
    (define-node class (<sprite>)) ...
    (define-method (update (mover class) dt)
      (unless (<= (- margin) (position-x mover) (+ 632 margin))
        (set! (velocity-x mover) (- (velocity-x mover))))
      (unless (<= (- margin) (position-y mover) (+ 352 margin))
        (set! (velocity-y mover) (- (velocity-y mover)))))
    ...
    (define classes (list class ...))))

(define-movers kinds
  (<m0> 0) (<m1> 1) (<m2> 2) (<m3> 3) (<m4> 4) (<m5> 5) (<m6> 6) (<m7> 7)
  (<m8> 8) (<m9> 9) (<m10> 10) (<m11> 11) (<m12> 12) (<m13> 13) (<m14> 14) (<m15> 15)
  (<m16> 16) (<m17> 17) (<m18> 18) (<m19> 19) (<m20> 20) (<m21> 21) (<m22> 22) (<m23> 23)
  (<m24> 24) (<m25> 25) (<m26> 26) (<m27> 27) (<m28> 28) (<m29> 29) (<m30> 30) (<m31> 31))

(define-node <stage> (<scene>))

(define-method (on-start (stage <stage>))
  (for-each (lambda (i)
              (attach! stage (make (list-ref kinds (modulo i 32))
                               #:image (list-ref gems (modulo i 8))
                               #:x (modulo (* i 37) 632) #:y (modulo (* i 91) 352)
                               #:velocity-x (- (modulo i 200) 100.5)
                               #:velocity-y (- (modulo i 140) 70.5))))
            (iota (string->number (or (getenv "COUNT") "1000")))))

(define-game #:title "Mixed" #:size '(640 360) #:scene <stage>)
