;;; The sliders of the tunables.

(define-module (pipit tools sliders)
  #:use-module (pipit)
  #:use-module (pipit live tunable)
  #:use-module (pipit tools panel)
  #:export (<tuning>))

(define-minor-mode <tuning> (<panel-mode>)
  "Show a slider for each define-tunable.")

(define-node <sliders> (<tool-panel>)
  (held #f))

(define-method (make-panel (mode <tuning>))
  (make <sliders> #:z-order 1))

(define slider-width 240)
(define row-height (+ line-height 4))

(define-method (panel-area (panel <sliders>))
  (rect 0 0 (+ slider-width margin margin)
        (+ (* (max 1 (length (tunables))) row-height) margin margin)))

(define-method (draw-contents (panel <sliders>) (width <real>))
  (when (null? (tunables)) (draw-row "No define-tunable yet." 0 #:color faint))
  (for-each (lambda (tunable index)
              (with-pen (#:y (* index row-height))
                (draw-rect 0 0 width line-height "#ffffff18")
                (draw-rect 0 0 (* width (tunable-fraction tunable)) line-height "#4a78b0")
                (draw-row (fit-line (format #f "~a ~s" (tunable-name tunable)
                                            (tunable-value tunable)) (- width 3))
                          0 #:x 3)))
            (tunables) (iota (length (tunables)))))

(define-method (drag-panel! (panel <sliders>) (point <top>) (ended? <boolean>))
  (let ((index (inexact->exact (floor (/ (- (vec2-y point) margin) row-height)))))
    (when (and (not (held panel)) (< -1 index (length (tunables))))
      (set! (held panel) (list-ref (tunables) index))))
  (when (held panel)
    (tune! (held panel) (/ (- (vec2-x point) margin) slider-width))
    (when ended?
      (publish-tunable! (held panel))
      (set! (held panel) #f))))
