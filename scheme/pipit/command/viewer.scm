;;; The scene of the command view: an exhibit to pan, zoom and step through.

(define-module (pipit command viewer)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit command exhibit)
  #:use-module (pipit command facts)
  #:export (make-viewer))

(define square 16)
(define bar-height 24)

(define-node <viewer> (<scene>)
  (shown #f)
  (exhibit #f)
  (voice #f))

(define (make-viewer asset)
  "Return a scene that shows ASSET."
  (make <viewer> #:shown asset))

(define (kind viewer) (data-kind (asset-ref (shown viewer))))

(define (fit! viewer)
  (match (list (game-size) (exhibit-size (shown viewer)))
    (((room-across room-down) (width height))
     (let* ((fit (min (/ room-across width) (/ (- room-down bar-height) height)))
            (zoom (if (> fit 1) (floor fit) fit)))
       (set! (camera-zoom (current-camera)) zoom)
       (teleport! (current-camera) (/ width 2) (/ (+ height (/ bar-height zoom)) 2))))))

(define (rebuild! viewer)
  (and=> (exhibit viewer) detach!)
  (set! (exhibit viewer) (make-exhibit (shown viewer) #:objects? #t))
  (attach! viewer (exhibit viewer)))

(define (zoom! factor)
  (let ((camera (current-camera)))
    (set! (camera-zoom camera) (clamp (* (camera-zoom camera) factor) 1/256 256))))

(define (step! viewer way)
  (case (kind viewer)
    ((sheet) (set! (sprite-frame (exhibit viewer))
                   (modulo (+ (sprite-frame (exhibit viewer)) way)
                           (sheet-frame-count (shown viewer)))))
    ((sound) (set! (sound-position (voice viewer))
                   (floor-remainder (+ (sound-position (voice viewer))
                                       (* way 1/20 (sound-duration (shown viewer))))
                                    (max 1e-6 (sound-duration (shown viewer))))))))

(define (next-animation! viewer)
  (when (eq? (kind viewer) 'sheet)
    (let ((names `(#f ,@(sheet-animation-names (shown viewer)) #f)))
      (play-animation! (exhibit viewer)
                       (cadr (or (memq (current-animation (exhibit viewer)) names) names))
                       #:repeat #t))))

(define (toggle-playing! viewer)
  (match (kind viewer)
    ('sheet (let ((sprite (exhibit viewer)))
              (if (animation-playing? sprite)
                  (stop-animation! sprite)
                  (play-animation! sprite (current-animation sprite) #:repeat #t))))
    ('sound (set! (sound-paused? (voice viewer)) (not (sound-paused? (voice viewer)))))
    (_ #f)))

(define-major-mode <viewing> ()
  (grip #f))                            ; the point of the world that the mouse holds

(for-each (match-lambda
            ((trigger command)
             (bind-input <viewing> trigger (lambda (mode) (command (mode-scene mode))))))
          `((,(key-press 'escape) ,(lambda _ (quit-game)))
            (,(key-press 'q) ,(lambda _ (quit-game)))
            (,(key-press 'f) ,fit!)
            (,(key-press 'up) ,(lambda _ (zoom! 2)))
            (,(key-press 'down) ,(lambda _ (zoom! 1/2)))
            (,(key-press 'left) ,(lambda (viewer) (step! viewer -1)))
            (,(key-press 'right) ,(lambda (viewer) (step! viewer 1)))
            (,(key-press 'tab) ,next-animation!)
            (,(key-press 'space) ,toggle-playing!)))

(define-method (update (mode <viewing>) dt)
  (let ((held (or (grip mode) (mouse-world-position)))
        (camera (current-camera)))
    (zoom! (expt 1.25 (vec2-y (mouse-wheel))))
    (set! (position camera) (vec2+ (position camera) (vec2- held (mouse-world-position))))
    (set! (grip mode) (and (mouse-held? 'left) held))))

(define-node <backdrop> (<node>) (pinned? #t))

(define-method (draw (backdrop <backdrop>))
  (match (game-size)
    ((width height)
     (do ((y 0 (+ y square))) ((>= y height))
       (do ((x (modulo y (* 2 square)) (+ x square square))) ((>= x width))
         (draw-rect x y square square "#ffffff18"))))))

(define (status viewer)
  (define facts (data-facts (asset-ref (shown viewer))))
  (string-join
   (append (filter-map (match-lambda
                         ((name . (? exact-integer? value)) (format #f "~a ~a" name value))
                         (_ #f))
                       facts)
           (match (kind viewer)
             ('sheet (list (format #f "frame ~a of ~a" (sprite-frame (exhibit viewer))
                                   (or (current-animation (exhibit viewer)) "all"))
                           "tab, space, left, right"))
             ('sound '("space, left, right"))
             (_ '()))
           '("drag, wheel, F"))
   "  \xb7  "))

(define-node <status-bar> (<node>) (pinned? #t) (z-order 1e6))

(define-method (draw (bar <status-bar>))
  (match (game-size)
    ((width height)
     (let ((viewer (parent bar)) (top (- height bar-height)))
       (when (voice viewer)
         (let ((x (* (car (exhibit-size (shown viewer)))
                     (/ (sound-position (voice viewer))
                        (max 1e-6 (sound-duration (shown viewer)))))))
           (draw-rect (vec2-x (world->screen (vec2 x 0))) 0 1 top 'yellow)))
       (draw-rect 0 top width bar-height "#000000c0")
       (draw-text (status viewer) 8 (+ top 4) #:size 13)))))

(define-method (on-start (viewer <viewer>))
  (attach! viewer (make <backdrop> #:z-order -1e6) (make <status-bar>))
  (rebuild! viewer)
  (fit! viewer)
  (when (eq? (kind viewer) 'sound) (set! (voice viewer) (play-music! (shown viewer) #:fade-in 0)))
  ;; The others follow a save by themselves, but a map's picture may start somewhere else.
  (add-listener! 'asset-reloaded
                 (lambda (asset)
                   (when (and (eq? asset (shown viewer)) (eq? (kind viewer) 'map))
                     (rebuild! viewer))))
  (switch-mode! viewer <viewing>))
