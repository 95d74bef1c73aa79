;;; The game of minimal.c.  Edit it while that runs.

(use-modules (pipit) (host))

(define-node <greeting> ())

(define-method (draw (node <greeting>))
  (draw-text (greet "Scheme") 20 (+ 70 (* 10 (sin (* 3 (game-time))))) #:size 20))

(define-game #:title "Greeting" #:size '(320 180) #:background "#335577")
(attach! (current-scene) (make <greeting>))
