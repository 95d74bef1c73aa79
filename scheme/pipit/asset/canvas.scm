;;; Canvases: image assets whose pixels live on the GPU, where a game draws on them.

(define-module (pipit asset canvas)
  #:use-module (oop goops)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit asset core)
  #:use-module (pipit asset image)
  #:use-module (pipit bitmap)
  #:use-module (pipit error)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit window)
  #:export (make-canvas check-canvas))

(define-record-type <canvas>
  (canvas size asset)
  canvas?
  (size canvas-size)
  (asset canvas-asset))

(set-record-type-printer! <canvas>
  (lambda (canvas port) (apply format port "#<canvas ~ax~a>" (canvas-size canvas))))

(define canvas-class (class-of (canvas #f #f)))

(define-method (data-size (data canvas-class) who)
  (canvas-size data))

(define-method (data-image (data canvas-class))
  (apply make-image (%canvas-pixels (asset-texture (canvas-asset data)))))

(define-method (upload-data! (data canvas-class) (handle <integer>) (linear? <boolean>))
  (if (zero? handle) (apply %make-canvas `(,@(canvas-size data) ,linear?)) handle))

(define* (make-canvas width height #:key (filter 'nearest))
  "Return a transparent image asset of WIDTH by HEIGHT pixels, for with-canvas to draw on.  FILTER,
by default 'nearest, or 'linear, is how it is scaled when it is shown."
  (let ((size (check-size 'make-canvas (list width height))))
    (choice-index 'make-canvas '(nearest linear) filter)
    (letrec ((asset (new-asset "canvas" #f '() (lambda () (canvas size asset)) '() filter)))
      asset)))

(define (check-canvas who object)
  "Return OBJECT if it is from make-canvas, or else raise an error from WHO."
  (check-argument who "a canvas, from make-canvas"
                  (lambda (it) (and (asset? it) (canvas? (asset-ref it))))
                  object))
