;;; A tick: input maps and modes, scripts, update methods, velocities, touches, and the cameras.

(define-module (pipit tick)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action feed)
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
  #:use-module (pipit sound voice)
  #:use-module (pipit ui driver)
  #:export (run-tick!))

(define (for-each-camera proc)
  "Call PROC with each camera, and the area of the first region that has it."
  (let ((regions (shown-regions)))
    (for-each (lambda (region)
                (let ((camera (region-camera region)))
                  (when (eq? region
                             (find (lambda (other) (eq? (region-camera other) camera)) regions))
                    (call-surviving "a camera" (lambda () (proc camera (region-pixels region)))))))
              regions)))

(define (for-each-scene proc)
  ;; Listed first, so that a scene that input switches to does not get that input too.
  (for-each (lambda (scene) (when (node-ref scene stage) (proc scene)))
            (delete-duplicates! (map region-scene (shown-regions)) eq?)))

(define (for-each-stage proc)
  (for-each (lambda (stage)
              (when (and (stage-world stage) (not (eq? (stage-root stage) (overlay-scene))))
                (proc stage)))
            (running-stages)))

(define (offer-to-scenes input)
  (for-each-scene (lambda (scene) (offer-input (active-modes scene) input))))

(define (update-modes! scene)
  (for-each (lambda (mode)
              (when (memq mode (active-modes scene)) (update-mode! mode (tick-delta))))
            (active-modes scene)))

(define (run-tick!)
  "Move the game on by one tick."
  (follow-redefinitions!)
  (settle-regions!)                     ; a camera may have been detached
  (count-tick!)
  (advance-voices!)
  (for-each-camera remember-camera!)
  (feed-input! offer-to-scenes)
  (update-ui!)
  (for-each-scene update-modes!)
  (run-due-scripts!)
  (for-each-stage list-updaters!)
  (for-each-stage update-stage!)
  (for-each-stage (lambda (stage)
                    (collide-stage! stage)
                    (%end-world-tick! (stage-world stage))))
  (for-each-stage announce-touches!)
  (for-each-camera (lambda (camera area) (unless (halted? camera) (step-camera! camera area)))))
