;;; The nodes that give light, and the one that takes none.

(define-module (pipit light node)
  #:use-module (oop goops)
  #:use-module (srfi srfi-4)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit math)
  #:use-module (pipit node class)
  #:use-module (pipit node layout)
  #:use-module (pipit node picture)
  #:use-module (pipit revision)
  #:export (<light> <ambient-light> <point-light> <cone-light> <unlit>
                    light-color light-intensity light-reach light-falloff light-softness
                    light-elevation light-shadows? light-aperture light-feather light-recipe))

(define (forget-recipe! light)
  (set-node-extra! light 'lamp #f))

(define (check-share who value) (min 1 (check-length who value)))

(define <light>
  (make-class (list <node>)
              (watched-slots forget-recipe! (color 'white check-color) (intensity 1 check-length))
              #:name '<light>))

(define <ambient-light> (make-class (list <light>) '() #:name '<ambient-light>))

;; Not radius and spread, which a shape or particles that it is mixed with would share.
(define <point-light>
  (make-class (list <light>)
              (watched-slots forget-recipe!
                             (reach 100 check-length) (falloff 1.5 check-length)
                             (shadows? #t check-boolean) (softness 3 check-length)
                             (elevation 24 check-length))
              #:name '<point-light>))

(define <cone-light>
  (make-class (list <point-light>)
              (watched-slots forget-recipe!
                             (aperture (/ pi 3) check-length) (feather 1/2 check-share))
              #:name '<cone-light>))

(define-class <unlit> (<node>))

(document
 (<light> "The parent of the lights.  Keywords, besides <node>'s: #:color and #:intensity.")
 (<ambient-light> "A <light> that falls on all of its scene alike.")
 (<point-light> "A <light> that shines all round.  More keywords: #:reach, #:falloff, #:shadows?,
#:softness and #:elevation.")
 (<cone-light> "A <point-light> that shines along its x axis.  More keywords: #:aperture and
#:feather.")
 (<unlit> "A node that keeps its own colours in any light, as all below it do.  Also a mixin."))

(define (light? object) (is-a? object <light>))
(define (point-light? object) (is-a? object <point-light>))
(define (cone-light? object) (is-a? object <cone-light>))

(define-checked-setting (light-color color) ("a light" light?)
  "(light-color LIGHT) is its colour.  Settable.")
(define-checked-setting (light-intensity intensity) ("a light" light?)
  "(light-intensity LIGHT) multiplies its colour, and may be over 1.  Settable.")
(define-checked-setting (light-reach reach) ("a point light" point-light?)
  "(light-reach LIGHT) is how far it reaches.  Settable.")
(define-checked-setting (light-falloff falloff) ("a point light" point-light?)
  "(light-falloff LIGHT) is the power by which it fades towards its reach: 0 not at all, 1 evenly.
Settable.")
(define-checked-setting (light-shadows? shadows?) ("a point light" point-light?)
  "(light-shadows? LIGHT) is true if things cast shadows in it.  Settable.")
(define-checked-setting (light-softness softness) ("a point light" point-light?)
  "(light-softness LIGHT) is the radius of its source, which blurs its shadows.  Settable.")
(define-checked-setting (light-elevation elevation) ("a point light" point-light?)
  "(light-elevation LIGHT) is how far it is in front of the picture, for normal maps.  Settable.")
(define-checked-setting (light-aperture aperture) ("a cone light" cone-light?)
  "(light-aperture LIGHT) is the angle, in radians, between the sides of its cone.  Settable.")
(define-checked-setting (light-feather feather) ("a cone light" cone-light?)
  "(light-feather LIGHT) is the part of its cone, from 0 to 1, in which it fades towards the sides.
Settable.")

;; In the order of pipit_lamp.
(define (compute-recipe light)
  (define (get class name otherwise)
    (if (is-a? light class) (slot-ref light name) otherwise))
  (let ((color (light-color light)))
    (f32vector (color-red color) (color-green color) (color-blue color)
               (* (color-alpha color) (light-intensity light))
               (get <point-light> 'reach -1) (get <point-light> 'falloff 0)
               (get <cone-light> 'aperture (* 2 pi)) (get <cone-light> 'feather 0)
               (get <point-light> 'elevation 0)
               (if (get <point-light> 'shadows? #f) (light-softness light) -1))))

(define (light-recipe light)
  "Return what C needs to know of LIGHT."
  (let ((version (code-revision))
        (known (node-extra light 'lamp)))
    (if (and known (eq? (car known) version))
        (cdr known)
        (let ((recipe (compute-recipe light)))
          (set-node-extra! light 'lamp (cons version recipe))
          recipe))))
