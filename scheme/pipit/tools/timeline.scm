;;; The timeline: a bar for scrubbing through the past and marking a loop, and the loop's ghost.

(define-module (pipit tools timeline)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit documentation)
  #:use-module (pipit rewind loop)
  #:use-module (pipit rewind past)
  #:use-module (pipit rewind travel)
  #:use-module (pipit tools ghost)
  #:use-module (pipit tools panel)
  #:export (timeline-shown? timeline-height toggle-timeline! follow-timeline!))

(define-minor-mode <rewinding> (<panel-mode>)
  "Scrub through the past, and mark a loop."
  (mark-from #f)
  (mark-to #f))

(define-node <timeline> (<tool-panel>)
  (owner #f)
  (wanted-tick #f))                     ; a mouse moves many times in a frame

(define-method (make-panel (mode <rewinding>))
  (make <timeline> #:owner mode #:z-order 2))

(define (timeline-shown? tools)
  "Return true if the scene TOOLS shows the timeline."
  (mode-enabled? tools <rewinding>))

(define (toggle-timeline! tools)
  "Pause and show the timeline in the scene TOOLS; or close it, and let the player go on from here."
  (cond ((timeline-shown? tools) (play-on!))
        (else (set! (game-paused?) #t)
              (enable-mode! tools <rewinding>))))

(define (follow-timeline! tools)
  "Call this in each frame.  The timeline is shown while the game is not live, however that came."
  (match (find (lambda (mode) (is-a? mode <rewinding>)) (slot-ref tools '%minor-modes))
    (#f (when (repeating-input?) (enable-mode! tools <rewinding>)))
    (mode (let ((tick (wanted-tick (mode-panel mode))))
            (set! (wanted-tick (mode-panel mode)) #f)
            (when (and tick (rewind-range) (not (and (= tick (tick-count)) (game-paused?))))
              (rewind-to! tick)))
      (unless (or (repeating-input?) (game-paused?)) (disable-mode! tools <rewinding>)))))


;;; Keys

(define (holding?)
  (or (game-paused?) (loop-range)))

(define (scrub! ticks)
  (when (rewind-range) (rewind-to! (+ (tick-count) ticks))))

(define (toggle-loop! mode)
  (match (and (not (loop-range)) (rewind-range))
    (#f (stop-loop!))
    ((oldest newest)
     (let* ((kept (lambda (mark) (and mark (clamp mark oldest newest))))
            (from (kept (mark-from mode)))
            (to (or (kept (mark-to mode)) newest)))
       (when (< (or from oldest) to) (start-loop! #:from from #:to to))))))

;; While the game plays, all keys are the player's.
(define-syntax-rule (bind-timeline mode (key action) ...)
  (begin (bind-input <rewinding> (key-press 'key)
           (lambda (mode) (if (holding?) action (pass-input!))))
         ...))

(bind-timeline mode
               (left (scrub! -1)) (right (scrub! 1)) (down (scrub! -30)) (up (scrub! 30))
               (i (set! (mark-from mode) (tick-count)))
               (o (set! (mark-to mode) (tick-count)))
               (l (toggle-loop! mode)))


;;; The bar

(define bar-height 12)
(define timeline-height (+ bar-height (* 2 line-height) (* 3 margin)))

(document (timeline-height "How much of the window's foot the timeline takes."))

(define-method (panel-area (panel <timeline>))
  (rect 0 (- (window-height) timeline-height) (window-width) timeline-height))

(define (shown-range)
  (match (rewind-range)
    (#f #f)
    ((oldest newest) (list oldest (max newest (input-end) (+ oldest 1))))))

(define (status)
  (format #f "~a at tick ~a, ~a s before the end" (describe-time) (tick-count)
          (/ (round (* 100 (tick-delta) (- (input-end) (tick-count)))) 100)))

(define (hint)
  (if (holding?)
      (format #f "arrows scrub  i o mark  l ~a  F5 ~a  F3 play on"
              (if (loop-range) "end loop" "loop") (if (game-paused?) "repeat" "pause"))
      "F5 pause  any other key plays on from here"))

(define (draw-bar mode oldest last width)
  (define (x-of tick) (* width (/ (- (clamp tick oldest last) oldest) (- last oldest))))
  (define (band from to top height color)
    (draw-rect (x-of from) top (max 2 (- (x-of to) (x-of from))) height color))
  (band oldest last 0 bar-height "#ffffff18")
  (band oldest (second (rewind-range)) 0 bar-height "#4a78b0")
  (match (or (loop-range) (list (mark-from mode) (mark-to mode)))
    ((#f #f) #f)
    ((from to) (band (or from to) (or to from) 0 bar-height "#ffd84aa0")))
  (band (tick-count) (tick-count) -3 (+ bar-height 6) ink))

(define-method (draw-contents (panel <timeline>) (width <real>))
  (match (shown-range)
    (#f (draw-row (fit-line (string-append "No past: " (why-no-past)) width) 0 #:color danger))
    ((oldest last)
     (draw-bar (owner panel) oldest last width)
     (with-pen (#:y (+ bar-height margin))
       (draw-row (fit-line (status) width) 0 #:color accent)
       (draw-row (fit-line (hint) width) 1 #:color faint)))))

(define-method (draw (panel <timeline>))
  (draw-ghost)
  (next-method))

(define-method (drag-panel! (panel <timeline>) (point <top>) (ended? <boolean>))
  (match (shown-range)
    (#f #f)
    ((oldest last)
     (let ((fraction (clamp (/ (- (vec2-x point) margin) (- (window-width) margin margin)) 0 1)))
       (set! (wanted-tick panel) (inexact->exact (round (lerp oldest last fraction))))))))
