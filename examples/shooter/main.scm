;;; Nightbloom: a moth flies through a garden that spits seeds.
;;;
;;; Each flower's life is a script, and so is the whole night.  A seed has only a velocity and no
;;; methods, which is why the queen can fill the sky with thousands of them.

(use-modules (pipit))

(define-asset moth-art "moth.png" #:grid 52 #:duration 0.07)
(define-asset dart-art "dart.png" #:filter 'linear)
(define-asset seed-art "seed.png" #:filter 'linear)
(define-asset bud-art "bud.png" #:filter 'linear)
(define-asset daisy-art "daisy.png" #:filter 'linear)
(define-asset queen-art "queen.png" #:filter 'linear)
(define-asset stars-art "stars.png")

(define-asset zap #:loader (lambda () (make-bleep 'laser #:decay 0.04 #:volume 0.04)))
(define-asset pop #:loader (lambda () (make-bleep 'hit #:volume 0.15)))
(define-asset boom #:loader (lambda () (make-bleep 'explosion)))
(define-asset chime
  #:loader (lambda () (make-bleep #:wave 'triangle #:notes '(0 3 7 12 15) #:hold 0.4 #:decay 0.3)))

(define-action fire (key 'space) (pad-button 'a))
(define-action start (key 'return) (pad-button 'start))
(define-axis steer
  (axis-buttons (key 'left) (key 'right) (key 'up) (key 'down))
  (pad-stick 'left))

(define (named name) (find-node (current-scene) name))

(define-node <petals> (<particles>)
  (image seed-art) (blend-mode 'add) (burst 40) (once? #t)
  (speed '(40 320)) (drag 3) (lifetime '(0.3 0.9)) (growth '(1.2 0)))

(define (scatter! node color count)
  (attach! (current-scene) (make <petals> #:position (position node) #:tint color #:burst count)))

;;; Shots.

(define-node <shot> (<area>) (origin 'center))
(define-node <dart> (<shot>) (image dart-art) (collision-layers 'darts) (velocity-y -800))
(define-node <seed> (<shot>) (image seed-art) (collision-layers 'seeds) (hitbox '(circle 0 0 2)))

(define-node <air> (<node>)
  "Holds the shots, and drops those that have left the screen.")

(define-method (on-start (air <air>))
  (run-script air
    (while #t
      (wait 0.25)
      (for-each (lambda (shot) (unless (on-screen? shot) (detach! shot))) (children air)))))

(define* (spit! flower color speed count angle #:optional (gap (/ (* 2 pi) count)))
  "Fire COUNT seeds from FLOWER, GAP radians apart and centred on ANGLE.  The default is a ring."
  (let ((air (named 'air)))
    (do ((i 0 (+ i 1))) ((= i count))
      (let ((heading (+ angle (* gap (- i (/ (- count 1) 2))))))
        (attach! air (make <seed> #:position (position flower) #:tint color
                           #:velocity (vec2-polar speed heading)))))))

(define (aim flower)
  (vec2-angle (vec2- (position (named 'moth)) (position flower))))

;;; The moth.  Only the red spot on its back can be hit.

(define-node <moth> (<area> <animated-sprite>)
  (image moth-art) (origin 'center) (hitbox '(circle 0 0 2))
  (lives 5))

(define-method (on-start (moth <moth>))
  (run-script moth
    (while #t
      (wait-until (and (visible? moth) (action-held? fire)))
      (play-sound! zap)
      (for-each (lambda (vx)
                  (attach! (named 'air) (make <dart> #:position (position moth) #:velocity-x vx)))
                '(-70 0 70))
      (wait 0.1)))
  (run-script moth
    (while (positive? (lives moth))
      (tween moth 2.5 #:alpha 1 #:ease 'in-expo) ; It is safe while it fades in.
      (wait-until (pair? (touching moth <seed>)))
      (hurt! moth))
    (hide! moth)))

(define-method (update (moth <moth>) dt)
  (set! (velocity moth) (vec2* (axis-value steer) (if (action-held? fire) 170 300)))
  (set! (position-x moth) (clamp (position-x moth) 20 940))
  (set! (position-y moth) (clamp (position-y moth) 20 520)))

(define (hurt! moth)
  (set! (lives moth) (- (lives moth) 1))
  (play-sound! boom)
  (shake! (current-camera) 10 0.4)
  (scatter! moth "#7fe0c0" 120)
  (set! (alpha moth) 0.25))

;;; Flowers.

(define-node <flower> (<area>)
  (origin 'center) (y -30) (hitbox '(circle 0 0 20)) (collision-mask 'darts)
  (health 1) (worth 0) (hue 'white))

(define-method (update (flower <flower>) dt)
  (set! (rotation flower) (+ (rotation flower) (* 0.6 dt))))

(define-method (on-touch (flower <flower>) (dart <dart>))
  (scatter! dart (hue flower) 3)
  (detach! dart)
  (set! (health flower) (- (health flower) 1))
  (when (zero? (health flower))
    (set! (score (current-scene)) (+ (score (current-scene)) (worth flower)))
    (play-sound! pop)
    (scatter! flower (hue flower) (/ (worth flower) 4))
    (detach! flower)))

(define-node <bud> (<flower>) (image bud-art) (hue "#b89cff") (health 2) (worth 100))

(define-method (on-start (bud <bud>))
  (run-script bud
    (in-parallel (tween bud 3.5 #:x (- 960 (position-x bud)) #:ease 'in-out-sine)
                 (begin (tween bud 1.7 #:y 240 #:ease 'out-quad)
                        (spit! bud (hue bud) 190 3 (aim bud) 0.25)
                        (tween bud 1.8 #:y -30 #:ease 'in-quad)))
    (detach! bud)))

(define-node <daisy> (<flower>)
  (image daisy-art) (hue "#ffb040") (hitbox '(circle 0 0 28)) (health 14) (worth 500))

(define-method (on-start (daisy <daisy>))
  (run-script daisy
    (tween daisy 1 #:y 130 #:ease 'out-back)
    (race (wait 4)
          (while #t (spit! daisy (hue daisy) 130 24 (aim daisy)) (wait 0.6)))
    (tween daisy 1 #:y -40 #:ease 'in-back)
    (detach! daisy)))

(define queen-health 480)

(define-node <queen> (<flower>)
  (image queen-art) (hue "#ff5fa8") (x 480) (y -90)
  (hitbox '(circle 0 0 64)) (health queen-health) (worth 10000))

(define (spiral! queen)
  (do ((i 0 (+ i 1))) ((= i 6))
    (spit! queen "#ff5fa8" 70 24 (* 0.3 (game-time)))
    (spit! queen "#8f7bff" 90 24 (* -0.2 (game-time)))
    (wait-ticks 4))
  (wait 0.25))

(define (ripple! queen)
  (spit! queen "#ffc860" 80 26 (* 0.12 (sin (* 2 (game-time)))))
  (wait-ticks 3))

(define (rose! queen color angle)
  (do ((i -12 (+ i 1))) ((> i 12))
    (spit! queen color (+ 60 (* 40 (cos (/ i 8)))) 10 (+ angle (/ i 60))))
  (wait 0.5))

(define-method (on-start (queen <queen>))
  (run-script queen
    (tween queen 2 #:y 170 #:ease 'out-cubic)
    (while (> (health queen) (* 2/3 queen-health)) (spiral! queen))
    (while (> (health queen) (* 1/3 queen-health)) (ripple! queen))
    (while #t
      (rose! queen "#ff5fa8" 0)
      (rose! queen "#5fd0ff" (/ pi 10)))))

(define-method (draw (queen <queen>))
  (draw-arc 0 0 82 0 (* 2 pi (/ (health queen) queen-health)) "#ffe08a" #:stroke-width 3))

;;; The night.

(define (announce! text)
  (play-sound! chime)
  (set! (label-text (named 'banner)) text)
  (tween (named 'banner) 0.4 #:alpha 1))

(define (wave! title class . columns)
  "Show TITLE, send a flower of CLASS down each of COLUMNS, and wait until all are gone."
  (announce! title)
  (wait 0.6)
  (tween (named 'banner) 0.4 #:alpha 0)
  (for-each (lambda (x) (attach! (named 'flowers) (make class #:x x)) (wait 0.35)) columns)
  (wait-until (null? (children (named 'flowers)))))

(define (play-night!)
  (wave! "Dusk" <bud> 100 130 160 190 220 860 830 800 770 740)
  (wave! "Moonrise" <daisy> 480 280 680)
  (wave! "Small hours" <bud> 80 880 160 800 240 720 320 640 80 880 160 800)
  (wave! "The Queen of the Night" <queen> 480)
  (play-sound! boom #:pitch 0.5)
  (shake! (current-camera) 16 1)
  (for-each detach! (children (named 'air))))

(define-node <writing> (<label>) (width 960) (align 'center) (color "#e8e0ff"))

(define-node <garden> (<scene>)
  (score 0)
  (best (read-save 'best #:default 0)))

(define-children <garden>
  (sky <rectangle> #:width 960 #:height 540 #:fill (linear-gradient 0 0 0 540 "#0a0820" "#2a1448"))
  (stars <tiled-sprite> #:image stars-art #:velocity-y 40)
  (air <air>)
  (flowers <node>)
  (moth <moth> #:x 480 #:y 460)
  (status <writing> #:y 8 #:size 18 #:pinned? #t)
  (banner <writing> #:y 190 #:size 56 #:text "Nightbloom"
          (hint <writing> #:y 90 #:size 18
                #:text "Arrows fly, space shoots.  Guard the red spot.\nPress return")))

(define-method (update (garden <garden>) dt)
  (set! (label-text (named 'status))
        `(("#ff5f80" ,(make-string (lives (named 'moth)) #\♥))
          ,(format #f "     Score ~a     Best ~a" (score garden) (best garden)))))

(define-major-mode <title> ())
(define-major-mode <flying> ())
(define-major-mode <ending> () (won? #f))

(define-method (on-start (garden <garden>))
  (switch-mode! garden <title>))

(define-method (on-enter (mode <flying>))
  (let ((garden (mode-scene mode)))
    (hide! (named 'hint))
    (run-script garden
      (race (play-night!) (wait-until (zero? (lives (named 'moth)))))
      (switch-mode! garden <ending> #:won? (positive? (lives (named 'moth)))))))

(define-method (on-enter (mode <ending>))
  (let ((garden (mode-scene mode)))
    (set! (score garden) (+ (score garden) (* 1000 (lives (named 'moth)))))
    (when (> (score garden) (best garden))
      (set! (best garden) (score garden))
      (write-save! 'best (best garden)))
    (set! (label-text (named 'hint)) "Press return")
    (show! (named 'hint))
    (run-script garden (announce! (if (won? mode) "Dawn. You win!" "Game over")))))

(bind-input <title> start (lambda (mode) (switch-mode! (mode-scene mode) <flying>)))
(bind-input <ending> start (lambda (mode) (switch-scene! <garden> #:transition 'fade)))

(define-game #:title "Nightbloom" #:id 'nightbloom #:size '(960 540) #:scene <garden>)
