;;; Changing scenes, at once or through a transition.
;;;
;;; The change itself is never delayed.  A transition only mixes the old scene's last picture with
;;; the running new one's, so no game has to deal with two scenes that are half shown.

(define-module (pipit transition)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (pipit asset core)
  #:use-module (pipit clock)
  #:use-module (pipit easing)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit node draw)
  #:use-module (pipit node shader)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit region)
  #:use-module (pipit render)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit view)
  #:export (switch-scene! in-transition? draw-region!))

(define-record-type <transition>
  (make-transition mix curve start length old new)
  transition?
  (mix transition-mix)
  (curve transition-curve)
  (start transition-start)
  (length transition-length)            ; in ticks
  (old transition-old)
  (new transition-new))

(define (fade draw-old draw-new progress width height)
  (if (< progress 1/2) (draw-old) (draw-new))
  (with-pen (#:alpha (- 1 (abs (- (* 2 progress) 1))))
    (draw-rect 0 0 width height 'black)))

(define (cross-fade draw-old draw-new progress width height)
  (draw-old)
  (with-pen (#:alpha progress) (draw-new)))

(define (slide across down)
  (lambda (draw-old draw-new progress width height)
    (define (draw-at draw fraction)
      (with-pen (#:x (* across (- (round (* width progress)) (* width fraction)))
                     #:y (* down (- (round (* height progress)) (* height fraction))))
        (draw)))
    (draw-at draw-old 0)
    (draw-at draw-new 1)))

(define mixes
  `((fade . ,fade) (cross-fade . ,cross-fade)
    (slide-left . ,(slide -1 0)) (slide-right . ,(slide 1 0))
    (slide-up . ,(slide 0 -1)) (slide-down . ,(slide 0 1))))

(define (->mix object)
  (cond ((or (procedure? object) (asset? object)) object)
        ((assq object mixes) => cdr)
        (else (wrong-argument 'switch-scene!
                              (format #f "a procedure, a shader or one of ~a" (map car mixes))
                              object))))

(define (current-transition region)
  (let ((transition (slot-ref region '%transition)))
    (and transition
         (<= 0 (- (tick-count) (transition-start transition)) (- (transition-length transition) 1))
         transition)))

(define* (in-transition? #:optional (region (current-region)))
  "Return true while REGION shows a transition."
  (and region
       (current-transition
        (check-argument 'in-transition? "a region" (lambda (it) (is-a? it <region>)) region))
       #t))

(define (draw-transition! region transition capture)
  (define area (region-pixels region))
  (define (drawer picture) (lambda () (draw-capture picture)))
  (define progress
    (ease (transition-curve transition)
          (clamp (/ (+ (- (tick-count) (transition-start transition) 1) (%tick-fraction))
                    (transition-length transition))
                 0.0 1.0)))
  (define (mix!)
    (match transition
      (($ <transition> (? asset? shader) _ _ _ old new)
       (set! (uniform shader 'previous) old)
       (set! (uniform shader 'progress) progress)
       (with-pen (#:shader shader) (draw-capture new)))
      (($ <transition> mix _ _ _ old new)
       (mix (drawer old) (drawer new) progress (rect-width area) (rect-height area)))))
  (render-region! region (transition-new transition))
  (begin-flat-view! area capture)
  (unless (call-reporting "a transition" (region-scene region) mix!)
    (slot-set! region '%transition #f)
    (render-region! region capture)))

;; How often a draw method runs depends on the frame rate, so it has random numbers of its own.
(define other-random-state #f)

(on-reset (set! other-random-state #f))

(define (swap-random-states!)
  (let ((current *random-state*))
    (set! *random-state*
          (or other-random-state (seed->random-state (random #xffffffff (copy-random-state)))))
    (set! other-random-state current)))

(define* (draw-region! region #:optional capture)
  "Draw REGION, with its transition if it has one, on the screen or on CAPTURE."
  (set-drawn-region! region)
  (dynamic-wind
    swap-random-states!
    (lambda ()
      (match (current-transition region)
        (#f (slot-set! region '%transition #f)
            (render-region! region capture))
        (transition (draw-transition! region transition capture))))
    (lambda () (swap-random-states!) (set-drawn-region! #f))))

(define* (switch-scene! scene #:key transition (duration 0.5) (ease 'in-out-sine))
  "Show SCENE, a scene or its class, in place of the current one, in every region that has that.
For DURATION seconds (0.5), paced by EASE (in-out-sine), a TRANSITION mixes the old one's last
picture in.  It is fade, cross-fade, slide-left, -right, -up or -down; a shader with the uniforms
progress and previous; or a procedure of DRAW-OLD, DRAW-NEW, PROGRESS, WIDTH and HEIGHT that draws."
  (define mix (and transition (->mix transition)))
  (define curve (->easing 'switch-scene! ease))
  (define ticks (seconds->ticks 'switch-scene! duration))
  (define (plan region)
    ;; A region cannot be drawn in the middle of another, nor before the game has begun.
    (and mix (%window-open?) (not (drawing?)) (positive? (tick-count))
         (let ((old (make-capture)))
           (when (zero? (car (%frame-size))) (%begin-frame! 0 #t)) ; which sets the capture's scale
           (call-drawing (lambda () (draw-region! region old)))
           (make-transition mix curve (tick-count) ticks old (make-capture)))))
  (match (current-region)
    (#f (set-regions! (make <region> #:scene scene)))
    (current
     (let* ((scene (->scene 'switch-scene! scene))
            (regions (filter (lambda (region) (eq? (region-scene region) (region-scene current)))
                             (shown-regions))))
       (for-each (lambda (region) (slot-set! region '%transition (plan region))) regions)
       (set! (region-scene current) scene)
       (for-each (lambda (other) (set! (region-scene other) (region-scene current))) regions)))))
