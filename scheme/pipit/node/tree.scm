;;; The shape of the tree: links between nodes, and questions about them.
;;;
;;; Children form a doubly linked list, and walks follow the links, so neither the width nor the
;;; depth of a tree costs anything extra.

(define-module (pipit node tree)
  #:use-module (ice-9 control)
  #:use-module (oop goops)
  #:use-module (pipit documentation)
  #:use-module (pipit node layout)
  #:use-module (pipit vec2)
  #:export (parent children find-node find-nodes root-of ancestor?
                   world-x world-y world-position world-rotation local->world world->local
                   parent->local link! unlink! for-each-top-down for-each-bottom-up))

(define (parent node)
  "Return the node that NODE is attached to, or #f."
  (node-ref (check-node 'parent node) parent))

(define (children node)
  "Return a fresh list of NODE's children, in the order in which they were attached."
  (let loop ((child (node-ref (check-node 'children node) last-child)) (found '()))
    (if child (loop (node-ref child older) (cons child found)) found)))

(define (root-of node)
  "Return the top of NODE's tree."
  (cond ((node-ref node stage) => stage-root)
        ((node-ref node parent) => root-of)
        (else node)))

(define (ancestor? elder node)
  "Return true if ELDER is NODE or above it."
  (or (eq? elder node)
      (and (node-ref elder first-child)
           (node-ref node parent)
           (ancestor? elder (node-ref node parent)))))

(define (link! new-parent child)
  "Make CHILD, which has no parent, the last child of NEW-PARENT."
  (let ((older (node-ref new-parent last-child)))
    (node-set! child parent new-parent)
    (node-set! child older older)
    (if older (node-set! older younger child) (node-set! new-parent first-child child))
    (node-set! new-parent last-child child)))

(define (unlink! child)
  "Take CHILD from its parent, if it has one."
  (let ((above (node-ref child parent))
        (before (node-ref child older))
        (after (node-ref child younger)))
    (when above
      (if before (node-set! before younger after) (node-set! above first-child after))
      (if after (node-set! after older before) (node-set! above last-child before))
      (node-set! child parent #f)
      (node-set! child older #f)
      (node-set! child younger #f))))

;; Inlined, as most trees that come and go are one node, for which a closure is most of the cost.
(define-inlinable (for-each-top-down proc top)
  (let visit ((node top))
    (proc node)
    (if (node-ref node first-child)
        (visit (node-ref node first-child))
        (let climb ((node node))
          (cond ((eq? node top) *unspecified*)
                ((node-ref node younger) => visit)
                (else (climb (node-ref node parent))))))))

(define-inlinable (for-each-bottom-up proc top)
  (let descend ((node top))
    (if (node-ref node first-child)
        (descend (node-ref node first-child))
        (let visit ((node node))
          (proc node)
          (cond ((eq? node top) *unspecified*)
                ((node-ref node younger) => descend)
                (else (visit (node-ref node parent))))))))

(document
 (for-each-top-down "Call PROC, which must not change the tree, on TOP and all below it, parents
first.")
 (for-each-bottom-up "Call PROC, which must not change the tree, on TOP and all below it, children
first."))

(define (for-each-match proc top wanted)
  (define class? (is-a? wanted <class>))
  (for-each-top-down (lambda (node)
                       (when (and (not (eq? node top))
                                  (if class?
                                      (is-a? node wanted)
                                      (and wanted (equal? (node-extra node 'name) wanted))))
                         (proc node)))
                     top))

(define (find-node top name-or-class)
  "Return the first node below TOP, in tree order, that has the name or is an instance of the class
NAME-OR-CLASS; or #f."
  (let/ec return
    (for-each-match return (check-node 'find-node top) name-or-class)
    #f))

(define (find-nodes top name-or-class)
  "Return all the nodes below TOP that have the name or are instances of the class NAME-OR-CLASS, in
tree order."
  (let ((found '()))
    (for-each-match (lambda (node) (set! found (cons node found)))
                    (check-node 'find-nodes top) name-or-class)
    (reverse! found)))

(define-syntax-rule (to-world (start start-x start-y) (x y) result)
  ;; A macro, so that from a start in fields nothing is boxed but the RESULT.
  (let climb ((node start) (x start-x) (y start-y))
    (if node
        (let ((x (* x (field-ref node scale-x)))
              (y (* y (field-ref node scale-y)))
              (turn (field-ref node rotation)))
          (climb (node-ref node parent)
                 (+ (field-ref node position-x)
                    (if (= turn 0.0) x (- (* x (cos turn)) (* y (sin turn)))))
                 (+ (field-ref node position-y)
                    (if (= turn 0.0) y (+ (* x (sin turn)) (* y (cos turn)))))))
        ;; A use of the variables themselves would have them boxed at each step.
        (let ((x (* 1.0 x)) (y (* 1.0 y))) result))))

(define-syntax-rule (from-world-position (who node) (x y) result)
  (to-world ((node-ref (check-node 'who node) parent)
             (field-ref node position-x) (field-ref node position-y))
            (x y) result))

(define (local->world node point)
  "Return where POINT, in NODE's own coordinates, is in the world."
  (let ((point (->vec2 'local->world point)))
    (to-world ((check-node 'local->world node) (vec2-x point) (vec2-y point)) (x y) (vec2 x y))))

(define (parent->local node point)
  "Return where the vec2 POINT, in the coordinates of NODE's parent, is in NODE's own."
  (let ((turned (vec2-rotate (vec2- point (vec2 (field-ref node position-x)
                                                (field-ref node position-y)))
                             (- (field-ref node rotation)))))
    (vec2 (/ (vec2-x turned) (field-ref node scale-x))
          (/ (vec2-y turned) (field-ref node scale-y)))))

(define (world->local node point)
  "Return where POINT of the world is in NODE's own coordinates."
  (let ((above (node-ref (check-node 'world->local node) parent)))
    (parent->local node (if above (world->local above point) (->vec2 'world->local point)))))

(define (world-position node)
  "Return where NODE is in the world, as a vec2."
  (from-world-position (world-position node) (x y) (vec2 x y)))

(define (world-x node)
  "Return NODE's x in the world."
  (from-world-position (world-x node) (x y) x))

(define (world-y node)
  "Return NODE's y in the world."
  (from-world-position (world-y node) (x y) y))

(define (world-rotation node)
  "Return the sum of the rotations of NODE and all above it."
  (let ((above (node-ref (check-node 'world-rotation node) parent)))
    (if above
        (+ (field-ref node rotation) (world-rotation above))
        (field-ref node rotation))))
