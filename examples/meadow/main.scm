;;; Meadow: gather every seed, and keep away from the crows.
;;;
;;; The arrows, WASD or a gamepad walk; space or A dashes; P or start pauses; escape quits.

(use-modules (pipit))

(define-asset pipit-art "pipit.png")
(define-asset crow-art "crow.png")
(define-asset seed-art "seed.png")
(define-asset heart-art "heart.png")
(define-asset plant-art "plants.png")

(define field (rect 0 0 640 400))
(define seed-count 12)
(define-tunable walking-speed 80 #:range '(20 300))
(define-tunable crow-sight 100 #:range '(0 400))

(define (random-spot)
  (vec2 (+ 12 (random (- (rect-width field) 24))) (+ 12 (random (- (rect-height field) 24)))))

(define (the-pipit)
  (find-node (current-scene) 'pipit))

(define (near? a b distance)
  (< (vec2-distance (position a) (position b)) distance))


;;; Birds

(define-node <bird> (<sprite>)
  (origin 'center)
  (z-order 1))

(define-method (update (bird <bird>) dt)
  (let ((frame (if (zero? (vec2-length (velocity bird))) 0 (modulo (quotient (tick-count) 8) 2))))
    (set! (source-rect bird) (rect (* frame 16) 0 16 16)))
  (unless (zero? (velocity-x bird))
    (set! (flip-x? bird) (negative? (velocity-x bird)))))

(define-node <pipit> (<bird>)
  (name 'pipit)
  (image pipit-art)
  (hearts 3)
  (seeds 0)
  (haste 1)
  (safe? #f))

(define (steering)
  (define (push key letter button)
    (if (or (key-held? key) (key-held? letter) (pad-held? button)) 1 0))
  (let ((stick (vec2 (pad-axis 'left-x) (pad-axis 'left-y))))
    (vec2-normalize (if (> (vec2-length stick) 0.3)
                        stick
                        (vec2 (- (push 'right 'd 'dpad-right) (push 'left 'a 'dpad-left))
                              (- (push 'down 's 'dpad-down) (push 'up 'w 'dpad-up)))))))

(define-method (update (pipit <pipit>) dt)
  (set! (velocity pipit) (vec2* (steering) (* walking-speed (haste pipit))))
  (set! (position-x pipit) (clamp (position-x pipit) 8 (- (rect-right field) 8)))
  (set! (position-y pipit) (clamp (position-y pipit) 8 (- (rect-bottom field) 8)))
  (next-method))

(define (hurt! pipit)
  (set! (hearts pipit) (- (hearts pipit) 1))
  (shake! (current-camera) 4 0.4)
  (if (zero? (hearts pipit))
      (switch-mode! (current-scene) <ending> #:color "#401020")
      (run-script pipit
        (set! (safe? pipit) #t)
        (set! (tint pipit) 'red)
        (tween pipit 1.5 #:tint 'white #:ease 'in-quad)
        (set! (safe? pipit) #f))))

(define-node <crow> (<bird>)
  (image crow-art)
  (speed (+ 35 (random 25))))

(define-method (on-start (crow <crow>))
  (run-script crow
    (while #t
      (let ((goal (if (near? crow (the-pipit) crow-sight) (position (the-pipit)) (random-spot))))
        (set! (velocity crow) (vec2* (vec2-normalize (vec2- goal (position crow))) (speed crow))))
      (wait (+ 0.6 (random 1.0))))))

(define-method (update (crow <crow>) dt)
  (when (and (near? crow (the-pipit) 9) (not (safe? (the-pipit))))
    (hurt! (the-pipit)))
  (next-method))


;;; Seeds

(define-node <seed> (<sprite>)
  (image seed-art)
  (origin 'center))

(define-method (on-start (seed <seed>))
  (run-script seed
    (let ((pipit (the-pipit)))
      (wait-until (near? seed pipit 11))
      (set! (seeds pipit) (+ (seeds pipit) 1))
      (tween seed 0.3 #:y (- (position-y seed) 14) #:scale 2 #:alpha 0 #:ease 'out-quad)
      (when (= (seeds pipit) seed-count)
        (switch-mode! (current-scene) <ending> #:color "#fff0b0"))
      (detach! seed))))

(define-command (more-crows #:optional (count 3))
  "Send in some more crows."
  (scatter! (current-scene) count (lambda (spot) (make <crow> #:position spot))))


;;; What the keys mean

(define-major-mode <meadow-mode> ()
  (color 'transparent))

(define-major-mode <playing> (<meadow-mode>))

(define-major-mode <paused> (<meadow-mode>)
  (color "#00000080"))

(define-major-mode <ending> (<meadow-mode>))

(define (dash mode)
  (let ((pipit (the-pipit)))
    (when (= (haste pipit) 1)
      (set! (haste pipit) 3)
      (run-script pipit (tween pipit 0.6 #:haste 1 #:ease 'out-cubic)))))

(define (start-pause mode) (push-mode! (mode-scene mode) <paused>))
(define (end-pause mode) (pop-mode! (mode-scene mode)))

(bind-input <meadow-mode> (key-press 'escape) (lambda (mode) (quit-game)))
(bind-input <playing> (key-press 'space) dash)
(bind-input <playing> (pad-press 'a) dash)
(bind-input <playing> (key-press 'p) start-pause)
(bind-input <playing> (pad-press 'start) start-pause)
(bind-input <paused> (key-press 'p) end-pause)
(bind-input <paused> (pad-press 'start) end-pause)

(define-method (on-enter (mode <paused>)) (pause! (mode-scene mode)))
(define-method (on-exit (mode <paused>)) (resume! (mode-scene mode)))

(define-method (on-enter (mode <ending>))
  (let ((meadow (mode-scene mode))
        (last-color (color mode)))
    (for-each pause! (children meadow))
    (set! (color mode) (->color 'transparent))
    (run-script meadow
      (tween mode 1.5 #:color last-color)
      (switch-scene! <meadow>))))


;;; Scenes

(define-node <hud> (<scene>)
  (meadow #f))

(define-method (draw (hud <hud>))
  (let ((pipit (find-node (meadow hud) 'pipit)))
    (do ((i 0 (+ i 1))) ((= i 3))
      (draw-image heart-art (+ 4 (* i 9)) 4 #:alpha (if (< i (hearts pipit)) 1 0.25)))
    (do ((i 0 (+ i 1))) ((= i seed-count))
      (draw-image seed-art (- 308 (* i 7)) 4 #:alpha (if (< i (seeds pipit)) 1 0.25))))
  (draw-rect 0 0 320 180 (color (major-mode (meadow hud)))))

(define-node <meadow> (<scene>))

(define (scatter! meadow count make-one)
  (do ((i 0 (+ i 1))) ((= i count))
    (attach! meadow (make-one (random-spot)))))

(define-method (on-start (meadow <meadow>))
  (let ((pipit (make <pipit> #:position (rect-center field)))
        (camera (make <camera> #:limits field)))
    (switch-mode! meadow <playing>)
    (attach! meadow pipit)
    (scatter! meadow 260 (lambda (spot)
                           (make <sprite> #:image plant-art #:position spot
                                 #:source-rect (rect (* 8 (min (random 6) (random 5))) 0 8 8))))
    (scatter! meadow seed-count (lambda (spot) (make <seed> #:position spot)))
    (scatter! meadow 5 (lambda (spot) (make <crow> #:x (vec2-x spot) #:y 90)))
    (follow! camera pipit #:lag 0.15)
    (set-regions! (make <region> #:scene meadow #:camera camera)
                  (make <region> #:scene (make <hud> #:meadow meadow)))))

(define-game #:title "Meadow" #:size '(320 180) #:window-size '(960 540)
  #:background "#5f9e4a" #:scene <meadow>)
