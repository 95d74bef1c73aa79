;;; The HUD of glfw.c.  Edit it while that runs, or press F12 for a console.

(use-modules (pipit) (host))

(define-node <dial> ())

(define-method (draw (dial <dial>))
  (let ((angle (cube-angle)))
    (draw-circle 0 0 40 #:fill "#00000080" #:stroke 'white #:stroke-width 2)
    (draw-line 0 0 (* 34 (sin angle)) (* -34 (cos angle)) #:stroke "#ffcc33" #:stroke-width 3)
    (draw-circle 0 0 5 #:fill "#ffcc33")
    (draw-text (format #f "~a°" (modulo (inexact->exact (round (* angle (/ 180 pi)))) 360))
               -40 46 #:width 80 #:align 'center)))

(define-node <controls> (<panel>))

(define-children <controls>
  (title <caption> #:text "Speed")
  (speed <slider> #:value 0.5 #:range '(-3 3) #:on-change set-cube-speed!)
  (quit <button> #:text "Quit" #:on-click quit-game))

(define-game #:size '(640 360) #:background 'transparent)

(attach! (current-scene) (make <dial> #:x 580 #:y 60) (make <controls> #:x 16 #:y 16))
