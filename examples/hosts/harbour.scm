;;; The script of server.c: a pilot for each ship.

(use-modules (pipit) (host))

(define-node <pilot> () (ship #f))

(define-method (on-start (pilot <pilot>))
  (define (sail! speed until)
    (set-ship-speed! (ship pilot) speed)
    (wait-until (<= (ship-distance (ship pilot)) until)))
  (run-script pilot
    (sail! 10 5)
    (sail! 2 0)
    (dispatch-event! 'docked (ship pilot) (game-time))
    (when (= 1 (length (children (current-scene)))) (quit-game))
    (detach! pilot)))

(define (welcome! ship name)
  (log-info "~a is ~a out" name (ship-distance ship))
  (attach! (current-scene) (make <pilot> #:ship ship)))

(define-game)
