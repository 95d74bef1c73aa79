;;; Captions, buttons, checkboxes, sliders and progress bars.

(define-module (pipit ui controls)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (pipit clock)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit node picture)
  #:use-module (pipit node text)
  #:use-module (pipit shape draw)
  #:use-module (pipit ui focus)
  #:use-module (pipit ui hooks)
  #:use-module (pipit ui layout)
  #:use-module (pipit ui paint)
  #:use-module (pipit ui pointer)
  #:use-module (pipit ui theme)
  #:use-module (pipit ui widget)
  #:use-module (pipit vec2)
  #:export (<caption> <button> <checkbox> <slider> <progress-bar>))

(define (text-slot)
  (widget-slot 'text "" check-text))

(define (button-skin widget)
  (cond ((and (pointer-down? widget) (pointer-over? widget)) 'button-pressed)
        ((or (pointer-over? widget) (eq? widget (current-focus))) 'button-hovered)
        (else 'button)))


;;; Captions

(widget-class <caption> (<widget>)
  "A widget that is a text in the theme's font, which wraps to fit its column.  Keywords, besides
<widget>'s: #:text (\"\"); #:align ('start), or 'end, 'left, 'center or 'right; and
#:heading? (#f), for larger letters in the accent colour."
  (text-slot)
  (widget-slot 'align 'start check-align #:layout? #f)
  (widget-slot 'heading? #f check-boolean))

(define (caption-size caption style)
  (if (slot-ref caption 'heading?) (heading-size style) (style-ref style 'size)))

(define-method (content-size (caption <caption>) room)
  (let ((style (style-of caption)))
    (measure style (slot-ref caption 'text) #:width room #:size (caption-size caption style))))

(define-method (paint (caption <caption>) style width height)
  (paint-text style (slot-ref caption 'text) 0 0 #:width width #:align (slot-ref caption 'align)
              #:size (caption-size caption style)
              #:color (style-ref style (if (slot-ref caption 'heading?) 'accent 'ink))))


;;; Buttons and checkboxes

(define flash-ticks 6)

(widget-class <button> (<widget> <focusable>)
  "A widget that is a box with a text, to click: see on-click.  Keyword, besides <widget>'s:
#:text (\"\")."
  (text-slot)
  '(%activated #:init-value #f)) ; the tick

(define-method (activate! (button <button>))
  (slot-set! button '%activated (tick-count))
  (next-method))

(define-method (tap! (button <button>) point)
  (notify! on-click button))

(define-method (content-size (button <button>) room)
  (let* ((style (style-of button))
         (sides (* 2 (style-ref style 'padding))))
    (vec2+ (measure style (slot-ref button 'text) #:width (and room (max 0 (- room sides))))
           (vec2 sides (* 2 (inset style))))))

(define-method (paint (button <button>) style width height)
  (let* ((since (and=> (slot-ref button '%activated) (lambda (tick) (- (tick-count) tick))))
         (skin (if (and since (< -1 since flash-ticks)) 'button-pressed (button-skin button)))
         (text (slot-ref button 'text))
         (padding (style-ref style 'padding))
         ;; One line that fits may use the padding, as in a small square button.
         (room (if (< height (* 2 (line-height style))) #f (max 0 (- width padding padding))))
         (size (measure style text #:width room)))
    (paint-skin style skin 0 0 width height #:edge? #t)
    (paint-text style text (middle width (or room (vec2-x size)))
                (+ (middle height (vec2-y size))
                   (if (eq? skin 'button-pressed) (style-ref style 'line-width) 0))
                #:width room #:align 'center)))

(widget-class <checkbox> (<widget> <focusable>)
  "A widget that is a box to tick, which calls on-change.  Keywords, besides <widget>'s:
#:text (\"\"), and #:value (#f), which is true if it is ticked."
  (text-slot)
  (widget-slot 'value #f check-boolean #:layout? #f))

(define-method (activate! (checkbox <checkbox>))
  (set! (widget-value checkbox) (not (widget-value checkbox)))
  (notify! on-change checkbox (widget-value checkbox))
  (next-method))

(define (knob-size style)
  (ceiling (line-height style)))

(define-method (content-size (checkbox <checkbox>) room)
  (let* ((style (style-of checkbox))
         (text (measure style (slot-ref checkbox 'text)))
         (line (style-ref style 'line-width)))
    (vec2 (+ line (knob-size style) line
             (if (zero? (vec2-x text)) 0 (+ (style-ref style 'gap) (vec2-x text) line)))
          (+ (vec2-y text) line line))))

(define (paint-tick style x y side)
  (draw-polyline (map (lambda (across down) (list (+ x (* side across)) (+ y (* side down))))
                      '(0.24 0.43 0.77) '(0.53 0.72 0.3))
                 (if (light? (style-ref style 'fill)) "#000000d0" 'white)
                 #:stroke-width (/ side 7) #:cap 'round #:join 'round))

(define-method (paint (checkbox <checkbox>) style width height)
  (let* ((side (knob-size style))
         (x (style-ref style 'line-width))
         (y (middle height side))
         (text (slot-ref checkbox 'text)))
    (paint-skin style (cond ((widget-value checkbox) 'fill)
                            ((pointer-over? checkbox) 'button)
                            (else 'well))
                x y side side #:edge? #t)
    (when (widget-value checkbox)
      (paint-tick style x y side))
    (paint-text style text (+ x side (style-ref style 'gap))
                (middle height (vec2-y (measure style text))))))


;;; Progress bars and sliders

(define (check-range who range)
  (match range
    (((? finite-real? low) (? finite-real? high)) (=> wrong) (if (<= low high) range (wrong)))
    (_ (wrong-argument who "a list (low high)" range))))

(define (check-step who step)
  (check-argument who "a positive number"
                  (lambda (it) (and (finite-real? it) (positive? it))) step))

(widget-class <gauge> (<widget>) "The parent of the widgets that show a number."
              (widget-slot 'value 0 check-number #:layout? #f)
              (widget-slot 'range '(0 1) check-range #:layout? #f))

(define (fraction gauge)
  (match (slot-ref gauge 'range)
    ((low high) (if (= low high) 0 (clamp (/ (- (widget-value gauge) low) (- high low)) 0 1)))))

(define (paint-bar style x y width height filled)
  (let ((radius (min (style-ref style 'radius) (/ height 2))))
    (paint-skin style 'well x y width height #:edge? #t #:radius radius)
    (when (positive? filled) (paint-skin style 'fill x y filled height #:radius radius))))

(widget-class <progress-bar> (<gauge>)
  "A widget that is a bar, filled as far as its value is along its range.  Keywords, besides
<widget>'s: #:value (0) and #:range ('(0 1)).")

(define-method (content-size (bar <progress-bar>) room)
  (let ((size (style-ref (style-of bar) 'size)))
    (vec2 (* 8 size) (* 0.6 size))))

(define-method (paint (bar <progress-bar>) style width height)
  (paint-bar style 0 0 width height (* width (fraction bar))))

(widget-class <slider> (<gauge> <focusable>)
  "A widget with a knob that sets a number, and calls on-change.  Keywords, besides <widget>'s:
#:value (0), #:range ('(0 1)) and #:step (#f).  Without a step, a key moves it by a twentieth."
  (widget-slot 'step #f (optional check-step) #:layout? #f))

(define (simplest number)
  ;; Three steps of 0.1 should make 0.3.
  (rationalize (inexact->exact number) (* (abs (inexact->exact number)) 1/1000000000000)))

(define (step-of slider)
  (or (slot-ref slider 'step) (/ (- (apply - (slot-ref slider 'range))) 20.0)))

(define (choose! slider wanted step)
  (match-let* (((low high) (slot-ref slider 'range))
               (snapped (if (and step (positive? step))
                            (+ (simplest low)
                               (* (simplest step) (inexact->exact (round (/ (- wanted low) step)))))
                            wanted))
               (value (cond ((>= wanted high) high)
                            ((> snapped high) high)
                            (else (max snapped low)))))
    (unless (= value (widget-value slider))
      (set! (widget-value slider)
            (if (and step (exact? step) (exact? low)) value (exact->inexact value)))
      (notify! on-change slider (widget-value slider)))))

(define-method (slide! (slider <slider>) point)
  (match-let* (((low high) (slot-ref slider 'range))
               (knob (knob-size (style-of slider)))
               (part (/ (- (vec2-x point) (/ knob 2))
                        (max 1 (- (box-width (box-of slider)) knob)))))
    (when (finite-real? part)
      (choose! slider (lerp low high (clamp part 0 1)) (slot-ref slider 'step)))
    #t))

(define-method (grab! (slider <slider>) point)
  (slide! slider point))

(define-method (nudge! (slider <slider>) direction)
  (match-let (((low high) (slot-ref slider 'range))
              (step (step-of slider)))
    (and=> (match direction
             ('left (- (clamp (widget-value slider) low high) step))
             ('right (+ (clamp (widget-value slider) low high) step))
             ('home low)
             ('end high)
             (_ #f))
           (lambda (wanted) (choose! slider wanted step) #t))))

(define-method (content-size (slider <slider>) room)
  (let ((style (style-of slider)))
    (vec2 (* 8 (style-ref style 'size)) (+ (knob-size style) (* 2 (style-ref style 'line-width))))))

(define-method (paint (slider <slider>) style width height)
  (let* ((knob (knob-size style))
         (line (style-ref style 'line-width))
         (x (+ line (round (* (fraction slider) (max 0 (- width knob line line))))))
         (track (- knob (* 2 (round (* knob 0.3))))))
    (paint-bar style line (+ (middle height knob) (/ (- knob track) 2)) (max 0 (- width line line))
               track (+ (- x line) (/ knob 2)))
    (paint-skin style 'knob x (middle height knob) knob knob
                #:radius (if (zero? (style-ref style 'radius)) 0 (/ knob 2)))))
