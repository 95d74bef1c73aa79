;;; Tower: put out every lantern, with five stones.
;;;
;;; The mouse, the arrows or a stick aim; a click, space or A throws; escape quits.

(use-modules (pipit) (pipit physics))

(define-tunable throwing-speed 760 #:range '(300 2000))
(define-tunable stone-mass 9 #:range '(1 50))

(define-asset thud #:loader (lambda () (make-bleep 'hit #:frequency 140 #:decay 0.08)))
(define-asset splash #:loader (lambda () (make-bleep 'explosion #:frequency 900 #:decay 0.25)))
(define-asset chime #:loader (lambda () (make-bleep 'coin #:wave 'sine)))

(define-action throw-stone (key 'space) (mouse-button 'left) (pad-button 'a))
(define-axis tilt (axis-buttons (key 'up) (key 'down)) (pad-stick 'left-y))

(define sea-level 326)
(define ink "#231a33")


;;; Things that fall

(define-node <block> (<rigid-body> <rectangle>)
  (origin 'center)
  (radius 1.5)
  (stroke ink)
  (friction 0.7))

(define-node <stone> (<rigid-body> <circle>)
  (radius 8)
  (mass stone-mass)
  (bounciness 0.25)
  (spin-drag 1)
  (stroke ink)
  (fill (radial-gradient -3 -3 11 "#d8d4e8" "#5d5878")))

(define-node <lantern> (<rigid-body> <polygon>)
  (points '((-4 -9) (4 -9) (7 -3) (5 8) (-5 8) (-7 -3)))
  (mass 0.3)
  (stroke ink)
  (fill (radial-gradient 0 0 9 "#fffbd0" "#ff9a3c"))
  (lit? #t))

(define-children <lantern>
  (glow <circle> #:radius 34 #:blend-mode 'add
        #:fill (radial-gradient 0 0 34 "#ffb04090" '(0.35 "#ff803038") "#ff603000")))

(define-node <spray> (<particles>)
  (once? #t)
  (burst 24)
  (spread 1.4)
  (speed '(60 190))
  (gravity '(0 600))
  (lifetime '(0.3 0.7))
  (z-order 2))

(define (spray! node . colors)
  (attach! (scene-of node) (make <spray> #:position (world-position node) #:colors colors)))

(define (put-out! lantern)
  (when (lit? lantern)
    (set! (lit? lantern) #f)
    (slot-set! lantern 'fill "#4a4060")
    (hide! (find-node lantern 'glow))
    (spray! lantern 'white 'yellow "#ff400000")
    (play-sound! chime)))

(define-method (on-touch (body <rigid-body>) (other <collider>))
  (when (> (impact-speed body) 120)
    (play-sound! thud #:volume (min 0.5 (/ (impact-speed body) 1500)))))

(define-method (on-touch (stone <stone>) (block <block>))
  (when (> (impact-speed stone) 300) (shake! (current-camera) 3 0.25))
  (next-method))

(define-method (on-touch (lantern <lantern>) (other <collider>))
  (when (> (impact-speed lantern) 220) (put-out! lantern)))


;;; The sea

(define-node <sea> (<area>)
  (hitbox '(-5000 4 10000 200))
  (z-order 1))

(define-method (on-touch (sea <sea>) (body <rigid-body>))
  (when (is-a? body <lantern>) (put-out! body))
  (spray! body 'white "#9fd4ff00")
  (play-sound! splash #:volume 0.2)
  (set! (drag body) 9)
  (set! (spin-drag body) 4)
  (run-script body
    (tween body 1 #:alpha 0)
    (detach! body)))

(define-method (draw (sea <sea>))
  (define (crest x) (list x (* 1.5 (sin (+ (/ x 17) (* 2 (game-time)))))))
  (draw-polygon `((660 60) (-20 60) ,@(map crest (iota 69 -20 10)))
                (linear-gradient 0 0 0 34 "#7a5a9cd0" "#1c1c48")))


;;; The sling

(define-node <sling> ()
  (aim -0.5)
  (stones 5))

(define (launch-velocity sling)
  (vec2-rotate (vec2 throwing-speed 0) (aim sling)))

(define (aim! sling angle)
  (set! (aim sling) (clamp angle -1.45 0.3)))

(define (throw! sling)
  (when (positive? (stones sling))
    (set! (stones sling) (- (stones sling) 1))
    (attach! (parent sling)
             (make <stone> #:position (position sling) #:velocity (launch-velocity sling)))))

(define-method (update (sling <sling>) dt)
  (aim! sling (+ (aim sling) (* 0.7 dt (axis-value tilt)))))

(define-method (draw (sling <sling>))
  (draw-path '((move -11 -4) (curve 0 30 11 -4) (move 0 13) (line 0 40))
             #:stroke ink #:stroke-width 4 #:cap 'round)
  (do ((i 1 (+ i 1))) ((>= i (stones sling)))
    (draw-circle (- -6 (* i 11)) 35 5 #:fill "#8b86a6" #:stroke ink))
  (when (positive? (stones sling))
    (draw-circle 0 0 8 #:fill "#b4afcc" #:stroke ink)
    (do ((time 1/30 (+ time 1/30))) ((> time 0.4))
      (let ((dot (vec2* (vec2+ (launch-velocity sling) (vec2* (world-gravity) (/ time 2))) time)))
        (draw-circle (vec2-x dot) (vec2-y dot) 1.5 (rgb 1 1 1 (- 0.9 (* 2 time))))))))


;;; Building

(define (block! parent x bottom width height color)
  (attach! parent (make <block> #:x x #:y (- bottom (/ height 2)) #:width width #:height height
                        #:mass (/ (* width height) 250) #:fill color)))

(define (build-tower! parent x ground storeys)
  (do ((storey 0 (+ storey 1))) ((= storey storeys))
    (let ((floor (- ground (* storey 36)))
          (half (- 26 (* storey 3))))
      (block! parent (- x half) floor 8 29 "#c98d5a")
      (block! parent (+ x half) floor 8 29 "#c98d5a")
      (block! parent x (- floor 29) (+ half half 16) 7 "#a4564b")))
  (attach! parent (make <lantern> #:x x #:y (- ground (* storeys 36) 8))))

(define (build-wall! parent x ground rows)
  (do ((row 0 (+ row 1))) ((= row rows))
    (do ((i 0 (+ i 1))) ((= i (- rows row)))
      (block! parent (+ x (* i 17) (* row 8.5)) (- ground (* row 13)) 16 13
              (color-lerp (->color "#7d76a3") (->color "#aaa0c4") (random 1.0))))))

(define (build-bridge! parent x y planks)
  "Hinge PLANKS to each other, and the first and the last to the world."
  (let lay ((i 0) (previous #f))
    (let ((plank (make <block> #:x (+ x 6 (* i 12)) #:y y #:width 11 #:height 4 #:mass 0.6
                       #:fill "#c98d5a" #:drag 1)))
      (attach! parent plank)
      (attach! plank (make <hinge-joint> #:x -6 #:to previous #:strength 60000))
      (if (< (+ i 1) planks)
          (lay (+ i 1) plank)
          (attach! plank (make <rope-joint> #:x 6 #:length 3 #:stroke ink))))))

(define-node <cliff> (<static-body> <polygon>)
  (friction 0.8)
  (stroke ink)
  (fill (linear-gradient 0 0 0 70 "#7fa05e" '(0.06 "#55784c") '(0.07 "#5a4468") "#2b2044")))

(define-node <hills> (<polygon>)
  (z-order -1))

(define (ridge height seed)
  `((660 380) (-20 380)
    ,@(map (lambda (x) (list x (- 326 (* height (+ 1 (* 0.5 (sin (+ seed (/ x 90))))
                                                   (* 0.2 (sin (* seed (/ x 70)))))))))
           (iota 35 -20 20))))


;;; The game

(define-node <shore> (<scene>))

(define-children <shore>
  (sky <rectangle> #:x -20 #:y -20 #:width 680 #:height 400 #:z-order -2
       #:fill (linear-gradient 0 0 0 330 "#1d1b4b" '(0.55 "#8a4a86") "#ffb07a"))
  (moon <circle> #:x 190 #:y 74 #:radius 60 #:z-order -2
        #:fill (radial-gradient 0 0 60 '(0.28 "#fff4dc") '(0.3 "#ffe0d040") "#ffe0d000"))
  (far <hills> #:points (ridge 62 2) #:fill "#a8608c")
  (near <hills> #:points (ridge 30 5) #:fill "#744a80")
  (home <cliff> #:y 262 #:points '((-20 0) (104 0) (112 24) (98 44) (122 110) (-20 110)))
  (islet <cliff> #:x 290 #:y 290 #:points '((0 0) (100 0) (88 30) (104 80) (-6 80) (10 34)))
  (island <cliff> #:x 476 #:y 290 #:points '((0 0) (150 0) (140 28) (156 80) (-8 80) (12 30)))
  (hanging <lantern> #:x 432 #:y 96 #:velocity-x 70)
  (rope <rope-joint> #:x 432 #:y -4 #:to 'hanging #:anchor '(0 -9) #:stroke ink #:strength 9000)
  (sling <sling> #:x 70 #:y 222)
  (sea <sea> #:y sea-level)
  (message <label> #:text "Put out the lanterns" #:y 14 #:width 640 #:align 'center #:size 20
           #:color "#fff4dc" #:pinned? #t #:z-order 3))

(define (lit-lanterns shore)
  (filter (lambda (node) (and (is-a? node <lantern>) (lit? node))) (children shore)))

(define-major-mode <watching> ())
(define-major-mode <aiming> (<watching>))
(define-major-mode <ending> (<watching>) (won? #f))

(define (sling-of mode) (find-node (mode-scene mode) 'sling))

(define (aim-at-mouse mode)
  (aim! (sling-of mode) (vec2-angle (vec2- (mouse-world-position) (position (sling-of mode))))))

(bind-input <watching> (key-press 'escape) (lambda (mode) (quit-game)))
(bind-input <aiming> (mouse-motion) aim-at-mouse)
(bind-input <aiming> throw-stone (lambda (mode) (throw! (sling-of mode))))
(bind-input <ending> throw-stone (lambda (mode) (switch-scene! <shore>)))

(define-method (on-enter (mode <ending>))
  (set! (label-text (find-node (mode-scene mode) 'message))
        (if (won? mode)
            (format #f "All dark, with ~a to spare.  Again?" (stones (sling-of mode)))
            "No stones are left.  Again?")))

(define-method (on-start (shore <shore>))
  (build-tower! shore 340 290 3)
  (build-bridge! shore 390 292 7)
  (build-wall! shore 488 290 3)
  (build-tower! shore 584 290 5)
  (switch-mode! shore <aiming>)
  (run-script shore
    (race (wait-until (null? (lit-lanterns shore)))
          (begin (wait-until (zero? (stones (find-node shore 'sling))))
                 (wait 5)))
    (switch-mode! shore <ending> #:won? (null? (lit-lanterns shore)))))

(define-game #:title "Tower" #:size '(640 360) #:window-size '(1280 720) #:scene <shore>)
