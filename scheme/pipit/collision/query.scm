;;; Asking what is where, and what a body stands on.

(define-module (pipit collision query)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit clock)
  #:use-module (pipit collision hitbox)
  #:use-module (pipit collision layers)
  #:use-module (pipit collision node)
  #:use-module (pipit collision space)
  #:use-module (pipit error)
  #:use-module (pipit node layout)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit vec2)
  #:export (hit? hit-node hit-point hit-normal hit-distance hit-cell
                 cast-ray cast-shape colliders-in touching
                 on-floor? on-wall? on-ceiling? floor-hit wall-hit ceiling-hit
                 crushed? drop-through!))

(define-record-type <hit>
  (make-hit node point normal distance cell)
  is-hit?
  (node node-of)
  (point point-of)
  (normal normal-of)
  (distance distance-of)
  (cell cell-of))

(set-record-type-printer! <hit>
  (lambda (hit port) (format port "#<hit ~a at ~a>" (node-of hit) (point-of hit))))

(define (hit? object)
  "Return true if OBJECT is a hit, such as cast-ray and floor-hit return."
  (is-hit? object))

(define-syntax-rule (define-reader name field text)
  (define (name hit)
    text
    (field (check-argument 'name "a hit" is-hit? hit))))

(define-reader hit-node node-of "Return the node that HIT is of, or #f if it has left since.")
(define-reader hit-point point-of "Return the point of the world at which HIT is, as a vec2.")
(define-reader hit-normal normal-of "Return the unit vec2 that points out of the surface at HIT.")
(define-reader hit-distance distance-of
  "Return how far the ray or shape went before HIT.  For a body's floor, wall or ceiling it is 0.")
(define-reader hit-cell cell-of "Return the cell of a tile layer that HIT is in, as a vec2; or #f.")

(define (->hit space found length)
  (match found
    (#f #f)
    ((id fraction x y normal-x normal-y cell)
     (make-hit (collider-node space id) (vec2 x y) (vec2 normal-x normal-y) (* fraction length)
               (and cell (apply vec2 cell))))))

(define (->nodes space ids)
  (map (lambda (id) (collider-node space id)) ids))

(define own-mask (make-symbol "own"))

(define (mask-bits who node mask)
  (check-node who node)
  (layer-bits who (cond ((not (eq? mask own-mask)) mask)
                        ((collider? node) (slot-ref node 'collision-mask))
                        (else #t))))

(define (cast who node pack from to mask areas?)
  (let* ((start (near-point who from))
         (way (vec2- (near-point who to) start))
         (bits (mask-bits who node mask))
         (space (space-of node)))
    (and space
         (->hit space
                (%cast (space-handle space) (pack start)
                       (vec2-x way) (vec2-y way) bits (collider-id space node) areas?)
                (vec2-length way)))))

(define* (cast-ray node from to #:key (mask own-mask) areas?)
  "Return the first hit on the line between the points FROM and TO of the world, or #f.  The ray is
cast in NODE's scene, and passes NODE and whatever it starts in.  It hits the collision layers of
MASK, by default those that NODE notices, or all if that is no collider; and areas only if AREAS?,
by default #f."
  (cast 'cast-ray node pack-point from to mask areas?))

(define* (cast-shape node shape from to #:key (mask own-mask) areas?)
  "Return the first hit of SHAPE, which is written as a hitbox is, as its origin goes between the
points FROM and TO of the world; or #f.  NODE, MASK and AREAS? are as for cast-ray."
  (define outlines (hitbox->outlines 'cast-shape shape))
  (define (pack start)
    (pack-outlines (map-outlines (lambda (point) (vec2+ start point)) outlines)))
  (cast 'cast-shape node pack from to mask areas?))

(define (of-class who class nodes)
  (check-argument who "a class" (lambda (it) (is-a? it <class>)) class)
  (filter (lambda (node) (is-a? node class)) nodes))

(define* (colliders-in node place #:optional (class <object>) #:key (mask own-mask) (areas? #t))
  "Return a list of the nodes that overlap PLACE, a hitbox or a point in the world's coordinates,
oldest first; with a CLASS, only those of it.  NODE, MASK and AREAS? are as for cast-ray, but AREAS?
is by default true."
  (let* ((outlines (match place
                     ((or (? vec2?) ((? real?) (? real?)))
                      `((point ,(near-point 'colliders-in place))))
                     (_ (hitbox->outlines 'colliders-in place))))
         (bits (mask-bits 'colliders-in node mask))
         (space (space-of node)))
    (of-class 'colliders-in class
              (if space
                  (->nodes space (%overlapping (space-handle space) (pack-outlines outlines) bits
                                               (collider-id space node) areas?))
                  '()))))

(define* (touching node #:optional (class <object>))
  "Return a list of the nodes that the collider NODE notices and touches now, oldest first; with a
CLASS, only those of it."
  (of-class 'touching class
            (match (space-of (check-node 'touching node))
              (#f '())
              (space (->nodes space (%touching (space-handle space) (collider-id space node)))))))


;;; Bodies

(define-syntax-rule (ask-body who body (primitive argument ...))
  (let ((space (space-of (check-argument who "a body" (lambda (it) (is-a? it <body>)) body))))
    (and space (primitive (space-handle space) (collider-id space body) argument ...))))

(define (->ticks who seconds)
  (check-argument who "a number of seconds" (lambda (it) (and (real? it) (>= it 0))) seconds)
  (seconds->ticks who (if (< seconds 10000000) seconds 10000000)))

(define-syntax-rule (define-side (predicate finder) side predicate-text finder-text)
  (begin
    (define* (predicate body #:key (within 0))
      predicate-text
      (let ((ticks (->ticks 'predicate within)))
        (ask-body 'predicate body (%body-side? side ticks))))
    (define* (finder body #:key (within 0))
      finder-text
      (let* ((ticks (->ticks 'finder within))
             (found (ask-body 'finder body (%body-side side ticks))))
        (and found (->hit (space-of body) found 0.0))))))

(define-side (on-floor? floor-hit) 0
  "Return true if the <body> BODY stands on a floor, or did WITHIN so many seconds, by default 0,
and has not jumped since."
  "Return the hit of the floor that the <body> BODY stands on, or #f.  WITHIN is as for on-floor?.")

(define-side (on-wall? wall-hit) 1
  "Return true if the <body> BODY is against a wall, or was WITHIN so many seconds, by default 0."
  "Return the hit of the wall that the <body> BODY is against, or was WITHIN so many seconds, by
default 0; or #f.")

(define-side (on-ceiling? ceiling-hit) 2
  "Return true if the <body> BODY is against a ceiling, or was WITHIN so many seconds, by default
0."
  "Return the hit of the ceiling that the <body> BODY is against, or was WITHIN so many seconds, by
default 0; or #f.")

(define (crushed? body)
  "Return true if BODY is caught between solids, or is too deep in one to get out."
  (ask-body 'crushed? body (%body-crushed?)))

(define (drop-through! body)
  "If BODY stands on a one-way floor, have it drop through that and return true; or else return #f."
  (ask-body 'drop-through! body (%drop-body!)))
