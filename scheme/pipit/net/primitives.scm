;;; The procedures of src/bind/net*.c.

(define-module (pipit net primitives)
  #:use-module (pipit primitives optional))

(eval-when (expand load eval) (load-part 'net))
