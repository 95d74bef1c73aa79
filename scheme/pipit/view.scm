;;; The scene, region and camera of the code that is running, and points seen through them.

(define-module (pipit view)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit camera)
  #:use-module (pipit error)
  #:use-module (pipit guard)
  #:use-module (pipit input)
  #:use-module (pipit mode)
  #:use-module (pipit node layout)
  #:use-module (pipit node tree)
  #:use-module (pipit rect)
  #:use-module (pipit region)
  #:use-module (pipit scene)
  #:use-module (pipit script scheduler)
  #:use-module (pipit vec2)
  #:export (current-scene current-region current-camera
                          region-at screen->world world->screen mouse-world-position on-screen?
                          set-drawn-region!))

(define drawn-region #f)

(define (set-drawn-region! region)
  "Say which REGION is being drawn, or #f for none."
  (set! drawn-region region))

(define (running-root)
  (let ((culprit (current-culprit)))
    (cond ((node? culprit) (root-of culprit))
          ((script? culprit) (root-of (script-node culprit)))
          ((is-a? culprit <mode>) (mode-scene culprit))
          (else #f))))

(define (current-region)
  "Return the region that is being drawn, or else the first that shows the node whose code is
running, or else the first of all; or #f."
  (or drawn-region
      (let ((root (running-root)))
        (and root
             (or (find (lambda (region)
                         (or (eq? (region-scene region) root) (eq? (region-camera region) root)))
                       (shown-regions))
                 (and (is-a? root <scene>)
                      (find (lambda (region) (eq? region (slot-ref root '%last-region)))
                            (shown-regions))))))
      (and (pair? (shown-regions)) (car (shown-regions)))))

(define (current-scene)
  "Return the scene of the node or mode whose code is running, or else the first region's; or #f."
  (let ((root (running-root)))
    (if (is-a? root <scene>) root (and=> (current-region) region-scene))))

(define (current-camera)
  "Return the camera of the current region, or #f."
  (and=> (current-region) region-camera))

(define (regions-at point)
  (filter (lambda (region) (rect-contains? (region-pixels region) point))
          (reverse (shown-regions))))

(define (region-at point)
  "Return the topmost region at POINT of the screen, or #f."
  (find identity (regions-at (->vec2 'region-at point))))

(define (through who convert region point)
  (check-argument who "a region" (lambda (it) (is-a? it <region>)) region)
  (convert (region-camera region) (region-pixels region) point))

(define* (screen->world point #:optional region)
  "Return the point of the world at POINT of the screen, as REGION shows it.  The default is the
region there that shows the current scene, or else the topmost there, or else the current one."
  (let* ((point (->vec2 'screen->world point))
         (there (regions-at point)))
    (through 'screen->world view->world
             (or region
                 (find (lambda (region) (eq? (region-scene region) (current-scene))) there)
                 (find identity there)
                 (current-region))
             point)))

(define* (world->screen point #:optional (region (current-region)))
  "Return where on the screen REGION shows POINT of the world."
  (through 'world->screen world->view region (->vec2 'world->screen point)))

(define (mouse-world-position)
  "Return the point of the world that is under the mouse."
  (screen->world (mouse-position)))

(define* (on-screen? node #:key (margin 0))
  "Return true if a region shows the place where NODE is in the world, or one within MARGIN pixels
of the screen from there."
  (let ((root (root-of (check-node 'on-screen? node)))
        (margin (check-argument 'on-screen? "a real number as the margin" real? margin)))
    (any (lambda (region)
           (and (eq? (region-scene region) root)
                (let* ((area (region-pixels region))
                       (point (world->view (region-camera region) area (world-position node))))
                  (and (<= (- (rect-x area) margin) (vec2-x point) (+ (rect-right area) margin))
                       (<= (- (rect-y area) margin) (vec2-y point)
                           (+ (rect-bottom area) margin))))))
         (shown-regions))))
