;;; Sounds that are computed: from a procedure of time, or as the bleeps of early consoles.

(define-module (pipit sound synth)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit sound data)
  #:export (compute-sound make-bleep))

(define (check-range who what low high value)
  (exact->inexact (check-argument who (format #f "~a from ~a to ~a" what low high)
                                  (lambda (it) (and (real? it) (<= low it high))) value)))

(define* (compute-sound seconds procedure #:key (channels 1) (sample-rate 44100))
  "Return a sound that lasts SECONDS.  PROCEDURE gets the time of each sample in seconds, in order,
and returns a number from -1 to 1; or if CHANNELS is 2, not the default 1, two values, left and
right.  SAMPLE-RATE is by default 44100 a second."
  (define who 'compute-sound)
  (define (frames)
    (inexact->exact (round (* (check-range who "seconds" 0 7200 seconds) sample-rate))))
  (check-argument who "a procedure of the time" procedure? procedure)
  (check-sound-format who channels sample-rate frames)
  (let* ((count (frames))
         (samples (make-f32vector (* count channels))))
    (define (store! index sample)
      (f32vector-set! samples index (check-argument who "a number as a sample" real? sample)))
    (do ((frame 0 (+ frame 1))) ((= frame count))
      (let ((time (/ (exact->inexact frame) sample-rate)))
        (if (= channels 1)
            (store! frame (procedure time))
            (call-with-values (lambda () (procedure time))
              (case-lambda
               ((left right) (store! (* 2 frame) left) (store! (+ (* 2 frame) 1) right))
               (_ (misuse who "for stereo, the procedure must return (values LEFT RIGHT)")))))))
    (make-sound samples #:channels channels #:sample-rate sample-rate)))

(define bleep-rate 44100)

(define presets
  '((blip #:frequency 660 #:hold 0.04 #:decay 0.03)
    (coin #:frequency 880 #:notes (0 7 7 7 7) #:hold 0.1 #:decay 0.22)
    (jump #:frequency 220 #:slide 16 #:duty 0.3 #:hold 0.08 #:decay 0.14)
    (laser #:wave saw #:frequency 1500 #:slide -34 #:hold 0.05 #:decay 0.15)
    (hit #:wave noise #:frequency 700 #:slide -24 #:hold 0.03 #:decay 0.12)
    (explosion #:wave noise #:frequency 160 #:slide -24 #:hold 0.12 #:decay 0.7 #:volume 0.4)
    (power-up #:wave triangle #:frequency 330 #:notes (0 4 7 12 16 19) #:vibrato 0.4 #:hold 0.35
              #:decay 0.2 #:volume 0.4)))

;; A bleep is often made in the frame that first plays it, so its loop boxes no float.
(define-syntax-rule (float value)
  "Return VALUE, in a way that tells the compiler that it is a float."
  (f64vector-ref (make-f64vector 1 value) 0))

(define-syntax-rule (oscillator wave duty phase turn noise)
  "Return the sample of WAVE at PHASE, from 0 to 1.  TURN is twice pi."
  (case wave
    ;; Its two levels average to zero, whatever the duty.
    ((square) (* (/ 1.0 (if (< duty 0.5) (- 1.0 duty) duty))
                 (if (< phase duty) (- 1.0 duty) (- 0.0 duty))))
    ((saw) (- (* 2.0 phase) 1.0))
    ((triangle) (- 1.0 (abs (- (* 4.0 phase) 2.0))))
    ((sine) (sin (* turn phase)))
    (else noise)))

(define-syntax-rule (envelope attack hold decay time)
  (cond ((< time attack) (/ time attack))
        ((or (< time (+ attack hold)) (= decay 0.0)) 1.0)
        (else (let ((left (- 1.0 (/ (- time attack hold) decay)))) (* left left)))))

(define-syntax-rule (define-remembering (name argument) body)
  "Define the macro NAME, from a float to a float, which runs BODY only for a new ARGUMENT."
  (begin
    (define last (f64vector +nan.0 0.0))
    (define-syntax-rule (name value)
      (let ((argument value))
        (unless (= argument (f64vector-ref last 0))
          (f64vector-set! last 0 argument)
          (f64vector-set! last 1 body))
        (f64vector-ref last 1)))))

(define (check-notes notes)
  (check-argument 'make-bleep "a list of semitones" (lambda (it) (and (pair? it) (list? it))) notes)
  (list->vector (map (lambda (note) (check-range 'make-bleep "semitones" -120 120 note)) notes)))

(define* (bleep #:key (wave 'square) (frequency 440) (slide 0) (notes '(0)) (vibrato 0)
                (vibrato-rate 12) (duty 0.5) (attack 0.002) (hold 0.1) (decay 0.1) (volume 0.25))
  (define-syntax-rule (checked name low high)
    (float (check-range 'make-bleep (symbol->keyword 'name) low high name)))
  (let* ((frequency (checked frequency 1 20000)) (slide (checked slide -120 120))
         (vibrato (checked vibrato 0 120)) (vibrato-rate (checked vibrato-rate 0 1000))
         (duty (checked duty 0.01 0.99)) (attack (checked attack 0 10)) (hold (checked hold 0 10))
         (decay (checked decay 0 10)) (volume (checked volume 0 1)))
    (define seconds (float (max (+ attack hold decay) 0.001)))
    (define tune (check-notes notes))
    (define note-count (float (vector-length tune)))
    (define turn (float (* 2 pi)))
    (define samples (make-f32vector (inexact->exact (round (* seconds bleep-rate)))))
    ;; A state of its own: a bleep is the same each time, and leaves the game's alone.
    (define state (seed->random-state 1))
    (define-remembering (noise step) (- (random 2.0 state) 1))
    (define-remembering (note index) (vector-ref tune (inexact->exact index)))
    (define-remembering (ratio semitones) (expt 2.0 (/ semitones 12.0)))
    (choice-index 'make-bleep '(square saw triangle sine noise) wave)
    (let loop ((index 0) (frame 0.0) (phase 0.0))
      (when (< index (f32vector-length samples))
        (let* ((time (/ frame bleep-rate))
               (semitones (+ (note (floor (* (/ time seconds) note-count)))
                             (* slide (/ time seconds))
                             (* vibrato (sin (* turn vibrato-rate time)))))
               (next (+ phase (/ (* frequency (ratio semitones)) bleep-rate))))
          (f32vector-set! samples index
                          (* volume (envelope attack hold decay time)
                             (oscillator wave duty phase turn (noise (floor (* phase 8.0))))))
          (loop (+ index 1) (+ frame 1.0) (- next (floor next))))))
    (make-sound samples #:channels 1 #:sample-rate bleep-rate)))

(define (make-bleep . arguments)
  "(make-bleep [PRESET] KEYWORD VALUE ...)
Return a sound like an early console's.  PRESET is 'blip, 'coin, 'jump, 'laser, 'hit, 'explosion or
'power-up.  The keywords change it, and without one their defaults are these:
#:wave ('square), or 'saw, 'triangle, 'sine or 'noise; #:duty (0.5) of a square wave;
#:frequency (440) in hertz; in semitones, #:slide (0) by its end, #:notes ('(0)) to step through,
and #:vibrato (0); #:vibrato-rate (12) a second; in seconds, #:attack (0.002), #:hold (0.1) and
#:decay (0.1); and #:volume (0.25), up to 1."
  (match arguments
    (((? (negate keyword?) preset) . options)
     (choice-index 'make-bleep (map first presets) preset)
     (apply bleep (append (assq-ref presets preset) options)))
    (options (apply bleep options))))
