;;; Ripples: drop pebbles to float each blossom onto a lily pad.  This file has the levels, the
;;; menus and what is saved; the puzzle itself is in pond.scm.

(use-modules (ice-9 match) (pipit) (pond))

;; A hint, a number of pebbles, and a plan of blossoms (*), pads (o) and rocks (#).
(define levels
  '(("Click the water: a pebble's ripple pushes the blossom away." 2
     "#......" "......." "..*.o.." "......." ".....##")
    ("A ripple runs four ways at once." 2
     "...#..." ".o*.*o." "#.....#" ".o*..*o" "...#...")
    ("Any blossom will do for any pad." 4
     "##...##" ".o.*.o." "..*.*.." "#..o..#" "##...##")
    ("Rocks stop ripples, and so do blossoms." 4
     ".#...#." "..*o*.." ".o.*.o." "...#..." ".......")
    ("Make every pebble count." 6
     "o..#..o" "..*.*.." "......." "..*.*.." "o..#..o")))

(define-action undo (key 'z))
(define-action restart (key 'r))
(define-action pause (key 'escape))

(define (levels-solved) (read-save 'solved #:default 0))

(define (go! class . keywords)
  (switch-scene! (apply make class keywords) #:transition 'cross-fade #:duration 0.3))

(define (opener class)
  (lambda () (open-menu! class)))

(define-theme dusk #:size 14 #:radius 10 #:panel "#16323c" #:edge "#35604f" #:button "#24586a"
  #:ink "#eaf6f4" #:accent "#f28ab2" #:ring "#ffb3d1")

(set! (game-theme) dusk)

;;; Menus

(define (change-volume! volume)
  (set! (sound-volume 'master) volume)
  (play-sound! plop #:limit 1))

(define-node <options> (<menu>) (title "Options") (width 280))

(define-children <options>
  (table <grid-layout> #:columns 2 #:align 'fill
         (volume-name <caption> #:text "Volume")
         (volume <slider> #:value (sound-volume 'master) #:step 0.1 #:on-change change-volume!)
         (undo-name <caption> #:text "Undo")
         (undo-key <binding-button> #:action undo)
         (restart-name <caption> #:text "Restart")
         (restart-key <binding-button> #:action restart)
         (pause-name <caption> #:text "Pause")
         (pause-key <binding-button> #:action pause))
  (reset <button> #:text "Default keys" #:on-click reset-bindings!)
  (back <button> #:text "Back" #:on-click close-menu!))

(define-method (on-exit (menu <options>))
  (write-save! 'volume (sound-volume 'master)))

(define-node <level-menu> (<menu>) (title "Choose a pond"))

(define-children <level-menu>
  (row <row-layout>)
  (back <button> #:text "Back" #:on-click close-menu!))

(define-method (on-start (menu <level-menu>))
  (for-each (lambda (index)
              (attach! (find-node menu 'row)
                       (make <button> #:width 52 #:height 52 #:enabled? (<= index (levels-solved))
                             #:text (format #f "~a~a" (+ index 1)
                                            (if (< index (levels-solved)) " ✿" ""))
                             #:on-click (lambda () (go! <level> #:index index)))))
            (iota (length levels))))

(define-node <pause-menu> (<menu>) (title "Paused") (pauses? #t))

(define-children <pause-menu>
  (resume <button> #:text "Resume" #:on-click close-menu!)
  (options <button> #:text "Options" #:on-click (opener <options>))
  (leave <button> #:text "Leave the pond" #:on-click (lambda () (go! <title>))))

;;; Scenes

(define-node <cover> (<scene>))

(define-children <cover>
  (pool <circle> #:x 180 #:y 180 #:radius 140 #:fill (radial-gradient 0 0 140 "#246a80" "#153c58")
        (pad <pad> #:x 10 #:y 14 #:scale 4.2)
        (blossom <blossom> #:x -14 #:y -12 #:scale 4)))

(define-node <title> (<cover>))

(define-children <title>
  (heading <label> #:text "Ripples" #:size 48 #:x 480 #:y 100 #:origin 'center #:color "#ffdcea")
  (menu <menu> #:anchor 'bottom-right #:margin 70 #:width 180
        (play <button> #:text "Play" #:on-click (opener <level-menu>))
        (options <button> #:text "Options" #:on-click (opener <options>))
        (quit <button> #:text "Quit" #:on-click quit-game)))

(define-method (on-start (title <title>))
  (set! (sound-volume 'master) (read-save 'volume #:default 0.8)))

(define-node <ending> (<cover>))

(define-children <ending>
  (heading <label> #:text "All is still" #:size 40 #:x 480 #:y 100 #:origin 'center)
  (menu <menu> #:anchor 'bottom-right #:margin 70 #:width 180
        (thanks <caption> #:text "Every blossom has found its pad. Thank you for playing.")
        (leave <button> #:text "Go home" #:on-click (lambda () (go! <title>)))))

(define-node <level> (<scene>) (index 0))
(define-node <legend> (<caption>) (anchor 'bottom) (margin 14))
(define-major-mode <playing> ())

(define (pond-in level) (find-node level 'pond))

(define-method (update (legend <legend>) dt)
  (set! (widget-text legend)
        (format #f "Pebbles: ~a        Undo: ~a        Restart: ~a        Pause: ~a"
                (pebbles-left (pond-in (parent legend)))
                (action->string undo) (action->string restart) (action->string pause))))

(define-method (on-start (level <level>))
  (match-let (((hint pebbles . plan) (list-ref levels (index level))))
    (let ((pond (make <pond> #:name 'pond #:x 320 #:y 180 #:pebbles pebbles #:plan plan)))
      (attach! level pond (make <legend>) (make <caption> #:text hint #:anchor 'top #:margin 14))
      (connect! pond 'solved level finish!)
      (switch-mode! level <playing>))))

(define (finish! level)
  (let ((next (+ (index level) 1)))
    (write-save! 'solved (max next (levels-solved)))
    (if (< next (length levels)) (go! <level> #:index next) (go! <ending>))))

(bind-input <playing> undo (lambda (mode) (undo! (pond-in (mode-scene mode)))))
(bind-input <playing> restart (lambda (mode) (restart! (pond-in (mode-scene mode)))))
(bind-input <playing> pause (lambda (mode) (open-menu! <pause-menu>)))

(define-game #:title "Ripples" #:id 'ripples #:size '(640 360) #:window-size '(960 540)
  #:background "#0f2229" #:scene <title>)
