;;; Drawing and measuring in a style, and what all widgets draw.

(define-module (pipit ui paint)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit hooks)
  #:use-module (pipit node draw)
  #:use-module (pipit node patch)
  #:use-module (pipit node text)
  #:use-module (pipit shape draw)
  #:use-module (pipit ui focus)
  #:use-module (pipit ui theme)
  #:use-module (pipit ui widget)
  #:use-module (pipit vec2)
  #:export (paint paint-ring paint-skin paint-text measure line-height inset control-height
                  middle faded heading-size))

(define disabled-alpha 0.4)

(define-method (paint (widget <widget>) style width height) #f)

(define-method (paint-ring (widget <widget>) style width height)
  (let* ((line (style-ref style 'line-width))
         (out (* 1.5 line)))
    (draw-rounded-rect (- out) (- out) (+ width out out) (+ height out out)
                       (if (zero? (style-ref style 'radius)) 0 (+ (style-ref style 'radius) out))
                       #:fill #f #:stroke (style-ref style 'ring) #:stroke-width line)))

(document
 (paint "(paint WIDGET STYLE WIDTH HEIGHT) draws WIDGET's own picture.")
 (paint-ring "(paint-ring WIDGET STYLE WIDTH HEIGHT) shows that WIDGET has the focus."))

(define-method (draw-picture (widget <widget>))
  (enlist-widget! widget) ; its class may have become a widget's while it ran
  (let ((style (style-of widget))
        (width (box-width (box-of widget)))
        (height (box-height (box-of widget))))
    (if (enabled? widget)
        (paint widget style width height)
        (with-pen (#:alpha disabled-alpha) (paint widget style width height)))
    (when (eq? widget (current-focus)) (paint-ring widget style width height))))

(define* (paint-skin style key x y width height #:key edge? (radius (style-ref style 'radius)))
  "Fill a box with STYLE's colour or nine-patch for KEY.  A colour has corners of RADIUS, and if
EDGE? a line just inside them."
  (match (style-ref style key)
    ((image . options) (apply draw-nine-patch image x y width height options))
    (color
     (draw-rounded-rect x y width height radius #:fill color)
     (when edge?
       (let* ((line (style-ref style 'line-width)) (in (/ line 2)))
         (draw-rounded-rect (+ x in) (+ y in) (max 0 (- width line)) (max 0 (- height line))
                            (max 0 (- radius in))
                            #:fill #f #:stroke (style-ref style 'edge) #:stroke-width line))))))

(define* (paint-text style text x y #:key (color (style-ref style 'ink)) width (align 'start)
                     (size (style-ref style 'size)))
  "Call draw-text with STYLE's font."
  (draw-text text x y #:font (style-ref style 'font) #:size size #:color color #:width width
             #:align align #:crisp? (style-ref style 'crisp?)))

(define* (measure style text #:key width (size (style-ref style 'size)))
  "Call measure-text with STYLE's font."
  (measure-text text #:font (style-ref style 'font) #:size size #:width width
                #:crisp? (style-ref style 'crisp?)))

(define (line-height style)
  "Return the height of a line of text in STYLE."
  (vec2-y (measure style "")))

(define (heading-size style)
  "Return the size of the text of a heading in STYLE."
  ;; A pixel font is sharp only at multiples of its size.
  (min 4096 (round (* (style-ref style 'size) (if (style-ref style 'crisp?) 2 3/2)))))

(define (inset style)
  "Return the space above and below the text of a control."
  (floor (/ (style-ref style 'padding) 2)))

(define (control-height style)
  "Return the height of a button with one line of text."
  (+ (ceiling (line-height style)) (* 2 (inset style))))

(define (middle room extent)
  "Return the whole pixel at which something of EXTENT starts, to be in the middle of ROOM."
  (round (/ (- room extent) 2)))

(define (faded color fraction)
  "Return COLOR with FRACTION of its opacity."
  (rgb (color-red color) (color-green color) (color-blue color) (* fraction (color-alpha color))))
