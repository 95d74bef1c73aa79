;;; Drawing a loop's ghost over the game: a node's old path, its new one, and where it was by now.

(define-module (pipit tools ghost)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit node outline)
  #:use-module (pipit rewind loop)
  #:use-module (pipit tools panel)
  #:export (draw-ghost))

(define old-color "#ffffff")
(define edge-color "#14181fc0")         ; so that a path shows on any background
(define most-dots 400)

(define (draw-dots points ->window color)
  (let* ((stride (ceiling-quotient (length points) most-dots))
         (dots (filter-map (lambda (point index)
                             (and point (zero? (remainder index stride)) (->window point)))
                           points (iota (length points)))))
    (define (draw-all radius color)
      (for-each (lambda (dot) (draw-circle (vec2-x dot) (vec2-y dot) radius color)) dots))
    (draw-all 3.5 edge-color)
    (draw-all 2.25 color)))

(define (draw-in region node old new)
  (define (->window point) (game->window (world->screen point region)))
  (draw-dots old ->window old-color)
  (draw-dots new ->window accent)
  (let* ((index (- (tick-count) (first (loop-range))))
         (then (and (< -1 index (length old)) (list-ref old index))))
    (when (and then (running? node))
      (let ((shift (vec2- then (world-position node))))
        (draw-outline node (lambda (point) (->window (vec2+ point shift))) old-color)))))

(define (draw-ghost)
  "Draw the ghost of the loop, if there is one, in the window's units."
  (let ((node (ghost-node)))
    (when node
      (for-each (lambda (region)
                  (when (memq (scene-of node) (list #f (region-scene region)))
                    ;; A game may have put the node at NaN.
                    (false-if-exception (apply draw-in region node (ghost-paths)))))
                (regions)))))
