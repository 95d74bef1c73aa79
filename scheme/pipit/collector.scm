;;; Collecting garbage in the time that a frame leaves over.
;;;
;;; Guile's collector stops every thread, for as long as it takes to mark all that is alive; garbage
;;; costs it next to nothing.  So it is given an allowance before it acts by itself, and as that is
;;; used up we look for a frame with room for the pause.  A large heap gets no more than it had.

(define-module (pipit collector)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:export (rest-until-next-frame! collect-if-due! collection-due? garbage-allowance
                                   reserve-stack!))

(define least-allowance (* 16 1024 1024))
(define frame-microseconds 16667)
(define reserved-calls 10000)
(define reserved-winds 1000)

(define allowance #f)                   ; bytes
(define collections #f)                 ; when the allowance was set
(define pause 0)                        ; microseconds, as expected of the next collection
(define woke 0)

(on-reset
 (when allowance (%allow-garbage! 1))
 (set! allowance #f)
 (set! collections #f)
 (set! pause 0))

(define (garbage-allowance used)
  "Return how many bytes may be allocated between collections, with USED bytes alive."
  ;; The collector's own rule comes to about two thirds.
  (max least-allowance (quotient used 2)))

(define (collection-due? garbage allowance spare pause)
  "Return true if it is best to collect now, with GARBAGE bytes of the ALLOWANCE used, SPARE time
until the next frame, and a PAUSE to expect."
  (>= (* 8 garbage) (* allowance (if (<= pause spare) 5 7))))

(define (microseconds)
  (quotient (get-internal-real-time) (quotient internal-time-units-per-second 1000000)))

(define (collect!)
  (let ((start (microseconds)))
    (%collect!)
    (set! pause (- (microseconds) start))))

(define (plan!)
  (unless allowance
    (%allow-garbage! least-allowance)
    (%ignore-drivers!))
  (%sift-roots!)
  (set! allowance (garbage-allowance (- (%used-bytes) (%garbage-bytes))))
  (set! collections (%collections)))

(define (collect-if-due! spare)
  "Call this between frames, with the microseconds to SPARE until the next."
  (cond ((not (eqv? collections (%collections))) (plan!))
        ((collection-due? (%garbage-bytes) allowance spare pause) (collect!))))

(define (rest-until-next-frame!)
  "Collect garbage if it is time to, and sleep until the next frame is due."
  (collect-if-due! (- frame-microseconds (- (microseconds) woke)))
  (%wait-for-frame!)
  (set! woke (microseconds)))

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
