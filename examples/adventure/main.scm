;;; The Last Lamp: a small adventure.  The arrows walk, space talks, and I opens the bag.
;;;
;;; Here are the island and the title.  Edit island.tmx with Tiled while the game runs.

(use-modules (pipit) (pipit light) (hero) (story))

(define-asset island-map "island.tmx")

(define-action talk (key 'space) (key 'return) (pad-button 'a))
(define-action rummage (key 'i) (key 'escape) (pad-button 'y))

(define-theme dusk #:panel "#2a2238f0" #:button "#483c60" #:edge "#8870b0" #:ink "#fff4e8"
  #:accent "#f8d060" #:ring "#f8d060" #:size 8 #:padding 4 #:gap 3)

(set! (game-theme) dusk)

;;; The island

(define-node <island> (<scene>)
  (saved #f))

(define-children <island>
  (land <tile-map> #:map island-map)
  (speech <dialogue-box> #:rows 2)
  (evening <ambient-light> #:color "#b8a8d0"))

(define-major-mode <exploring> ()
  (player #f))

(define (within-reach hero)
  (colliders-in hero `(circle ,(world-x hero) ,(- (world-y hero) 4) 14) <thing>))

(define (interact mode)
  (let* ((hero (player mode))
         (things (within-reach hero)))
    (unless (or (null? things) (busy? hero))
      (run-script hero
        (set! (busy? hero) #t)
        (meet (car things) hero)
        (set! (busy? hero) #f)))))

(bind-input <exploring> talk interact)
(bind-input <exploring> rummage (lambda (mode) (open-bag! (player mode))))

(define-method (on-start (island <island>))
  (let ((hero (find-node island 'hero)))
    (when (saved island) (restore-hero! hero (saved island)))
    (for-each (lambda (thing) (when (gone? thing hero) (detach! thing)))
              (find-nodes island <thing>))
    (switch-mode! island <exploring> #:player hero)
    (set! (camera-limits (current-camera)) (tile-map-bounds (find-node island 'land)))
    (follow! (current-camera) hero #:lag 0.15)
    (connect! island 'ended island (lambda (island) (open-menu! <ending>)))))

;;; Before and after

(define (set-out! saved)
  (switch-scene! (make <island> #:saved saved) #:transition 'fade))

(define-node <title> (<scene>))

(define-children <title>
  (land <tile-map> #:map island-map #:x -140 #:y -8 #:paused? #t)
  (night <ambient-light> #:color "#8880b8")
  (menu <menu> #:title "The Last Lamp" #:anchor 'left #:margin 20
        (continue <button> #:text "Continue" #:visible? (read-save 'journey)
                  #:on-click (lambda () (set-out! (read-save 'journey))))
        (start <button> #:text "New game" #:on-click (lambda () (set-out! #f)))
        (quit <button> #:text "Quit" #:on-click quit-game))
  (help <caption> #:text "Arrows: walk     Space: talk     I: bag" #:anchor 'top-left #:margin 6))

(define-node <ending> (<menu>)
  (title "The End")
  (anchor 'bottom))

(define-children <ending>
  (leave <button> #:text "Back to the title"
         #:on-click (lambda () (switch-scene! <title> #:transition 'fade))))

(define-game #:title "The Last Lamp" #:id 'last-lamp #:size '(320 180) #:window-size '(960 540)
  #:scene <title>)
