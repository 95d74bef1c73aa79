;;; Occluders: nodes that cast the shadow of a hitbox, or of their own shape.

(define-module (pipit light occluder)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit collision default)
  #:use-module (pipit collision hitbox)
  #:use-module (pipit collision node)
  #:use-module (pipit copy)
  #:use-module (pipit documentation)
  #:use-module (pipit map property)
  #:use-module (pipit math)
  #:use-module (pipit node class)
  #:use-module (pipit node layout)
  #:use-module (pipit node outline)
  #:use-module (pipit node picture)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit shape node)
  #:use-module (pipit shape path)
  #:use-module (pipit vec2)
  #:export (<occluder> silhouette light-depth occluder-sources occluder-caster))

(define (check-silhouette who value)
  (unless (boolean? value) (hitbox->outlines who value))
  value)

(define (note-change! node)
  (set-node-extra! node 'occluder (list 'changed)))

(define <occluder>
  (make-class (list <node>)
              (watched-slots note-change!
                             (silhouette #t check-silhouette)
                             (light-depth #f (lambda (who depth)
                                               (and depth (check-length who depth)))))
              #:name '<occluder>))

(document
 (<occluder> "A node that casts shadows; mostly a mixin.  Keywords, besides <node>'s: #:silhouette
and #:light-depth."))

(define (occluder? object) (is-a? object <occluder>))

(define-checked-setting (silhouette silhouette copy-lists) ("an occluder" occluder?)
  "(silhouette OCCLUDER) is the shape that casts its shadow, written as a hitbox is; #t for its
hitbox or its picture; or #f for none.  Settable.")
(define-checked-setting (light-depth light-depth) ("an occluder" occluder?)
  "(light-depth OCCLUDER) is how far light gets into it, or #f if all of it is lit.  Settable.")

(define curve-steps 8)

(define (curve-points . controls)
  (define (at part points)
    (match points
      ((point) point)
      (_ (at part (map (lambda (a b) (vec2-lerp a b part)) points (cdr points))))))
  (map (lambda (step) (at (/ step curve-steps) controls)) (iota curve-steps 1)))

(define (path->outlines path filled?)
  (let loop ((floats (f32vector->list path)) (points '()) (found '()))
    (define (ended closed?)
      (if (null? points) found (acons (if closed? 'polygon 'polyline) points found)))
    (match floats
      (() (ended filled?))
      ((0.0 x y . rest) (loop rest (list (vec2 x y)) (ended filled?)))
      ((1.0 x y . rest) (loop rest (cons (vec2 x y) points) found))
      ((2.0 x1 y1 x2 y2 x y . rest)
       (loop rest
             (append-reverse (curve-points (car points) (vec2 x1 y1) (vec2 x2 y2) (vec2 x y))
                             points)
             found))
      ((3.0 . rest) (loop rest '() (ended #t))))))

(define (rounded-steps box most)
  (let ((radius (min most (/ (rect-width box) 2) (/ (rect-height box) 2))))
    (map (lambda (right? low? quarter)
           `(arc ,(if right? (- (rect-right box) radius) (+ (rect-x box) radius))
                 ,(if low? (- (rect-bottom box) radius) (+ (rect-y box) radius))
                 ,radius ,(* quarter pi 1/2) ,(* (+ quarter 1) pi 1/2)))
         '(#t #f #f #t) '(#t #t #f #f) (iota 4))))

;; To collisions these are boxes, which would show in a shadow.
(define (curved-outlines node)
  (define (get name) (slot-ref node name))
  (cond ((is-a? node <path>) (path->outlines (steps->path 'steps (get 'steps)) (get 'fill)))
        ((is-a? node <arc>)
         (path->outlines (arc->path #f 0 0 (get 'radius) (get 'from) (get 'to) (get 'fill)) #f))
        ((and (is-a? node <rectangle>) (positive? (get 'radius)))
         (path->outlines (steps->path #f (rounded-steps (node-bounds node) (get 'radius))) #t))
        (else #f)))

(define (given-shape node)
  (match (slot-ref node 'silhouette)
    (#t (or (and (collider? node) (slot-ref node 'hitbox)) #t))
    (shape (or shape '()))))

(define (occluder-sources node)
  "Return procedures of the occluder NODE whose values stay eq? for as long as its shadow does."
  (cons (lambda (node) (node-extra node 'occluder))
        (if (eq? (slot-ref node 'silhouette) #t)
            (filter identity
                    (list (and (collider? node) (lambda (node) (slot-ref node 'hitbox)))
                          (and (is-a? node <planned>) node-bounds)
                          (and (node-item node) node-item)))
            '())))

(define (occluder-caster node)
  "Return a procedure that lists the occluder NODE as a caster, given its world."
  (define-values (outlines pictured?)
    (match (given-shape node)
      (#t (match (curved-outlines node)
            (#f (default-outlines node (const #t)))
            (curved (values curved #f))))
      (shape (values (hitbox->outlines 'silhouette shape) #f))))
  (let ((packed (pack-outlines outlines))
        (depth (or (light-depth node) +inf.0)))
    (lambda (world)
      (%cast-outlines! world (node-ref node id) (node-ref node id) depth packed pictured?))))
