;;; Two or three players who press keys at random, in lockstep, and print where that got them.
;;; HOST_PORT makes it a guest.  It also counts 200 reliable messages from each other player.

(use-modules (pipit) (pipit net))

(define-action hop (key 'space))
(define-action dash (double-tap hop))
(define-axis walk (axis-buttons (key 'left) (key 'right)))

(define (setting name default) (or (and=> (getenv name) string->number) default))
(define last-tick (setting "TICKS" 150))

(define-node <pawn> () (player 0) (trail 0))

(define (mark! pawn number)
  (set! (trail pawn) (modulo (+ (* 31 (trail pawn)) number (or (lockstep-tick) 0)) 1000003)))

(define-method (on-start (pawn <pawn>))
  (run-script pawn (while #t (wait 0.1) (mark! pawn (random 100)))))

(define-method (update (pawn <pawn>) dt)
  (set! (velocity-x pawn) (* 60 (axis-value walk #:player (player pawn))))
  (when (action-pressed? hop #:player (player pawn)) (mark! pawn 1))
  (when (take-press! dash #:player (player pawn)) (mark! pawn 2)))

(define-major-mode <desk> () (whims (seed->random-state (setting "WHIMS" 0))) (counts '()))

(define-method (on-connect (desk <desk>))
  (format #t "port ~a~%" (network-port)))

(define-method (on-join (desk <desk>) player)
  (when (= (length (connected-players)) (setting "PLAYERS" 2))
    (start-lockstep! #:delay (setting "DELAY" 6) #:seed 3)))

(define-method (on-lockstep (desk <desk>) settings)
  (let ((field (make <scene>)))
    (for-each (lambda (player) (attach! field (make <pawn> #:player player))) (connected-players))
    (set-regions! (make <region> #:scene field) (current-region))))

(define-method (on-message (desk <desk>) player number)
  (assert-that (= number (or (assv-ref (counts desk) player) 0)))
  (set! (counts desk) (assv-set! (counts desk) player (+ number 1))))

(define-method (on-disconnect (desk <desk>) reason) (quit-game))
(define-method (on-desync (desk <desk>) tick) (format #t "desync ~a~%" tick))
(define-method (on-leave (desk <desk>) player reason) (format #t "left ~a ~a~%" player reason))

(define-method (update (desk <desk>) dt)
  (let ((tick (lockstep-tick))
        (key (list-ref '(space space left right) (random 4 (whims desk)))))
    (when (and tick (< tick last-tick))
      (when (< tick 50) (for-each send-message! (iota 4 (* tick 4))))
      (when (eqv? tick (setting "CHEAT" #f))
        (set! (trail (car (children (region-scene (car (regions)))))) -1))
      (dispatch-event! (if (key-held? key) 'release 'press) 'key key))
    (when (eqv? tick last-tick)
      (format #t "end ~s~%" (map (lambda (pawn) (list (position-x pawn) (trail pawn)))
                                 (children (region-scene (car (regions)))))))
    (when (and tick (> tick last-tick) (equal? (map cdr (counts desk))
                                               (map (const 200) (cdr (connected-players)))))
      (set! (counts desk) '())
      (format #t "heard all~%"))))

(define-game #:id 'brawl #:size '(16 16))
(switch-mode! (current-scene) <desk>)

(if (getenv "HOST_PORT")
    (join-game! "127.0.0.1" (setting "HOST_PORT" #f) #:timeout 30)
    (host-game! 0 #:players 3 #:timeout (setting "TIMEOUT" 30)))
