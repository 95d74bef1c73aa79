;;; The script of server.c: a pilot for each ship.

(use-modules (pipit) (host))

(define at-sea 0)

(define-node <pilot> () (ship #f))

(define-method (on-start (pilot <pilot>))
  (define (sail! speed until)
    (set-ship-speed! (ship pilot) speed)
    (wait-until (<= (ship-distance (ship pilot)) until)))
  (run-script pilot
    (sail! 10 5)
    (sail! 2 0)
    (dispatch-event! 'docked (ship pilot) (game-time))
    (set! at-sea (- at-sea 1))
    (when (zero? at-sea) (quit-game))))

(define (welcome! ship name)
  (log-info "~a is ~a out" name (ship-distance ship))
  (set! at-sea (+ at-sea 1))
  (attach! (current-scene) (make <pilot> #:ship ship)))

(define-game)
