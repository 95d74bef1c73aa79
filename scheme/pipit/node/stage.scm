;;; Stages: running trees.  Scheme's tree is the truth, and a world in C mirrors each one that runs.
;;;
;;; A node that does not run is therefore plain data: it needs no engine, and the collector frees
;;; it.  Nothing here calls the game's code.

(define-module (pipit node stage)
  #:use-module (oop goops)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit documentation)
  #:use-module (pipit hooks)
  #:use-module (pipit node layout)
  #:use-module (pipit node tree)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:use-module (pipit script scheduler)
  #:use-module (pipit state)
  #:export (running-stages open-stage! stage-tree! unstage-tree! refresh-activity! refresh-hooks!
                           running-node-count for-each-game-node add-stage-watchers! <pause-proof>))

(define stages '())
(define known-hooks (make-hash-table))  ; class -> the bits that C has for its nodes
(define population 0)

(game-state stages population)

(define (running-node-count)
  "Return about how many nodes are running: a rewind may miscount the tools'."
  population)

(define (running-stages)
  "Return the stages that are running, oldest first."
  stages)

(define joined noop)
(define leaving noop)

(define (add-stage-watchers! on-joined on-leaving)
  "Have ON-JOINED called with each node that has just joined a stage, parents first, and ON-LEAVING
with each that is about to leave one, children first.  They must not call the game's code."
  (define (both first second)
    (if (eq? first noop) second (lambda (node) (first node) (second node))))
  (set! joined (both joined on-joined))
  (set! leaving (both leaving on-leaving)))

(define (compute-hooks class)
  (logior (if (hook-procedure update class) (layout update-hook) 0)
          (if (hook-procedure advance class) (layout update-hook) 0)
          (if (hook-procedure draw-picture class) (layout picture-hook) 0)
          (if (hook-procedure draw class) (layout draw-hook) 0)))

(define (hooks-of node)
  (let ((class (struct-vtable node)))
    (or (hashq-ref known-hooks class)
        (hashq-set! known-hooks class (compute-hooks class)))))

(define (refresh-hooks!)
  "Tell C which nodes have update and draw methods, if that has changed for any class."
  (when (positive? (hash-count (lambda (class bits) (not (= bits (compute-hooks class))))
                               known-hooks))
    (hash-clear! known-hooks)
    (for-each (lambda (stage)
                (for-each-top-down
                 (lambda (node)
                   (%set-node-hooks! (stage-world stage) (node-ref node id) (hooks-of node)))
                 (stage-root stage)))
              stages)))

(define-class <pause-proof> ())

(document (<pause-proof> "A mixin for nodes that a pause above them does not reach."))

(define (refresh-node-activity! node)
  (let* ((above (node-ref node parent))
         (inactive? (or (not (node-ref node stage))
                        (status? node paused)
                        (and above (halted-by? above inactive) (not (is-a? node <pause-proof>))))))
    (unless (eq? inactive? (halted-by? node inactive))
      (set-halted! node inactive inactive?)
      (when (pair? (node-ref node scripts))
        (if inactive? (freeze-scripts! node) (thaw-scripts! node))))))

(define (refresh-activity! top)
  "Make TOP and all below it inactive or active, as their stages and pauses say."
  (for-each-top-down refresh-node-activity! top))

(define-inlinable (mirror! node stage)
  (let* ((above (node-ref node parent))
         (world (stage-world stage))
         (id (%add-node! world (if above (node-ref above id) 0) node
                         (node-ref node block) (node-ref node offset) (hooks-of node))))
    (node-set! node id id)
    (node-set! node block (%fields-block world id))
    (node-set! node offset (* (remainder id (layout block-nodes)) (layout size)))
    (node-set! node stage stage)
    (unless (eq? (node-ref node look) plain-look) (%set-look! world id (node-ref node look)))))

(define (stage-tree! top stage)
  "Have TOP and all below it run on STAGE.  Their activity is left for refresh-activity!."
  (for-each-top-down (lambda (node)
                       (mirror! node stage)
                       (set! population (+ population 1))
                       (joined node))
                     top))

(define (open-stage! root)
  "Have the tree of ROOT, which has no parent, run on a new stage."
  (let ((stage (make-stage root (%make-world) (vector) #f)))
    (set! stages (append stages (list stage)))
    (stage-tree! root stage)))

(define (unstage-tree! top)
  "Take TOP and all below it off their stage, if they are on one.  A stage ends with its root."
  (let* ((stage (node-ref top stage))
         (ends? (and stage (eq? top (stage-root stage)))))
    (when stage
      (for-each-bottom-up (lambda (node)
                            (when (node-ref node stage)
                              (leaving node)
                              (set! population (- population 1))
                              ;; The blocks of a world that ends are left to its nodes.
                              (unless ends?
                                (node-set! node block
                                           (%remove-node! (stage-world stage) (node-ref node id)))
                                (node-set! node offset 0))
                              (node-set! node stage #f)))
                          top))
    (when ends?
      (%destroy-world! (stage-world stage))
      (set-stage-world! stage #f)
      (set! stages (delq stage stages)))))

(on-reset
 (for-each (lambda (root) (unstage-tree! root) (refresh-activity! root))
           (map stage-root stages))
 (set! population 0)
 (hash-clear! known-hooks))


;;; Rewinding, which passes the tools by

(define (game-stages)
  (filter (lambda (stage) (not (is-a? (stage-root stage) <aloof>))) stages))

(define (for-each-game-node proc)
  "Call PROC on each running node that is not one of the tools', parents first."
  (for-each (lambda (stage) (for-each-top-down proc (stage-root stage))) (game-stages)))

(define (mirror-again! node)
  (define-syntax-rule (put! name value)
    (bytevector-u8-set! (node-ref node block) (+ (node-ref node offset) (layout name)) value))
  (define stage (node-ref node stage))
  (define old-flags (fields-ref bytevector-u8-ref node flags))
  (define old-alert (fields-ref bytevector-u8-ref node alert))
  (mirror! node stage)
  ;; A newcomer counts as teleported, which would change how it collides in the next tick.
  (%amend-tick! (stage-world stage) (node-ref node id))
  (put! flags old-flags)
  (put! alert (max 1 old-alert)))

(before-rewind (for-each (lambda (stage) (%destroy-world! (stage-world stage))) (game-stages)))

(after-rewind
 (for-each (lambda (stage)
             (set-stage-world! stage (%make-world))
             (set-stage-version! stage #f))
           (game-stages))
 (for-each-game-node mirror-again!))
