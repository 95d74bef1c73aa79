;;; Drawing one region: its scene through its camera, and then through its effects.

(define-module (pipit render)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit asset canvas)
  #:use-module (pipit asset image)
  #:use-module (pipit camera)
  #:use-module (pipit collision space)
  #:use-module (pipit color)
  #:use-module (pipit game)
  #:use-module (pipit node draw)
  #:use-module (pipit node layout)
  #:use-module (pipit node outline)
  #:use-module (pipit node walk)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit region)
  #:use-module (pipit report)
  #:export (render-region! outline-culprits! begin-flat-view! make-capture draw-capture
                           backdrop set-stage-painter!))

(define view (make-f32vector 10 0))

(define (make-capture)
  "Return a canvas for a view to be drawn on, which then fits it to that view's pixels."
  (make-canvas 1 1))

(define (draw-capture capture)
  "Draw CAPTURE over the region that it was taken of, in that region's own pixels."
  (%draw-capture! (asset-texture capture)))

(define (texture-of capture)
  (if capture (asset-texture capture) 0))

(define* (begin-flat-view! area #:optional capture)
  "Draw from now on in the rect AREA of the screen, counting from its corner; or on CAPTURE."
  (%begin-view! (apply f32vector `(,@(rect->list area) 1 0 0 1 ,(rect-x area) ,(rect-y area)))
                0 (texture-of capture) #f))

(define (outline-culprits! region)
  "Outline the nodes of REGION's scene that an error has suspended."
  (unless (null? (suspensions))
    (let ((area (region-pixels region)))
      (outline-suspended! (region-scene region)
                          (lambda (point)
                            (world->view (region-camera region) (at-origin area) point))
                          (lambda () (begin-flat-view! area))))))

(define (at-origin area)
  (rect 0 0 (rect-width area) (rect-height area)))

(define (backdrop region)
  "Return what a capture of REGION starts from: with nothing under it, the game's background too."
  (let ((own (region-background region))
        (game (unpack-color (game-background))))
    (if (or (< (color-alpha game) 1)
            (any (lambda (other) (rect-overlaps? (region-area other) (region-area region)))
                 (take-while (lambda (other) (not (eq? other region))) (shown-regions))))
        own
        (color-lerp game (rgb (color-red own) (color-green own) (color-blue own))
                    (color-alpha own)))))

(define last-background '(#f . 0))

(define (pack-background color)
  (unless (eq? color (car last-background)) (set! last-background (cons color (pack-color color))))
  (cdr last-background))

(define (paint-stage! stage region)
  (draw-stage! stage))

(define (set-stage-painter! procedure)
  "Have PROCEDURE called in place of draw-stage!, with a stage and the region that shows it."
  (set! paint-stage! procedure))

(define (draw-scene! region capture)
  (let ((stage (node-ref (region-scene region) stage))
        (camera (region-camera region)))
    (store-view! view camera (region-pixels region) (%tick-fraction))
    (%begin-view! view (pack-background (if capture (backdrop region) (region-background region)))
                  (texture-of capture) (camera-snap? camera))
    (when stage
      (paint-stage! stage region)
      (draw-colliders stage))))

(define (captures-of region)
  (unless (slot-ref region '%captures)
    (slot-set! region '%captures (list (make-capture) (make-capture))))
  (slot-ref region '%captures))

(define (render-region! region capture)
  "Draw REGION on the screen, or unless it is #f, on CAPTURE."
  (match (slot-ref region 'effects)
    (() (draw-scene! region capture))
    (effects
     (draw-scene! region (car (captures-of region)))
     (pair-fold (match-lambda*
                 (((effect . rest) (from spare))
                  (begin-flat-view! (region-pixels region) (if (null? rest) capture spare))
                  (with-pen (#:shader effect) (draw-capture from))
                  (list spare from)))
                (captures-of region)
                effects))))
