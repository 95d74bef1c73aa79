;;; The game as a whole: its settings, its window, its start and its end.

(define-module (pipit game)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (pipit class)
  #:use-module (pipit color)
  #:use-module (pipit error)
  #:use-module (pipit log)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit region)
  #:use-module (pipit reset)
  #:use-module (pipit save folder)
  #:use-module (pipit scene)
  #:use-module (pipit window)
  #:export (define-game quit-game game-exit-status game-background start-game! stop-game!))

(define-record-type <settings>
  (make-settings title background whole? window-size window-flags scene)
  settings?
  (title settings-title)
  (background settings-background)
  (whole? settings-whole?)
  (window-size settings-window-size)
  (window-flags settings-window-flags)
  (scene settings-scene))

(define settings #f)

(on-reset (set! settings #f))

(define (fit-game-to-window!)
  (match (game-size)
    ((width height) (%set-game-size! width height (settings-whole? settings)))))

(define (apply-changes! old)
  (define (on-change part apply!)
    (unless (equal? (part old) (part settings)) (apply! (part settings))))
  (on-change settings-title %set-window-title!)
  (on-change settings-window-size (setter window-size))
  (on-change settings-window-flags %set-window-flags!)
  (fit-game-to-window!))

(define* (define-game #:key title id (size '(640 360)) (background 'black) scene
           (scaling 'fit) (window-size size) (window-flags '(resizable vsync)))
  "Describe the game.  Its screen has SIZE, (WIDTH HEIGHT), and is cleared to BACKGROUND; SCALING
says how that grows with the window: 'fit or 'whole.  It starts in SCENE, a scene or its class.
ID names the folder of its saves, which is otherwise named after the TITLE.  WINDOW-SIZE is by
default SIZE, and WINDOW-FLAGS, as for window-flags, '(resizable vsync).
Evaluated again, this applies what has changed, and restarts nothing."
  (define who 'define-game)
  (let ((old settings)
        (new (make-settings (check-argument who "a string as the title" string?
                                            (or title "Pipit"))
                            (pack-color background)
                            (= 1 (choice-index who '(fit whole) scaling))
                            (check-size who (and (check-size who size) window-size))
                            (flags->bits who window-flags)
                            scene)))
    (unless (or (not scene) (is-a? scene <scene>) (subclass? scene <scene>))
      (wrong-argument who "a scene or its class" scene))
    (set-game-id! id title)             ; first, as the scene's defaults may ask for these two
    (set-game-size! size)
    (let ((region (and (if scene
                           (not (and old (eq? scene (settings-scene old))))
                           (null? (regions)))
                       (make <region> #:scene (or scene <scene>)))))
      (set! settings new)
      (when (and old (%window-open?)) (apply-changes! old))
      (when region (set-regions! region)))))

(define (game-background)
  "Return the colour of the empty screen, as #xRRGGBBAA."
  (settings-background settings))

(define* (quit-game #:optional (status 0))
  "End the game after this frame.  The process exits with STATUS, by default 0."
  (%set-exit-status! (check-argument 'quit-game "an exit status from 0 to 255"
                                     (lambda (it) (and (exact-integer? it) (<= 0 it 255))) status))
  (%request-quit!))

(define (game-exit-status)
  "Return the exit status that the game has asked for."
  (%exit-status))

(define* (start-game! #:key headless? (vsync? #t) (window 'own) (on-open noop))
  "Open the window, which nobody sees if HEADLESS?, and start the scenes.  VSYNC? allows vsync.
WINDOW is own, host or none.  The thunk ON-OPEN is called before the scenes start."
  (unless settings (define-game))
  (match (settings-window-size settings)
    ((width height)
     (%open-window! (settings-title settings) width height
                    (logand (settings-window-flags settings)
                            (lognot (if vsync? 0 (flags->bits #f '(vsync)))))
                    headless? (choice-index 'start-game! '(own host none) window))))
  (when (and (%window-headless?) (not headless?) (eq? window 'own))
    (log-warn "there is no display, so the game runs where nobody sees it"))
  (fit-game-to-window!)
  (on-open)
  (run-regions! #t))

(define (stop-game!)
  "Stop the scenes, which calls their on-exit methods."
  (run-regions! #f))
