;;; Vectors, rectangles, colours and easings.

(use-modules (pipit) (support check) (support game))

(test "vectors add, scale and measure"
  (expect (vec2+ (vec2 1 2) (vec2 3 4) (vec2 1/2 0)) (vec2 4.5 6))
  (expect (vec2* (vec2- (vec2 5 5) (vec2 2 1)) 2) (vec2 6 8))
  (expect (vec2-distance (vec2 1 1) (vec2 4 5)) 5.0)
  (expect (vec2-normalize (vec2 0 -3)) (vec2 0 -1))
  (expect (vec2-normalize (vec2 0 0)) (vec2 0 0))
  (expect (vec2-lerp (vec2 0 0) (vec2 4 8) 1/4) (vec2 1 2))
  (expect-error (vec2 'a 1) "expected a real number, got a"))

(test "angles go clockwise on screen"
  (expect-near (xy (vec2-rotate (vec2 1 0) (/ pi 2))) '(0 1))
  (expect-near (vec2-angle (vec2 0 1)) (/ pi 2)))

(test "a rectangle holds its near edges, and touching is not overlapping"
  (let ((box (rect 4 4 -4 -2)))
    (expect box (rect 0 2 4 2))
    (expect (map (lambda (point) (rect-contains? box point)) (list (vec2 0 2) (vec2 4 3))) '(#t #f))
    (expect (rect-intersection box (rect 3 3 5 5)) (rect 3 3 1 1))
    (expect (rect-overlaps? box (rect 4 2 1 1)) #f)
    (expect (rect-center box) (vec2 2 3))))

(test "colours are read in every form"
  (expect (map color->string (list "#f80" "#F808" "#ff8800" "#ff880088" 'red (rgb 2 0.5 -1)))
          '("#ff8800ff" "#ff880088" "#ff8800ff" "#ff880088" "#ff0000ff" "#ff8000ff"))
  (expect (color-lerp 'black 'white 1/2) (rgb 0.5 0.5 0.5))
  (for-each (lambda (bad) (expect-error (->color bad) "expected a colour"))
            '("#12" "ff8800" "#gggggg" "#-12345" "" mauve 7)))

(test "every easing goes from 0 to 1 without a jump"
  (expect (length (list-easings)) 28)
  (for-each (lambda (name)
              (expect (map (lambda (t) (ease name t)) '(-1 0 1 2)) '(0.0 0.0 1.0 1.0))
              (do ((i 0 (+ i 1))) ((= i 1000))
                (expect-that (< (abs (- (ease name (/ (+ i 1) 1000.0)) (ease name (/ i 1000.0))))
                                0.05))))
            (list-easings)))

(test "easings have their usual values"
  (expect-near (map (lambda (name) (ease name 0.25))
                    '(in-quad out-quad in-out-cubic out-bounce in-back))
               '(0.0625 0.4375 0.0625 0.4727 -0.0641))
  (expect-error (ease 'out-qaud 0.5) "out-qaud"))

(test "every operation takes a list or a name for its value"
  (expect (list (vec2-x '(1 2)) (rect-bottom '(1 2 3 4)) (rect-contains? '(0 0 2 2) '(1 1))
                (color-red 'red))
          '(1.0 6.0 #t 1.0))
  (expect-near (vec2-y (vec2-polar 2 (/ pi 6))) 1)
  (expect-error (vec2-y 5) "vec2-y: expected a vec2")
  (expect-error (tile-id #f) "tile-id"))
