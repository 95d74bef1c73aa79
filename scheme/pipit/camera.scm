;;; Cameras: nodes whose position is the point of the world at the centre of a view.
;;;
;;; A camera does not know the regions that use it, so what depends on one takes its area on screen.

(define-module (pipit camera)
  #:use-module (oop goops)
  #:use-module (srfi srfi-4)
  #:use-module (pipit clock)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit node class)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node picture)
  #:use-module (pipit node tree)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (<camera> camera-zoom camera-projection camera-limits camera-snap? follow! shake!
                     ever-followed? camera-target
                     remember-camera! step-camera! store-view! view->world world->view seen-rect))

(define (check-zoom zoom)
  (exact->inexact (check-argument 'camera-zoom "a positive number"
                                  (lambda (it) (and (finite-real? it) (positive? it))) zoom)))

(define (check-projection projection)
  (and projection
       (check-argument 'camera-projection "a width and a height that are not zero"
                       (lambda (size) (not (or (zero? (vec2-x size)) (zero? (vec2-y size)))))
                       (->vec2 'camera-projection projection))))

;; What a camera sees at one moment.  It is refilled, and not made anew, in each frame.
(define (make-shot) (make-f64vector 4 0))

(define-syntax-rule (with-shot expression (x y turn zoom) body ...)
  (let* ((shot expression)
         (x (f64vector-ref shot 0)) (y (f64vector-ref shot 1))
         (turn (f64vector-ref shot 2)) (zoom (f64vector-ref shot 3)))
    body ...))

(define-syntax-rule (fill! store! vector (index value) ...)
  (begin (store! vector index value) ...))

(define-class <camera> (<node>)
  (zoom #:init-value 1 #:init-keyword #:zoom #:convert check-zoom)
  (projection #:init-value #f #:init-keyword #:projection #:convert check-projection)
  (limits #:init-value #f #:init-keyword #:limits
          #:convert (lambda (limits) (and limits (->rect 'camera-limits limits))))
  (snap? #:init-value #f #:init-keyword #:snap? #:convert (lambda (on?) (and on? #t)))
  (%pursuit #:init-value #f)
  (%shake #:init-value #f)
  (%last-shot #:init-form (make-shot))
  (%last-tick #:init-value #f)
  #:essential? #t)

(document
 (<camera> "A node that a region looks through.  It may be attached to another, or stand alone.
Keywords, besides <node>'s: #:zoom, #:projection, #:limits and #:snap?."))

(define (camera? object)
  (is-a? object <camera>))

(define (check-camera who object)
  (check-argument who "a camera" camera? object))

(define-checked-setting (camera-zoom zoom) ("a camera" camera?)
  "(camera-zoom CAMERA) is how much larger CAMERA makes the world look.  Settable.")
(define-checked-setting (camera-projection projection) ("a camera" camera?)
  "(camera-projection CAMERA) is the width and height of world that fill its region at a zoom of 1,
or #f for one unit to a pixel.  A negative height makes y point up.  Settable.")
(define-checked-setting (camera-limits limits) ("a camera" camera?)
  "(camera-limits CAMERA) is the rect of world that its view stays in, or #f.  Settable.")
(define-checked-setting (camera-snap? snap?) ("a camera" camera?)
  "(camera-snap? CAMERA) is true if it draws itself and every node at whole units of the world, as
suits pixel art.  Settable.")

(define-record-type <pursuit>
  (make-pursuit target lag offset)
  pursuit?
  (target pursuit-target)
  (lag pursuit-lag)
  (offset pursuit-offset))

(define-record-type <shake>
  (make-shake strength length elapsed)
  shake?
  (strength shake-strength)
  (length shake-length)                 ; in ticks
  (elapsed shake-elapsed))

(define (move-to! camera point)
  (let ((local (if (parent camera) (world->local (parent camera) point) point)))
    (unless (equal? local (position camera))
      (set! (position camera) local))))

(define (pursuit-goal pursuit)
  (vec2+ (world-position (pursuit-target pursuit)) (pursuit-offset pursuit)))

(define targets (make-weak-key-hash-table))

(define (ever-followed? node)
  "Return true if a camera has been told to follow NODE."
  (hashq-ref targets node))

(define (camera-target camera)
  "Return the node that CAMERA follows, or #f."
  (and=> (slot-ref camera '%pursuit) pursuit-target))

(define* (follow! camera target #:key (lag 0) (offset (vec2 0 0)))
  "Put CAMERA on the node TARGET, plus OFFSET, and keep it there; or stop, if TARGET is #f.  With a
LAG it trails behind, making up 63% of the distance in that many seconds."
  (check-camera 'follow! camera)
  (check-argument 'follow! "a lag in seconds" (lambda (it) (and (finite-real? it) (>= it 0))) lag)
  (let ((pursuit (and target
                      (make-pursuit (check-node 'follow! target) lag (->vec2 'follow! offset)))))
    (slot-set! camera '%pursuit pursuit)
    (when pursuit
      (hashq-set! targets target #t)
      (move-to! camera (pursuit-goal pursuit))
      (set-flag! camera teleported #t))))

(define (shake! camera strength seconds)
  "Shake CAMERA's view by up to STRENGTH units of the world, dying away over SECONDS."
  (slot-set! (check-camera 'shake! camera) '%shake
             (make-shake (check-argument 'shake! "a number" finite-real? strength)
                         (max 1 (seconds->ticks 'shake! seconds))
                         0))
  *unspecified*)

(define (shake-offset shake)
  ;; Two waves that never fall into step look random, and leave the game's random numbers alone.
  (let ((ticks (shake-elapsed shake)))
    (vec2* (vec2 (sin (* ticks 2.4)) (cos (* ticks 1.7)))
           (* (shake-strength shake) (- 1 (/ ticks (shake-length shake)))))))

(define (pixels-per-unit camera area zoom)
  (let ((projection (slot-ref camera 'projection)))
    (if projection
        (vec2 (/ (* zoom (rect-width area)) (vec2-x projection))
              (/ (* zoom (rect-height area)) (vec2-y projection)))
        (vec2 zoom zoom))))

(define (within-limits camera area point)
  (define limits (slot-ref camera 'limits))
  (define (limit value low high reach)
    (if (> (* 2 reach) (- high low)) (/ (+ low high) 2) (clamp value (+ low reach) (- high reach))))
  (if limits
      (let* ((scale (pixels-per-unit camera area (slot-ref camera 'zoom)))
             (across (abs (/ (rect-width area) (vec2-x scale) 2)))
             (down (abs (/ (rect-height area) (vec2-y scale) 2)))
             (cosine (abs (cos (world-rotation camera))))
             (sine (abs (sin (world-rotation camera)))))
        (vec2 (limit (vec2-x point) (rect-x limits) (rect-right limits)
                     (+ (* across cosine) (* down sine)))
              (limit (vec2-y point) (rect-y limits) (rect-bottom limits)
                     (+ (* across sine) (* down cosine)))))
      point))

(define (teleported? node)
  (and node
       (or (flag? node teleported) (flag? node arrived) (teleported? (node-ref node parent)))))

(define (step-camera! camera area)
  "Move CAMERA, which is seen in the rect AREA, on by a tick."
  (let ((pursuit (slot-ref camera '%pursuit))
        (shake (slot-ref camera '%shake)))
    (when (and pursuit (node-ref (pursuit-target pursuit) stage))
      (let ((lag (pursuit-lag pursuit)))
        (when (and (zero? lag) (teleported? (pursuit-target pursuit)))
          (set-flag! camera teleported #t))
        (move-to! camera (if (zero? lag)
                             (pursuit-goal pursuit)
                             (vec2-lerp (pursuit-goal pursuit) (world-position camera)
                                        (exp (- (/ (tick-delta) lag))))))))
    ;; An attached camera keeps its place on its parent; only its view is held back.
    (when (and (slot-ref camera 'limits) (not (parent camera)))
      (move-to! camera (within-limits camera area (position camera))))
    (when shake
      (slot-set! camera '%shake
                 (and (< (+ (shake-elapsed shake) 1) (shake-length shake))
                      (make-shake (shake-strength shake) (shake-length shake)
                                  (+ (shake-elapsed shake) 1)))))
    (when (node-ref camera stage)
      (%amend-tick! (stage-world (node-ref camera stage)) (node-ref camera id)))))

(define (take-shot! shot camera area)
  (if (or (parent camera) (slot-ref camera 'limits) (slot-ref camera '%shake))
      (let* ((held (within-limits camera area (world-position camera)))
             (shake (slot-ref camera '%shake))
             (center (if shake (vec2+ held (shake-offset shake)) held)))
        (fill! f64vector-set! shot (0 (vec2-x center)) (1 (vec2-y center))
               (2 (world-rotation camera))))
      (fill! f64vector-set! shot (0 (field-ref camera position-x)) (1 (field-ref camera position-y))
             (2 (field-ref camera rotation))))
  (f64vector-set! shot 3 (slot-ref camera 'zoom))
  shot)

(define (remember-camera! camera area)
  "Note what CAMERA sees in AREA as a tick begins, for the frames between that tick and the last."
  (take-shot! (slot-ref camera '%last-shot) camera area)
  (slot-set! camera '%last-tick (tick-count)))

(define shown (make-shot))

(define (shot-between camera area fraction)
  (take-shot! shown camera area)
  (when (and (eqv? (slot-ref camera '%last-tick) (tick-count)) (< fraction 1)
             (not (teleported? camera)))
    (with-shot (slot-ref camera '%last-shot) (old-x old-y old-turn old-zoom)
      (with-shot shown (x y turn zoom)
        (let* ((part (as-float fraction))
               (circle (* 2 (as-float pi)))
               (way (- turn old-turn))
               (short-way (- way (* circle (floor (+ (/ way circle) 0.5))))))
          (fill! f64vector-set! shown
                 (0 (+ old-x (* (- x old-x) part))) (1 (+ old-y (* (- y old-y) part)))
                 (2 (- turn (* short-way (- 1 part))))
                 (3 (+ old-zoom (* (- zoom old-zoom) part))))))))
  shown)

(define (store-view! view camera area fraction)
  "Fill the f32vector VIEW, for %begin-view!, with what CAMERA shows in AREA at FRACTION of the
tick."
  (define shot (shot-between camera area fraction))
  (define projection (slot-ref camera 'projection))
  (define snap? (slot-ref camera 'snap?))
  (define-syntax-rule (snap expression)
    (let ((number expression))
      (if snap? (f64vector-set! shot 0 (floor (+ number 0.5))) (f64vector-set! shot 0 number))
      (f64vector-ref shot 0)))
  (with-shot shot (exact-x exact-y turn zoom)
    (let* ((width (as-float (rect-width area)))
           (height (as-float (rect-height area)))
           (across (* zoom (as-float (if projection (/ (rect-width area) (vec2-x projection)) 1))))
           (down (* zoom (as-float (if projection (/ (rect-height area) (vec2-y projection)) 1))))
           (a (* across (cos turn))) (b (- (* down (sin turn))))
           (c (* across (sin turn))) (d (* down (cos turn)))
           (x (snap exact-x))
           (y (snap exact-y)))
      (fill! f32vector-set! view (0 (rect-x area)) (1 (rect-y area)) (2 width) (3 height)
             (4 a) (5 b) (6 c) (7 d)
             (8 (snap (- (+ (as-float (rect-x area)) (/ width 2)) (* a x) (* c y))))
             (9 (snap (- (+ (as-float (rect-y area)) (/ height 2)) (* b x) (* d y))))))))

(define-syntax-rule (with-outlook (camera area) (center turn scale) body ...)
  (with-shot (take-shot! shown camera area) (x y turn zoom)
    (let ((center (vec2 x y)) (scale (pixels-per-unit camera area zoom)))
      body ...)))

(define (world->view camera area point)
  "Return where on the screen CAMERA shows POINT of the world, in the rect AREA."
  (with-outlook (camera area) (center turn scale)
    (let ((turned (vec2-rotate (vec2- point center) (- turn))))
      (vec2+ (rect-center area)
             (vec2 (* (vec2-x turned) (vec2-x scale)) (* (vec2-y turned) (vec2-y scale)))))))

(define (view->world camera area point)
  "Return the point of the world that CAMERA, in the rect AREA, shows at POINT of the screen."
  (with-outlook (camera area) (center turn scale)
    (let ((offset (vec2- point (rect-center area))))
      (vec2+ center
             (vec2-rotate (vec2 (/ (vec2-x offset) (vec2-x scale))
                                (/ (vec2-y offset) (vec2-y scale)))
                          turn)))))

(define (seen-rect camera area)
  "Return the rect of the world that CAMERA would show in the rect AREA, if it were not turned."
  (with-outlook (camera area) (center turn scale)
    (let ((width (/ (rect-width area) (vec2-x scale)))
          (height (/ (rect-height area) (vec2-y scale))))
      (rect (- (vec2-x center) (/ width 2)) (- (vec2-y center) (/ height 2)) width height))))
