;;; Panels: the nodes that the tools are made of, and the minor modes that show them.

(define-module (pipit tools panel)
  #:use-module (pipit)
  #:use-module (pipit documentation)
  #:use-module (pipit hooks)
  #:use-module (pipit primitives)
  #:use-module (pipit ui theme)
  #:export (<tool-panel> panel-area draw-contents drag-panel!
                         <panel-mode> mode-panel make-panel
                         margin line-height column-width ink faint accent danger panel-style
                         draw-row fit-line window-width window-height window->game game->window))

(define margin 6)
(define line-height 17)
(define text-size 13)
(define ink "#e8e8e0")
(define faint "#9098a0")
(define accent "#ffd84a")
(define danger "#ff7a70")

(define panel-style
  (extend-style #f (check-theme #f (list #:font 'mono #:size text-size #:ink ink #:accent accent))
                #f))

(define-node <tool-panel> (<aloof>)
  "A box with text, in the window's units.")

(define-generic panel-area)
(define-generic draw-contents)

(define-method (drag-panel! (panel <tool-panel>) (point <top>) (ended? <boolean>))
  *unspecified*)

(define-method (draw (panel <tool-panel>))
  (let ((area (panel-area panel)))
    (draw-rect (rect-x area) (rect-y area) (rect-width area) (rect-height area) "#14181fe8")
    (with-pen (#:x (+ (rect-x area) margin) #:y (+ (rect-y area) margin))
      (draw-contents panel (- (rect-width area) margin margin)))))

(define-minor-mode <panel-mode> (<aloof>)
  "A minor mode that shows a panel while it is enabled."
  (mode-panel #f))

(define-generic make-panel)

(define-method (on-enter (mode <panel-mode>))
  (set! (mode-panel mode) (make-panel mode))
  (attach! (mode-scene mode) (mode-panel mode)))

(define-method (on-exit (mode <panel-mode>))
  (detach! (mode-panel mode)))

(document
 (panel-area "(panel-area PANEL) is its rect in the window.")
 (draw-contents "(draw-contents PANEL WIDTH) draws what is inside its margin.")
 (drag-panel! "(drag-panel! PANEL POINT ENDED?) is called as the mouse presses on it, moves and
lets go.")
 (make-panel "(make-panel MODE) returns the panel that MODE is to show.")
 (mode-panel "(mode-panel MODE) is the panel that it shows.")
 (margin "The space between a panel's edge and its contents.")
 (line-height "The distance between two lines of a panel.")
 (panel-style "The style of a text that is edited in a panel, whatever the game's theme.")
 (ink "The colour of text.")
 (faint "The colour of text that matters less.")
 (accent "The colour of what is selected.")
 (danger "The colour of errors."))

(define (column-width)
  "Return the width of a character in a panel."
  (vec2-x (measure-text "0" #:font 'mono #:size text-size)))

(define (fit-line text width)
  "Return the first line of TEXT, cut to WIDTH."
  (let ((line (car (string-split text #\newline)))
        (room (max 1 (inexact->exact (floor (/ width (column-width)))))))
    (if (> (string-length line) room) (string-append (string-take line (- room 1)) "\u2026") line)))

(define* (draw-row text row #:key (x 0) (color ink))
  "Draw TEXT as line number ROW of a panel."
  (draw-text text x (* row line-height) #:font 'mono #:size text-size #:color color))

(define (window-width)
  "Return the width of the window."
  (car (window-size)))

(define (window-height)
  "Return the height of the window."
  (cadr (window-size)))

(define (game-frame)
  (let ((area (apply rect (%game-area))))
    (values (vec2 (rect-x area) (rect-y area)) (/ (rect-width area) (car (game-size))))))

(define (game->window point)
  "Return where POINT of the game's screen is in the window."
  (call-with-values game-frame (lambda (corner scale) (vec2+ corner (vec2* point scale)))))

(define (window->game point)
  "Return where POINT of the window is on the game's screen."
  (call-with-values game-frame (lambda (corner scale) (vec2* (vec2- point corner) (/ 1 scale)))))
