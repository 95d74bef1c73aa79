;;; The time in which the engine's modules load, and none of the game's code runs yet.
;;;
;;; The GL driver takes about as long to load, so another thread does that meanwhile.  Nothing is
;;; collected: there is little garbage to find, and the collector would read the data of libraries
;;; that the other thread is unloading.

(define-module (pipit head-start)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:export (begin-head-start! end-head-start!))

(define begun? #f)

(define* (begin-head-start! #:key window?)
  "Say that the engine is about to be loaded for a game, which is to have a WINDOW? on the display."
  (unless begun?
    (set! begun? #t)
    (gc-disable)
    (%reserve-heap!)
    (when window? (%prepare-video!))))

(define (end-head-start!)
  "Wait for what begin-head-start! began, if it was called.  The game's code may then run."
  (when begun?
    (set! begun? #f)
    (%await-video!)
    (gc-enable)))

(on-reset
 (end-head-start!)
 (%release-video!))
