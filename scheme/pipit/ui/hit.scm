;;; Which nodes the pointer means something to, and which of them is at a point of the screen.

(define-module (pipit ui hit)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit camera)
  #:use-module (pipit class)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit guard)
  #:use-module (pipit node fields)
  #:use-module (pipit node layer)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node outline)
  #:use-module (pipit node stage)
  #:use-module (pipit node tree)
  #:use-module (pipit rect)
  #:use-module (pipit region)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit state)
  #:use-module (pipit ui hooks)
  #:use-module (pipit ui reach)
  #:use-module (pipit ui roster)
  #:use-module (pipit vec2)
  #:export (click-box <opaque> <unpausable> wants? set-wanted! clickables reachable?
                      screen->local screen-bounds region-showing hit-at))

(define-class <opaque> ())
(define-class <unpausable> ())

(document
 (<opaque> "A mixin for nodes that stop the pointer, whatever methods they have.")
 (<unpausable> "A mixin for nodes that take input though a node above them is paused."))

;; What a node wants is a list of these hooks.
(define pointer-hooks
  (list on-hover on-hover-end on-press on-press-end on-click on-drag on-drag-end))

(define roster (make-roster))
(define class-wants (make-hash-table))  ; for each class that has had a running node
(define followed-revision #f)

(game-state roster class-wants followed-revision)

(on-reset (hash-clear! class-wants))

(define (->box who object)
  (match object
    ((or #t #f) object)
    ((from to)
     (let* ((from (->vec2 who from)) (size (vec2- (->vec2 who to) from)))
       (rect (vec2-x from) (vec2-y from) (vec2-x size) (vec2-y size))))
    ((or (? rect?) (_ _ _ _)) (->rect who object))
    (_ (wrong-argument who "a rect, a list of two corners, #t or #f" object))))

;; An accessor, so that a game's class can have a method of it or a slot of its name.
(define-accessor click-box)

(define-method (click-box (node <node-core>))
  (match (node-extra node 'click-box)
    (#f #t)
    ((box) box)))

(define-method ((setter click-box) (node <node-core>) box)
  (set-node-extra! node 'click-box (list (->box 'click-box box)))
  (set-wanted! node click-box #t))

(document (click-box "(click-box NODE) is where NODE can be clicked, in its own coordinates: a rect,
a list of any two opposite corners, #t for its picture, or #f for nowhere.  Settable."))

(define (specialised? generic class)
  (any (lambda (method)
         (match (method-specializers method)
           ((receiver . _) (and (not (memq receiver (list <object> <node-core>)))
                                (subclass? class receiver)))
           (_ #f)))
       (generic-function-methods generic)))

(define (compute-wants class)
  (append (if (subclass? class <opaque>) (list click-box) '())
          (filter (lambda (generic) (specialised? generic class)) (cons click-box pointer-hooks))))

(define (wants-of-class node)
  (let ((class (struct-vtable node)))
    (or (hashq-ref class-wants class) (hashq-set! class-wants class (compute-wants class)))))

(define (own-wants node)
  (or (node-extra node 'wants) '()))

(define (wants? node hook)
  "Return true if NODE has a method or a handler for HOOK.  As a HOOK, click-box stands for a node
that is opaque or has a box of its own."
  (and (or (memq hook (wants-of-class node)) (memq hook (own-wants node))) #t))

(define (consider! node)
  (when (or (pair? (wants-of-class node)) (pair? (own-wants node)))
    (enlist! roster node)))

(add-node-preparer! consider!)

(define (set-wanted! node hook on?)
  "Say whether NODE, apart from its class, has a use for HOOK."
  (when (or (memq hook pointer-hooks) (eq? hook click-box))
    (let ((others (delq hook (own-wants node))))
      (set-node-extra! node 'wants (if on? (cons hook others) others)))
    (consider! node)))

(define (follow-methods!)
  (set! followed-revision (code-revision))
  (when (positive? (hash-count (lambda (class wants) (not (equal? wants (compute-wants class))))
                               class-wants))
    (hash-clear! class-wants)
    (for-each (lambda (stage) (for-each-top-down consider! (stage-root stage))) (running-stages))))

(define (clickables)
  "Return the running nodes that have, or have had, a use for the pointer."
  (unless (eq? followed-revision (code-revision)) (follow-methods!))
  (roster-nodes roster))

(define (shown? node)
  (or (not node) (and (not (flag? node hidden)) (shown? (node-ref node parent)))))

(define (unpausable? node)
  (memq <unpausable> (class-precedence-list (struct-vtable node))))

(define (spared? node)
  (and node
       (not (status? node paused))
       (let ((above (node-ref node parent)))
         (if (and (unpausable? node) (not (and above (unpausable? above))))
             #t
             (spared? above)))))

(define (reachable? node)
  "Return true if NODE is running, shown, and out of the reach of any pause."
  (and (node-ref node stage) (or (not (halted-by? node inactive)) (spared? node)) (shown? node)))

(define (locator region point clipped?)
  "Return a procedure that gives POINT of the screen, as REGION shows it, in a node's own
coordinates; or #f, if CLIPPED? and the node is clipped away there."
  (let* ((camera (region-camera region))
         (area (region-pixels region))
         (in-world (view->world camera area point))
         (seen (seen-rect camera area))
         (in-region (vec2- point (vec2 (rect-x area) (rect-y area)))))
    (lambda (node) (world->drawn node in-world seen in-region #:clipped? clipped?))))

(define (screen->local node region point)
  "Return POINT of the screen in NODE's own coordinates, as REGION shows it, clipped or not."
  ((locator region point #f) node))

(define (region-showing node)
  "Return the first region that shows NODE's scene, or #f."
  (let search ((regions (shown-regions)))
    (and (pair? regions)
         (if (eq? (region-scene (car regions)) (root-of node))
             (car regions)
             (search (cdr regions))))))

(define (screen-bounds node)
  "Return the rect of the screen that NODE's picture takes up, or #f if it is not shown."
  (define region (region-showing node))
  (define (cross a b) (- (* (vec2-x a) (vec2-y b)) (* (vec2-y a) (vec2-x b))))
  ;; screen->local is affine, so three points give its inverse.
  (and region
       (let* ((origin (screen->local node region (vec2 0 0)))
              (across (vec2- (screen->local node region (vec2 1 0)) origin))
              (down (vec2- (screen->local node region (vec2 0 1)) origin))
              (corners (map (lambda (corner) (vec2- corner origin)) (corners-of node)))
              (xs (map (lambda (it) (/ (cross it down) (cross across down))) corners))
              (ys (map (lambda (it) (/ (cross across it) (cross across down))) corners)))
         (and (every finite? (append xs ys))
              (rect (apply min xs) (apply min ys)
                    (- (apply max xs) (apply min xs)) (- (apply max ys) (apply min ys)))))))

(define (corners-of node)
  (let ((box (node-bounds node)))
    (map vec2
         (list (rect-x box) (rect-right box) (rect-x box) (rect-right box))
         (list (rect-y box) (rect-y box) (rect-bottom box) (rect-bottom box)))))

(define (box-holds? node point)
  (match (->box 'click-box (click-box node))
    (#f #f)
    (#t (or (not (node-ref node parent)) (rect-contains? (node-bounds node) point)))
    (box (rect-contains? box point))))

(define (holds? node local)
  (let ((inside? #f))
    (when local
      (call-reporting "a click-box" node (lambda () (set! inside? (box-holds? node local)))))
    inside?))

(define (candidates scene locate)
  "Return the clickable nodes, less most of those that are not in SCENE where LOCATE looks."
  (let ((nodes (clickables))
        (stage (node-ref scene stage))
        (near? (make-sieve locate click-box (lambda (box) (->box 'click-box box)))))
    ;; One guard serves for all.  If a box is faulty, the exact test finds out whose.
    (call-guarded scene
                  (lambda ()
                    (set! nodes (filter (lambda (node)
                                          (and (eq? (node-ref node stage) stage) (near? node)))
                                        nodes))))
    nodes))

(define (topmost region point wanted?)
  (define locate (locator region point #t))
  (fold (lambda (node best)
          (if (and (eq? (root-of node) (region-scene region)) (reachable? node) (wanted? node)
                   (holds? node (locate node))
                   (or (not best) (drawn-before? best node)))
              node
              best))
        #f (candidates (region-scene region) locate)))

(define (hit-at point wanted?)
  "Return (NODE . REGION) for the topmost clickable node at POINT of the screen that is WANTED?, or
#f.  A region with an opaque background hides those under it."
  (let search ((regions (if (null? (clickables)) '() (reverse (shown-regions)))))
    (match regions
      (() #f)
      ((region . below)
       (cond ((not (rect-contains? (region-pixels region) point)) (search below))
             ((topmost region point wanted?) => (lambda (node) (cons node region)))
             (else (and (< (color-alpha (region-background region)) 1) (search below))))))))
