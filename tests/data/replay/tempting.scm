;;; A game that does all that could tie its state to frames, addresses or the outside.

(use-modules (pipit) (srfi srfi-1))

(define-action fire (key 'space) (mouse-button 'left))
(define-asset bleep #:loader (lambda () (make-bleep 'coin)))
(define canvas (make-canvas 8 8))
(define seen '())
(define by-node (make-hash-table))

(define (see! . things) (set! seen (cons things (take seen (min 20 (length seen))))))

(add-listener! 'press (lambda (device button pad)
                        (see! button (tick-count) (frame-count) (random 100))
                        (when (eq? button 'a) (tap-key! 'space))
                        (when (eq? button 'd) (rebind! fire (key 'w)))
                        (and (eq? button 's) 'consume)))

(define-node <shot> (<body>) (hitbox '(circle 0 0 3)) (bounciness 0.8))

(define-method (on-touch (a <shot>) (b <shot>)) (see! a b))
(define-method (draw (shot <shot>)) (draw-circle 0 0 (+ 2 (random 2)) 'white))

(define-method (on-start (shot <shot>))
  (hashq-set! by-node shot (random 1.0))
  (run-script shot
    (wait-for-sound (play-sound! bleep #:pitch (+ 1 (random 1.0))))
    (tween shot 1 #:alpha 0)
    (hashq-remove! by-node shot)
    (detach! shot)))

(define-node <arena> (<scene>))

(define-children <arena>
  (floor <solid> #:y 80 #:hitbox '(0 0 160 10))
  (sparks <particles> #:rate 40)
  (list <column-layout> #:anchor 'right
        (top <caption>) (bottom <button> #:text "Again" #:on-click (lambda () (see! 'click)))))

(define-method (update (arena <arena>) dt)
  (set! (widget-text (find-node arena 'top)) (make-string (random 9) #\m))
  (see! (position (find-node arena 'list)) (pointer-over? (find-node arena 'bottom)))
  (with-canvas canvas (draw-rect (random 8) 0 1 1 'red))
  (when (take-press! fire)
    (see! (real-time) (frame-delta) (window-size) (clipboard-text) (in-transition?))
    (write-save! 'shots (+ 1 (read-save 'shots #:default 0)))
    (see! (read-save 'shots) (list-saves))
    (do ((count 0 (+ count 1))) ((= count 3))
      (attach! arena (make <shot> #:position (mouse-position)
                           #:velocity (vec2 (random 50.0) (random 200.0))))))
  (when (key-pressed? 'tab) (switch-scene! <arena> #:transition 'fade)))

(define-game #:id 'tempting #:size '(160 90) #:scene <arena>)
