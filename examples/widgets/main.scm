;;; Each widget once, a thing to drag, a conversation and a pause menu.  The mouse, the keys and a
;;; gamepad all work them.

(use-modules (pipit))

(define-theme meadow #:panel "#1d3326" #:button "#3c6b4a" #:well "#0e1a13" #:accent "#b8e986")

(define-node <ball> (<circle>)
  (radius 16)
  (fill "#e8615a")
  (velocity-x 40))

(define-method (update (ball <ball>) dt)
  (when (> (position-x ball) 660) (teleport! ball -20 (position-y ball))))

(define-method (on-hover (ball <ball>)) (set! (scale ball) 1.2))
(define-method (on-hover-end (ball <ball>)) (set! (scale ball) 1))
(define-method (on-drag (ball <ball>) motion) (set! (position ball) (vec2+ (position ball) motion)))

(define-method (on-click (ball <ball>))
  (run-script ball
    (if (say "You caught me!  Shall I turn blue?" #:speaker "Ball"
             #:choices '(("Yes, please" #t) ("Stay as you are" #f)))
        (set! (fill ball) "#5aa0e8")
        (say '("Then you can " (yellow "drag") " me instead.") #:speaker "Ball"))))

(define (named name) (find-node (current-scene) name))

(define (set-speed! speed)
  (set! (velocity-x (named 'ball)) speed)
  (set! (widget-value (named 'gauge)) speed))

(define (greet name)
  (set! (widget-text (named 'greeting)) (string-append "Hello, " name "!")))

(define (choose-theme! green?)
  (set! (game-theme) (and green? meadow)))

(define birds '("Pipit" "Wagtail" "Skylark" "Linnet" "Stonechat" "Wheatear" "Curlew" "Lapwing"))

(define-node <pause-menu> (<menu>) (title "Paused") (pauses? #t))

(define-children <pause-menu>
  (resume <button> #:text "Resume" #:on-click close-menu!)
  (quit <button> #:text "Quit" #:on-click quit-game))

(define (open-pause-menu!)
  (attach! (current-scene) (make <pause-menu>)))

(define-major-mode <playing> ())

(bind-input <playing> (key-press 'escape) (lambda (mode) (open-pause-menu!)))
(bind-input <playing> (pad-press 'start) (lambda (mode) (open-pause-menu!)))

(define-node <gallery> (<scene>))

(define-children <gallery>
  (ball <ball> #:x 380 #:y 160)
  (pause <button> #:text "Pause" #:anchor 'top-right #:on-click open-pause-menu!)
  (form <panel> #:anchor 'top-left #:focus? #t
        (greeting <caption> #:text "Widgets" #:heading? #t)
        (fields <grid-layout> #:columns 2
                (a <caption> #:text "Name")
                (name <text-field> #:placeholder "Type and return" #:max-length 12
                      #:on-submit greet)
                (b <caption> #:text "Speed")
                (speed <slider> #:range '(0 200) #:value 40 #:step 10 #:on-change set-speed!)
                (c <caption>)
                (gauge <progress-bar> #:range '(0 200) #:value 40))
        (birds <list-box> #:items birds #:rows 4
               #:on-change (lambda (index) (greet (list-ref birds index))))
        (last-row <row-layout>
                  (green <checkbox> #:text "Green" #:width 'fill #:on-change choose-theme!)
                  (talk <button> #:text "Talk" #:on-click (lambda () (on-click (named 'ball)))))))

(define-method (on-start (scene <gallery>))
  (switch-mode! scene <playing>))

(define-game #:title "Widgets" #:size '(640 360) #:background "#41536b" #:scene <gallery>)
