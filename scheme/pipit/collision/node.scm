;;; The classes of nodes that collide.

(define-module (pipit collision node)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit collision default)
  #:use-module (pipit collision hitbox)
  #:use-module (pipit collision layers)
  #:use-module (pipit collision space)
  #:use-module (pipit collision touch)
  #:use-module (pipit copy)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit map layer)
  #:use-module (pipit math)
  #:use-module (pipit node layout)
  #:use-module (pipit node particles)
  #:use-module (pipit node patch)
  #:use-module (pipit node picture)
  #:use-module (pipit node sprite)
  #:use-module (pipit primitives)
  #:use-module (pipit vec2)
  #:export (<collider> <area> <solid> <body>
                       hitbox collision-layers collision-mask solid? one-way?
                       collider? make-traits collider-traits outline-describer))

(define (check-hitbox who value)
  (unless (boolean? value) (hitbox->outlines who value))
  value)

(define (check-direction who value)
  (and value
       (check-argument who "a direction or #f" (lambda (it) (positive? (vec2-length it)))
                       (near-point who value))))

(define (check-slope who value)
  (check-argument who "an angle from 0 to 1.5 radians"
                  (lambda (it) (and (real? it) (<= 0 it 1.5))) value))

(define <collider>
  (make-class (list <sprite>)
              (watched-slots redescribe!
                             (hitbox #t check-hitbox)
                             (collision-layers 'default check-layers)
                             (collision-mask #t check-layers)
                             (solid? #f check-boolean)
                             (one-way? #f check-boolean))
              #:name '<collider>))

(define (keeps-image? class)
  (memq class (list <nine-patch> <tiled-sprite> <particles>)))

;; A collider is a sprite only so as to have a picture by default.  So <sprite> goes behind a mixin
;; that has another use for #:image, whichever of the two a game names first.
(define-method (compute-cpl (class <node-class>))
  (define (plain-sprite? class) (memq <sprite> (class-direct-supers class)))
  (let* ((order (next-method))
         (keeper (find keeps-image? (reverse (or (memq <sprite> order) '())))))
    (if (and keeper (equal? (filter plain-sprite? order) (list <collider>)))
        (append-map (lambda (class) (if (eq? class keeper) (list class <sprite>) (list class)))
                    (delq <sprite> order))
        order)))

(define <area> (make-class (list <collider>) '() #:name '<area>))

(define <solid>
  (make-class (list <collider>) (watched-slots redescribe! (solid? #t check-boolean))
              #:name '<solid>))

(define <body>
  (make-class (list <collider>)
              (watched-slots redescribe!
                             (up-direction '(0 -1) check-direction)
                             (max-slope (* 50/180 pi) check-slope)
                             (step-height 1 check-length)
                             (bounciness 0 check-length))
              #:name '<body>))

(document
 (<collider> "The parent of <area>, <solid> and <body>: a <sprite> that collides.  Keywords, each
explained by the procedure of its name: #:hitbox (#t), #:collision-layers ('default),
#:collision-mask (#t), #:solid? (#f) and #:one-way? (#f).")
 (<area> "A <collider> that touches others, and neither stops them nor is stopped.  It adds no
keywords.")
 (<solid> "A <collider> that stops bodies: its #:solid? is true by default.  If it moves, it carries
and pushes them.")
 (<body> "A <collider> whose velocity takes it along solids, never through them.  Gravity is the
game's to add.  More keywords: #:up-direction ('(0 -1)), which tells floors from ceilings, or is #f
to make all walls; #:max-slope (50 degrees, in radians), beyond which a floor is a wall;
#:step-height (1), which it walks up and down; and #:bounciness (0), the part of its speed into a
surface that comes back."))

(define (collider? object)
  "Return true if OBJECT is a <collider>."
  (is-a? object <collider>))

(define-syntax-rule (define-setting name text)
  (define-checked-setting (name name copy-lists) ("a collider" collider?) text))

(define-setting hitbox "(hitbox COLLIDER) is its shape in its own coordinates: a rect, (circle X Y
RADIUS), (ellipse X Y WIDTH HEIGHT), (capsule X Y WIDTH HEIGHT), (polygon POINT ...), (line POINT
...), or a list of these; #t for that of its picture; or #f for none.  Settable.")
(define-setting collision-layers
  "(collision-layers COLLIDER) lists the symbols by which others may notice it, or is #t for all.
Settable, to one symbol too.")
(define-setting collision-mask
  "(collision-mask COLLIDER) lists the collision-layers of the others that it notices, or is #t for
all.  Only those touch it or stop it.  Settable, to one symbol too.")
(define-setting solid? "(solid? COLLIDER) is true if it stops bodies.  Settable.")
(define-setting one-way?
  "(one-way? COLLIDER) is true if, being solid, it stops only what lands on it.  Settable.")

(define* (make-traits node #:key (layers 'default) (mask #t) (solid? #t) one-way? pictured?)
  "Return the members of a pipit_traits for NODE, as a list."
  (let* ((body? (is-a? node <body>))
         (up (or (and body? (slot-ref node 'up-direction)) (vec2 0 0))))
    (cons* (layer-bits 'collision-layers layers) (layer-bits 'collision-mask mask)
           solid? one-way? body? (listens? (class-of node)) pictured? (vec2-x up) (vec2-y up)
           (map (lambda (name) (if body? (slot-ref node name) 0))
                '(max-slope step-height bounciness)))))

(define* (collider-traits node #:optional pictured?)
  "Return what make-traits does, from the slots of the collider NODE."
  (make-traits node #:layers (slot-ref node 'collision-layers)
               #:mask (slot-ref node 'collision-mask)
               #:solid? (solid? node) #:one-way? (one-way? node) #:pictured? pictured?))

(define (outline-describer node traits-for shape)
  "Return a collider-describer for NODE, whose hitbox is SHAPE.  TRAITS-FOR gives its traits, when
told whether it follows its picture."
  (define-values (outlines pictured?)
    (if (eq? shape #t)
        (default-outlines node (negate collider?))
        (values (hitbox->outlines 'hitbox (or shape '())) #f)))
  (let ((traits (traits-for pictured?)))
    (lambda (handle id) (%describe-collider! handle id traits (pack-outlines outlines)))))

(define-method (collider-describer (node <collider>))
  ;; A layer's tiles are its shape.  Its method is next, or it would have been called in our place.
  (if (is-a? node <tile-layer>)
      (next-method)
      (outline-describer node (lambda (pictured?) (collider-traits node pictured?))
                         (slot-ref node 'hitbox))))

(define-method (picture-changed (node <collider>))
  (when (is-a? node <planned>) (redescribe! node)))
