;;; Drawing on canvases, from any code and at any time.

(define-module (pipit node canvas)
  #:use-module (pipit asset canvas)
  #:use-module (pipit asset image)
  #:use-module (pipit clock)
  #:use-module (pipit color)
  #:use-module (pipit node draw)
  #:use-module (pipit primitives)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:export (with-canvas clear-canvas! draw-early-canvases!))

(define early '())                      ; thunks that came before the window, newest first

(on-reset (set! early '()))

(define (draw-early-canvases!)
  "Draw what a game's file drew on canvases before the window was open."
  (unless (null? early)
    (let ((thunks (reverse early)))
      (set! early '())
      (for-each (lambda (thunk) (call-reporting "with-canvas" #f thunk)) thunks))))

(define (call-when-open who canvas proc)
  (define (thunk) (proc (asset-texture canvas)))
  (check-canvas who canvas)
  (unless (drawing?) (note-irreversible! "a canvas" (tick-count)))
  (cond ((%window-open?) (draw-early-canvases!) (thunk))
        (else (set! early (cons thunk early)))))

(define (call-with-canvas canvas thunk)
  (call-when-open 'with-canvas canvas
                  (lambda (texture)
                    (dynamic-wind
                      (lambda () (%push-canvas! texture))
                      (lambda () (call-drawing thunk))
                      %pop-pen!))))

(define-syntax-rule (with-canvas canvas body more ...)
  "Have BODY draw on CANVAS, in its pixels, over what is there.  This works outside a draw method
too.  At the top level of a game that is loading, BODY runs once the window is open."
  (call-with-canvas canvas (lambda () body more ...)))

(define* (clear-canvas! canvas #:optional (color 'transparent))
  "Make all of CANVAS be COLOR."
  (let ((rgba (pack-color color)))
    (call-when-open 'clear-canvas! canvas (lambda (texture) (%clear-canvas! texture rgba))))
  *unspecified*)
