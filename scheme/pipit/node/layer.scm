;;; Layers: nodes that shift, clip or sort what is below them.
;;;
;;; A node gets the longer look of a layer when one of these is first set.  So a layer costs
;;; nothing until then, and a class can become one while its instances run.

(define-module (pipit node layer)
  #:use-module (oop goops)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:use-module (pipit node class)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node tree)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (<layer> layer-parallax layer-parallax-origin layer-clip layer-y-sort?
                    drawn-before? world->drawn))

(define (layer-look node)
  (let ((block (node-ref node look)))
    (and (= (bytevector-length block) (layout layer-size)) block)))

(define (touch-layer! node)
  (unless (layer-look node)
    (let ((block (make-bytevector (layout layer-size) 0)))
      (bytevector-copy! (node-ref node look) 0 block 0 (layout look-size))
      (store-floats! block (layout parallax) 1 1)
      (replace-look! node block)))
  (touch! node))

(define-syntax-rule (byte? node name)
  (and=> (layer-look node) (lambda (block) (positive? (bytevector-u8-ref block (layout name))))))

(define-syntax-rule (set-byte! node name on?)
  (when (or on? (layer-look node))
    (bytevector-u8-set! (touch-layer! node) (layout name) (if on? 1 0))))

(define no-parallax (vec2 1 1))

(define-property (layer-parallax layer)
  "(layer-parallax LAYER) is how fast it scrolls, as a vec2: 1 with the world, 0 not at all.
Settable, to one number too."
  (if (layer-look layer)
      (apply vec2 (load-floats (layer-look layer) (layout parallax) 2))
      no-parallax)
  (value)
  (let ((factor (->vec2 'layer-parallax (if (real? value) (list value value) value))))
    (unless (equal? factor (layer-parallax layer))
      (store-floats! (touch-layer! layer) (layout parallax) (vec2-x factor) (vec2-y factor)))))

(define-property (layer-parallax-origin layer)
  "(layer-parallax-origin LAYER) is where, in its parent's coordinates, the camera is when parallax
does not shift it; or #f, for where the view's corner is at the world's origin.  Settable."
  (and (byte? layer has-origin)
       (apply vec2 (load-floats (layer-look layer) (layout parallax-origin) 2)))
  (value)
  (when value
    (let ((point (->vec2 'layer-parallax-origin value)))
      (store-floats! (touch-layer! layer) (layout parallax-origin) (vec2-x point) (vec2-y point))))
  (set-byte! layer has-origin value))

(define-property (layer-clip layer)
  "(layer-clip LAYER) is the rect, in its own coordinates, outside which neither it nor its children
draw; or #f.  Settable."
  (and (byte? layer clips) (apply rect (load-floats (layer-look layer) (layout clip) 4)))
  (value)
  (when value
    (let ((sides (rect->list (->rect 'layer-clip value))))
      (apply store-floats! (touch-layer! layer) (layout clip) sides)))
  (set-byte! layer clips value))

(define-property (layer-y-sort? layer)
  "(layer-y-sort? LAYER) is true if its children of equal z are drawn from the top of the world
down.  Settable."
  (byte? layer sorts)
  (on?) (set-byte! layer sorts on?))

(define <layer>
  (make-class (list <node>)
              (property-slots (parallax layer-parallax) (parallax-origin layer-parallax-origin)
                              (clip layer-clip) (y-sort? layer-y-sort?))
              #:name '<layer>))

(document
 (<layer> "A node that shifts, clips or sorts its children.  Keywords, besides <node>'s: #:parallax,
#:parallax-origin, #:clip and #:y-sort?."))

;;; What C does with these when it draws, for hit tests

(define (lineage node)
  "Return the nodes from NODE's root down to NODE."
  (unfold-right not identity parent node))

(define (sorting nodes)
  "Return the topmost that sorts the last of the lineage NODES, and the y that it sorts it by."
  (fold (lambda (above node found)
          (if (byte? above sorts) (cons (if found (car found) above) (world-y node)) found))
        #f nodes (cdr nodes)))

(define (earlier-in-tree? as bs)
  (cond ((null? bs) #f)
        ((null? as) #t)
        ((eq? (car as) (car bs)) (earlier-in-tree? (cdr as) (cdr bs)))
        (else (let search ((node (car as)))
                (and node (or (eq? node (car bs)) (search (node-ref node younger))))))))

(define (drawn-before? a b)
  "Return true if the node A is drawn under the node B, which is in the same tree."
  (let* ((as (lineage a)) (bs (lineage b))
         (a-z (apply + (map z-order as))) (b-z (apply + (map z-order bs)))
         (a-y (sorting as)) (b-y (sorting bs)))
    (cond ((not (= a-z b-z)) (< a-z b-z))
          ((and a-y b-y (eq? (car a-y) (car b-y)) (not (= (cdr a-y) (cdr b-y))))
           (< (cdr a-y) (cdr b-y)))
          (else (earlier-in-tree? as bs)))))

(define (parallax-shift layer seen)
  "Return how far LAYER is shifted in its parent's coordinates while the rect SEEN is in view."
  (let* ((above (parent layer))
         (origin (layer-parallax-origin layer))
         (away (vec2- (rect-center seen)
                      (cond ((not origin) (vec2 (/ (rect-width seen) 2) (/ (rect-height seen) 2)))
                            (above (local->world above origin))
                            (else origin))))
         (shift (vec2 (* (vec2-x away) (- 1 (vec2-x (layer-parallax layer))))
                      (* (vec2-y away) (- 1 (vec2-y (layer-parallax layer)))))))
    (if above (vec2- (world->local above shift) (world->local above '(0 0))) shift)))

(define* (world->drawn node point seen region-point #:key (clipped? #t))
  "Return the point of NODE's own coordinates that is drawn at POINT of the world, or #f if that is
clipped away and CLIPPED?.  SEEN is the camera's seen-rect, and REGION-POINT is POINT in pixels from
the region's corner."
  (let descend ((nodes (lineage node)) (point point) (on-screen? #f))
    (if (null? nodes)
        point
        (let* ((node (car nodes))
               (local (parent->local node
                                     (cond ((pinned? node) region-point)
                                           ((or on-screen? (not (layer-look node))) point)
                                           (else (vec2- point (parallax-shift node seen))))))
               (clip (and clipped? (layer-clip node))))
          (and (or (not clip) (rect-contains? clip local))
               (descend (cdr nodes) local (or on-screen? (pinned? node))))))))
