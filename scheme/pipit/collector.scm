;;; Collecting garbage in the time that a frame leaves over.
;;;
;;; Guile's collector stops every thread, for as long as it takes to mark all that is alive; garbage
;;; costs it next to nothing.  So it is given an allowance before it acts by itself, and as that is
;;; used up we look for a frame with room for the pause.  A large heap gets no more than it had.

(define-module (pipit collector)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:export (note-frame-start! note-busy-core! use-spare-time! rest-until-next-frame!
                              collect-if-due! collection-due? garbage-allowance call-thriftily
                              reserve-stack!))

(define least-allowance (* 48 1024 1024))
(define greatest-allowance (* 128 1024 1024))
(define thrift 8)                       ; allows garbage of a quarter of what is alive
(define frame-microseconds 16667)
(define usual-pause 10000)
(define reserved-calls 10000)
(define reserved-winds 1000)

(define allowance #f)                   ; bytes
(define collections #f)                 ; when the allowance was set
(define pause usual-pause)              ; microseconds, as expected of the next collection
(define frame-start 0)
(define busy-core? #f)

(on-reset
 (when allowance (%allow-garbage! 1))
 (set! allowance #f)
 (set! collections #f)
 (set! pause usual-pause))

(define (garbage-allowance used)
  "Return how many bytes may be allocated between collections, with USED bytes alive."
  ;; The collector's own rule comes to about two thirds.
  (min greatest-allowance (max least-allowance (quotient used 2))))

(define (collection-due? garbage allowance spare pause)
  "Return true if it is best to collect now, with GARBAGE bytes of the ALLOWANCE used, SPARE time
until the next frame, and a PAUSE to expect."
  (>= (* 8 garbage) (* allowance (cond ((<= (* 3 pause) (* 2 spare)) 5) ; pauses vary by half
                                       ((<= pause spare) 6)
                                       (else 7)))))

(define (microseconds)
  (quotient (get-internal-real-time) (quotient internal-time-units-per-second 1000000)))

(define (call-thriftily thunk)
  "Call THUNK, which starts a game.  No frame waits for a collection yet, and memory that is taken
now is kept for good, so collect sooner."
  (define other thrift)
  (define (swap!) (set! other (%set-thrift! other)))
  (%ignore-drivers!)
  (%release-object-files!)
  (dynamic-wind swap! thunk swap!))

(define (plan!)
  (%sift-roots!)
  (set! allowance (garbage-allowance (- (%used-bytes) (%garbage-bytes))))
  (set! collections (%collections))
  ;; With room to spare, or a frame that makes much garbage would bring a collection on itself.
  (%allow-garbage! (+ allowance (quotient allowance 4))))

(define (collect!)
  (let ((start (microseconds)))
    (%collect!)
    (set! pause (- (microseconds) start))))

(define (collect-if-due! spare)
  "Call this between frames, with the microseconds to SPARE until the next."
  (cond ((not (eqv? collections (%collections))) (plan!))
        ((collection-due? (%garbage-bytes) allowance spare pause) (collect!))))

(define (note-frame-start!)
  "Say that a frame begins now."
  (set! frame-start (microseconds))
  (set! busy-core? #f))

(define (note-busy-core!)
  "Say that another core is at work during this frame.  A collection would wait for it."
  (set! busy-core? #t))

(define (use-spare-time!)
  "Say that the frame is done, and collect garbage if it is time to."
  (collect-if-due! (if busy-core? -1 (- frame-microseconds (- (microseconds) frame-start)))))

(define (rest-until-next-frame!)
  "Collect garbage if it is time to, and sleep until the next frame is due."
  (use-spare-time!)
  (%wait-for-frame!)
  (note-frame-start!))

(define (reserve-stack!)
  "Grow this thread's stack, with collections held off, to what it is likely to need.  When Guile
3.0.8 moves a stack, there is a moment at which a collection on another thread reads the old one.
And an abort goes astray if a dynamic-wind that it leaves makes the stack of winds move."
  (let nest ((winds reserved-winds))
    (unless (zero? winds) (dynamic-wind noop (lambda () (nest (- winds 1))) noop)))
  (dynamic-wind
    gc-disable
    (lambda ()
      (let descend ((calls reserved-calls))
        (if (zero? calls) 0 (+ 1 (descend (- calls 1))))))
    gc-enable))
