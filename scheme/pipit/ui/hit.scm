;;; Between the screen and nodes: where a node is shown, and which clickable one is at a point.

(define-module (pipit ui hit)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit camera)
  #:use-module (pipit color)
  #:use-module (pipit guard)
  #:use-module (pipit node layer)
  #:use-module (pipit node layout)
  #:use-module (pipit node outline)
  #:use-module (pipit node tree)
  #:use-module (pipit rect)
  #:use-module (pipit region)
  #:use-module (pipit report)
  #:use-module (pipit ui clickable)
  #:use-module (pipit ui sieve)
  #:use-module (pipit vec2)
  #:export (screen->local screen-bounds region-showing hit-at))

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
         (and (every finite? (append xs ys)) (rect-around xs ys)))))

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
