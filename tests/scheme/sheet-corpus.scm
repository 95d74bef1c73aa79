;;; Real sheets and fonts, against the indexes in ../shared/corpus.

(use-modules (ice-9 match) (ice-9 regex) (srfi srfi-1)
             (pipit) (pipit asset font) (pipit file) (pipit reset) (pipit sheet core)
             (pipit sheet loaders) (pipit sheet tag)
             (support check) (support corpus) (support game) (support picture) (support program))

(define (items field separator)
  (if (string=? field "-") '() (string-split field separator)))

(define (sheet-of path)
  (asset-ref (make-asset (corpus-file "sheets" path))))

(define (tag->string tag)
  (format #f "~a:~a-~a:~a~a" (tag-name tag) (first (tag-frames tag)) (last (tag-frames tag))
          (string-join (string-split (symbol->string (tag-direction tag)) #\-) "_")
          (if (number? (tag-repeat tag)) (format #f ":x~a" (tag-repeat tag)) "")))

(define (milliseconds sheet)
  (map (lambda (cell) (/ (cell-nanoseconds cell) #e1e6)) (vector->list (sheet-cells sheet))))

(define (expect-frame sheet number file)
  (expect-picture (sheet-frame-image sheet number) file #:tolerance 0))

(test "every sheet has the size, frames, tags and durations of its row"
  (for-each (match-lambda
              ((path width height frames tags durations)
               (let ((sheet (sheet-of path)))
                 (expect (cons* path (sheet-frame-count sheet) (sheet-size sheet))
                         (cons path (map string->number (list frames width height))))
                 (expect (map tag->string (sheet-tags sheet)) (items tags #\|))
                 (unless (string=? durations "-")
                   (expect (milliseconds sheet) (map string->number (items durations #\,)))))))
            (corpus-rows "sheets" 'path 'width 'height 'frames 'tags 'durations_ms)))

(test "native files look exactly as Aseprite exported them"
  (for-each (match-lambda
              ((path "aseprite-native" images)
               (let ((sheet (sheet-of path)) (images (items images #\|)))
                 (for-each (lambda (image number)
                             (expect-frame sheet number (corpus-file "sheets" image)))
                           images (iota (length images)))))
              (_ #f))
            (corpus-rows "sheets" 'path 'kind 'images)))

(test "a native file and its export as JSON have the same frames"
  (for-each (lambda (native exported)
              (let ((native (sheet-of native)) (exported (sheet-of exported)))
                (for-each (lambda (number)
                            (save-image (sheet-frame-image exported number) (scratch "frame.png"))
                            (expect-frame native number (scratch "frame.png")))
                          (iota (sheet-frame-count native)))))
            '("aseprite-native/countAndColours.aseprite" "aseprite-native/boonga.ase")
            '("aseprite-json/countAndColours.json" "aseprite-json/boonga.json")))

(test "every GIF has the frames of its row, and the first has its hash"
  (for-each (match-lambda
              ((path "gif" hash features)
               (let ((gif (make-asset (corpus-file "images" path))))
                 (expect-text features (format #f "frames-~a" (sheet-frame-count gif)))
                 (write-file (scratch "frame")
                             (image-pixels (sheet-frame-image gif 0)))
                 (expect-text (output-of (run "sha256sum" "frame")) hash)))
              (_ #f))
            (corpus-rows "images" 'path 'format 'rgba_sha256 'features)))

(test "every font has the glyphs and measures of its row"
  (after-test reset-engine!)
  (for-each (match-lambda
              ((path kind size line-height glyphs advance)
               (let ((font (make-asset (corpus-file "fonts" path)))
                     (size (abs (string->number size))))
                 (expect (list path (font-glyph-count (asset-ref font)))
                         (list path (string->number glyphs)))
                 (unless (string=? kind "ttf") (expect (natural-font-size #f font) size))
                 (expect-near (xy (measure-text "A" #:font font #:size size))
                              (map string->number (list advance line-height))))))
            (corpus-rows "fonts" 'path 'format 'size 'line_height 'glyphs 'advance_of_A)))

(test "each pair that a font kerns is that much closer"
  (after-test reset-engine!)
  (for-each (match-lambda
              ((path (not "ttf") count)
               (let ((font (make-asset (corpus-file "fonts" path)))
                     (pairs (list-matches "first=\"([0-9]+)\" second=\"([0-9]+)\" amount=\"([^\"]+)"
                                          (read-text (corpus-file "fonts" path)))))
                 (define (width . codes)
                   (vec2-x (measure-text (list->string (map integer->char codes)) #:font font)))
                 (expect (length pairs) (string->number count))
                 (for-each (lambda (pair)
                             (match (map (lambda (n) (string->number (match:substring pair n)))
                                         '(1 2 3))
                               ((left right amount)
                                (expect (width left right) (+ (width left) (width right) amount)))))
                           pairs)))
              (_ #f))
            (corpus-rows "fonts" 'path 'format 'kerning_pairs)))
