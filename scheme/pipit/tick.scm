;;; A tick: input maps and modes, scripts, update methods, velocities, touches, and the cameras.

(define-module (pipit tick)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action feed)
  #:use-module (pipit action tape)
  #:use-module (pipit camera)
  #:use-module (pipit clock)
  #:use-module (pipit collision space)
  #:use-module (pipit mode)
  #:use-module (pipit node layout)
  #:use-module (pipit node stage)
  #:use-module (pipit node walk)
  #:use-module (pipit primitives)
  #:use-module (pipit region)
  #:use-module (pipit report)
  #:use-module (pipit scene)
  #:use-module (pipit script scheduler)
  #:use-module (pipit script tween)
  #:use-module (pipit sound voice)
  #:use-module (pipit ui driver)
  #:use-module (pipit ui layout)
  #:export (run-tick!))

(define (first-with-its-camera? region)
  (let search ((regions (shown-regions)))
    (or (null? regions) (eq? (car regions) region)
        (and (not (eq? (region-camera (car regions)) (region-camera region)))
             (search (cdr regions))))))

(define (camera-pass proc)
  "Return a thunk that calls PROC with each camera that is looked through, and the area of its first
region.  It makes no closure, and a camera that fails holds up no other."
  (define region #f)
  (define (visit)
    (when (first-with-its-camera? region) (proc (region-camera region) (region-pixels region))))
  (lambda ()
    (do ((regions (shown-regions) (cdr regions))) ((null? regions) (set! region #f))
      (set! region (car regions))
      (call-surviving "a camera" visit))))

(define remember-cameras! (camera-pass remember-camera!))

(define move-cameras!
  (camera-pass (lambda (camera area) (unless (halted? camera) (step-camera! camera area)))))

(define (for-each-scene proc)
  ;; Listed first, so that a scene that input switches to does not get that input too.
  (let ((regions (shown-regions)))
    (if (and (pair? regions) (null? (cdr regions)))
        (when (node-ref (region-scene (car regions)) stage) (proc (region-scene (car regions))))
        (for-each (lambda (scene) (when (node-ref scene stage) (proc scene)))
                  (delete-duplicates! (map region-scene regions) eq?)))))

(define (for-each-stage proc)
  (let loop ((stages (running-stages)))
    (unless (null? stages)
      (when (and (stage-world (car stages)) (not (eq? (stage-root (car stages)) (overlay-scene))))
        (proc (car stages)))
      (loop (cdr stages)))))

(define (offer-to-scenes input)
  (for-each-scene (lambda (scene) (offer-input (active-modes scene) input))))

(define (end-stage-tick! stage)
  (collide-stage! stage)
  (%end-world-tick! (stage-world stage)))

(define (update-modes! scene)
  (let loop ((modes (active-modes scene)))
    (unless (null? modes)
      (when (or (eq? (car modes) (major-mode scene)) (memq (car modes) (active-modes scene)))
        (update-mode! (car modes) (tick-delta)))
      (loop (cdr modes)))))

(define (tick!)
  (follow-redefinitions!)
  (settle-regions!)                     ; a camera may have been detached
  (count-tick!)
  (advance-voices!)
  (remember-cameras!)
  (feed-input! offer-to-scenes)
  (update-ui!)
  (for-each-scene update-modes!)
  (step-tweens!)
  (run-due-scripts!)
  (for-each-stage list-updaters!)
  (for-each-stage update-stage!)
  (for-each-stage end-stage-tick!)
  (for-each-stage announce-touches!)
  (move-cameras!)
  (settle-layouts!))                    ; or the next tick would know whether a frame came between

(define (run-tick!)
  "Move the game on by one tick."
  (call-as-tick tick!))
