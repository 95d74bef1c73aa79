;;; Games whose sound goes to OpenAL Soft's loopback device, a tick's worth after each frame.

(define-module (support sound)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit primitives)
  #:use-module (pipit sound synth)
  #:use-module (support game)
  #:export (rate tick-frames open-loopback! heard overheard left right level hum rising
                 worst-gap))

(define rate 12000)
(define tick-frames (/ rate 60))

(define (open-loopback!)
  "Have this game's sound go to the loopback device."
  (unless (%mixer-open?) (%open-mixer! rate)))

(define (overheard ticks)
  "Return the samples of as long as TICKS last, during which the game stands still."
  (f32vector->list (%render-sound (* ticks tick-frames))))

(define* (heard #:optional (frames 1))
  "Run FRAMES frames, and return their samples: left and right by turns."
  (open-loopback!)
  (concatenate (map-in-order (lambda (_) (step) (overheard 1)) (iota frames))))

(define (left samples)
  "Return the left channel of SAMPLES."
  (unfold null? car cddr samples))

(define (right samples)
  "Return the right channel of SAMPLES."
  (unfold null? cadr cddr samples))

(define* (level #:optional (frames 2))
  "Run FRAMES frames, and return the last (LEFT RIGHT).  A change takes one to glide in."
  (take-right (heard frames) 2))

(define* (hum value #:optional (seconds 10))
  "Return a sound that stays at VALUE, or in stereo at a list of two, for SECONDS."
  (compute-sound seconds (lambda (time) (if (list? value) (apply values value) value))
                 #:channels (if (list? value) 2 1) #:sample-rate 1200))

(define* (rising seconds #:optional (slope 0.1))
  "Return a sound whose samples tell the time: they are SLOPE times that."
  (compute-sound seconds (lambda (time) (* slope time)) #:sample-rate rate))

(define (worst-gap a b)
  "Return the largest difference between the lists A and B, as far as the shorter goes."
  (fold (lambda (a b worst) (max worst (abs (- a b)))) 0 a b))
