;;; The inspector: click a node to see its slots, and to have it as $node in the REPL.

(define-module (pipit tools inspector)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit abbreviate)
  #:use-module (pipit live editor)
  #:use-module (pipit live history)
  #:use-module (pipit node outline)
  #:use-module (pipit revision)
  #:use-module (pipit tools panel)
  #:export (<inspecting> pick-at!))

(define-minor-mode <inspecting> (<panel-mode>)
  "Pick nodes with the mouse, and show their slots.")

(define-node <inspector> (<tool-panel>))

(define-method (make-panel (mode <inspecting>))
  (make <inspector>))

(define (nodes-under point scene)
  "Return the visible nodes of SCENE whose boxes hold POINT of the world, topmost first, pictures
first."
  (define (search node z found)
    (if (visible? node)
        (let ((z (+ z (z-order node))))
          (fold (lambda (child found) (search child z found))
                (if (and (parent node)
                         (rect-contains? (node-bounds node) (world->local node point)))
                    (acons z node found)
                    found)
                (children node)))
        found))
  (let ((nodes (map cdr (stable-sort (search scene 0 '()) (lambda (a b) (> (car a) (car b)))))))
    (call-with-values
        (lambda ()
          (partition (lambda (node) (or (is-a? node <sprite>) (is-a? node <label>))) nodes))
      append)))

(define (pick-at! point)
  "Pick the topmost node at POINT of the game's screen; or if the picked one is there, the next
below."
  (let ((nodes (append-map (lambda (region)
                             (if (rect-contains? (region-area region)
                                                 (apply vec2
                                                        (map / (list (vec2-x point) (vec2-y point))
                                                             (game-size))))
                                 (nodes-under (screen->world point region) (region-scene region))
                                 '()))
                           (reverse (regions)))))
    (pick-node! (match (memq (picked-node) nodes)
                  ((_ next . _) next)
                  (_ (if (null? nodes) (region-scene (car (regions))) (car nodes))))
                (game-modules))))

(define (lineage node)
  (if node (append (lineage (parent node)) (list node)) '()))

(define (rows)
  "Return the panel's rows, as (TEXT COLOR NODE), where a click on one picks its NODE."
  (define (node-row node depth color)
    (list (format #f "~a~a" (make-string depth #\space) node) color node))
  (match (picked-node)
    (#f `(("Click a node." ,faint #f)))
    (node
     (let* ((path (let ((all (lineage node))) (take-right all (min 4 (length all)))))
            (below (children node)))
       (append (map (lambda (each depth) (node-row each depth (if (eq? each node) accent faint)))
                    path (iota 4))
               (map (match-lambda ((name text) (list (format #f "~a ~a" (string-pad-right name 12)
                                                             text) ink #f)))
                    (slot-texts node))
               (map (lambda (child) (node-row child (length path) faint))
                    (at-most 50 below)))))))

(define (shown-rows)
  (let ((all (rows)))
    (take all (clamp (quotient (- (window-height) margin margin) line-height) 1 (length all)))))

(define-method (panel-area (panel <inspector>))
  (let ((width (min 300 (/ (window-width) 2))))
    (rect (- (window-width) width) 0 width
          (+ (* (length (shown-rows)) line-height) margin margin))))

(define-method (draw (panel <inspector>))
  (let ((node (picked-node)))
    (when (and node (parent node))
      (for-each (lambda (region)
                  (when (eq? (region-scene region) (scene-of node))
                    (false-if-exception
                     (draw-outline node (lambda (point) (game->window (world->screen point region)))
                                   accent))))
                (regions))))
  (next-method))

(define-method (draw-contents (panel <inspector>) (width <real>))
  (let ((rows (shown-rows)))
    (for-each (lambda (row index)
                (draw-row (fit-line (first row) width) index #:color (second row)))
              rows (iota (length rows)))))

(define-method (drag-panel! (panel <inspector>) (point <top>) (ended? <boolean>))
  (let ((index (inexact->exact (floor (/ (- (vec2-y point) margin) line-height))))
        (rows (shown-rows)))
    (when (and ended? (< -1 index (length rows)))
      (and=> (third (list-ref rows index)) (lambda (node) (pick-node! node (game-modules)))))))
