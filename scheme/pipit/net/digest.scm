;;; What players in lockstep must agree on, as one number: the first region's scene, and random.
;;;
;;; This is less than state-digest, since each machine has a past and a view of its own.  So ticks
;;; count from now, and variables, cameras, voices and particles do not count.

(define-module (pipit net digest)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit camera)
  #:use-module (pipit clock)
  #:use-module (pipit node layout)
  #:use-module (pipit node particles)
  #:use-module (pipit primitives)
  #:use-module (pipit region)
  #:use-module (pipit replay parts)
  #:use-module (pipit script scheduler)
  #:use-module (pipit sound voice)
  #:export (shared-digest))

(define deepest 200)

(define (local? object)
  (or (voice? object) (and (node? object) (or (is-a? object <camera>) (is-a? object <particles>)))))

(define (shared-nodes node later)
  "Return NODE and the nodes below it in the order of their tree, and then LATER."
  (if (local? node)
      later
      (let loop ((child (node-ref node last-child)) (later later))
        (if child (loop (node-ref child older) (shared-nodes child later)) (cons node later)))))

(define (scene-digest scene)
  (define nodes (shared-nodes scene '()))
  (define ranks (make-hash-table))
  (define known (make-hash-table))
  (define (rank object) (hashq-ref ranks object))
  (define (summary object depth)
    (cond ((atom? object) object)
          ((rank object) => -)
          ((hashq-ref known object) => identity)
          ((or (local? object) (> depth deepest)) #f)
          (else (hashq-set! known object 0) ; for a cycle
                (hashq-set! known object (whole object (+ depth 1))))))
  (define (whole object depth)
    (define digest (%mix-digest 0 (kind-of object)))
    (for-each-part (lambda (label part)
                     (set! digest (%mix-digest digest (summary part depth))))
                   object rank)
    (if (node? object) (mix-fields digest object) digest))
  (fold (lambda (node number) (+ (hashq-set! ranks node number) 1)) 1 nodes)
  (fold (lambda (node digest)
          (%mix-digest (%mix-digest digest (rank (node-ref node parent))) (whole node 0)))
        0 nodes))

(define (shared-digest)
  "Return an integer that is the same on machines whose games are in step."
  (%mix-digest (if (null? (shown-regions)) 0 (scene-digest (region-scene (car (shown-regions)))))
               (random (expt 2 60) (copy-random-state *random-state*))))
