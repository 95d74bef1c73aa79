;;; What ends up on the screen.

(use-modules (pipit) (pipit frame) (pipit primitives) (srfi srfi-1) (support check) (support game))

(define-node <painter> (<sprite>) (paint (const #f)))
(define-method (draw (painter <painter>)) ((paint painter)))

(test-game "sprites have a source, an origin and flips" (scene)
  (sprite scene '("rgb") #:source-rect '(1 0 2 1))
  (sprite scene '("rg" "b ") #:x 3 #:flip-x? #t)
  (sprite scene '("rg" "b ") #:x 6 #:flip-y? #t)
  (sprite scene '("rg" "bw") #:x 1 #:y 3 #:origin 'center)
  (sprite scene '("y") #:x 6 #:y 4 #:origin '(2 1))
  (sprite scene '("ww") #:x 6 #:y 3 #:source-rect '(0 0 0 1))
  (expect (drawn) '("gb.gr.b."
                    "....b.rg"
                    "rg......"
                    "bw..y...")))

(test-game "rotation, scale, tint and visibility pass to children" (scene)
  (let ((arm (make <node> #:x 4 #:rotation (/ pi 2) #:scale 2 #:tint 'yellow)))
    (attach! scene arm)
    (sprite arm '("wm"))
    (expect (drawn) '("..yy...." "..yy...." "..rr...." "..rr...."))
    (step 40)
    (hide! arm)
    (expect (drawn) (make-list 4 "........"))
    (step 40)
    (show! arm)
    (expect (first (drawn)) "..yy....")))

(test-game "z adds up through the tree, and ties go in tree order" (scene)
  (let ((red (sprite scene '("rrrrr"))))
    (sprite scene '("gg") #:x 2)
    (sprite red '("b") #:x 2 #:z-order 1)
    (sprite red '("yyy") #:x 3 #:z-order -1)
    (expect (first (drawn)) "rrbgry..")
    (step 40)
    (expect (first (drawn)) "rrbgry..")
    (set! (z-order red) 5)
    (expect (first (drawn)) "rrbrry..")))

(test-game "draw is local, over the node's picture and under its children" (scene)
  (let ((painter (make <painter> #:image (art "rrrr") #:x 2 #:y 1
                       #:paint (lambda () (draw-rect 1 0 2 1 'green)))))
    (attach! scene painter)
    (sprite painter '("b") #:x 2)
    (expect (second (drawn)) "..rgbr..")))

(test-game "a node far off screen still draws on it" (scene)
  (attach! scene (make <painter> #:x 5000 #:paint (lambda () (draw-rect -5000 0 1 1 'red))))
  (step 40)
  (expect (first (drawn)) "r......."))

(test-game "pens nest, and draw-image takes a sprite's keywords" (scene)
  (let ((image (art "wrg")))
    (attach! scene (make <painter>
                     #:paint (lambda ()
                               (with-pen (#:x 1 #:scale 2 #:tint 'yellow)
                                 (with-pen (#:x 1) (draw-rect 0 0 1 1 'white)))
                               (draw-image image 0 3 #:flip-x? #t #:source-rect '(1 0 2 1))))))
  (expect (drawn) '("...yy..." "...yy..." "........" "gr......"))
  (expect-error (draw-rect 0 0 1 1 'red) "inside a draw method"))

(test-game "half alpha leaves an opaque screen opaque, in every blend mode"
    (scene #:background "#4080c0")
  (for-each (lambda (x mode)
              (sprite scene '("w") #:x x #:tint "#ff8000" #:alpha 0.5 #:blend-mode mode))
            (iota 4) '(alpha add multiply screen))
  (step)
  (for-each (lambda (x expected) (expect-that (near-bytes? (pixel x 0) expected)))
            (iota 4) '((160 128 96 255) (192 192 192 255) (64 96 96 255) (160 160 192 255))))

(test-game "a linear filter blends with no dark fringe" (scene #:background 'white)
  (attach! scene (make <sprite> #:scale 4
                       #:image (make-asset (draw-image-file "a.png" "r ") #:filter 'linear)))
  (step)
  (expect-that (near-bytes? (pixel 3 0) '(255 96 96 255))))

(test-game "tiles show no seam, doubled column or bleeding at any offset" (scene #:size '(8 1))
  (let ((sheet (art "mmmmm" "mrgbm" "mmmmm")))
    (for-each (lambda (x)
                (attach! scene (make <sprite> #:image sheet #:x x #:source-rect '(1 1 3 1))))
              (iota 6 -3 3)))
  (for-each (lambda (offset)
              (set! (position-x (current-camera)) (+ 4 offset))
              (expect-text "rgbrgbrgbrgb" (first (drawn))))
            (cons* 0.499 0.501 (iota 129 0 1/128))))

(test-game "an error between a push and a pop spoils nothing else" (scene)
  (attach! scene
           (make <painter> #:y 50
                 #:paint (lambda () (with-pen (#:x 5 #:tint 'red #:blend-mode 'multiply)
                                      (%push-pen! 1 1 0 1 1 0 1 #f)
                                      (error "smudge"))))
           (make <painter> #:paint (lambda () (draw-rect 0 0 1 1 'white))))
  (sprite scene '("g") #:x 1)
  (expect (first (drawn)) "wg......")
  (step 3)
  (expect (occurrences (logged) "in draw of <painter>: smudge") 1))

(test-game "draw may detach nodes and change the scene" (scene)
  (let ((victim (make <painter> #:paint (lambda () (note 'victim)))))
    (attach! scene (make <painter> #:paint (lambda () (detach! victim))) victim
             (make <painter> #:paint (lambda () (switch-scene! <scene>)))
             (make <painter> #:paint (lambda () (note 'left-behind))))
    (step 2)
    (expect (list (notes) (running? scene)) '(() #f))))

(test-game "frames between ticks are interpolated, but not across a teleport" (scene #:size '(40 1))
  (let ((dot (sprite scene '("r") #:velocity-x 480)))
    (define (column now)
      (run-frame! #:now now)
      (string-index (first (picture)) #\r))
    (expect (map column '(0 1/60 5/240 7/240)) '(8 12 14 18))
    (set! (velocity-x dot) 0)
    (teleport! dot 2 0)
    (expect (map column '(15/480 3/60)) '(2 2))))

(test-game "sprites and rectangles of one texture are one draw call" (scene)
  (let ((image (art "r")))
    (do ((i 0 (+ i 1))) ((= i 500))
      (attach! scene (make <painter> #:image image #:paint (lambda () (draw-rect 1 1 1 1 'blue))))))
  (let ((before (%draw-calls)))
    (step)
    (expect (- (%draw-calls) before) 1)))

(test-game "a screenshot has the game's size whatever the window's" (scene #:window-size '(64 64))
  (sprite scene '("rg"))
  (run-frame! #:now 0)
  (expect (%frame-size) '(64 32))
  (expect (picture) '("rg......" "........" "........" "........")))
