;;; Regions: areas of the screen, each of which shows one scene through one camera.
;;;
;;; A scene runs exactly while the game does and some region shows it.  So does a camera that has no
;;; parent, as a tree of its own, which gives it velocity, scripts and an update method.

(define-module (pipit region)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit abbreviate)
  #:use-module (pipit asset shader)
  #:use-module (pipit camera)
  #:use-module (pipit class)
  #:use-module (pipit clock)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit log)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node stage)
  #:use-module (pipit node tree)
  #:use-module (pipit rect)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit scene)
  #:use-module (pipit state)
  #:use-module (pipit vec2)
  #:use-module (pipit watchdog)
  #:export (<region> region-area region-scene region-camera region-background region-effects
                     ->scene regions set-regions! shown-regions region-pixels
                     game-size screen-size set-game-size! run-regions! settle-regions!
                     overlay-scene set-overlay-scene!))

(define default-size '(640 360))
(define size default-size)
(define shown '())
(define game-running? #f)
(define overlay #f)
(define most-starts-in-a-frame 1000)
(define starts 0)
(define starts-frame #f)
(define warned-revision #f)

(game-state shown)

(on-reset
 (set! size default-size)
 (set! shown '())
 (set! overlay #f)
 (set! starts 0)
 (set! game-running? #f))

(define (game-size)
  "Return the (WIDTH HEIGHT) of the game's screen, whatever the size of the window."
  (list-copy size))

(define (screen-size)
  "Return the game-size with no copying: it is the same list until the size is set."
  size)

(define (->scene who object)
  "Return OBJECT if it is a scene, or a new one if it is a class of them.  An error names WHO."
  (cond ((is-a? object <scene>) object)
        ((subclass? object <scene>) (make object))
        (else (wrong-argument who "a scene or its class" object))))

(define (check-camera camera)
  (and camera (check-argument 'region-camera "a camera" (lambda (it) (is-a? it <camera>)) camera)))

(define (settling-setter slot convert)
  (lambda (region value)
    (slot-set! region slot (convert value))
    (when (memq region shown) (settle-regions!))
    *unspecified*))

(define default-cameras-kept 32)

(define (default-cameras region)
  ;; Kept by the scene: a camera that follows one of its nodes would keep it alive in any other
  ;; table.
  (slot-ref (slot-ref region 'scene) '%default-cameras))

(define (add-default-camera! region)
  (let ((camera (make <camera> #:position (rect-center (region-pixels region)))))
    (define-values (in-use others)
      (partition (lambda (known) (memq (car known) shown)) (default-cameras region)))
    (slot-set! (slot-ref region 'scene) '%default-cameras
               (acons region camera (append in-use (at-most default-cameras-kept others))))
    camera))

(define (default-camera region)
  (and (slot-ref region 'scene)
       (or (assq-ref (default-cameras region) region) (add-default-camera! region))))

(define-class <region> (<live-object>)
  (area #:init-value '(0 0 1 1) #:init-keyword #:area #:accessor region-area
        #:convert (lambda (area) (->rect 'region-area area)))
  (background #:init-value 'transparent #:init-keyword #:background #:accessor region-background
              #:convert ->color)
  (effects #:init-value '() #:init-keyword #:effects
           #:convert (lambda (effects)
                       (map (lambda (effect) (check-shader 'region-effects effect))
                            (if (list? effects) effects (list effects)))))
  (scene #:allocation #:virtual #:init-keyword #:scene #:accessor region-scene
         #:slot-ref (lambda (region) (slot-ref region '%scene))
         #:slot-set! (settling-setter '%scene (lambda (scene) (->scene 'region-scene scene))))
  (camera #:allocation #:virtual #:init-keyword #:camera #:accessor region-camera
          #:slot-ref (lambda (region) (or (slot-ref region '%camera) (default-camera region)))
          #:slot-set! (settling-setter '%camera check-camera))
  (%scene #:init-value #f)
  (%camera #:init-value #f)
  (%captures #:init-value #f)
  (%transition #:init-value #f)
  (%tweens #:init-value '())
  (%pixels #:init-value #f)             ; (area size . rect), to spare each frame the garbage
  #:metaclass <live-class>)

(define-accessor region-effects)

(define-method (region-effects (region <region>))
  (list-copy (slot-ref region 'effects)))

(define-method ((setter region-effects) (region <region>) effects)
  (slot-set! region 'effects effects)
  *unspecified*)

(document
 (<region> "An area of the screen that shows a scene.  Keywords: #:area, #:scene, #:camera,
#:background and #:effects.")
 (region-effects "(region-effects REGION) lists the shaders that its picture passes through, in
order.  Settable.")
 (region-area "(region-area REGION) is its rect, in fractions of the screen.  Settable.")
 (region-scene "(region-scene REGION) is the scene that it shows.  Settable, to a class too.")
 (region-camera "(region-camera REGION) is the camera that it looks through.  Settable.  Set to #f,
as it is at first, it has one for each scene, which starts where the world and the screen agree.")
 (region-background "(region-background REGION) is the colour painted under its scene.  Settable."))

(define (region-pixels region)
  "Return REGION's rect on the game's screen."
  (let ((area (region-area region)))
    (match (slot-ref region '%pixels)
      (((? (lambda (it) (eq? it area))) (? (lambda (it) (eq? it size))) . pixels) pixels)
      (_ (match size
           ((width height)
            (let ((pixels (rect (* width (rect-x area)) (* height (rect-y area))
                                (* width (rect-width area)) (* height (rect-height area)))))
              (slot-set! region '%pixels (cons* area size pixels))
              pixels)))))))

(define (set-game-size! new-size)
  "Make the game's screen NEW-SIZE.  Default cameras keep what is at their region's top left
corner."
  (define (half region) (vec2 (/ (rect-width (region-pixels region)) 2)
                              (/ (rect-height (region-pixels region)) 2)))
  (unless (equal? size new-size)
    (let ((before (map half shown)))
      (set! size (list-copy new-size))
      (for-each (lambda (region old-half)
                  (and=> (assq-ref (default-cameras region) region)
                         (lambda (camera)
                           (set! (position camera)
                                 (vec2+ (position camera) (vec2- (half region) old-half))))))
                shown before))))

(define (shown-regions)
  "Return the engine's own list of regions, bottom first."
  shown)

(define (regions)
  "Return the regions that are shown, bottom first."
  (list-copy shown))

(define (wanted-roots)
  (if game-running?
      (append (remove parent (map region-camera shown)) (map region-scene shown)
              (if overlay (list overlay) '()))
      '()))

(define (may-start!)
  ;; An on-start that switches to a scene of its own class would go on for ever.
  (unless (eqv? starts-frame (frame-count))
    (set! starts-frame (frame-count))
    (set! starts 0))
  (set! starts (+ starts 1))
  (when (and (> starts most-starts-in-a-frame) (not (eq? warned-revision (code-revision))))
    (set! warned-revision (code-revision))
    (log-warn "scenes keep starting each other; does an on-start switch to its own class?"))
  (<= starts most-starts-in-a-frame))

;; What settle-regions! would find, without its garbage.
(define (settled?)
  (define (wanted? root)
    (or (eq? root overlay)
        (let search ((regions shown))
          (and (pair? regions)
               (or (eq? root (region-scene (car regions))) (eq? root (region-camera (car regions)))
                   (search (cdr regions)))))))
  (and game-running? (or (not overlay) (node-ref overlay stage))
       (every (lambda (stage) (wanted? (stage-root stage))) (running-stages))
       (every (lambda (region)
                (and (node-ref (region-scene region) stage)
                     (or (parent (region-camera region)) (node-ref (region-camera region) stage))))
              shown)))

(define (settle-regions!)
  "Stop and start trees until those that run are those that are shown.  Their hooks may change
that."
  (for-each (lambda (region) (slot-set! (region-scene region) '%last-region region)) shown)
  (let ((wanted (and (not (settled?)) (wanted-roots))))
    (cond ((not wanted) *unspecified*)
          ((find (lambda (stage) (not (memq (stage-root stage) wanted))) (running-stages))
           => (lambda (stage) (stop-root! (stage-root stage)) (settle-regions!)))
          ((find (lambda (root) (not (node-ref root stage))) wanted)
           => (lambda (root)
                (when (may-start!)
                  (with-loading-budget (start-root! root))
                  (settle-regions!)))))))

(define (set-regions! . new-regions)
  "Show NEW-REGIONS, each drawn over those before it.  A scene that stays shown goes on
undisturbed."
  (for-each (lambda (region)
              (check-argument 'set-regions! "a region" (lambda (it) (is-a? it <region>)) region)
              (unless (region-scene region) (misuse 'set-regions! "a region has no #:scene")))
            new-regions)
  (set! shown new-regions)
  (settle-regions!))

(define (run-regions! on?)
  "Start the scenes that are shown, or if ON? is false, stop them."
  (set! game-running? on?)
  (settle-regions!))

(define (overlay-scene)
  "Return the scene that lies over the whole window, outside the game's time and input, or #f."
  overlay)

(define (set-overlay-scene! scene)
  "Lay SCENE over the whole window."
  (set! overlay scene)
  (settle-regions!))
