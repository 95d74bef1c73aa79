;;; Walks from brazier to brazier, and out.

(use-modules (pipit) (pipit test) (srfi srfi-1))

(define (cell-of node)
  (world->cell (named 'ground) (world-position node)))

(define (things class)
  (filter (lambda (node) (is-a? node class)) (children (named 'things))))

(define (walk-to! target done?)
  "Steer the hero round walls and props towards TARGET, until the thunk DONE? is true."
  (define hero (named 'hero))
  (define props (map cell-of (delq target (things <prop>))))
  (define (cost tile cell)
    (and tile (not (eq? (map-class tile) 'wall)) (not (member cell props)) 1))
  (define route '())
  (define (steer!)
    (unless (member (cell-of hero) route)
      (set! route (find-map-route (named 'ground) (cell-of hero) (cell-of target) #:cost cost)))
    (let* ((ahead (member (cell-of hero) route))
           (next (cell->world (named 'ground) ((if (null? (cdr ahead)) first second) ahead))))
      (set-axis! walk (vec2-normalize (vec2- next (position hero))))))
  (play-until (done?) #:within 40 #:each-tick steer!))

(define (brightness node)
  "Return how red the picture is a little below NODE, from 0 to 255."
  (let ((point (world->screen (vec2+ (world-position node) '(3 19))))
        (picture (game-picture)))
    (array-ref (image-pixels picture)
               (* 4 (inexact->exact (+ (floor (vec2-x point))
                                       (* (image-width picture) (floor (vec2-y point)))))))))

(define-game-test "four fires open the way out"
  (let ((level (current-scene)))
    (for-each (lambda (brazier)
                (check-that (named 'gate))
                (walk-to! brazier (lambda () (pair? (children brazier)))))
              (let ((all (cold-braziers)))
                (map (lambda (index) (list-ref all index)) '(0 2 1 3))))
    (walk-to! (named 'exit) (lambda () (paused? (named 'hero))))
    (check-that (not (named 'gate)))
    (play-until (not (eq? (current-scene) level)) #:each-tick (lambda () (tap-key! 'return)))
    (check-that (= (length (cold-braziers)) 4))))

(define-game-test "a brazier lights its room"
  (let ((brazier (first (cold-braziers))))
    (play-ticks 1)
    (let ((before (brightness brazier)))
      (on-touch (named 'hero) brazier)
      (play-for 1)
      (check-that (> (brightness brazier) (+ before 40))))))
