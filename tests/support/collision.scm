;;; Small levels for the tests of collisions.

(define-module (support collision)
  #:use-module (pipit)
  #:use-module (pipit collision space)
  #:use-module (pipit primitives)
  #:use-module (support game)
  #:export (<walker> pace add block walker place steps-until effort-of))

(define-node <walker> (<body>)
  "A body of 8 by 8 with its position at its feet, that falls, and walks at its pace."
  (hitbox '(-4 -8 8 8))
  (pace 0))

(define-method (update (walker <walker>) dt)
  (set! (velocity-x walker) (pace walker))
  (set! (velocity-y walker) (+ (velocity-y walker) (* 900 dt))))

(define (add parent class . options)
  "Return a new child of PARENT, of CLASS and with OPTIONS."
  (let ((node (apply make class options)))
    (attach! parent node)
    node))

(define (block parent x y width height . options)
  "Return a new solid child of PARENT, with OPTIONS, that fills a rectangle."
  (apply add parent <solid> #:x x #:y y #:hitbox (rect 0 0 width height) options))

(define (walker parent x y . options)
  "Return a new <walker> under PARENT at X and Y, with OPTIONS."
  (apply add parent <walker> #:x x #:y y options))

(define (place node)
  "Return NODE's position, as a list."
  (xy (position node)))

(define-syntax-rule (steps-until condition)
  "Run frames until CONDITION holds, and return how many.  Fail after 600."
  (let loop ((count 0))
    (cond (condition count)
          ((= count 600) (error "this never held:" 'condition))
          (else (step) (loop (+ count 1))))))

(define (effort-of scene thunk)
  "Return how many colliders SCENE's space places and finds, and pieces it compares, in THUNK."
  (define (so-far) (%space-effort (space-handle (space-of scene))))
  (let ((before (so-far)))
    (thunk)
    (map - (so-far) before)))
