;;; All that Pipit can draw, a page at a time.  Left and right turn the pages, each with another
;;; transition.  Save this file, a shader or a picture while it runs.

(use-modules (pipit) (srfi srfi-1))

(define-asset bird "../platformer/hero.aseprite")
(define-asset coin "../platformer/coin.aseprite")
(define-asset level "../platformer/level.tmx")
(define-asset hills "../platformer/hills.png")
(define-asset clouds "../platformer/clouds.png")
(define-asset water "../platformer/tiles.png" #:grid 16 #:duration 0.18 #:tags '((waves 8 11)))
(define-asset panels "panels.aseprite")
(define-asset tiny "tiny.fnt")
(define-asset ripple "ripple.glsl")
(define-asset flash "flash.glsl")
(define-asset tube "tube.glsl")
(define-asset iris "iris.glsl")

(define-node <page> (<scene>) (heading ""))

(define (wave period) (sin (* 2 pi (/ (game-time) period))))

;;; Shapes

(define star
  (map (lambda (corner) (vec2-rotate (vec2 0 (if (even? corner) -60 -25)) (* corner pi 1/5)))
       (iota 10)))

(define-node <shapes> (<page>) (heading "Shapes and gradients"))

(define-children <shapes>
  (card <rectangle> #:x 40 #:y 70 #:width 130 #:height 100 #:radius 18 #:stroke 'white
        #:fill (linear-gradient 0 0 0 100 "#3050b0" '(0.7 "#ff9060") "#ffe080"))
  (ball <circle> #:x 260 #:y 120 #:radius 52 #:fill (radial-gradient -18 -18 80 'white 'red 'black))
  (star <polygon> #:x 400 #:y 124 #:points star #:fill "#ffc840" #:stroke 'white #:stroke-width 3
        #:join 'round)
  (heart <path> #:x 545 #:y 115 #:fill "#ff5070"
         #:steps '((move 0 -18) (curve 24 -66 96 -12 0 54) (curve -96 -12 -24 -66 0 -18) (close))))

(define-method (draw (page <shapes>))
  (draw-arc 100 265 45 (* 3 (game-time)) (+ (* 3 (game-time)) 3 (wave 2)) 'cyan
            #:stroke-width 10 #:cap 'round)
  (draw-arc 260 265 48 (* 0.4 (+ 1 (wave 0.6))) (- (* 2 pi) (* 0.4 (+ 1 (wave 0.6))))
            #:fill 'yellow)
  (draw-polyline (map (lambda (x) (vec2 x (+ 265 (* 35 (sin (+ (/ x 24) (* 3 (game-time))))))))
                      (iota 50 350 5))
                 (linear-gradient 350 0 600 0 'green 'magenta) #:stroke-width 5 #:cap 'round))

;;; Sheets

(define-node <sheets> (<page>) (heading "Sheets, patches and a bitmap font"))

(define-method (on-start (page <sheets>))
  (for-each (lambda (tag x)
              (attach! page
                       (make <animated-sprite> #:image bird #:animation tag #:x x #:y 60 #:scale 5)
                       (make <label> #:text (string-upcase (symbol->string tag)) #:font tiny
                             #:x x #:y 150 #:scale 2)))
            '(idle run jump fall) '(40 140 240 340))
  (attach! page
           (make <animated-sprite> #:image coin #:x 440 #:y 60 #:scale 5)
           (make <animated-sprite> #:image water #:animation 'waves #:x 530 #:y 60 #:scale 5)
           (make <nine-patch> #:name 'panel #:image panels #:x 40 #:y 200 #:height 30 #:scale 4)
           (make <tiled-sprite> #:name 'coins #:image coin #:x 360 #:y 200 #:width 120 #:height 60
                 #:scale 2))
  (next-method))

(define-method (update (page <sheets>) dt)
  (slot-set! (find-node page 'panel) 'width (+ 50 (* 20 (wave 4))))
  (slot-set! (find-node page 'coins) 'offset (vec2* '(12 6) (game-time))))

;;; Maps

(define-node <maps> (<page>) (heading "A Tiled map with parallax, snapped to pixels"))

(define-children <maps>
  (sky <rectangle> #:width 640 #:height 360 #:fill "#bfe3f5" #:pinned? #t)
  (level <tile-map> #:map level))

(define-method (update (page <maps>) dt)
  (set! (camera-zoom (current-camera)) 2)
  (set! (camera-snap? (current-camera)) #t)
  (set! (position (current-camera)) (vec2 (+ 730 (* 560 (wave 40))) 118)))

;;; Layers

(define-node <walker> (<animated-sprite>)
  (image bird) (animation 'run) (pivot #t) (scale 4) (phase 0))

(define-method (update (walker <walker>) dt)
  (let ((turn (+ (phase walker) (game-time))))
    (set! (position walker) (vec2 (* 100 (cos turn)) (* 36 (sin turn))))
    (set! (flip-x? walker) (positive? (sin turn)))))

(define-node <layers> (<page>) (heading "Sorting by y, and clipping"))

(define-children <layers>
  (ring <layer> #:x 170 #:y 230 #:y-sort? #t
        (post <rectangle> #:width 30 #:height 130 #:origin '(15 130) #:radius 8 #:fill "#6dbb4f")
        (first <walker>) (second <walker> #:phase 2.1) (third <walker> #:phase 4.2))
  (window <layer> #:x 470 #:y 195 #:clip '(-100 -90 200 180)
          (sky <rectangle> #:width 400 #:height 400 #:origin 'center #:fill "#bfe3f5")
          (clouds <tiled-sprite> #:image clouds #:y -80 #:height 52 #:velocity-x -8)
          (hills <tiled-sprite> #:image hills #:y -40 #:height 140 #:velocity-x -30)))

(define-method (update (page <layers>) dt)
  (set! (rotation (find-node page 'window)) (* 0.2 (wave 5))))

;;; Particles

(define-node <fire> (<particles>)
  (rate 500) (area 22) (speed '(60 150)) (spread 0.4) (lifetime '(0.5 1.1)) (size '(4 8))
  (spin '(-3 3)) (growth '(1 1 0)) (colors '("#ffd06060" "#ff602060" "#80000000"))
  (blend-mode 'add))

(define-node <fountain> (<particles>)
  (rate 400) (speed '(300 340)) (spread 0.3) (gravity '(0 260)) (lifetime 2.4) (aligned? #t)
  (growth '((4 0.7))) (colors '(white "#4080ff" "#4080ff00")))

(define-node <jackpot> (<particles>)
  (image coin) (rate 12) (speed '(120 220)) (spread 0.7) (gravity '(0 200)) (lifetime 2) (size 1.5)
  (spin '(-6 6)) (colors '(white white "#ffffff00")))

(define-node <sparkles> (<page>) (heading "Particles"))

(define-children <sparkles>
  (fire <fire> #:x 110 #:y 290)
  (fountain <fountain> #:x 320 #:y 320)
  (jackpot <jackpot> #:x 530 #:y 260))

;;; Shaders

(define trail (make-canvas 180 180))

(define-node <shaders> (<page>) (heading "Shaders, a canvas, and an effect on the region"))

(define-children <shaders>
  (wavy <animated-sprite> #:image bird #:x 40 #:y 120 #:scale 9 #:shader ripple)
  (hurt <animated-sprite> #:image bird #:x 220 #:y 120 #:scale 9 #:shader flash
        #:uniforms '((ink "#ff4060")))
  (drawing <sprite> #:image trail #:x 410 #:y 100))

(define-method (update (page <shaders>) dt)
  (set! (uniform (find-node page 'hurt) 'amount) (max 0 (wave 1)))
  (with-canvas trail
    (draw-rect 0 0 180 180 "#10182010")
    (draw-circle (+ 90 (* 70 (wave 1.1))) (+ 90 (* 70 (wave 1.7))) 7 "#80ffc0")))

;;; Turning the pages

(define (pages)
  `((,<shapes> slide-left) (,<sheets> fade) (,<maps> ,iris) (,<layers> cross-fade)
    (,<sparkles> slide-up) (,<shaders> slide-down)))

(define (turn! way)
  (let* ((here (list-index (lambda (page) (is-a? (current-scene) (first page))) (pages)))
         (page (list-ref (pages) (modulo (+ here way) (length (pages))))))
    (switch-scene! (first page) #:transition (second page))))

(define-major-mode <browsing> ())

(bind-input <browsing> (key-press 'left) (lambda (mode) (turn! -1)))
(bind-input <browsing> (key-press 'right) (lambda (mode) (turn! 1)))
(bind-input <browsing> (key-press 'escape) (lambda (mode) (quit-game)))

(define-method (on-start (page <page>))
  (let ((plaque (make <panel> #:anchor 'top #:padding 6)))
    (attach! plaque (make <caption> #:text (heading page)))
    (attach! page plaque))
  (set! (region-effects (current-region)) (if (is-a? page <shaders>) (list tube) '()))
  (switch-mode! page <browsing>))

(define-game #:title "Gallery" #:background "#202838" #:scene <shapes>)
