;;; The duel itself.  It reads the actions of players 0 and 1, wherever they are sitting.

(define-module (arena)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:export (<arena> <stars> <sun> goal player-name player-color ship-of score shields
                    winner))

(define-axis turn
  (axis-buttons (key-at 'a) (key-at 'd))
  (axis-buttons (key 'left) (key 'right) #:player 1)
  (pad-stick 'left-x))
(define-action thrust (key-at 'w) (for-player 1 (key 'up)) (pad-button 'a))
(define-action fire (key 'space) (for-player 1 (key 'return)) (pad-button 'x))

(define-asset zap #:loader (lambda () (make-bleep 'laser)))
(define-asset thud #:loader (lambda () (make-bleep 'hit)))
(define-asset boom #:loader (lambda () (make-bleep 'explosion)))

(define goal 3)
(define rim 330)
(define sun-mass 600000)

(define (player-name player) (list-ref '("Blue" "Rose") player))
(define (player-color player) (list-ref '("#5fd4ff" "#ff6f9c") player))

(define (polar length angle) (vec2-rotate (vec2 length 0) angle))
(define (orbit-speed distance) (sqrt (/ sun-mass distance)))


;;; Scenery

(define-node <dust> (<particles>)
  (area '(-700 -500 1400 1000))
  (local? #t)
  (speed 0)
  (lifetime 1000000))

(define-node <stars> ())

(define-children <stars>
  (far <layer> #:parallax 0.15 #:parallax-origin '(0 0)
       (dust <dust> #:burst 700 #:size '(0.3 0.7) #:colors '("#aab4ff90")))
  (near <layer> #:parallax 0.45 #:parallax-origin '(0 0)
        (dust <dust> #:burst 140 #:size '(0.6 1.1) #:colors '("#e0e6ffd0"))))

(define-node <sun> (<area>) (hitbox '(circle 0 0 26)))

(define-children <sun>
  (glow <circle> #:radius 110 #:blend-mode 'add
        #:fill (radial-gradient 0 0 110 "#ff9a3cd0" '(0.4 "#ff5a2838") "#a0206000"))
  (flares <particles> #:rate 50 #:area 24 #:speed '(8 30) #:size '(0.3 0.8) #:local? #t
          #:colors '("#fff2b0" "#ff8030" "#ff402000") #:lifetime '(0.8 1.6) #:blend-mode 'add)
  (disc <circle> #:radius 28 #:fill (radial-gradient 0 0 28 "#fffbe8" '(0.7 "#ffe08a") "#ffab4a")))

(define-node <sparks> (<particles>)
  (once? #t)
  (speed '(30 190))
  (drag 2.5)
  (size '(0.7 1.8))
  (lifetime '(0.3 0.9))
  (blend-mode 'add))

(define (spark! node color count)
  (attach! (scene-of node) (make <sparks> #:position (position node) #:burst count
                                 #:colors (list 'white color "#20206000"))))


;;; What falls round the sun

(define-node <satellite> (<area>))

(define-method (update (thing <satellite>) dt)
  (let* ((distance (max 30 (vec2-length (position thing))))
         (outward (vec2* (position thing) (/ distance)))
         (escape (vec2-dot (velocity thing) outward)))
    (set! (velocity thing)
          (vec2- (velocity thing)
                 (vec2* outward (if (and (> distance (- rim 8)) (positive? escape))
                                    (* 1.7 escape)
                                    (/ (* sun-mass dt) distance distance)))))))

(define-node <rock> (<satellite> <polygon>)
  (fill "#232848")
  (stroke "#7f89bd")
  (join 'round))

(define (make-rock distance)
  (let ((angle (random (* 2 pi)))
        (size (+ 10 (random 12))))
    (make <rock> #:position (polar distance angle) #:hitbox `(circle 0 0 ,size)
          #:velocity (polar (orbit-speed distance) (+ angle (/ pi 2)))
          #:points (list-tabulate 9 (lambda (corner)
                                      (polar (* size (+ 0.8 (random 0.4))) (* corner 2/9 pi)))))))

(define-node <shot> (<satellite> <circle>)
  (radius 2.5)
  (player 0))

(define-method (on-start (shot <shot>))
  (attach! shot (make <particles> #:rate 90 #:speed 4 #:lifetime 0.25 #:blend-mode 'add
                      #:colors (list (player-color (player shot)) "#20206000")))
  (run-script shot (wait 1.6) (detach! shot)))

(define (spend! shot)
  (when (running? shot)
    (spark! shot (player-color (player shot)) 10)
    (detach! shot)))

(define-method (on-touch (shot <shot>) (rock <rock>)) (spend! shot))
(define-method (on-touch (shot <shot>) (sun <sun>)) (spend! shot))


;;; Ships

(define-node <ship> (<satellite>)
  (hitbox '(circle 0 0 10))
  (player 0)
  (score 0)
  (shields 3)
  (loaded? #t))

(define-children <ship>
  (flame <particles> #:x -8 #:rate 120 #:direction pi #:spread 0.5 #:speed '(60 130)
         #:lifetime 0.35 #:size '(0.8 1.6)
         #:colors '(white "#ffb040" "#ff402000") #:blend-mode 'add))

(define (ship-of arena player) (find-node arena (if (zero? player) 'blue 'rose)))
(define (rival ship) (ship-of (parent ship) (- 1 (player ship))))
(define (alive? ship) (positive? (shields ship)))

(define (launch! ship angle)
  (let ((place (polar 190 angle)))
    (teleport! ship (vec2-x place) (vec2-y place)))
  (set! (rotation ship) (+ angle (/ pi 2)))
  (set! (velocity ship) (polar (orbit-speed 190) (rotation ship)))
  (set! (shields ship) 3))

(define-method (on-start (ship <ship>))
  (launch! ship (* pi (- 1 (player ship)))))

(define (shoot! ship)
  (play-sound! zap #:volume 0.3)
  (attach! (parent ship)
           (make <shot> #:player (player ship)
                 #:position (vec2+ (position ship) (polar 14 (rotation ship)))
                 #:velocity (vec2+ (velocity ship) (polar 300 (rotation ship)))))
  (set! (loaded? ship) #f)
  (run-script ship (wait 0.3) (set! (loaded? ship) #t)))

(define-method (update (ship <ship>) dt)
  (let ((thrusting? (and (alive? ship) (action-held? thrust #:player (player ship)))))
    (set! (emitting? (find-node ship 'flame)) thrusting?)
    (cond ((alive? ship)
           (next-method)
           (set! (rotation ship)
                 (+ (rotation ship) (* 4 dt (axis-value turn #:player (player ship)))))
           (when thrusting?
             (set! (velocity ship) (vec2+ (vec2* (velocity ship) (- 1 (* 0.7 dt)))
                                          (polar (* 190 dt) (rotation ship)))))
           (when (and (loaded? ship) (action-held? fire #:player (player ship))) (shoot! ship)))
          (else (set! (velocity ship) (vec2 0 0))))))

(define-method (draw (ship <ship>))
  (let ((color (player-color (player ship)))
        (way (- (vec2-angle (vec2- (position (rival ship)) (position ship))) (rotation ship))))
    (when (alive? ship)
      (draw-polygon '((14 0) (-9 9) (-5 0) (-9 -9)) #:fill "#101634" #:stroke color
                    #:stroke-width 2 #:join 'round)
      (with-pen (#:alpha 0.45)
        (do ((shield 0 (+ shield 1))) ((= shield (shields ship)))
          (draw-arc 0 0 20 (+ (* shield 2/3 pi) 0.2) (- (* (+ shield 1) 2/3 pi) 0.2) color)))
      (with-pen (#:rotation way #:alpha 0.7)
        (draw-polygon '((40 0) (34 3) (34 -3)) (player-color (player (rival ship))))))))

(define (hurt! ship damage)
  (when (and (alive? ship) (not (winner (parent ship))))
    (set! (shields ship) (max 0 (- (shields ship) damage)))
    (emit! ship 'hurt)
    (play-sound! (if (alive? ship) thud boom) #:volume 0.5)
    (spark! ship (player-color (player ship)) (if (alive? ship) 20 160))
    (unless (alive? ship)
      (set! (score (rival ship)) (+ (score (rival ship)) 1))
      (unless (winner (parent ship))
        (run-script ship
          (wait 1.5)
          (launch! ship (+ pi (vec2-angle (position (rival ship))))))))))

(define-method (on-touch (ship <ship>) (shot <shot>))
  (when (and (alive? ship) (not (= (player shot) (player ship))))
    (detach! shot)
    (hurt! ship 1)))

(define-method (on-touch (ship <ship>) (rock <rock>))
  (let ((away (vec2-normalize (vec2- (position ship) (position rock)))))
    (set! (velocity ship) (vec2+ (velocity rock) (vec2* away 70))))
  (hurt! ship 1))

(define-method (on-touch (ship <ship>) (sun <sun>)) (hurt! ship 3))


;;; The arena

(define-node <arena> (<scene>))

(define-children <arena>
  (stars <stars>)
  (edge <circle> #:radius rim #:stroke "#4a55a8" #:stroke-width 2
        #:fill (radial-gradient 0 0 rim '(0.8 "#3a46b000") "#3a46b038"))
  (sun <sun>)
  (blue <ship> #:player 0)
  (rose <ship> #:player 1))

(define-method (on-start (arena <arena>))
  (for-each (lambda (distance) (attach! arena (make-rock distance))) '(105 125 250 265 280 295)))

(define (winner arena)
  "Return the player who has won in ARENA, or #f."
  (find (lambda (player) (>= (score (ship-of arena player)) goal)) '(0 1)))
