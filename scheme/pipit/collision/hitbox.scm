;;; Hitboxes: the shapes that things collide by, as a game writes them and as C reads them.
;;;
;;; In between they are outlines, each a kind and a list of vec2s.  The kinds are those of Tiled's
;;; objects, and one that fills a box has its four corners.

(define-module (pipit collision hitbox)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit error)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (hitbox->outlines rect-outline map-outlines pack-outlines pack-point near-point))

(define kinds '(rectangle ellipse capsule point polygon polyline)) ; as in src/map/tiles.h
(define most-points 512)

(define (near? number)
  (and (real? number) (<= -1e9 number 1e9)))

(define (near-point who point)
  "Return POINT as a vec2, if it is within the range of collisions.  An error names WHO."
  (check-argument who "a point within 1e9 of the origin"
                  (lambda (it) (and (near? (vec2-x it)) (near? (vec2-y it))))
                  (->vec2 who point)))

(define* (rect-outline box #:optional (kind 'rectangle))
  "Return the outline of KIND that fills the rect BOX."
  (list kind
        (vec2 (rect-x box) (rect-y box)) (vec2 (rect-right box) (rect-y box))
        (vec2 (rect-right box) (rect-bottom box)) (vec2 (rect-x box) (rect-bottom box))))

(define (size? number)
  (and (near? number) (>= number 0)))

(define (outline who shape)
  (define (through kind least points)
    (unless (<= least (length points) most-points)
      (misuse who "a ~a has from ~a to ~a points, not ~a"
              (car shape) least most-points (length points)))
    (cons kind (map (lambda (point) (near-point who point)) points)))
  (match (if (rect? shape) (rect->list shape) shape)
    (((? near? x) (? near? y) (? size? width) (? size? height))
     (rect-outline (rect x y width height)))
    (('circle (? near? x) (? near? y) (? size? radius))
     (rect-outline (rect (- x radius) (- y radius) (* 2 radius) (* 2 radius)) 'ellipse))
    (((and kind (or 'ellipse 'capsule)) (? near? x) (? near? y) (? size? width) (? size? height))
     (rect-outline (rect x y width height) kind))
    (('polygon . (? list? points)) (through 'polygon 3 points))
    (('line . (? list? points)) (through 'polyline 2 points))
    (_ (wrong-argument who "a rect, (circle x y radius), (ellipse x y width height), \
(capsule x y width height), (polygon point ...) or (line point ...)"
                       shape))))

(define (hitbox->outlines who hitbox)
  "Return the outlines of HITBOX, which is a shape or a list of them.  An error names WHO."
  (map (lambda (shape) (outline who shape))
       (if (and (list? hitbox) (or (null? hitbox) (pair? (car hitbox)) (rect? (car hitbox))))
           hitbox
           (list hitbox))))

(define (map-outlines proc outlines)
  "Return OUTLINES with each point replaced by what PROC gives for it."
  (map (match-lambda ((kind . points) (cons kind (map proc points)))) outlines))

(define (pack-outlines outlines)
  "Return OUTLINES as src/bind/collision.c reads them."
  (list->f64vector
   (append-map (match-lambda
                 ((kind . points)
                  (cons* (choice-index #f kinds kind) (length points)
                         (append-map (lambda (point) (list (vec2-x point) (vec2-y point)))
                                     points))))
               outlines)))

(define (pack-point point)
  "Return what pack-outlines would for the one POINT, with less garbage."
  (f64vector (choice-index #f kinds 'point) 1 (vec2-x point) (vec2-y point)))
