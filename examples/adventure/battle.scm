;;; The battle: a scene of its own, in which one script takes the turns of both sides.

(define-module (battle)
  #:use-module (pipit)
  #:use-module (hero)
  #:export (fight!))

(define-asset moth-art "art/moth.png" #:grid '(40 32) #:duration 0.22)
(define-asset thump #:loader (lambda () (make-bleep 'hit)))

(define-node <fighter> (<animated-sprite>)
  (scale 2)
  (health 10))

(define-method (draw (fighter <fighter>))
  (for-each (lambda (point)
              (draw-rect (- (* 3 point) 15) (- -4 (origin-y fighter)) 2 2
                         (if (< point (health fighter)) "#f87868" "#2a2238")))
            (iota 10)))

(define-node <battle> (<scene>)
  (traveller #f))

(define-children <battle>
  (sky <rectangle> #:width 320 #:height 90 #:fill (linear-gradient 0 0 0 90 "#282450" "#e08870"))
  (sun <circle> #:x 160 #:y 86 #:radius 20 #:fill "#ffd8a0")
  (sea <rectangle> #:y 84 #:width 320 #:height 96
       #:fill (linear-gradient 0 0 0 40 "#68608c" "#283860"))
  (sand <circle> #:x 160 #:y 700 #:radius 604 #:fill "#94786c")
  (speech <dialogue-box> #:rows 1)
  (you <fighter> #:image hero-art #:frame 8 #:origin '(8 20) #:x 90 #:y 112)
  (moth <fighter> #:image moth-art #:origin '(20 32) #:x 230 #:y 112))

(define (strike! attacker victim damage)
  (let ((home (position attacker)))
    (tween attacker 0.2 #:position (vec2-lerp home (position victim) 0.8) #:ease 'in-back)
    (set! (health victim) (max 0 (- (health victim) damage)))
    (set! (tint victim) 'red)
    (play-sound! thump)
    (shake! (current-camera) damage 0.2)
    (in-parallel (tween attacker 0.3 #:position home #:ease 'out-quad)
                 (tween victim 0.3 #:tint 'white))))

(define (choose-move hero diving?)
  (say (if diving? '("The moth climbs. " ("#f87868" "It is going to dive!")) "The moth flutters.")
       #:choices `((,(if (has? hero 'oar) "Swing the oar" "Flap your arms") hit)
                   ("Duck" duck)
                   ,@(if (has? hero 'bun) '(("Eat the bun" eat)) '()))))

(define (take-turns hero you moth)
  "Play rounds until one side is worn out.  Return true if that is the moth."
  (let round ((diving? #f))
    (let ((move (choose-move hero diving?)))
      (case move
        ((hit) (strike! you moth (if (has? hero 'oar) 3 1)))
        ((eat) (spend! hero 'bun) (set! (health you) 10)))
      (cond ((zero? (health moth)) #t)
            (else
             (if (eq? move 'duck)
                 (say "It sails over your head.")
                 (strike! moth you (if diving? 6 3)))
             (and (positive? (health you)) (round (not diving?))))))))

(define-method (on-start (battle <battle>))
  (run-script battle
    (wait 0.5)
    (let* ((moth (find-node battle 'moth))
           (won? (take-turns (traveller battle) (find-node battle 'you) moth)))
      (when won? (tween moth 0.8 #:x 340 #:y 0 #:ease 'in-back))
      (say (if won? "The moth goes off to try the moon." "You retreat, sneezing."))
      (leave-scene! won?))))

(define (fight! hero)
  "In a script, take HERO to battle and back.  Return true if she won."
  (visit-scene (make <battle> #:traveller hero) #:transition 'fade))
