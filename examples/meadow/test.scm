;;; Plays the meadow to each of its ends.

(use-modules (pipit) (pipit test) (srfi srfi-1))

(define (nearest class)
  (define (distance node) (vec2-distance (position node) (position (the-pipit))))
  (reduce (lambda (a b) (if (< (distance a) (distance b)) a b)) #f
          (filter (lambda (node) (and (is-a? node class) (= (alpha node) 1)))
                  (children (current-scene)))))

(define (way-to node)
  (if node (vec2-normalize (vec2- (position node) (position (the-pipit)))) (vec2 0 0)))

(define (push-stick! way)
  (dispatch-event! 'pad-axis 'left-x (vec2-x way) 0)
  (dispatch-event! 'pad-axis 'left-y (vec2-y way) 0))

(define (play-to-the-end choose-way)
  (let ((meadow (current-scene))
        (pipit (the-pipit)))
    (dispatch-event! 'pad-added 0)
    (play-until (is-a? (major-mode meadow) <ending>)
                #:each-tick (lambda ()
                              (push-stick! (vec2-normalize (choose-way)))
                              (tap-key! 'space)))
    (play-until (not (eq? (current-scene) meadow)) #:within 2)
    pipit))

(define (towards-seeds)
  (let ((crow (nearest <crow>)))
    (vec2- (way-to (nearest <seed>)) (vec2* (way-to crow) (if (near? crow (the-pipit) 30) 0.9 0)))))

(define-game-test "a wary pipit gathers every seed"
  (check-that (= (seeds (play-to-the-end towards-seeds)) seed-count)))

(define-game-test "a rash one loses every heart"
  (check-that (zero? (hearts (play-to-the-end (lambda () (way-to (nearest <crow>))))))))
