;;; Embers: light the four braziers, and the gate to the daylight opens.  Wisps put out your torch.
;;;
;;; Arrows walk, or use a gamepad.  Change this file, dungeon.tmx or a normal map while you play.

(use-modules (pipit) (pipit light))

(define-asset dungeon "dungeon.tmx")    ; its tileset names its own normal map
(define-asset hero-art "hero.png" #:grid 16 #:tags '((idle 0 0) (walk 0 3)))
(define-asset hero-normals "hero-normals.png")
(define-asset props "props.png" #:grid 16)
(define-asset prop-normals "props-normals.png")
(define-asset flame-art "flame.png" #:grid 16)
(define-asset whoosh #:loader (lambda () (make-bleep 'power-up)))
(define-asset hiss #:loader (lambda () (make-bleep 'hit)))

(set! (normal-map hero-art) hero-normals)
(set! (normal-map props) prop-normals)

(define-tunable walk-speed 70.0 #:range '(0 200))

(define-axis walk
  (axis-buttons (key 'left) (key 'right) (key 'up) (key 'down))
  (axis-buttons (key-at 'a) (key-at 'd) (key-at 'w) (key-at 's))
  (pad-stick 'left) (pad-stick 'dpad))

(define (named name) (find-node (current-scene) name))

;;; Fire

(define-node <flame> (<animated-sprite> <unlit>) (image flame-art) (origin '(8 12)))

(define-node <fire> (<point-light>)
  (color "#ffa858")
  (softness 4)
  (elevation 16)
  (usual-reach 130))

(define-children <fire>
  (flame <flame>)
  (sparks <particles> #:rate 5 #:area 2 #:y -4 #:spread 0.9 #:speed '(8 20) #:lifetime '(0.5 1.2)
          #:size 0.5 #:colors '("#ffd070" "#ff502000") #:blend-mode 'add))

(define-method (update (fire <fire>) dt)
  (let* ((time (+ (game-time) (usual-reach fire)))
         (flicker (+ (sin (* 11 time)) (sin (* 17.3 time)))))
    (set! (light-reach fire) (* (usual-reach fire) (+ 1 (* 0.015 flicker))))
    (set! (light-intensity fire) (+ 1.45 (* 0.05 flicker)))))

;;; The hero

(define-node <hero> (<body> <animated-sprite>)
  (image hero-art)
  (origin '(8 10))
  (hitbox '(circle 0 0 7.5))               ; holds the torch, which must stay out of walls
  (up-direction #f)
  (haven #f))                           ; where to start again

(define-children <hero>
  (torch <fire> #:x 6 #:y -4 #:scale 0.5 #:usual-reach 190 #:softness 6 #:elevation 32))

(define-method (on-start (hero <hero>))
  (set! (haven hero) (position hero)))

(define-method (update (hero <hero>) dt)
  (let ((way (axis-value walk)))
    (set! (velocity hero) (vec2-lerp (velocity hero) (vec2* way walk-speed) 0.3))
    (unless (zero? (vec2-x way)) (set! (scale-x hero) (if (negative? (vec2-x way)) -1 1)))
    (play-animation! hero (if (zero? (vec2-length way)) 'idle 'walk))))

;;; What the hero meets.  Each is made from the objects of that class in dungeon.tmx.

(define-node <prop> (<solid> <animated-sprite>) (image props) (origin 'center))
(define-node <pillar> (<prop> <occluder>) (frame 0) (hitbox '(circle 0 0 8)))
(define-node <crate> (<prop> <occluder>) (frame 1) (hitbox '(-7 -7 14 14)))
(define-node <brazier> (<prop>) (frame 2) (hitbox '(circle 0 0 6)))

(define-node <gate> (<solid> <occluder>)
  (hitbox '(-2 -16 4 32))
  (silhouette '((circle 0 -12 2) (circle 0 -4 2) (circle 0 4 2) (circle 0 12 2))))

(define-method (draw (gate <gate>))
  (draw-frame props 3 -8 -16)
  (draw-frame props 3 -8 0))

(define (cold-braziers)
  (filter (lambda (node) (and (is-a? node <brazier>) (null? (children node))))
          (children (named 'things))))

(define (tell! text)
  (set! (widget-text (named 'task)) text))

(define (count-braziers!)
  (let ((left (length (cold-braziers)))
        (gate (named 'gate)))
    (tell! (if (zero? left) "The gate is open" (format #f "Braziers to light: ~a" left)))
    (when (zero? left)
      (shake! (current-camera) 2 0.8)
      (run-script gate (tween gate 0.8 #:alpha 0) (detach! gate)))))

(define-method (on-touch (hero <hero>) (brazier <brazier>))
  (when (null? (children brazier))
    (let ((fire (make <fire> #:scale 0)))
      (attach! brazier fire)
      (run-script fire (tween fire 0.6 #:scale 1 #:ease 'out-back)))
    (set! (haven hero) (position hero))
    (play-sound! whoosh #:volume 0.4)
    (count-braziers!)))

(define-node <wisp> (<area>) (hitbox '(circle 0 0 3)) (across 0) (down 0))

(define-children <wisp>
  (glow <point-light> #:color "#58b0ff" #:reach 70 #:intensity 1.3 #:elevation 10)
  (trail <particles> #:rate 40 #:area 2 #:speed '(0 8) #:lifetime 0.6 #:growth '(1.6 0)
         #:colors '("#e0f8ff" "#2060ff") #:blend-mode 'add))

(define-method (on-start (wisp <wisp>))
  (let ((home (position wisp)))
    (run-script wisp
      (while #t
        (tween wisp 3 #:position (vec2+ home (vec2 (across wisp) (down wisp))) #:ease 'in-out-sine)
        (tween wisp 3 #:position home #:ease 'in-out-sine)))))

(define-method (on-touch (hero <hero>) (wisp <wisp>))
  (play-sound! hiss #:volume 0.5)
  (teleport! hero (vec2-x (haven hero)) (vec2-y (haven hero)))
  (set! (alpha hero) 0)                 ; and so the torch's light
  (run-script hero (tween hero 1 #:alpha 1)))

(define-node <daylight> (<cone-light>)
  (color "#d0e8ff") (intensity 1.8) (reach 430) (falloff 0.9) (softness 2) (rotation pi)
  (aperture 1.2))

(define-node <exit> (<area>) (hitbox '(-8 -32 16 64)))

(define-method (on-touch (hero <hero>) (exit <exit>))
  (pause! hero)
  (tell! "Daylight!")
  (run-script exit
    (tween (named 'gloom) 1.5 #:color "#fff4e0")
    (say "Out at last, and four fires burn for whoever comes next.")
    (switch-scene! <level> #:transition 'fade)))

;;; The scene

(define-node <level> (<scene>))

(define-children <level>
  (gloom <ambient-light> #:color "#1c1c34")
  (map <tile-map> #:map dungeon)
  (task <caption> #:anchor 'top-left #:theme '(#:ink "#ffe0b0")))

(define-method (on-start (level <level>))
  (set! (camera-limits (current-camera)) (tile-map-bounds (named 'map)))
  (follow! (current-camera) (named 'hero) #:lag 0.2)
  (count-braziers!))

(define-game #:title "Embers" #:size '(320 180) #:window-size '(960 540) #:scene <level>)
