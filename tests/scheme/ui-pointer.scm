;;; Clickable nodes: what the mouse and fingers tell them, and which of them is hit.

(use-modules (ice-9 match) (srfi srfi-1)
             (pipit) ((pipit ui hit) #:select (hit-at screen->local))
             (support check) (support game) (support ui))

(define-node <target> ()
  (click-box '((10 10) (0 0))))

(define-syntax-rule (define-tellers class (hook word) ...)
  (begin (define-method (hook (node class)) (note (list 'word (node-name node)))) ...))

(define-tellers <target> (on-hover hover) (on-hover-end leave) (on-press press)
  (on-press-end release) (on-click click))

(define-node <piece> (<target>))

(define-method (on-drag (piece <piece>) motion)
  (set! (position piece) (vec2+ (position piece) motion)))

(define-tellers <piece> (on-drag-end drop))

(define-major-mode <playing> ())

(bind-input <playing> (mouse-press 'any) (noting 'shoot))

(define-syntax-rule (test-ui name (scene) body ...)
  (test-game name (scene #:size '(64 48))
    (switch-mode! scene <playing>)
    body ...))

(test-ui "a node hears of hovering, pressing and clicking, and the game does not" (scene)
  (let ((a (add! scene <target> #:name 'a #:x 10 #:y 10)))
    (expect (play '(move (12 13))) '((hover a)))
    (expect (play '(down (12 13))) '((press a)))
    (expect (list (pointer-over? a) (pointer-down? a) (pointer-position a) (mouse-held? 'left))
            (list #t #t (vec2 2 3) #f))
    (expect (play '(up)) '((release a) (click a)))
    (expect (play '(press mouse right) '(click (20 10))) '(shoot (leave a) shoot))
    (expect (list (pointer-over? a) (pointer-down? a) (pointer-position a)) '(#f #f #f))))

(test-ui "a press that ends elsewhere, or by losing the window's focus, is no click" (scene)
  (add! scene <target> #:name 'a)
  (expect (play '(down (1 1)) '(move (30 1)) '(up)) '((hover a) (press a) (leave a) (release a)))
  (expect (play '(down (1 1)) '(focus-lost)) '((hover a) (press a) (release a))))

(test-ui "a node that is hidden or paused during a press is released, and out of reach" (scene)
  (let ((a (add! scene <target> #:name 'a)))
    (for-each (lambda (spoil! mend!)
                (expect (play '(down (1 1))) '((hover a) (press a)))
                (spoil! scene)
                (expect (play '(up)) '((release a) (leave a)))
                (expect (play '(click (1 1))) '(shoot))
                (mend! scene))
              (list hide! pause!) (list show! resume!))))

(test-ui "hovering follows nodes and cameras that move under a still mouse" (scene)
  (let ((a (add! scene <target> #:name 'a #:x 20)))
    (play '(move (5 5)))
    (for-each (match-lambda
                ((change! heard)
                 (change!)
                 (step 6)
                 (expect (notes) (list (list heard 'a)))))
              `((,(lambda () (set! (position-x a) 0)) hover)
                (,(lambda () (set! (position-x (current-camera)) 0)) leave)
                (,(lambda () (set! (position-x scene) -32)) hover)
                (,(lambda () (set! (camera-zoom (current-camera)) 9)) leave)
                (,(lambda () (set! (camera-zoom (current-camera)) 1)) hover)
                (,(lambda () (slot-set! a 'click-box #f)) leave)
                (,(lambda () (slot-set! a 'click-box '(0 0 9 9))) hover)
                (,(lambda () (hide! a)) leave)))))

(test-ui "a dragged node keeps up with the pointer, through any transform and out of a clip" (scene)
  (let* ((layer (add! scene <layer> #:x 30 #:y 10 #:rotation 1 #:scale '(2 0.5) #:parallax 0.5
                      #:clip '(0 0 10 10)))
         (piece (add! layer <piece> #:name 'a #:x 5 #:y 5 #:rotation 0.2 #:scale 1.5
                      #:click-box '((-3 3) (3 -3))))
         (seen (lambda () (xy (screen->local piece (current-region) (mouse-position))))))
    (set! (camera-zoom (current-camera)) 1.25)
    (expect (play '(down a)) '((hover a) (press a)))
    (let ((grip (seen)))
      (expect (play '(move (60 40))) '((leave a)))
      (expect-near (seen) grip)
      (expect (play '(move (3 44)) '(up)) '((drop a) (release a)))
      (expect-near (seen) grip))))

(test-ui "a shaky click is no drag" (scene)
  (let ((piece (add! scene <piece> #:name 'a)))
    (play '(down (5 5)))
    (expect (play '(move (6 5)) '(up)) '((release a) (click a)))
    (expect (xy (position piece)) '(0.0 0.0))))

(test-ui "two fingers press two nodes at once" (scene)
  (add! scene <target> #:name 'a)
  (add! scene <target> #:name 'b #:x 20)
  (expect (play '(touch-moved 0 1 1) '(press touch 0) '(touch-moved 1 21 1) '(press touch 1))
          '((hover a) (press a) (hover b) (press b)))
  (expect (play '(release touch 1) '(release touch 0))
          '((release b) (click b) (leave b) (release a) (click a) (leave a))))

(test-ui "a sprite with a click-box signals, to handlers and scripts" (scene)
  (let ((sprite (add! scene <sprite> #:image (art "rr" "rr") #:scale 4 #:x 8 #:origin 'center)))
    (set! (click-box sprite) #t)
    (connect! sprite 'press scene (noting 'pressed))
    (run-script scene (wait-for-signal sprite 'click) (note 'clicked))
    (expect (play '(click (12 1)) '(click (4 3))) '(shoot pressed clicked))
    (expect-error (set! (click-box sprite) 3) "a list of two corners")))

(define-node <late> (<rectangle>) (width 10) (height 10))
(define-node <board> (<scene>))

(define-method (on-click (board <board>)) (note 'board))

(test-ui "a method that is defined later makes running nodes clickable" (scene)
  (add! scene <late>)
  (expect (play '(click (1 1))) '(shoot))
  (add-method! on-click (method ((node <late>)) (note 'late)))
  (expect (play '(click (1 1))) '(late)))

(test-ui "a scene is clicked wherever none of its nodes is" (scene)
  (switch-scene! <board>)
  (add! (current-scene) <panel> #:width 10 #:height 10)
  (expect (play '(click (1 1)) '(click (40 40))) '(board)))

(test-ui "an upper region is hit first, and hides a lower one only if it is opaque" (scene)
  (let* ((upper (make <scene>))
         (region (make <region> #:scene upper #:area '(0 0 1/2 1))))
    (add! scene <target> #:name 'low #:scale 2)
    (add! upper <target> #:name 'high)
    (set-regions! (current-region) region)
    (expect (play '(move (1 1))) '((hover high)))
    (expect (play '(move (15 1))) '((leave high) (hover low)))
    (set! (region-background region) 'black)
    (expect (play '(move (16 1))) '((leave low)))))

(define-node <faulty> (<target>))

(define-method (on-press (node <faulty>)) (error "stuck"))

(test-ui "a callback that fails is reported, and the rest go on" (scene)
  (add! scene <faulty> #:name 'a)
  (add! scene <target> #:name 'flat #:scale 0)
  (expect (play '(click (1 1))) '((hover a) (release a) (click a)))
  (expect-text (logged) "in on-press of <faulty>: stuck"))


;;; What is hit is what is seen

(define-node <patch> ()
  (click-box #f)
  (shade 0))

(define-node <layer-patch> (<patch> <layer>))

(define-method (draw (patch <patch>))
  (match (click-box patch)
    (((x1 y1) (x2 y2))
     (draw-rect (min x1 x2) (min y1 y2) (abs (- x2 x1)) (abs (- y2 y1))
                (rgb (/ (shade patch) 255) 0 0)))))

(define state (seed->random-state (string->number (or (getenv "PIPIT_SEED") "5"))))

(define (between low high) (+ low (* (- high low) (random 1.0 state))))
(define (one-of choices) (list-ref choices (random (length choices) state)))
(define (sometimes value usual) (if (zero? (random 4 state)) value usual))
(define (any-point reach) (list (between (- reach) reach) (between (- reach) reach)))
(define (any-scale) (* (sometimes -1 1) (between 0.6 1.6)))

(define (random-patch)
  (if (zero? (random 2 state))
      (list <patch>)
      (list <layer-patch> #:y-sort? (sometimes #t #f) #:parallax (sometimes (any-point 1.5) 1)
            #:parallax-origin (sometimes (any-point 20) #f)
            #:clip (sometimes (append (any-point 20) (any-point 60)) #f))))

(define (random-place)
  (list #:position (any-point 25) #:rotation (sometimes 0 (between -4 4))
        #:scale (list (any-scale) (any-scale)) #:z-order (one-of '(-1 0 0 0 1))
        #:visible? (sometimes (sometimes #f #t) #t) #:pinned? (sometimes (sometimes #t #f) #f)))

(define (random-scene)
  (let ((scene (make <scene>)))
    (fold (lambda (shade nodes)
            (cons (apply add! (one-of (cons* scene scene scene nodes))
                         `(,@(random-patch) ,@(random-place) #:shade ,shade
                           #:click-box (,(any-point 40) ,(any-point 40))))
                  nodes))
          '() (iota 12 10 10))
    scene))

(define (random-region scene area)
  (make <region> #:scene scene #:area area #:background (sometimes 'black 'transparent)
        #:camera (make <camera> #:position (any-point 15) #:zoom (between 0.6 1.8)
                       #:rotation (sometimes (between -4 4) 0)
                       #:projection (sometimes '(80 -50) #f))))

(define (shade-hit x y)
  (match (hit-at (vec2 (+ x 1/2) (+ y 1/2)) (const #t))
    ((patch . _) (shade patch))
    (#f 0)))

(test-ui "in random trees, cameras and regions, the node that is hit is the one that is drawn" (_)
  (let ((hits 0))
    (do ((round 0 (+ round 1))) ((= round 60))
      (let ((scene (random-scene)))
        (set-regions! (random-region scene '(0 0 1 1))
                      (random-region (sometimes scene (random-scene)) '(1/4 1/4 3/4 1/2))))
      (step)
      (let ((image (screenshot)))
        (do ((try 0 (+ try 1))) ((= try 40))
          (let* ((x (+ 1 (random 62 state)))
                 (y (+ 1 (random 46 state)))
                 (around (append-map (lambda (x) (map (lambda (y) (car (pixel x y image)))
                                                      (iota 3 (- y 1))))
                                     (iota 3 (- x 1)))))
            ;; On an edge, either answer is right.
            (when (apply = around)
              (when (positive? (car around)) (set! hits (+ hits 1)))
              (expect (list round x y (shade-hit x y)) (list round x y (car around))))))))
    (expect-that (> hits 500))))

(define-node <tile> (<sprite>))
(define-node <chip> (<circle>))
(define-method (on-click (tile <tile>)) #t)
(define-method (on-click (chip <chip>)) #t)

(test-ui "on a large board, only the nodes by the pointer get the exact test" (scene)
  (let ((image (art "rr" "rr")) (asked 0))
    (for-each (lambda (make-piece)
                (let ((board (add! scene <node> #:rotation 0.01)))
                  (do ((i 0 (+ i 1))) ((= i 1000))
                    (attach! board (make-piece #:x (* 20 (modulo i 40)) #:y (* 20 (quotient i 40))
                                               #:name (and (= i 41) 'wanted))))
                  (set! (camera-zoom (current-camera)) 1/50) ; a shape is measured when first drawn
                  (step)
                  (set! (camera-zoom (current-camera)) 1)
                  (set! asked 0)
                  (let ((hit (hit-at (vec2 20.5 21) (lambda (node) (set! asked (+ asked 1)) #t))))
                    (expect (list (node-name (car hit)) asked) '(wanted 1)))
                  (detach! board)))
              (list (lambda options (apply make <tile> #:image image options))
                    (lambda options (apply make <tile> #:image image #:source-rect '(0 0 2 1.5)
                                           options))
                    (lambda options (apply make <chip> #:radius 3 options))
                    (lambda options (apply make <target> options))))))
