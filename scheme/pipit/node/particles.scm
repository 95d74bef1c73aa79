;;; Particles: a node's slots describe them, and C moves and draws them.

(define-module (pipit node particles)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit asset core)
  #:use-module (pipit asset image)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit math)
  #:use-module (pipit node class)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node picture)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit reset)
  #:use-module (pipit script signal)
  #:use-module (pipit state)
  #:use-module (pipit vec2)
  #:export (<particles> burst! emitting? particle-count))

(define most-keys 8)
(define most-particles 1000000)
(define swarms 0)

(game-state swarms)

(on-reset (set! swarms 0))

(define (check-range who value)
  (match value
    ((or (? finite-real?) ((? finite-real?) (? finite-real?))) value)
    (_ (wrong-argument who "a number, or a list of the least and the most" value))))

(define (check-count who value)
  (check-argument who (format #f "a whole number from 0 to ~a" most-particles)
                  (lambda (it) (and (exact-integer? it) (<= 0 it most-particles))) value))

(define (keys-of convert)
  (lambda (who value)
    (let ((keys (if (list? value) value (list value))))
      (unless (<= 1 (length keys) most-keys)
        (wrong-argument who (format #f "a list of 1 to ~a" most-keys) value))
      (map (lambda (key) (convert who key)) keys))))

(define (check-growth who key)
  (if (real? key) (check-number who key) (->vec2 who key)))

(define (check-area who area)
  (if (real? area) (check-length who area) (->rect who area)))

(define (forget-recipe! node)
  (slot-set! node '%recipe #f))

(define <particles>
  (make-class (list <node>)
              `((%recipe #:init-value #f)
                (%swarm #:init-value #f)
                (%room #:init-value 0)
                (%due #:init-value 0)
                ,@(watched-slots forget-recipe!
                                 (rate #f (lambda (who rate) (and rate (check-length who rate))))
                                 (burst 0 check-count)
                                 (emitting? #t check-boolean)
                                 (once? #f check-boolean)
                                 (limit 10000 check-count)
                                 (lifetime 1 check-range)
                                 (speed 50 check-range)
                                 (direction (- (/ pi 2)) check-number)
                                 (spread (* 2 pi) check-number)
                                 (area 0 check-area)
                                 (gravity '(0 0) ->vec2)
                                 (drag 0 check-length)
                                 (tilt 0 check-range)
                                 (spin 0 check-range)
                                 (aligned? #f check-boolean)
                                 (size 1 check-range)
                                 (growth 1 (keys-of check-growth))
                                 (colors 'white (keys-of (lambda (who color) (->color color))))
                                 (local? #f check-boolean)
                                 (image #f (lambda (who image)
                                             (and image
                                                  (check-argument who "an asset" asset? image))))
                                 (source-rect #f (lambda (who part) (and part (->rect who part))))))
              #:name '<particles>))

(document
 (<particles> "A node that emits particles.  Keywords, besides <node>'s: #:rate, #:burst,
#:emitting?, #:once?, #:limit; #:lifetime, #:speed, #:direction, #:spread, #:area, #:gravity,
#:drag, #:local?; #:image, #:source-rect, #:size, #:growth, #:colors, #:tilt, #:spin and
#:aligned?."))

(define (rate-of node)
  (or (slot-ref node 'rate) (if (zero? (slot-ref node 'burst)) 30 0)))

;; In the order of pipit_recipe.
(define (compute-recipe node)
  (define (get name) (slot-ref node name))
  (define (range name) (match (get name) ((? real? it) (list it it)) (both both)))
  (define (flag name) (if (get name) 1 0))
  (define (point->list point) (list (vec2-x point) (vec2-y point)))
  (define (keys name key->list)
    (let ((given (get name)))
      (cons (length given)
            (append-map key->list
                        (append given (make-list (- most-keys (length given)) (last given)))))))
  (list->f32vector
   `(,(rate-of node) ,@(range 'lifetime) ,@(range 'speed)
     ,(- (get 'direction) (/ (get 'spread) 2)) ,(+ (get 'direction) (/ (get 'spread) 2))
     ,@(range 'tilt) ,@(range 'spin) ,@(range 'size) ,@(point->list (get 'gravity)) ,(get 'drag)
     ,@(match (get 'area)
         ((? real? radius) (list (- radius) (- radius) (* 2 radius) (* 2 radius) 1))
         (box `(,@(rect->list box) 0)))
     ,(flag 'local?) ,(flag 'aligned?)
     ,@(rect->list (or (get 'source-rect) (rect 0 0 0 0)))
     ,@(keys 'growth (lambda (key) `(,@(if (real? key) (list key key) (point->list key)) 0 0)))
     ,@(keys 'colors (lambda (color)
                       (map (lambda (channel) (channel color))
                            (list color-red color-green color-blue color-alpha)))))))

(define (recipe-of node)
  (unless (slot-ref node '%recipe) (slot-set! node '%recipe (compute-recipe node)))
  (slot-ref node '%recipe))

(define (check-particles who object)
  (if (is-a? object <particles>) object (wrong-argument who "a <particles>" object)))

(define (particle-count node)
  "Return how many particles of NODE are alive."
  (match (slot-ref (check-particles 'particle-count node) '%swarm)
    (#f 0)
    (swarm (%swarm-count swarm))))

(define* (burst! node #:optional (count (slot-ref (check-particles 'burst! node) 'burst)))
  "Have NODE emit COUNT particles at once, by default its #:burst, in its next tick."
  (slot-set! (check-particles 'burst! node) '%due
             (min most-particles (+ (slot-ref node '%due) (check-count 'burst! count))))
  *unspecified*)

(define emitting?
  (make-procedure-with-setter
   (lambda (node) (slot-ref (check-particles 'emitting? node) 'emitting?))
   (lambda (node on?) (slot-set! (check-particles 'emitting? node) 'emitting? on?) *unspecified*)))

(document (emitting? "(emitting? PARTICLES) is true while it emits at its rate.  Settable."))

(define (make-room! node needed)
  (let ((room (slot-ref node '%room))
        (limit (slot-ref node 'limit)))
    (when (or (< room (min needed limit)) (> room limit) (not (slot-ref node '%swarm)))
      (let ((room (min limit (+ needed (quotient needed 2)))))
        (slot-set! node '%swarm (%make-swarm room (or (slot-ref node '%swarm)
                                                      (begin (set! swarms (+ swarms 1)) swarms))))
        (slot-set! node '%room room)))))

(define-method (advance (node <particles>) dt)
  (when (and (not (slot-ref node '%swarm)) (slot-ref node 'emitting?)) (burst! node))
  (let* ((due (slot-ref node '%due))
         (flowing? (and (slot-ref node 'emitting?) (positive? (rate-of node))))
         (before (+ (particle-count node) due)))
    (make-room! node (+ before 1 (if flowing? (inexact->exact (ceiling (* (rate-of node) dt))) 0)))
    (slot-set! node '%due 0)
    (%step-swarm! (slot-ref node '%swarm) (recipe-of node) (stage-world (node-ref node stage))
                  (node-ref node id) flowing? due)
    (when (and (not flowing?) (zero? (particle-count node)))
      (when (positive? before) (emit! node 'finished))
      (when (slot-ref node 'once?) (detach! node)))))

(define-method (draw-picture (node <particles>))
  (when (slot-ref node '%swarm)
    (%draw-swarm! (slot-ref node '%swarm) (recipe-of node)
                  (match (slot-ref node 'image) (#f 0) (image (asset-texture image)))
                  (not (halted? node)))))
