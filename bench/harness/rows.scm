;;; What is compared with what, and the ratios that Pipit must reach and aims for.

(define-module (harness rows)
  #:use-module (srfi srfi-9)
  #:use-module (harness engines)
  #:export (engine-rows scaling-rows garbage-limits
                        comparison-title comparison-figure comparison-ours comparison-theirs
                        comparison-against comparison-must comparison-aim))

(define-record-type <comparison>
  (make-comparison title ours theirs figure against must aim)
  comparison?
  (title comparison-title)
  (ours comparison-ours)
  (theirs comparison-theirs)
  (figure comparison-figure)
  (against comparison-against)
  (must comparison-must)
  (aim comparison-aim))

(define* (compare title ours theirs
                  #:key (figure 'median_ms) (against (engine-title (trial-engine theirs))) must aim)
  (make-comparison title ours theirs figure against must aim))

(define* (twins title peer scene count #:key (figure 'median_ms) must aim (options '()))
  (compare title (apply trial 'pipit scene count options) (apply trial peer scene count options)
           #:figure figure #:must must #:aim aim))

(define* (tenfold title scene count #:key (figure 'median_ms) (frames 60) (must 12))
  (compare title (trial 'pipit scene count #:frames frames)
           (trial 'pipit scene (/ count 10) #:frames frames)
           #:figure figure #:against "a tenth as many" #:must must))

;; A row is a name and comparisons.  A trial that two of them share is run once in a round.
(define engine-rows
  `((movers ,(twins "Movers" 'love 'movers 100000 #:must 0.7 #:aim 0.33))
    (steppers ,(compare "Steppers" (trial 'pipit 'steppers 100000)
                        (trial 'godot 'steppers 100000 #:frames 20) #:must 0.5)
              ,(compare "Steppers" (trial 'pipit 'steppers 100000) (trial 'love 'movers 100000)
                        #:aim 1))
    (drifters ,(twins "Movers with no `update`" 'love 'drifters 100000 #:must 0.15)
              ,(twins "Movers with no `update`" 'c 'drifters 100000 #:aim 3))
    (world ,(twins "World" 'love 'world 100000 #:must 0.5 #:aim 0.2)
           ,(tenfold "World" 'world 100000 #:must 1.5))
    (drawn ,(twins "Movers on llvmpipe" 'love 'movers 10000 #:options '(#:drawn? #t) #:must 1)
           ,(twins "Movers on llvmpipe" 'c 'movers 10000 #:options '(#:drawn? #t) #:aim 1))
    (mixed ,(twins "32 classes and 8 images" 'love 'mixed 10000 #:must 1 #:aim 0.5))
    (churn ,(twins "Nodes made and detached" 'godot 'churn 1000 #:must 0.5 #:aim 0.2))
    ;; No cost is a ratio of 1, which noise would miss every other time.
    (sleepers ,(compare "Waiting scripts" (trial 'pipit 'sleepers 10000 #:frames 600)
                        (trial 'pipit 'sleepers 10000 #:frames 600 #:settings '("SCRIPTS=no"))
                        #:against "no scripts" #:must 1.05))
    (tweens ,(twins "Running tweens" 'godot 'tweens 10000 #:options '(#:frames 120) #:must 0.5))
    (particles ,(twins "Particles" 'love 'particles 100000 #:options '(#:frames 240)
                       #:must 1 #:aim 0.5))
    (labels ,(twins "Changing labels" 'love 'labels 1000 #:must 1 #:aim 0.5))
    (areas ,(twins "Colliding areas" 'godot 'areas 2000 #:must 0.5))
    (lights ,(twins "Shadowed lights over a map" 'godot 'lights 64 #:must 1)
            ,(twins "Shadowed lights on llvmpipe" 'godot 'lights 64
                    #:options '(#:frames 12 #:drawn? #t) #:must 1))
    (start ,(twins "Start to first frame, on llvmpipe" 'love 'hello #f #:figure 'shown_ms
                   #:options '(#:frames 2 #:drawn? #t) #:must 1.5 #:aim 1))
    (memory ,(twins "Peak memory of movers" 'love 'movers 100000 #:figure 'peak_kb
                    #:options '(#:memory? #t) #:must 1))))

(define (map-trial file)
  (trial 'pipit 'map #f #:frames 600 #:settings (list (string-append "MAP=" file))))

(define scaling-rows
  `((crowd ,(tenfold "Making nodes" 'crowd 100000 #:figure 'make_ms #:frames 10)
           ,(tenfold "Removing nodes" 'crowd 100000 #:figure 'remove_ms #:frames 10))
    (deep ,(tenfold "A frame of a tree this deep" 'chain 10000))
    (rewind ,@(map (lambda (title drawn?)
                     (define (platformer . settings)
                       (trial 'pipit 'platformer #f #:frames 900 #:drawn? drawn?
                              #:settings settings))
                     (compare title (platformer) (platformer "REWIND=no")
                              #:against "no past kept" #:must 1.1))
                   '("The platformer, on llvmpipe" "The platformer") '(#t #f)))
    (maps ,(compare "A frame of a map of 1,000 by 1,000" (map-trial "map-1000.tmx")
                    (map-trial "map-100.tmx") #:against "100 by 100"))))

;; Scenes, counts, and the bytes that a steady frame must stay under.
(define garbage-limits
  '((movers 1000 1024) (movers 100000 1024) (world 1000 1024) (world 100000 1024)
    (steppers 10000 #f)))
