;;; The procedures of libpipit-physics, which links Chipmunk.  They export themselves.

(define-module (pipit physics primitives)
  #:use-module (pipit primitives optional))

(eval-when (expand load eval)
  (load-part 'physics))
