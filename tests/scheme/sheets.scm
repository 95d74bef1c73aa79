;;; Sheets in JSON, grids and GIFs, and what slices give.

(use-modules (ice-9 match) (rnrs bytevectors) (srfi srfi-1)
             (pipit) (pipit sheet core) (pipit sheet slice) (pipit sheet tag)
             (support aseprite) (support check) (support game))

(define (frames-of sheet)
  (map (lambda (number) (picture (sheet-frame-image sheet number)))
       (iota (sheet-frame-count sheet))))

(define (milliseconds asset)
  (map (lambda (cell) (/ (cell-nanoseconds cell) #e1e6))
       (vector->list (sheet-cells (asset-ref asset)))))

(define (cycle-of asset name)
  (tag-cycle (find-tag (asset-ref asset) name)))

(define (json . parts)
  "Return the asset of a JSON file with PARTS, in which an apostrophe stands for a quotation mark."
  (make-asset (write-text "sheet.json" (string-map (lambda (char) (if (eqv? char #\') #\" char))
                                                   (string-concatenate parts)))))

(define (box key x y width height)
  (format #f "'~a': {'x': ~a, 'y': ~a, 'w': ~a, 'h': ~a}" key x y width height))

(define (one-frame image)
  (json "{'frames': [{" (box 'frame 0 0 1 1) "}], 'meta': {'image': '" image "'}}"))

(test "a hash keeps the order of its file, and an array gives the same"
  (define (entry x) (format #f "~a, 'duration': ~a" (box 'frame x 0 1 1) (* 10 (+ x 1))))
  (define meta "'meta': {'image': 'page.png', 'frameTags': [
    {'name': 'back', 'from': 0, 'to': 2, 'direction': 'pingpong_reverse', 'repeat': '3'}]}}")
  (draw-image-file "page.png" "rgb")
  (for-each (lambda (frames)
              (let ((sheet (json "{'frames': " (format #f frames (entry 2) (entry 0) (entry 1))
                                 ", " meta)))
                (expect (frames-of sheet) '(("b") ("r") ("g")))
                (expect (sheet-frame-names sheet) '("z 9.ase" "z 10.ase" "à"))
                (expect (picture (sheet-frame-image sheet "z 10")) '("r"))
                (expect (milliseconds sheet) '(30 10 20))
                (expect (cycle-of sheet 'back) #(2 1 0 1))
                (expect (tag-repeat (find-tag (asset-ref sheet) 'back)) 3)))
            '("{'z 9.ase': {~a}, 'z 10.ase': {~a}, 'à': {~a}}"
              "[{'filename': 'z 9.ase', ~a}, {'filename': 'z 10.ase', ~a},
                {'filename': 'à', ~a}]")))

(test "trimmed and rotated frames come out whole and upright"
  (draw-image-file "sheet.png" "rgbwr" "wymyg" "   mb")
  (expect (frames-of
           (json "{'frames': [{" (box 'frame 0 0 3 2) ", " (box 'spriteSourceSize 1 1 3 2)
                 ", 'trimmed': true, 'sourceSize': {'w': 5, 'h': 3}},
                   {" (box 'frame 3 0 3 2) ", 'rotated': true, " (box 'spriteSourceSize 0 1 3 2)
                   ", 'sourceSize': {'w': 4, 'h': 3}}]}"))
          '(("     " " rgb " " wym ") ("    " "rgb " "wym "))))

(test "TexturePacker's pages, animations, pivots and borders"
  (draw-image-file "a.png" "rrrr" "rrrr")
  (draw-image-file "b.png" "ggg")
  (let* ((asset (json "{'textures': [
      {'image': 'a.png', 'frames': {'a.png': {" (box 'frame 0 0 4 2) ", 'pivot': {'x': 0.5, 'y': 1},
                                              " (box 'scale9Borders 1 0 2 1) "}}},
      {'image': 'b.png', 'frames': {'b.png': {" (box 'frame 0 0 3 1) ",
        'borders': {'left': 2, 'top': 0, 'right': 0, 'bottom': 0}}}}],
      'animations': {'blink': ['b.png', 'a.png', 'b.png']}}"))
         (sheet (asset-ref asset)))
    (expect (frames-of sheet) '(("rrrr" "rrrr") ("ggg")))
    (expect (list (sheet-animation-names sheet) (cycle-of asset 'blink)) '((blink) #(1 0 1)))
    (expect (list (find-pivot sheet #t 0) (find-pivot sheet #t 1)) (list (vec2 2 2) #f))
    (expect (map (lambda (name) (cdr (find-patch #f asset name))) '(a "b.png"))
            (list (list (frame-rect sheet 0) (rect 1 0 2 1))
                  (list (frame-rect sheet 1) (rect 2 0 1 1))))))

(test "a page is found wherever the artist's machine had it"
  (mkdir (scratch "art"))
  (draw-image-file "art/héros 1.png" "r")
  (draw-image-file "Page.PNG" "g")
  (draw-image-file "sheet.png" "b")
  (expect (map (lambda (name) (frames-of (one-frame name)))
               '("art\\\\héros 1.png" "C:\\\\Users\\\\me\\\\Page.PNG" "/gone/page.png" ""))
          '((("r")) (("g")) (("g")) (("b")))))

(test "bad JSON sheets are refused with their cause"
  (define (refused asset cause)
    (expect-error (asset-ref asset) "sheet.json")
    (expect-error (asset-ref asset) cause))
  (define frames (string-append "{'frames': {'a': {" (box 'frame 0 0 1 1)))
  (draw-image-file "sheet.png" "r")
  (refused (one-frame "lost.png") "its image is missing; looked for ")
  (refused (json "{'frames':\n[{'frame': {") "sheet.json:2: ")
  (refused (json "{'frames': []}") "there are no frames")
  (refused (json "{'frames': {'a~s%s': {}}}") "the frame \"a~s%s\" has no valid \"frame\"")
  (refused (json "{'frames': [{" (box 'frame 1 0 1 1) "}]}") "lies outside its image, which is 1x1")
  (refused (json frames ", 'sourceSize': {'w': 16000, 'h': 16000}}}}") "than the limit of")
  (refused (json frames "}}, 'animations': {'go': ['b']}}") "has the unknown frame \"b\"")
  (refused (json frames "}}, 'meta': {'frameTags': [{'name': 'go', 'from': 1, 'to': 0}]}}")
           "the tag \"go\" ends before it starts"))

(test "a grid has a margin, spacing, durations and tags"
  (let ((sheet (make-asset (draw-image-file "grid.png" "........" ".rr.gg.m" "........" ".bb.ww.m")
                           #:grid '(2 1) #:margin 1 #:spacing 1 #:duration '(0.1 0.25 1/2 1)
                           #:tags '((down 3 1) (swing 0 2 pingpong 2) ("odd" (1 3 1) 4)))))
    (expect (frames-of sheet) '(("rr") ("gg") ("bb") ("ww")))
    (expect (milliseconds sheet) '(100 250 500 1000))
    (expect (map (lambda (name) (cycle-of sheet name)) (sheet-animation-names sheet))
            '(#(3 2 1) #(0 1 2 1) #(1 3 1)))
    (expect (map tag-repeat (sheet-tags (asset-ref sheet))) '(#t 2 4))
    (expect (list (image-width sheet) (image-height sheet) (picture sheet)) '(2 1 ("rr")))))

(test "bad options are refused with their cause"
  (define file (draw-image-file "grid.png" "rg"))
  (define-syntax-rule (refused (option ...) cause)
    (expect-error (asset-ref (make-asset file option ...)) (string-append "grid.png: " cause)))
  (refused (#:grid 0) "#:grid: expected a whole number from 1")
  (refused (#:grid 3) "a grid of (3 3) on an image of (2 1) makes 0 frames")
  (refused (#:spacing 1) "#:margin and #:spacing need a #:grid")
  (refused (#:grid 1 #:duration '(1)) "#:duration: expected seconds")
  (refused (#:grid 1 #:tags '((go 0 2))) "#:tags: expected a frame from 0 to 1 in (go 0 2), got 2")
  (refused (#:grid 1 #:tags '((go 0 1 sideways))) "#:tags: expected one of (forward"))

(define* (gif-picture x indices #:key (disposal 1) (delay 5))
  "Return a row of INDICES, of which 3 is clear.  A restart before each keeps all codes one byte."
  (append (list #x21 #xf9 4 (+ 1 (* 4 disposal))) (word delay) '(3 0 #x2c)
          (word x 0 (length indices) 1) (list 0 7 (+ 1 (* 2 (length indices))))
          (append-map (lambda (index) (list 128 index)) indices) '(129 0)))

(define (gif width height . blocks)
  (append (bytevector->u8-list (string->utf8 "GIF89a")) (word width height)
          '(#x81 0 0 255 0 0 0 255 0 0 0 255 0 0 0) (concatenate blocks) '(#x3b)))

(define (gif-asset bytes)
  (make-asset (write-bytes "a.gif" bytes)))

(test "a GIF's frames are kept, cleared or taken back, and have their delays"
  (let ((sheet (gif-asset (gif 4 1 (gif-picture 0 '(0 0 0)) (gif-picture 1 '(1 3 1) #:disposal 3)
                               (gif-picture 0 '(2 3) #:disposal 2 #:delay 0)
                               (gif-picture 3 '(1 1) #:delay 200)))))
    (expect (frames-of sheet) '(("rrr ") ("rgrg") ("brr ") ("  rg")))
    (expect (milliseconds sheet) '(50 50 100 2000))))

(test "an interlaced GIF with long codes begins with the picture that stb_image finds"
  (let* ((file (source-file "tests/fuzz/seeds/gif/interlaced.gif"))
         (sheet (make-asset file)))
    (expect (sheet-frame-count sheet) 2)
    (expect (image-pixels sheet) (image-pixels (load-image file)))))

(test "a GIF plays as often as it asks"
  (define (passes . blocks)
    (let ((one (gif-picture 0 '(0))))
      (tag-repeat (sheet-whole (asset-ref (gif-asset (gif 1 1 (concatenate blocks) one one)))))))
  (define (again count)
    `(#x21 #xff 11 ,@(bytevector->u8-list (string->utf8 "NETSCAPE2.0")) 3 1 ,@(word count) 0))
  (expect (list (passes) (passes (again 0)) (passes (again 2))) '(1 #t 3)))

(test "a GIF that is cut off within a frame, or is too large, is refused"
  (let* ((one (gif-picture 0 '(0 1)))
         (bytes (gif 2 1 one one))
         (end (- (length bytes) 1)))
    (for-each (lambda (count) (expect-error (asset-ref (gif-asset (take bytes count))) "a.gif: "))
              (delete (- end (length one)) (iota end)))
    (expect-error (asset-ref (gif-asset (take bytes (- end 1)))) "the GIF is cut short")
    (expect-error (asset-ref (gif-asset (gif 16000 16000 one one))) "than the limit of")))

(define (panels left)
  (write-bytes "ui.aseprite"
               (aseprite 7 3 (list (frame 100 (layer)
                                          (cel 0 7 3 (rgba "rggbmym" "wwyyyby" "bggrmym"))
                                          (slice "stripe" 0 '(0 0 0 2 1))
                                          (slice "panel" 1 `(0 ,left 0 3 3 1 1 1 1))
                                          (slice "wide" 1 '(0 0 0 4 3 1 0 2 2)))))))

(test-game "a slice gives a patch its source and centre, and follows a save" (scene)
  (let* ((sheet (make-asset (panels 4)))
         (patch (make <nine-patch> #:image sheet #:width 6 #:height 4)))
    (attach! scene patch
             (make <tiled-sprite> #:image sheet #:slice 'stripe #:x 6 #:width 2 #:height 2))
    (expect (drawn) '("myyyymrg" "ybbbbyrg" "ybbbby.." "myyyym.."))
    (panels 0)
    (reload-asset! sheet)
    (expect (drawn) '("rgggggrg" "wwwwwyrg" "wwwwwy.." "bggggg.."))
    (slot-set! patch 'slice "wide")
    (expect (drawn) '("rggggbrg" "wwwyyyrg" "wwwyyy.." "bggggr.."))
    (slot-set! patch 'slice 'lid)
    (step)
    (expect-text (logged) "ui.aseprite has no slice lid; it has (stripe panel wide)")))
