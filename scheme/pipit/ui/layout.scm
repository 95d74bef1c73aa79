;;; Laying widgets out: sizes go up the tree, and places come down.
;;;
;;; A widget whose parent is none is a root.  Before each frame and each hit test, every root that
;;; is stale is laid out whole.

(define-module (pipit ui layout)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset reload)
  #:use-module (pipit documentation)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node outline)
  #:use-module (pipit node tree)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit region)
  #:use-module (pipit report)
  #:use-module (pipit revision)
  #:use-module (pipit ui glance)
  #:use-module (pipit ui hit)
  #:use-module (pipit ui theme)
  #:use-module (pipit ui widget)
  #:use-module (pipit vec2)
  #:export (content-size arrange! flowing-children size-of fills? place-in!
                         settle-scroll! settle-layouts! settle-layout!
                         layouts-made widget-width widget-height))

(define-method (content-size (widget <widget>) room) (vec2 0 0))

(define-method (arrange! (widget <widget>) width height)
  (for-each (lambda (child) (when (box-of child) (lay-out-freely! child)))
            (flowing-children widget)))

(document
 (content-size "(content-size WIDGET ROOM) is the size, as a vec2, that WIDGET would like.  ROOM is
the width that it should keep within, or #f.")
 (arrange! "(arrange! WIDGET WIDTH HEIGHT) places the flowing children of WIDGET, at this size."))

(define (anchor-of node)
  (and (box-of node) (slot-ref node 'anchor)))

(define (flowing-children widget)
  "Return the children that WIDGET is to place: those that are visible and have no anchor."
  (filter (lambda (child) (and (visible? child) (not (anchor-of child)))) (children widget)))

(define (has-picture? node)
  (pair? (cdr (compute-applicable-methods node-bounds (list node)))))

(define (scaled-bounds node)
  (let ((box (node-bounds node)))
    (rect (* (rect-x box) (scale-x node)) (* (rect-y box) (scale-y node))
          (* (rect-width box) (scale-x node)) (* (rect-height box) (scale-y node)))))

(define (fixed widget slot)
  (let ((extent (slot-ref widget slot)))
    (and (number? extent) extent)))

(define (size-of node room)
  "Return the size that NODE would like, as a vec2 of whole pixels.  ROOM is as for content-size."
  (let ((size (cond ((box-of node) (content-size node (or (fixed node 'width) room)))
                    ((has-picture? node)
                     (let ((box (scaled-bounds node))) (vec2 (rect-width box) (rect-height box))))
                    (else (vec2 0 0)))))
    (vec2 (or (and (box-of node) (fixed node 'width)) (ceiling (vec2-x size)))
          (or (and (box-of node) (fixed node 'height)) (ceiling (vec2-y size))))))

(define (fills? node slot)
  "Return true if NODE is a widget whose SLOT, width or height, is fill."
  (and (box-of node) (eq? (slot-ref node slot) 'fill)))

;; A game may move what a layout has placed, to slide it in; it stays so until its place changes.
(define (move! node x y)
  (let ((place (cons (parent node) (vec2 x y)))
        (last (node-extra node 'place)))
    (unless (and last (eq? (car last) (car place)) (equal? (cdr last) (cdr place)))
      (set-node-extra! node 'place place)
      (teleport! node x y))))

(define (resize! widget width height)
  (set-box-size! (box-of widget) width height)
  (arrange! widget width height)
  (for-each (lambda (child) (when (anchor-of child) (lay-out-freely! child))) (children widget)))

(define (place-in! node area across down)
  "Put NODE in the rect AREA.  ACROSS and DOWN are each the fraction of the spare room that goes
before it, or fill, which stretches a widget that has no size of its own that way."
  (define (extent slot align natural room)
    (if (or (fills? node slot) (and (eq? align 'fill) (box-of node) (not (fixed node slot))))
        room
        natural))
  (define (start align extent room)
    (floor (* (if (eq? align 'fill) 1/2 align) (- room extent))))
  (let* ((size (size-of node (rect-width area)))
         (width (extent 'width across (vec2-x size) (rect-width area)))
         (height (extent 'height down (vec2-y size) (rect-height area)))
         (x (+ (rect-x area) (start across width (rect-width area))))
         (y (+ (rect-y area) (start down height (rect-height area)))))
    (cond ((box-of node) (move! node x y) (resize! node width height))
          ((has-picture? node)
           (move! node (- x (rect-x (scaled-bounds node))) (- y (rect-y (scaled-bounds node)))))
          (else (move! node x y)))))


;;; Anchors

(define z-of-pinned 1000)

(define (pin! widget on?)
  (unless (eq? on? (node-extra widget 'pinned-here?))
    (set-node-extra! widget 'pinned-here? on?)
    (slot-set! widget 'pinned? on?)
    ;; Declared children come first in the tree, and so would lie under all that a game attaches.
    (when (= (z-order widget) (if on? 0 z-of-pinned))
      (set! (z-order widget) (if on? z-of-pinned 0)))))

(define (to-region? widget)
  (and (anchor-of widget)
       (match (slot-ref widget 'anchor-to)
         (#f (not (and (parent widget) (has-picture? (parent widget)))))
         (target (or (eq? target 'region) (not (parent widget)))))))

(define (anchor-area widget)
  (let ((area (cond ((not (to-region? widget)) (node-bounds (parent widget)))
                    ((region-showing widget)
                     => (lambda (region)
                          (rect 0 0 (rect-width (region-pixels region))
                                (rect-height (region-pixels region)))))
                    (else (apply rect 0 0 (screen-size)))))
        (margin (or (slot-ref widget 'margin)
                    (if (to-region? widget) (style-ref (style-of widget) 'padding) 0))))
    (rect (+ (rect-x area) margin) (+ (rect-y area) margin)
          (max 0 (- (rect-width area) margin margin))
          (max 0 (- (rect-height area) margin margin)))))

(define (lay-out-freely! widget)
  (match (anchor-of widget)
    (#f (let ((size (size-of widget #f)))
          (set-node-extra! widget 'place #f)
          (resize! widget (vec2-x size) (vec2-y size))))
    (anchor (let ((index (list-index (lambda (name) (eq? name anchor)) anchors)))
              (place-in! widget (anchor-area widget)
                         (/ (remainder index 3) 2) (/ (quotient index 3) 2))))))


;;; Knowing when

(define-record-type <basis>
  (make-basis epoch style parent-glance region-area children)
  basis?
  (epoch basis-epoch)
  (style basis-style)
  (parent-glance basis-parent-glance)
  (region-area basis-region-area)
  (children basis-children))

(define count 0)

(define (layouts-made)
  "Return how often a root has been laid out."
  count)

(define (epoch)
  (+ (asset-reload-count) (code-revision)))

(define (region-area-of widget)
  (let ((region (region-showing widget)))
    (and region (slot-ref region 'area))))

(define (note-basis! widget)
  (set-box-record! (box-of widget)
                   (make-basis (epoch) (style-of widget) (and=> (parent widget) glance-at)
                               (region-area-of widget) (map glance-at (children widget))))
  (pin! widget (to-region? widget))
  (for-each note-basis! (filter box-of (children widget))))

(define (any-stale? node)
  (and node (or (and (box-of node) (stale? node)) (any-stale? (node-ref node younger)))))

(define (stale? widget)
  (let ((basis (box-record (box-of widget))))
    (or (not basis)
        (not (eq? (basis-style basis) (style-of widget)))
        (not (glances-hold? (basis-children basis) (node-ref widget first-child)))
        (any-stale? (node-ref widget first-child)))))

(define (root-stale? root)
  (or (stale? root)
      (let ((basis (box-record (box-of root))))
        (not (and (eqv? (basis-epoch basis) (epoch))
                  (eq? (basis-region-area basis) (region-area-of root))
                  (if (basis-parent-glance basis)
                      (glance-holds? (basis-parent-glance basis) (node-ref root parent))
                      (not (node-ref root parent))))))))

(define (lay-out! root)
  (set! count (+ count 1))
  (call-reporting "a layout" root (lambda () (note-basis! root) (lay-out-freely! root))))

(define (settle-root! widget)
  (when (and (not (box-of (node-ref widget parent))) (not (flag? widget hidden))
             (root-stale? widget))
    (lay-out! widget)))

(define-method (settle-scroll! (widget <widget>)) #f)

(document
 (settle-scroll! "(settle-scroll! WIDGET) scrolls it as painting would, since what a click hits must
not depend on whether a frame came before it."))

(define (settle-laid-out! widget)
  (when (box-record (box-of widget)) (settle-scroll! widget)))

(define (settle-layouts!)
  "Lay out the running widgets that need it."
  (for-each settle-root! (running-widgets))
  (for-each settle-laid-out! (running-widgets)))

(define (settle-layout! widget)
  "Lay out WIDGET, running or not, and those around it, if they need it.  Return its box."
  (cond ((box-of (parent widget)) (settle-layout! (parent widget)))
        ((root-stale? widget) (lay-out! widget)))
  (box-of widget))

(define-property (widget-width widget)
  "(widget-width WIDGET) is its width in pixels as it is laid out.  Settable, to 'fill too for a
share of the spare room, or #f for what it needs."
  (exact->inexact (box-width (settle-layout! (check-widget 'widget-width widget))))
  (width) (slot-set! (check-widget 'widget-width widget) 'width width))

(define-property (widget-height widget)
  "(widget-height WIDGET) is its height in pixels as it is laid out.  Settable, to 'fill too for a
share of the spare room, or #f for what it needs."
  (exact->inexact (box-height (settle-layout! (check-widget 'widget-height widget))))
  (height) (slot-set! (check-widget 'widget-height widget) 'height height))
