;;; A game to start from: walk to the coin with the arrows.
;;;
;;; Run it with "pipit run .", connect Emacs with M-x geiser-connect-local to the socket that it
;;; names, and change anything with C-M-x.  This file and the pictures reload when they are saved.

(use-modules (pipit))

(define-asset hero-art "hero.png")
(define-asset coin-art "coin.png")

(define speed 90)

(define (direction negative positive)
  (- (if (key-held? positive) 1 0) (if (key-held? negative) 1 0)))

(define-node <hero> (<sprite>)
  (image hero-art)
  (origin 'center)
  (coins 0))

(define-method (update (hero <hero>) dt)
  (set! (velocity-x hero) (* speed (direction 'left 'right)))
  (set! (velocity-y hero) (* speed (direction 'up 'down)))
  (let ((coin (find-node (current-scene) 'coin)))
    (when (< (vec2-distance (position hero) (position coin)) 10)
      (set! (coins hero) (+ (coins hero) 1))
      (log-info "coins: ~a" (coins hero))
      (teleport! coin (+ 10 (random 300)) (+ 10 (random 160))))))

(define-major-mode <playing> ())

(bind-input <playing> (key-press 'escape) (lambda (mode) (quit-game)))

(define-node <level> (<scene>))

(define-method (on-start (level <level>))
  (switch-mode! level <playing>)
  (attach! level
           (make <sprite> #:name 'coin #:image coin-art #:origin 'center #:x 220 #:y 90)
           (make <hero> #:name 'hero #:x 100 #:y 90)))

(define-game #:title "My game" #:size '(320 180) #:window-size '(960 540)
  #:background "#29445e" #:scene <level>)
