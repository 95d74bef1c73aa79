;;; The pond: its rules, and how it looks and sounds.  A pebble sends a ripple along its row and
;;; its column, and the first blossom in each direction drifts one cell away, if there is room.

(define-module (pond)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:export (<pond> <blossom> <pad> plop cell->point pebbles-left undo! restart!))

(define-asset plop
  #:loader (lambda () (make-bleep #:wave 'sine #:frequency 260 #:slide 16 #:hold 0.03)))
(define-asset chime
  #:loader (lambda () (make-bleep #:wave 'sine #:notes '(0 4 7 12 16) #:hold 0.3 #:decay 0.4)))

(define directions (list (vec2 1 0) (vec2 -1 0) (vec2 0 1) (vec2 0 -1)))

(define (cell->point cell) (vec2* (vec2- cell (vec2 3 2)) 48))

(define-node <piece> () (cell #f))
(define-node <water> (<piece>) (click-box '(-24 -24 48 48)) (glow 0))
(define-node <rock> (<piece>))
(define-node <pad> (<piece>))
(define-node <blossom> (<piece>) (z-order 1))
(define-node <ripple> (<circle>) (radius 4) (stroke "#d8f6ff") (stroke-width 2))

(define-node <pond> ()
  "Seven cells by five.  Its history has, for each pebble dropped, where the blossoms were."
  (plan '())
  (pebbles 0)
  (history '()))

(define-method (on-start (pond <pond>))
  (do ((y 0 (+ y 1))) ((= y 5))
    (do ((x 0 (+ x 1))) ((= x 7))
      (for-each (lambda (class)
                  (attach! pond (make class #:cell (vec2 x y) #:position (cell->point (vec2 x y)))))
                (match (string-ref (list-ref (plan pond) y) x)
                  (#\. (list <water>))
                  (#\o (list <water> <pad>))
                  (#\* (list <water> <blossom>))
                  (#\# (list <rock>)))))))

;;; Rules

(define (piece-at pond class place)
  (find (lambda (piece) (equal? (cell piece) place)) (find-nodes pond class)))

(define (open? pond place)
  (and (piece-at pond <water> place) (not (piece-at pond <blossom> place))))

(define (solved? pond)
  (every (lambda (pad) (piece-at pond <blossom> (cell pad))) (find-nodes pond <pad>)))

(define (pebbles-left pond) (- (pebbles pond) (length (history pond))))

(define (drifts pond place)
  "List what a pebble at PLACE would do, as pairs of a blossom and its next cell."
  (define (follow direction from)
    (let* ((here (vec2+ from direction))
           (beyond (vec2+ here direction))
           (blossom (piece-at pond <blossom> here)))
      (if blossom
          (and (open? pond beyond) (cons blossom beyond))
          (and (open? pond here) (follow direction here)))))
  (if (and (open? pond place) (positive? (pebbles-left pond)) (not (solved? pond)))
      (filter-map (lambda (direction) (follow direction place)) directions)
      '()))

(define (drift! blossom place)
  (set! (cell blossom) place)
  (start-tween! blossom 0.45 #:position (cell->point place) #:ease 'out-back))

(define (undo! pond)
  (unless (or (null? (history pond)) (solved? pond))
    (play-sound! plop #:pitch 0.6)
    (for-each drift! (find-nodes pond <blossom>) (first (history pond)))
    (set! (history pond) (drop (history pond) 1))))

(define (restart! pond)
  (for-each (lambda (turn) (undo! pond)) (history pond)))

;;; The mouse

(define (ripple! node)
  (let ((ripple (make <ripple>)))
    (attach! node ripple)
    (run-script ripple
      (tween ripple 0.7 #:radius 70 #:alpha 0 #:ease 'out-quad)
      (detach! ripple))))

(define-method (on-hover (water <water>)) (start-tween! water 0.1 #:glow 1))
(define-method (on-hover-end (water <water>)) (start-tween! water 0.3 #:glow 0))

(define-method (on-click (water <water>))
  (let ((pond (parent water)))
    (match (drifts pond (cell water))
      (() (play-sound! plop #:pitch 0.4))
      (((blossoms . places) ...)
       (set! (history pond) (cons (map cell (find-nodes pond <blossom>)) (history pond)))
       (for-each drift! blossoms places)
       (ripple! water)
       (play-sound! plop)
       (when (solved? pond)
         (run-script pond
           (wait 0.4)
           (play-sound! chime)
           (for-each ripple! (find-nodes pond <blossom>))
           (wait 0.8)
           (emit! pond 'solved)))))))

;;; Pictures

(define-method (draw (pond <pond>))
  (draw-rounded-rect -178 -130 356 260 28 #:stroke "#35604f" #:stroke-width 6
                     #:fill (radial-gradient 0 -40 260 "#246a80" "#153c58"))
  (do ((i 0 (+ i 1))) ((= i (pebbles pond)))
    (draw-circle 204 (- (* i 22) 104) 7 (if (< i (pebbles-left pond)) "#d5dbe0" "#ffffff18"))))

(define-method (draw (water <water>))
  (draw-circle 0 0 1.5 "#ffffff30")
  (when (positive? (glow water))
    (with-pen (#:alpha (glow water))
      (draw-circle 0 0 (+ 12 (* 10 (glow water))) #:fill "#ffffff20" #:stroke "#d8f6ff80")
      (for-each (match-lambda
                  ((blossom . place)
                   (let ((point (vec2- (cell->point place) (position water))))
                     (draw-circle (vec2-x point) (vec2-y point) 22 #:stroke "#ffb3d1"))))
                (drifts (parent water) (cell water))))))

(define-method (draw (rock <rock>))
  (draw-rounded-rect -19 -14 38 32 14 "#3d4a5a")
  (draw-rounded-rect -17 -17 33 27 13 "#6b7a89")
  (draw-circle -6 -8 4 "#8796a3"))

(define-method (draw (pad <pad>))
  (draw-arc 0 0 20 -0.5 5.2 #:fill "#4c9f62"))

(define-method (draw (blossom <blossom>))
  (do ((i 0 (+ i 1))) ((= i 12))
    (with-pen (#:rotation (+ (* i pi 1/3) (* (quotient i 6) pi 1/6) (* 0.15 (sin (game-time)))))
      (if (< i 6)
          (draw-rounded-rect 0 -5 18 10 5 "#f28ab2")
          (draw-rounded-rect 0 -4 13 8 4 "#ffdcea"))))
  (draw-circle 0 0 4 "#ffd35e"))
