;;; Duel: two ships round a sun, on one screen or on two machines.
;;;
;;; The game itself is in arena.scm, and knows nothing of the network.  This file is what each
;;; machine has for itself: the title, the views and the score.

(use-modules (ice-9 match) (pipit) (pipit net) (arena))

(define port 7654)


;;; The title

(define-node <title> (<scene>) (news "First to three"))

(define (tell! text)
  (set! (widget-text (find-node (current-scene) 'news)) text))

(define (widget name) (widget-value (find-node (current-scene) name)))

(define (play-here)
  (leave-game!)
  (show-duel! '(0 1)))

(define (host)
  (host-game! port #:address (if (widget 'open) "0.0.0.0" "127.0.0.1")))

(define (join)
  (let ((address (string-trim-both (widget-text (find-node (current-scene) 'address)))))
    (join-game! address port)
    (tell! (string-append "Calling " address "…"))))

(define-children <title>
  (stars <stars> #:x 320 #:y 180)
  (sun <sun> #:x 150 #:y 215 #:scale 1.7)
  (name <label> #:text "D U E L" #:size 46 #:y 30 #:width 300 #:align 'center #:color "#ffe9c4")
  (keys <label> #:text "A D W and space      ← → ↑ and return" #:size 11 #:y 335 #:width 300
        #:align 'center #:color "#8d97c4")
  (menu <menu> #:anchor 'right
        (news <caption>)
        (here <button> #:text "Split the screen" #:on-click play-here)
        (host <button> #:text "Host a game" #:on-click host)
        (open <checkbox> #:text "Let other machines in")
        (join <button> #:text "Join the game at" #:on-click join)
        (address <text-field> #:text "127.0.0.1")))

(define-major-mode <waiting> ())

(define-method (on-start (title <title>))
  (set! (widget-text (find-node title 'news)) (news title))
  (switch-mode! title <waiting>))

(define-method (on-connect (mode <waiting>))
  (tell! "Waiting for a rival…"))

(define-method (on-join (mode <waiting>) player)
  (start-lockstep!))

(define-method (on-lockstep (mode <waiting>) settings)
  (show-duel! (list (local-player))))

(define-method (on-disconnect (mode <waiting>) reason)
  (tell! (match reason
           ('cannot-listen "The port is taken")
           ((or 'no-answer 'unknown-host) "Nobody is there")
           (_ (format #f "No game: ~a" reason)))))

(define (show-title! text)
  (leave-game!)
  (set-regions! (make <region> #:scene (make <title> #:news text))))


;;; A duel, as the players at this machine see it

(define-node <scoreboard> (<scene>) (arena #f) (players '()))

(define (show-duel! players)
  (let ((arena (make <arena>))
        (share (/ (length players))))
    (apply set-regions!
           (append (map (lambda (player index)
                          (make <region> #:area (list (* index share) 0 share 1) #:scene arena
                                #:camera (make <camera> #:zoom 0.8)))
                        players (iota (length players)))
                   (list (make <region>
                           #:scene (make <scoreboard> #:arena arena #:players players)))))))

(define (winner-text arena) (format #f "~a wins" (player-name (winner arena))))

(define-method (on-start (board <scoreboard>))
  (switch-mode! board <watching>)
  (for-each (lambda (region player)
              (let ((camera (region-camera region)))
                (follow! camera (ship-of (arena board) player) #:lag 0.25)
                (connect! (ship-of (arena board) player) 'hurt board
                          (lambda (board) (shake! camera 6 0.3)))))
            (list-head (regions) (length (players board))) (players board))
  (run-script board
    (wait-until (winner (arena board)))
    (wait 3)
    (show-title! (winner-text (arena board)))))

(define (banner text y size color)
  (draw-text text 0 y #:width 640 #:align 'center #:size size #:color color))

(define-method (draw (board <scoreboard>))
  (when (= 2 (length (players board))) (draw-rect 319 0 2 360 "#2b3361"))
  (draw-rounded-rect 250 6 140 22 11 #:fill "#0b0e22e0" #:stroke "#2b3361")
  (for-each (lambda (player side)
              (do ((point 0 (+ point 1))) ((= point goal))
                (draw-circle (+ 320 (* side (+ 18 (* point 17)))) 17 5
                             #:stroke (player-color player)
                             #:fill (if (< point (score (ship-of (arena board) player)))
                                        (player-color player)
                                        'transparent))))
            '(0 1) '(-1 1))
  (when (winner (arena board))
    (banner (winner-text (arena board)) 70 36 (player-color (winner (arena board)))))
  (unless (null? (awaited-players #:after 0.25)) (banner "waiting…" 32 11 "#8d97c4")))

(define-major-mode <watching> ())

(define (interrupt! mode text)
  (unless (winner (arena (mode-scene mode))) (show-title! text)))

(bind-input <watching> (key-press 'escape) (lambda (mode) (show-title! "First to three")))

(define-method (on-desync (mode <watching>) tick) (interrupt! mode "The two games differ"))
(define-method (on-leave (mode <watching>) player reason) (interrupt! mode "Your rival has gone"))
(define-method (on-disconnect (mode <watching>) reason) (interrupt! mode "Your rival has gone"))

(define-game #:title "Duel" #:background "#070917" #:scene <title>)
