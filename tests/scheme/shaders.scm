;;; Shaders, canvases, the effects of regions, and transitions.

(use-modules (pipit) (pipit asset reload) (ice-9 match) (srfi srfi-1)
             (support check) (support game) (support picture))

(define* (effect name body #:optional (declarations ""))
  (write-text name
              (string-append declarations "\nvec4 effect(vec4 color, vec2 uv) {\n" body "\n}")))

(define (shader . arguments) (make-asset (apply effect arguments)))

(define (swap) (shader "swap.glsl" "return color.grba;"))
(define (flood) (shader "flood.glsl" "return ink;" "uniform vec4 ink = vec4(1);"))

(test-game "a node's shader draws it and its children, and no others" (scene)
  (let ((top (sprite scene '("r") #:shader (swap))))
    (sprite top '("g") #:x 1)
    (paint! top (draw-rect 2 0 1 1 'red) (with-pen (#:shader #f) (draw-rect 3 0 1 1 'red)))
    (sprite scene '("r") #:x 4)
    (expect (first (drawn)) "grgrr...")
    (step 40)
    (set! (node-shader top) #f)
    (expect (first (drawn)) "rgrrr...")))

(test-game "uniforms belong to a shader, or to one node" (scene)
  (let* ((ink (flood))
         (own (sprite scene '("w") #:shader ink #:uniforms '((ink blue)))))
    (sprite scene '("w") #:x 1 #:shader ink)
    (expect (first (drawn)) "bw......")
    (set! (uniform ink 'ink) 'red)
    (expect (first (drawn)) "br......")
    (set! (uniform own 'ink) '())
    (expect (list (first (drawn)) (uniform own 'ink)) '("rr......" red))
    (set! (uniform ink 'ink) '())
    (expect (first (drawn)) "ww......")))

(test-game "a uniform that changes within a draw method holds for what follows" (scene)
  (let ((ink (flood)))
    (paint! scene
      (with-pen (#:shader ink)
        (for-each (lambda (x color) (set! (uniform ink 'ink) color) (draw-rect x 0 1 1 'white))
                  '(0 1) '(red green)))))
  (expect (first (drawn)) "rg......"))

(test-game "uniforms of each type, and time" (scene)
  (let ((mixed (shader "types.glsl"
                       "return on && time > .1 ? texture(palette, at[which] * turn) : color;"
                       "uniform bool on; uniform int which; uniform vec2 at[2]; uniform mat2 turn;
                        uniform sampler2D palette; uniform float time;")))
    (sprite scene '("w") #:shader mixed
            #:uniforms `((on #t) (which 1) (at (,(vec2 0 0) ,(vec2 0.25 0.75))) (turn (1 0 0 1))
                         (palette ,(art "rg" "by")))))
  (expect (first (drawn)) "w.......")
  (step 9)
  (expect (first (drawn)) "b......."))

(test-game "a misspelt or misshapen uniform gets one warning" (scene)
  (let ((ink (flood)))
    (sprite scene '("w") #:shader ink)
    (do ((i 0 (+ i 1))) ((= i 3))
      (set! (uniform ink 'inc) 1)
      (set! (uniform ink 'ink) '(1 2))
      (step)))
  (let ((text (logged)))
    (expect (map (lambda (part) (occurrences text part)) '("has no uniform inc" "takes 4 numbers"))
            '(1 1))))

(test-game "a typo keeps the last good shader, with one message at its line" (scene)
  (watch-assets!)
  (let ((ink (flood)))
    (sprite scene '("w") #:shader ink #:uniforms '((ink green)))
    (step)
    (effect "flood.glsl" "\nreturn inck;" "uniform vec4 ink;")
    (reload)
    (step 3)
    (expect (first (drawn)) "g.......")
    (let ((text (logged)))
      (expect (occurrences text "error:") 1)
      (expect-text text "flood.glsl:4: `inck' undeclared"))
    (effect "flood.glsl" "return ink.rbga;" "uniform vec4 ink;")
    (reload)
    (expect (first (drawn)) "b.......")))

(test-game "a shader that is broken from the start is left out until it is mended" (scene)
  (watch-assets!)
  (sprite scene '("r") #:shader (make-asset (write-text "none.glsl" "void other() {}")))
  (expect (first (drawn)) "r.......")
  (expect-text (logged) "none.glsl: it must define vec4 effect")
  (effect "none.glsl" "return color.grba;")
  (reload)
  (expect (first (drawn)) "g......."))

(test-game "what the driver says is shown as text" (scene)
  (sprite scene '("r")
          #:shader (make-asset (write-text "%s ~a.frag" "#error %s%n ~a caf\xe9\n" "ISO-8859-1")))
  (step)
  (let ((text (logged)))
    (expect-text text "%s ~a.frag:1: ")
    (expect-text text "%s%n ~a caf")))

(test-game "a shader as an editor saves it" (scene)
  (sprite scene '("r")
          #:shader (make-asset (write-text "d\xe9j\xe0 vu.GLSL" "\ufeff#version 330 core\r
// d\xe9j\xe0\r\nvec4 effect(vec4 color, vec2 uv) { return color.grba; }\r\n// end")))
  (expect (first (drawn)) "g......."))

(test-game "a canvas keeps what is drawn on it, the right way up" (scene)
  (let ((canvas (make-canvas 3 2)))
    (attach! scene (make <sprite> #:image canvas #:x 1))
    (with-canvas canvas (draw-rect 0 0 2 1 'red))
    (with-canvas canvas (draw-image (art "g") 2 1))
    (expect (take (drawn) 2) '(".rr....." "...g...."))
    (expect (picture canvas) '("rr " "  g"))
    (clear-canvas! canvas 'blue)
    (expect (first (drawn)) ".bbb....")))

(test-game "half alpha leaves an opaque canvas opaque, and a clear one its colour" (scene)
  (let ((canvas (make-canvas 2 1)))
    (with-canvas canvas
      (draw-rect 0 0 1 1 'blue)
      (with-pen (#:alpha 0.5) (draw-rect 0 0 2 1 'red)))
    (expect-that (near-bytes? (pixel 0 0 canvas) '(128 0 127 255)))
    (expect-that (near-bytes? (pixel 1 0 canvas) '(255 0 0 128)))))

(test-game "an error restores the transform, canvas, shader and clip" (scene)
  (let ((canvas (make-canvas 8 4)) (swapped (swap)))
    (define (fail)
      (with-canvas canvas (with-pen (#:x 3 #:shader swapped #:clip '(0 2 1 1)) (error "smudge"))))
    ;; Off screen, where the outline of a culprit does not show.
    (set! (position-y (paint! scene (false-if-exception (fail)) (draw-rect 0 -50 1 1 'red) (fail)))
          50)
    (sprite scene '("r") #:x 1)
    (expect (first (drawn)) "rr......")
    (expect (first (picture canvas)) "        ")
    (expect (occurrences (logged) "smudge") 1)))

(test-game "each region has its own effects, in order" (scene)
  (sprite scene '("rb" "g.") #:x 2)
  (let ((mirror (shader "mirror.glsl" "return picture(vec2(1. - uv.x, uv.y));"))
        (shift (shader "shift.glsl" "return picture(uv - vec2(1. / picture_size().x, 0));")))
    (define (half x . effects)
      (make <region> #:area (list x 0 1/2 1) #:scene scene #:effects effects
            #:camera (make <camera> #:x 2 #:y 2)))
    (set-regions! (half 0 (swap)) (half 1/2 mirror shift))
    (expect (take (drawn) 2) '("..gbbbr." "..r...g."))))

(define (filled color)
  (let ((scene (make <scene>)))
    (paint! scene (draw-rect 0 0 1000 1000 color))
    scene))

(define (after ticks . options)
  (switch-scene! (filled 'red))
  (step)
  (apply switch-scene! (filled 'blue) #:duration 8/60 #:ease 'linear options)
  (step ticks))

(test-game "transitions mix the old picture with the new scene" (scene)
  (after 2 #:transition 'slide-left)
  (expect (list (in-transition?) (first (picture))) '(#t "rrrrrrbb"))
  (step 7)
  (expect (list (in-transition?) (first (picture))) '(#f "bbbbbbbb"))
  (after 1 #:transition 'slide-down #:duration 4/60)
  (expect (map (lambda (row) (string-ref row 0)) (picture)) '(#\b #\r #\r #\r))
  (for-each (match-lambda
              ((ticks kind color)
               (after ticks #:transition kind)
               (expect-that (near-bytes? (pixel 0 0) color))))
            '((2 fade (128 0 0 255)) (4 fade (0 0 0 255)) (6 fade (0 0 128 255))
              (2 cross-fade (191 0 64 255)))))

(define (iris)
  (shader "iris.glsl" "return length(uv - .5) < progress * .71 ? color : texture(previous, uv);"
          "uniform float progress; uniform sampler2D previous;"))

(test-game "a transition of the game's own" (scene)
  (after 4 #:transition (lambda (draw-old draw-new progress width height)
                          (draw-old)
                          (with-pen (#:clip (list 0 0 (* width progress) height)) (draw-new))))
  (expect (first (picture)) "bbbbrrrr")
  (after 4 #:transition (iris))
  (expect (second (picture)) "rbbbbbbr")
  (after 3 #:transition (lambda _ (error "torn")))
  (expect (list (first (picture)) (occurrences (logged) "torn")) '("bbbbbbbb" 1)))

(test-game "a shader, a canvas, an effect and a transition" (scene #:size '(160 90))
  (define (show! x)
    (let ((canvas (make-canvas 16 16)) (next (make <scene>)))
      (with-canvas canvas (draw-circle 8 8 7 'orange) (draw-rect 4 4 3 3 'black))
      (paint! next (draw-rect 0 0 160 90 (if (zero? x) "#305080" "#306030")))
      (attach! next (make <sprite> #:image canvas #:x (+ x 8) #:y 12 #:scale 4
                          #:shader (shader "wave.glsl"
                                           "return picture(uv + vec2(sin(uv.y * 12.) / 16., 0));")))
      (switch-scene! next #:transition (and (positive? x) (iris)) #:ease 'linear)))
  (show! 0)
  (set! (region-effects (current-region))
        (list (shader "lines.glsl"
                      "return vec4(color.rgb * (mod(screen_position().y, 4.) < 1. ? .6 : 1.),
                                   1);")))
  (step)
  (show! 50)
  (step 15)
  (expect-golden "shaders" (screenshot)))
