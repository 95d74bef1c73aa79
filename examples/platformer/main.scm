;;; Homeward: a pipit who cannot fly yet has to walk back to the nest.
;;;
;;; Arrows walk, space jumps, down drops through a plank, and escape pauses; or use a gamepad.
;;; Change this file, or level.tmx in Tiled, while you play.

(use-modules (pipit))

(define-asset level-map "level.tmx")
(define-asset tiles "tiles.png")
(define-asset hero-art "hero.aseprite")
(define-asset coin-art "coin.aseprite")
(define-asset tune "tune.ogg")
(define-asset boing #:loader (lambda () (make-bleep 'jump)))
(define-asset ding #:loader (lambda () (make-bleep 'coin)))
(define-asset ouch #:loader (lambda () (make-bleep 'hit)))
(define-asset fanfare #:loader (lambda () (make-bleep 'power-up)))

(define-tunable gravity 900.0 #:range '(0 2000))
(define-tunable jump-speed 280.0 #:range '(0 600))
(define-tunable walk-speed 100.0 #:range '(0 300))

(define-axis walk
  (axis-buttons (key 'left) (key 'right)) (axis-buttons (key-at 'a) (key-at 'd))
  (pad-stick 'left-x) (pad-stick 'dpad-x))
(define-action jump (key 'space) (key 'up) (key-at 'w) (pad-button 'a))
(define-action drop (key 'down) (key-at 's) (pad-button 'dpad-down) (pad-button 'left-stick-down))
(define-action pause-game (key 'escape) (pad-button 'start))

(define (named name) (find-node (current-scene) name))

(define (fall! body dt)
  (set! (velocity-y body) (min 400 (+ (velocity-y body) (* gravity dt)))))

(define (puff! node color)
  (attach! (parent node)
           (make <particles> #:position (position node) #:burst 14 #:once? #t #:speed '(30 90)
                 #:gravity '(0 160) #:lifetime '(0.2 0.5) #:growth '(1.2 0) #:colors color)))

;;; The hero

(define-node <hero> (<body> <animated-sprite>)
  (image hero-art)
  (pivot #t)
  (hitbox '(-5 -13 10 13))
  (coins 0)
  (haven #f))                           ; where to start again

(define-method (on-start (hero <hero>))
  (set! (haven hero) (position hero)))

(define-method (update (hero <hero>) dt)
  (fall! hero dt)
  (set! (velocity-x hero) (lerp (velocity-x hero) (* walk-speed (axis-value walk)) 0.3))
  (when (and (on-floor? hero #:within 0.1) (take-press! jump #:within 0.12))
    (set! (velocity-y hero) (- jump-speed))
    (play-sound! boing #:volume 0.5))
  (when (and (action-released? jump) (negative? (velocity-y hero)))
    (set! (velocity-y hero) (/ (velocity-y hero) 2)))
  (when (take-press! drop) (drop-through! hero))
  (unless (zero? (axis-value walk)) (set! (flip-x? hero) (negative? (axis-value walk))))
  (play-animation! hero (cond ((on-floor? hero) (if (zero? (axis-value walk)) 'idle 'run))
                              ((negative? (velocity-y hero)) 'jump)
                              (else 'fall)))
  (when (> (position-y hero) (rect-bottom (tile-map-bounds (named 'map)))) (hurt! hero)))

(define (return! hero)
  (teleport! hero (vec2-x (haven hero)) (vec2-y (haven hero)))
  (set! (velocity hero) '(0 0)))

(define (hurt! hero)
  (play-sound! ouch)
  (puff! hero "#d9a866")
  (shake! (current-camera) 3 0.3)
  (return! hero)
  (set! (alpha hero) 0)
  (run-script hero (tween hero 0.6 #:alpha 1)))

(define (count-coins! hero count)
  (set! (coins hero) count)
  (set! (widget-text (named 'score)) (format #f "Coins ~a" count)))

;;; What the hero meets.  Each is made from the objects of that class in level.tmx.

(define-node <coin> (<area> <animated-sprite>)
  (image coin-art)
  (origin 'center)
  (hitbox '(circle 0 0 6)))

(define-method (on-touch (hero <hero>) (coin <coin>))
  (count-coins! hero (+ (coins hero) 1))
  (play-sound! ding #:volume 0.5)
  (puff! coin "#ffc840")
  (detach! coin))

(define-node <thorns> (<area>) (hitbox '(-6 -4 12 4)))

(define-method (on-touch (hero <hero>) (thorns <thorns>))
  (hurt! hero))

(define-node <beetle> (<body>)
  (hitbox '(-6 -8 12 8))
  (heading -1))

(define-method (update (beetle <beetle>) dt)
  (let* ((nose (vec2+ (world-position beetle) (vec2 (* 8 (heading beetle)) -4)))
         (ground (cast-ray beetle nose (vec2+ nose '(0 6)))))
    (when (and (on-floor? beetle) (not (and ground (equal? (hit-normal ground) (vec2 0 -1)))))
      (set! (heading beetle) (- (heading beetle)))))
  (fall! beetle dt)
  (set! (velocity-x beetle) (* 24 (heading beetle)))
  (set! (flip-x? beetle) (positive? (heading beetle))))

(define-method (on-touch (hero <hero>) (beetle <beetle>))
  (cond ((positive? (velocity-y hero))
         (set! (velocity-y hero) -200)
         (play-sound! ouch #:pitch 1.6)
         (puff! beetle "#b078d0")
         (detach! beetle))
        (else (hurt! hero))))

(define-node <raft> (<solid>)
  (one-way? #t)
  (travel 0))

(define-method (draw (raft <raft>))
  (draw-tiled tiles 0 0 32 6 #:source-rect '(64 0 16 6)))

(define-method (on-start (raft <raft>))
  (let ((shore (position-x raft)))
    (run-script raft
      (while #t
        (wait 0.5)
        (tween raft 2.5 #:x (+ shore (travel raft)) #:ease 'in-out-sine)
        (wait 0.5)
        (tween raft 2.5 #:x shore #:ease 'in-out-sine)))))

(define-node <flag> (<area>) (raised? #f))

(define-method (on-touch (hero <hero>) (flag <flag>))
  (unless (raised? flag)
    (set! (raised? flag) #t)
    (set! (tint flag) "#ffb060")
    (set! (haven hero) (position flag))
    (play-sound! fanfare #:volume 0.5)
    (write-save! 'journey `((haven . ,(haven hero)) (coins . ,(coins hero))))))

(define-node <nest> (<area>))

(define-method (on-touch (hero <hero>) (nest <nest>))
  (delete-save! 'journey)
  (write-save! 'best (max (coins hero) (read-save 'best #:default 0)))
  (play-sound! fanfare)
  (pause! hero)
  (run-script nest
    (say (format #f "Home at last, with ~a coins!" (coins hero)))
    (go-to! <title>)))

;;; Scenes and menus

(define (go-to! scene)
  (switch-scene! scene #:transition 'fade))

(define-node <pause-menu> (<menu>) (title "Paused") (pauses? #t))

(define-children <pause-menu>
  (resume <button> #:text "Resume" #:on-click close-menu!)
  (music <caption> #:text "Music" #:align 'center)
  (volume <slider> #:value (sound-volume 'music)
          #:on-change (lambda (volume) (set! (sound-volume 'music) volume)))
  (leave <button> #:text "Give up" #:on-click (lambda () (go-to! <title>))))

(define-major-mode <playing> ())

(bind-input <playing> pause-game (lambda (mode) (attach! (mode-scene mode) (make <pause-menu>))))

(define-node <level> (<scene>)
  (journey #f))                         ; a save to go on from

(define-children <level>
  (map <tile-map> #:map level-map)
  (score <caption> #:anchor 'top-left #:theme '(#:ink "#33202a")))

(define-method (on-start (level <level>))
  (let ((hero (named 'hero)) (camera (current-camera)) (saved (journey level)))
    (when saved
      (set! (position hero) (assq-ref saved 'haven))
      (for-each (lambda (node)
                  (when (and (is-a? node <coin>) (< (position-x node) (position-x hero)))
                    (detach! node)))
                (children (parent hero))))
    (count-coins! hero (if saved (assq-ref saved 'coins) 0))
    (set! (camera-limits camera) (tile-map-bounds (named 'map)))
    (set! (camera-snap? camera) #t)
    (follow! camera hero #:lag 0.15)
    (switch-mode! level <playing>)))

(define-node <title> (<scene>))

(define-children <title>
  (map <tile-map> #:map level-map #:y -28 #:paused? #t)
  (menu <menu> #:title "Homeward"
        (play <button> #:text "Play" #:on-click (lambda () (go-to! <level>)))
        (continue <button> #:text "Continue" #:enabled? (read-save 'journey)
                  #:on-click (lambda () (go-to! (make <level> #:journey (read-save 'journey)))))
        (quit <button> #:text "Quit" #:on-click quit-game)
        (best <caption> #:align 'center
              #:text (format #f "Best: ~a coins" (read-save 'best #:default 0)))))

(define-method (on-start (title <title>))
  (play-music! tune #:volume 0.6))

(define-game #:title "Homeward" #:id 'homeward #:size '(320 180) #:window-size '(960 540)
  #:background "#bfe3f5" #:scene <title>)
