;;; The commands info and view.

(use-modules (pipit) (ice-9 match) (ice-9 regex) (srfi srfi-1)
             (support check) (support corpus) (support game) (support map) (support picture)
             (support program))

(define (info file)
  (output-of (run "pipit" "info" file)))

(define (view file . options)
  (expect (apply run "pipit" "view" file "--screenshot" "out.png" options) '(0 "" ""))
  (load-image (scratch "out.png")))

(test "an image"
  (draw-image-file "a.PNG" "rg " "b w")
  (expect (info "a.PNG") "{\"kind\": \"image\", \"width\": 3, \"height\": 2}\n")
  (expect (picture (view "a.PNG" "--frame" "0")) '("rg " "b w"))
  (expect (exit-status (run "pipit" "view" "a.PNG" "--screenshot" "b.png" "--frame" "1")) 2)
  (expect (run "pipit" "info" (write-text "c.png" "")) '(1 "" "error: c.png: the file is empty\n"))
  (expect (run "pipit" "view" "a.PNG" "--screenshot" "no/b.png")
          '(1 "" "error: no/b.png: No such file or directory\n")))

(test "a sheet, whose names stay text"
  (draw-image-file "a.png" "rg")
  (write-text "a.json" "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}},
                                     {\"frame\": {\"x\": 1, \"y\": 0, \"w\": 1, \"h\": 1}}],
    \"meta\": {\"image\": \"a.png\",
             \"frameTags\": [{\"name\": \"\\\"\xe9\\\\\\t\", \"from\": 0, \"to\": 1}]}}")
  (expect (info "a.json")
          (string-append "{\"kind\": \"sheet\", \"width\": 2, \"height\": 1, \"frames\": 2, "
                         "\"tags\": 1, \"tag_names\": [\"\\\"\xe9\\\\\\u0009\"]}\n"))
  (expect (picture (view "a.json" "--frame" "1")) '("g"))
  (expect-text (log-of (run "pipit" "view" "a.json" "--screenshot=b.png" "--frame=2"))
               "has no frame 2"))

(test "a map"
  (write-text "a.tmx" (tmx "" (colors) (csv-layer "" '(1 0 2 0) '(0 3 0 0))
                           "<objectgroup><object gid='1' x='6' y='4'/></objectgroup>"))
  (expect (info "a.tmx") "{\"kind\": \"map\", \"width\": 8, \"height\": 4, \"objects\": 1}\n")
  (expect (picture (view "a.tmx")) '("rr  gg  " "rr  gg  " "  bb    " "  bb    "))
  (write-text "b.tmx" (tmx "width='9000'"))
  (expect (run "pipit" "view" "b.tmx" "--screenshot=b.png")
          '(1 "" "error: b.tmx: its picture would be 18000 by 4; the limit is 16384 a side\n")))

(test "a shader, and its mistakes"
  (write-text "a.glsl" "vec4 effect(vec4 color, vec2 uv) { return color.gbra; }")
  (expect (info "a.glsl") "{\"kind\": \"shader\"}\n")
  (expect-golden "view-shader" (view "a.glsl"))
  (write-text "a.glsl" "\nvec4 effect(vec4 color, vec2 uv) { return colour; }")
  (let ((result (run "pipit" "view" "a.glsl" "--screenshot=b.png")))
    (expect (exit-status result) 1)
    (expect-text (log-of result) "a.glsl:2: ")))

(test "a sound"
  (save-sound (compute-sound 0.5 (lambda (time) (* time (sin (* time 60))))) (scratch "a.wav"))
  (expect-that (string-match "^\\{\"kind\": \"sound\", \"channels\": 1, .*\"duration\": 0.5\\}"
                             (info "a.wav")))
  (expect-golden "view-sound" (view "a.wav")))

(define (for-some-rows folder columns proc)
  (let ((rows (apply corpus-rows folder 'path columns)))
    (for-each (lambda (row index)
                (when (zero? (modulo index (ceiling (/ (length rows) 3))))
                  (apply proc (corpus-file folder (car row)) (cdr row))))
              rows (iota (length rows)))))

(define (expect-facts file keys texts)
  (let ((facts (info file)))
    (for-each (lambda (key text)
                (expect-that (string-match (format #f "\"~a\": ~a[,}]" key text) facts)))
              keys texts)))

(test "real files agree with their index"
  (for-some-rows "maps" '(expected_png width_px objects)
                 (lambda (file picture . texts)
                   (expect-facts file '(width objects) texts)
                   (unless (string=? picture "-")
                     (expect-picture (view file) (corpus-file "maps" picture)))))
  (for-some-rows "fonts" '(glyphs)
                 (lambda (file . texts)
                   (expect-facts file '(glyphs) texts)
                   (expect-that (> (image-width (view file)) 200))))
  (for-each (lambda (folder keys)
              (for-some-rows folder keys (lambda (file . texts) (expect-facts file keys texts))))
            '("sheets" "audio") '((height frames) (channels sample_rate))))
