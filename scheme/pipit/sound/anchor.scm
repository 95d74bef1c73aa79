;;; Anchors: where in a scene a voice is, and how that sounds from the cameras.

(define-module (pipit sound anchor)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit camera)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit node layout)
  #:use-module (pipit node tree)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit region)
  #:use-module (pipit vec2)
  #:use-module (pipit view)
  #:export (make-anchor anchor-lost? anchor-paused? hear-anchor!))

(define-record-type <anchor>
  (make-anchor-record owner follows? root point reach heard)
  anchor?
  (owner anchor-owner)                  ; the node; or for a point, the scene
  (follows? anchor-follows?)
  (root anchor-root set-anchor-root!)   ; these two are as last seen
  (point anchor-point set-anchor-point!)
  (reach anchor-reach)
  (heard anchor-heard set-anchor-heard!))

(define (running? node)
  (and node (node-ref node stage) #t))

(define (make-anchor who place reach)
  "Return an anchor at PLACE, a node or a point of the current scene, that is silent from the
distance REACH on, unless that is #f.  An error names the procedure WHO."
  (check-argument who "a positive distance as the reach"
                  (lambda (it) (or (not it) (and (finite-real? it) (positive? it)))) reach)
  (match place
    ((? (lambda (it) (node? it)))
     (make-anchor-record place #t (if (running? place) (root-of place) (current-scene))
                         (world-position place) reach '(1.0 . 0.0)))
    ((or (? vec2?) (_ _))
     (make-anchor-record (current-scene) #f (current-scene) (->vec2 who place) reach '(1.0 . 0.0)))
    (_ (wrong-argument who "a node or a point as #:at" place))))

(define (anchor-lost? anchor)
  "Return true if ANCHOR's node is in no running scene."
  (not (running? (anchor-owner anchor))))

(define (anchor-paused? anchor)
  "Return true if ANCHOR's node, or one above it, is paused."
  (and (running? (anchor-owner anchor)) (halted-by? (anchor-owner anchor) inactive)))

(define (hear-in region anchor)
  (let* ((camera (region-camera region))
         (area (region-pixels region))
         (middle (rect-center area))
         (width (max 1 (rect-width area)))
         (center (view->world camera area middle))
         (reach (or (anchor-reach anchor)
                    (vec2-distance center
                                   (view->world camera area
                                                (vec2+ middle (vec2 (* 3/2 width) 0))))))
         (point (anchor-point anchor)))
    (cons (clamp (* 3/2 (- 1 (/ (vec2-distance point center) reach))) 0.0 1.0)
          (clamp (/ (- (vec2-x (world->view camera area point)) (vec2-x middle)) width) -1.0 1.0))))

(define (hear-anchor! anchor)
  "Return (GAIN . PAN) for ANCHOR, from the region in which it is loudest.  Once its node is gone it
stays where that was, and once its scene is, it sounds as it last did."
  (let ((owner (anchor-owner anchor)))
    (when (and (anchor-follows? anchor) (running? owner))
      (set-anchor-root! anchor (root-of owner))
      (set-anchor-point! anchor (world-position owner))))
  (match (filter-map (lambda (region)
                       (and (memq (anchor-root anchor)
                                  (list (region-scene region) (region-camera region)))
                            (hear-in region anchor)))
                     (shown-regions))
    (() #f)
    (heard (set-anchor-heard! anchor
                              (reduce (lambda (a b) (if (> (car a) (car b)) a b)) #f heard))))
  (anchor-heard anchor))
