;;; Aseprite's own files, written here from the specification.

(use-modules (ice-9 match) (rnrs bytevectors) (srfi srfi-1)
             (pipit) (pipit sheet core) (pipit sheet slice) (pipit sheet tag)
             (support aseprite) (support check) (support game) (support picture))

(define (sheet-of bytes)
  (asset-ref (make-asset (write-bytes "art.aseprite" bytes))))

(define (frames-of . arguments)
  (let ((sheet (sheet-of (apply aseprite arguments))))
    (map (lambda (number) (picture (sheet-frame-image sheet number)))
         (iota (sheet-frame-count sheet)))))

(define* (one-pixel chunks #:rest options)
  (pixel 0 0 (sheet-of (apply aseprite 1 1 (list (apply frame 100 chunks)) options))))

(test "cels lie where they were put, raw or compressed, and may hang over the canvas"
  (expect (frames-of 3 2 (list (frame 100 (layer) (layer)
                                      (cel 0 2 2 (rgba "rg" "bw") #:x -1 #:y -1)
                                      (cel 1 3 1 (rgba "y m") #:x 1 #:y 1 #:raw? #t))
                               (frame 100)
                               (frame 100 (linked-cel 1 0 #:x 0))))
          '(("w  " " y ") ("   " "   ") ("y m" "   "))))

(test "hidden layers, reference layers and all that is in a hidden group are left out"
  (expect (frames-of 5 1 (list (apply frame 100
                                      (layer #:flags 0) (layer #:flags 65)
                                      (layer #:kind 1 #:flags 0) (layer #:kind 1 #:depth 1)
                                      (layer #:depth 2) (layer #:kind 1) (layer #:depth 1) (layer)
                                      (map (lambda (layer x) (cel layer 1 1 (rgba "r") #:x x))
                                           '(0 1 4 6 7) (iota 5)))))
          '(("   rr"))))

(test "a cel's z moves it among the layers"
  (expect (frames-of 1 1 (list (frame 100 (layer) (layer) (cel 0 1 1 (rgba "r") #:z 1)
                                      (cel 1 1 1 (rgba "g")))
                               (frame 100 (cel 0 1 1 (rgba "r")) (cel 1 1 1 (rgba "g") #:z -1))
                               (frame 100 (linked-cel 0 1) (linked-cel 1 1))))
          '(("r") ("r") ("g"))))

(test "opacities multiply, where the header says that they count"
  (define faint (list (layer #:opacity 128) (cel 0 1 1 (rgba "r") #:opacity 128)))
  (define grouped
    (list (layer #:kind 1 #:opacity 128) (layer #:depth 1) (layer #:depth 1)
          (cel 1 1 1 (rgba "r")) (cel 2 1 1 (rgba "g"))))
  (expect (one-pixel faint) '(255 0 0 64))
  (expect (one-pixel faint #:flags 0) '(255 0 0 128))
  (expect (one-pixel grouped) '(0 255 0 255))
  (expect (one-pixel grouped #:flags 3) '(0 255 0 128)))

(test "grey pixels have an alpha"
  (expect (one-pixel (list (layer) (cel 0 1 1 '(90 200))) #:bits 16) '(90 90 90 200)))

(test "indices follow the palette of their frame, and only a background shows the clear one"
  (define (indexed flags)
    (frames-of 3 1 (list (frame 100 (old-palette 4 '(9 9 9)) (palette 0 "rgb") (layer #:flags flags)
                                (cel 0 3 1 '(0 1 2)))
                         (frame 100 (palette 2 "y") (linked-cel 0 0)))
               #:bits 8 #:clear-index 1))
  (expect (indexed 1) '(("r b") ("r y")))
  (expect (indexed 9) '(("rgb") ("rgy")))
  (expect (one-pixel (list (old-palette 17 '(0 0 0) '(63 0 21)) (layer) (cel 0 1 1 '(1))) #:bits 8)
          '(255 0 85 255)))

(test "tiles are flipped across, down and diagonally"
  (expect (frames-of 12 2 (list (frame 100 (tileset 2 2 2 (rgba "mm" "mm" "rg" "bw"))
                                       (layer #:kind 2)
                                       (tile-cel 0 6 1 1 0 #x80000001 #x40000001 #x20000001
                                                 #xa0000001))))
          '(("rg  grbwrbbr" "bw  wbrggwwg"))))

(test "each blend mode has the colour of its formula"
  ;; The first sixteen were worked out from the W3C's "Compositing and Blending".
  (for-each (lambda (mode expected)
              (expect (cons mode (one-pixel (list (layer) (layer #:mode mode)
                                                  (cel 0 1 1 '(200 100 40 255))
                                                  (cel 1 1 1 '(60 180 120 255)))))
                      `(,mode ,@expected 255)))
            (iota 19)
            '((60 180 120) (47 71 19) (213 209 141) (171 141 38) (60 100 40)
              (200 180 120) (255 255 76) (21 35 0) (94 164 38) (177 125 38)
              (140 80 80) (166 139 122) (20 180 100) (181 106 61) (46 166 106)
              (214 114 54) (255 255 160) (140 0 0) (255 142 85))))

(test "every blend mode, over a backdrop that fades out"
  (define side 24)
  (define (field color-at)
    (append-map (lambda (y) (append-map (lambda (x) (color-at (* x 11) (* y 11))) (iota side)))
                (iota side)))
  (define backdrop (field (lambda (x y) (list x 120 (- 255 x) (min 255 (* 3 (- 255 y)))))))
  (define paint (field (lambda (x y) (list (- 255 y) y 70 (if (< 20 x 240) 255 0)))))
  (define (cel-at layer pixels mode)
    (cel layer side side pixels #:x (* side (remainder mode 7)) #:y (* side (quotient mode 7))))
  (define (layers mode) (list (layer) (layer #:mode mode)))
  (define (cels mode) (list (cel-at (* 2 mode) backdrop mode) (cel-at (+ 1 (* 2 mode)) paint mode)))
  (define chunks (append (append-map layers (iota 19)) (append-map cels (iota 19))))
  (expect-golden "blend-modes"
                 (sheet-of (aseprite (* 7 side) (* 3 side) (list (apply frame 100 chunks))))))

(test "tags and durations"
  (let ((sheet (sheet-of (aseprite 1 1 (list (frame 30 (tags '("à gauche" 0 1 1 0) '("b" 1 9 3 2)))
                                             (frame 0) (frame 65535))))))
    (expect (map (lambda (tag) (list (tag-name tag) (tag-cycle tag) (tag-repeat tag)))
                 (sheet-tags sheet))
            `((,(string->symbol "à gauche") #(1 0) #t) (b #(2 1) 2)))
    (expect (map cell-nanoseconds (vector->list (sheet-cells sheet))) '(#e3e7 #e1e8 #e65535e6))))

(test "a slice's key holds until the next, and its parts count from the frame's corner"
  (let ((sheet (sheet-of (aseprite 9 9 (cons (frame 100 (slice "box" 3 '(1 2 3 4 5 1 1 2 3 -1 5)
                                                               '(3 0 0 0 0 0 0 0 0 0 0))
                                                    (slice "all" 0 '(0 0 0 9 9)))
                                             (make-list 3 (frame 100)))))))
    (expect (sheet-slice-names sheet) '(box all))
    (expect (map (lambda (number) (slice-bounds sheet 'box number)) (iota 4))
            (list #f (rect 2 3 4 5) (rect 2 3 4 5) #f))
    (expect (list (slice-center sheet "box" 1) (slice-pivot sheet 'box 2))
            (list (rect 3 4 2 3) (vec2 1 8)))
    (expect (list (slice-center sheet 'all) (slice-pivot sheet 'all)) '(#f #f))
    (expect-error (slice-bounds sheet 'lid) "art.aseprite has no slice lid; it has (box all)")))

(define sample
  (aseprite 2 1 (list (frame 100 (layer) (cel 0 2 1 (rgba "rg")) (tags '("a" 0 1 0 0)))
                      (frame 100 (linked-cel 0 0)))))

(test "a file that is cut off anywhere is refused"
  (expect-error (sheet-of '()) "art.aseprite: the file is empty")
  (for-each (lambda (count)
              (expect-error (sheet-of (take sample count)) "art.aseprite: the file is cut off"))
            (iota (- (length sample) 1) 1)))

(test "other damage is refused with its cause"
  (define (refused chunks cause)
    (expect-error (one-pixel chunks) (string-append "art.aseprite: " cause)))
  (expect-error (sheet-of (make-list 200 65)) "not an Aseprite file")
  (expect-error (sheet-of (aseprite 1 1 '())) "there are no frames")
  (refused (list (cel 0 1 1 (rgba "r"))) "frame 0 has a cel of layer 0, which is missing")
  (refused (list (layer) (linked-cel 0 0)) "a cel of frame 0 is linked to frame 0, which has none")
  (refused (list (layer #:mode 19)) "the layer \"paint\" has the unknown blend mode 19")
  (refused (list (layer #:kind 2) (tile-cel 0 1 1 1))
           "frame 0 of the layer \"paint\": its tileset is missing")
  (refused (list (layer) (cel 0 1 1 (rgba "rg"))) "frame 0 of the layer \"paint\": ")
  (refused (list (layer) (cel 0 2 1 (rgba "r"))) "frame 0 of the layer \"paint\": ")
  (refused (map (lambda (depth) (layer #:kind 1 #:depth depth)) (iota 40))
           "layers are nested more than 32 deep"))

(test "what would inflate past the limits is refused before it is inflated"
  (expect-error (one-pixel (list (layer) (cel 0 65535 65535 '())))
                "art.aseprite: a cel of frame 0 would inflate past the limit of 134217728 pixels")
  (expect-error (one-pixel (list (tileset 1000000 64 64 '()))) "a tileset of frame 0 would inflate")
  (expect-error (sheet-of (aseprite 8000 8000 (make-list 3 (frame 100))))
                "more pixels in all the frames than the limit of 134217728")
  (expect-error (sheet-of (aseprite 1 1 (cons (frame 100 (layer) (cel 0 8000 8000 '()))
                                              (make-list 20 (frame 100 (linked-cel 0 0))))))
                "more pixels to be painted than the limit"))

(test "a file with any one byte changed loads, or is a load error"
  (define state (seed->random-state 4))
  (for-each (lambda (at)
              (let ((bytes (list-copy sample)))
                (list-set! bytes at (random 256 state))
                (expect (with-exception-handler load-error?
                          (lambda () (sheet? (sheet-of bytes)))
                          #:unwind? #t)
                        #t)))
            (iota (length sample))))
