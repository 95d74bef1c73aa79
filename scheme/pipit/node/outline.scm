;;; The box that a node takes up, for outlining it and for picking it with the mouse.

(define-module (pipit node outline)
  #:use-module (oop goops)
  #:use-module (pipit asset core)
  #:use-module (pipit asset image)
  #:use-module (pipit documentation)
  #:use-module (pipit node draw)
  #:use-module (pipit node fields)
  #:use-module (pipit node label)
  #:use-module (pipit node layout)
  #:use-module (pipit node sprite)
  #:use-module (pipit node tree)
  #:use-module (pipit rect)
  #:use-module (pipit report)
  #:use-module (pipit vec2)
  #:export (node-bounds draw-outline outline-suspended!))

(define most-outlines 200)

(define-method (node-bounds (node <node-core>))
  (rect -4 -4 8 8))

(define-method (node-bounds (sprite <sprite>))
  (let* ((asset (sprite-image sprite))
         (part (and asset               ; or else it may be a shape too
                    (or (source-rect sprite)
                        (and (asset-loaded? asset)
                             (false-if-exception
                              (apply rect 0 0 (data-size (asset-ref asset)))))))))
    (if part
        (let ((middle (if (eq? (origin sprite) 'center) 1/2 0)))
          (rect (- 0 (origin-x sprite) (* middle (rect-width part)))
                (- 0 (origin-y sprite) (* middle (rect-height part)))
                (rect-width part) (rect-height part)))
        (next-method))))

(define-method (node-bounds (label <label>))
  (label-bounds label))

(document (node-bounds "(node-bounds NODE) is the rect of its picture in its own coordinates, or a
small one if it has none."))

(define (draw-outline node to-screen color)
  "Draw a line of COLOR around NODE.  TO-SCREEN takes a point of the world to the current pen's."
  (let* ((box (node-bounds node))
         (corners (map (lambda (x y) (to-screen (local->world node (vec2 x y))))
                       (list (rect-x box) (rect-right box) (rect-right box) (rect-x box))
                       (list (rect-y box) (rect-y box) (rect-bottom box) (rect-bottom box)))))
    (for-each (lambda (from to)
                (let ((side (vec2- to from)))
                  (with-pen (#:x (vec2-x from) #:y (vec2-y from) #:rotation (vec2-angle side))
                    (draw-rect -1 -1 (+ (vec2-length side) 2) 1 color))))
              corners
              (append (cdr corners) (list (car corners))))))

(define (outline-suspended! scene to-screen begin-view!)
  "Outline in red the nodes of SCENE that an error has suspended, after calling the thunk
BEGIN-VIEW!."
  (let ((nodes (let collect ((rest (suspensions)) (room most-outlines))
                 (cond ((or (null? rest) (zero? room)) '())
                       ((and=> (suspension-node (car rest))
                               (lambda (node) (and (parent node) (eq? (root-of node) scene))))
                        (cons (suspension-node (car rest)) (collect (cdr rest) (- room 1))))
                       (else (collect (cdr rest) room))))))
    (unless (null? nodes)
      (begin-view!)
      ;; A node's numbers may be what went wrong.
      (for-each (lambda (node) (false-if-exception (draw-outline node to-screen 'red))) nodes))))
