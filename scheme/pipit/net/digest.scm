;;; What players in lockstep must agree on, as one number: the first region's scene, and random.

(define-module (pipit net digest)
  #:use-module (oop goops)
  #:use-module (pipit camera)
  #:use-module (pipit node particles)
  #:use-module (pipit region)
  #:use-module (pipit replay digest)
  #:use-module (pipit sound voice)
  #:export (shared-digest))

;; Each machine has its own view and sound, and seeds particles by how many it has made.
(define (local? object)
  (or (voice? object) (is-a? object <camera>) (is-a? object <particles>)))

(define (shared-digest)
  "Return an integer that is the same on machines whose games are in step."
  (state-digest #:scenes (if (null? (shown-regions))
                             '()
                             (list (region-scene (car (shown-regions)))))
                #:ignored? local?))
