;;; The tools' scene, which lies over the game: its keys, its commands, and how input reaches it.
;;;
;;; The game's input comes with its ticks, which may be stopped.  So the tools listen to events
;;; instead, and consume those that they use.

(define-module (pipit tools overlay)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit event)
  #:use-module (pipit hooks)
  #:use-module (pipit live editor)
  #:use-module (pipit mode)
  #:use-module (pipit region)
  #:use-module (pipit replay request)
  #:use-module (pipit rewind loop)
  #:use-module (pipit scene)
  #:use-module (pipit state)
  #:use-module (pipit tools banner)
  #:use-module (pipit tools console)
  #:use-module (pipit tools graph)
  #:use-module (pipit tools inspector)
  #:use-module (pipit tools panel)
  #:use-module (pipit tools prompt)
  #:use-module (pipit tools sliders)
  #:use-module (pipit tools timeline)
  #:use-module (pipit trigger)
  #:use-module (pipit window)
  #:export (start-tools! run-tools!))

(define-major-mode <tools-mode> (<aloof>)
  "The keys of the tools.")

(define-node <tools> (<scene> <aloof>)
  (banner (make <banner>))
  (held-keys '())
  (pointer (vec2 0 0))                  ; in the window
  (dragged #f)
  (typing? #f))

(define (toggle! class) (toggle-mode! (overlay-scene) class))

(define-command (toggle-timeline)
  "Pause and scrub through the past; or play on from where that has led (F3)."
  (toggle-timeline! (overlay-scene)))

(define-command (rewind #:optional (seconds 2))
  "Pause, two seconds ago, or as many as you give."
  (rewind! seconds))

(define-command (play-on)
  "Let the player go on from where a rewind or a loop has led."
  (play-on!))

(define-command (toggle-loop)
  "Play the time since the rewind, or the last three seconds, again and again; or stop that."
  (if (loop-range) (stop-loop!) (start-loop!)))

(define-command (write-test #:optional name)
  "Write what has happened so far as a game test, under the name you give (F2)."
  (write-test! name))

(define-command (toggle-colliders)
  "Outline all that collides (F4)."
  (set! (colliders-shown?) (not (colliders-shown?))))

(define-command (toggle-pause)
  "Stop the game's time, or start it again (F5)."
  (set! (game-paused?) (not (game-paused?))))

(define-command (step #:optional (ticks 1))
  "Pause, and run one tick, or as many as you give (F6)."
  (step-game! ticks))

(define-command (slow-motion #:optional speed)
  "Run at 1/4 speed, then 1/16, then as usual; or at the speed you give (F7)."
  (set! (time-scale)
        (or speed (cond ((> (time-scale) 1/4) 1/4) ((> (time-scale) 1/16) 1/16) (else 1)))))

(define-command (toggle-graph)
  "Show what frames and classes cost (F8)."
  (toggle! <graphing>))

(define-command (toggle-inspector)
  "Pick nodes with the mouse and see their slots (F9)."
  (toggle! <inspecting>))

(define-command (toggle-tunables)
  "Show a slider for each tunable (F10)."
  (toggle! <tuning>))

(define-command (toggle-console)
  "Drop down a REPL (F12)."
  (toggle! <console>))

(define-command (toggle-pause-on-error)
  "Have an error pause the whole game, or only its culprit."
  (set! (pause-on-error?) (not (pause-on-error?))))

(define-syntax-rule (bind-commands (key command) ...)
  (begin (bind-input <tools-mode> (key-press 'key) (lambda (mode) (command))) ...))

(bind-commands (f2 write-test) (f3 toggle-timeline) (f4 toggle-colliders) (f5 toggle-pause)
               (f6 step) (f7 slow-motion) (f8 toggle-graph) (f9 toggle-inspector)
               (f10 toggle-tunables) (f12 toggle-console))

(bind-input <tools-mode> (key-press 'x 'alt) (lambda (mode) (toggle! <command-line>)))

(bind-input <inspecting> (mouse-press 'left)
  (lambda (mode) (pick-at! (window->game (pointer (mode-scene mode))))))

(define (editor tools)
  (find (lambda (mode) (is-a? mode <prompt>)) (minor-modes tools)))

(define (follow-editor! tools)
  (let ((wanted? (and (editor tools) #t)))
    (unless (eq? wanted? (typing? tools))
      (set! (typing? tools) wanted?)
      ((if wanted? start-text-input! stop-text-input!) tools))))

(after-rewind
 (and=> (overlay-scene)
        (lambda (tools) ((if (typing? tools) start-text-input! stop-text-input!) tools))))

(define (game-has? trigger)
  (any (lambda (scene)
         (any (lambda (found) (equal? (binding-trigger (cdr found)) trigger))
              (matching-bindings (active-modes scene) trigger)))
       (shown-scenes)))

(define (command-keys tools)
  ;; The right alt key types characters in many layouts.
  (if (editor tools) (delq 'right-alt (held-keys tools)) (held-keys tools)))

(define (offer tools device button)
  "Offer a press of DEVICE's BUTTON to TOOLS.  Return true if the game is not to see it."
  (let* ((editing? (editor tools))
         (input (false-if-exception (pressed device button
                                             (lambda (key) (memq key (command-keys tools))))))
         (taken? (and input
                      (or editing? (eq? device 'mouse) (timeline-shown? tools)
                          (not (game-has? input)))
                      (offer-input (active-modes tools) input))))
    (follow-editor! tools)
    (or taken? (and editing? (eq? device 'key)))))

(define (panel-at tools point)
  (find (lambda (panel)
          (and (not (is-a? panel <banner>)) (rect-contains? (panel-area panel) point)))
        (stable-sort (reverse (children tools)) (lambda (a b) (> (z-order a) (z-order b))))))

(define (listen! tools)
  (define (on type procedure)
    (add-tool-listener! type (lambda parts (and (apply procedure parts) 'consume))))
  (define (type input)
    (and (editor tools) (offer-input (active-modes tools) input)))
  (define (drag! ended?)
    (let ((panel (dragged tools)))
      (when ended? (set! (dragged tools) #f))
      (when panel (drag-panel! panel (pointer tools) ended?))
      #f))
  (on 'press (lambda (device button pad)
               (when (eq? device 'key)
                 (set! (held-keys tools) (lset-adjoin eqv? (held-keys tools) button)))
               (match (and (eq? device 'mouse) (eq? button 'left) (panel-at tools (pointer tools)))
                 (#f (and (not pad) (offer tools device button)))
                 (panel (set! (dragged tools) panel) (drag! #f) #t))))
  (on 'release (lambda (device button pad)
                 (when (eq? device 'key) (set! (held-keys tools) (delv button (held-keys tools))))
                 (and (eq? device 'mouse) (eq? button 'left) (drag! #t))))
  (on 'repeat (lambda (device button pad)
                (and (or (editor tools) (memq button '(f6 left right up down)))
                     (offer tools device button))))
  (on 'mouse-moved (lambda (x y) (set! (pointer tools) (game->window (vec2 x y))) (drag! #f)))
  (on 'asset-reloaded (lambda (asset) (forgive-asset! (banner tools) asset) #f))
  (on 'focus-lost (lambda () (set! (held-keys tools) '()) (drag! #t)))
  (on 'text (lambda (char) (type (typed char (filter-map modifier-key? (command-keys tools))))))
  (on 'composition (lambda (text cursor) (type (composed text cursor)))))

(define (start-tools! module)
  "Lay the tools over the game.  Their REPL starts in MODULE."
  (let ((tools (make <tools>)))
    (set-console-module! module)
    (switch-mode! tools <tools-mode>)
    (attach! tools (banner tools))
    (set-overlay-scene! tools)
    (listen! tools)))

(define (run-tools!)
  "Call this at the start of each frame."
  (let ((tools (overlay-scene)))
    (run-console-requests!)
    (follow-editor! tools)
    (follow-timeline! tools)
    (refresh-banner! (banner tools))
    (when (mode-enabled? tools <graphing>) (begin-reading!))
    ;; While there is nothing to show, the frame skips the overlay altogether.
    (let ((busy? (or (visible? (banner tools)) (pair? (minor-modes tools)))))
      (unless (eq? busy? (visible? tools)) (set! (visible? tools) busy?)))))
