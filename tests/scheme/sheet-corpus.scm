;;; Real sheets and fonts, against the indexes in ../shared/corpus.

(use-modules (ice-9 match) (ice-9 regex) (srfi srfi-1)
             (pipit) (pipit asset font) (pipit file) (pipit reset) (pipit sheet core)
             (pipit sheet loaders) (pipit sheet tag)
             (support check) (support game) (support picture) (support program))

(define (corpus folder name)
  (shared-file (format #f "corpus/~a/~a" folder name)))

(define (index folder)
  (map (lambda (line) (string-split line #\tab))
       (cdr (string-split (string-trim-right (read-text (corpus folder "INDEX.tsv"))) #\newline))))

(define (items field separator)
  (if (string=? field "-") '() (string-split field separator)))

(define (sheet-of path)
  (asset-ref (make-asset (corpus "sheets" path))))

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
              ((path _ _ width height frames _ _ tags durations _)
               (let ((sheet (sheet-of path)))
                 (expect (cons* path (sheet-frame-count sheet) (sheet-size sheet))
                         (cons path (map string->number (list frames width height))))
                 (expect (map tag->string (sheet-tags sheet)) (items tags #\|))
                 (unless (string=? durations "-")
                   (expect (milliseconds sheet) (map string->number (items durations #\,)))))))
            (index "sheets")))

(test "native files look exactly as Aseprite exported them"
  (for-each (match-lambda
              ((path "aseprite-native" images . _)
               (let ((sheet (sheet-of path)) (images (items images #\|)))
                 (for-each (lambda (image number)
                             (expect-frame sheet number (corpus "sheets" image)))
                           images (iota (length images)))))
              (_ #f))
            (index "sheets")))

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
              ((path "gif" _ _ hash _ features . _)
               (let ((gif (make-asset (corpus "images" path))))
                 (expect-text features (format #f "frames-~a" (sheet-frame-count gif)))
                 (write-file (scratch "frame")
                             (image-pixels (sheet-frame-image gif 0)))
                 (expect-text (output-of (run "sha256sum" "frame")) hash)))
              (_ #f))
            (index "images")))

(test "every font has the glyphs and measures of its row"
  (after-test reset-engine!)
  (for-each (match-lambda
              ((path kind _ size line-height _ glyphs _ _ advance _)
               (let ((font (make-asset (corpus "fonts" path)))
                     (size (abs (string->number size))))
                 (expect (list path (font-glyph-count (asset-ref font)))
                         (list path (string->number glyphs)))
                 (unless (string=? kind "ttf") (expect (natural-font-size #f font) size))
                 (expect-near (xy (measure-text "A" #:font font #:size size))
                              (map string->number (list advance line-height))))))
            (index "fonts")))

(test "each pair that a font kerns is that much closer"
  (after-test reset-engine!)
  (for-each (match-lambda
              ((path (not "ttf") _ _ _ _ _ count . _)
               (let ((font (make-asset (corpus "fonts" path)))
                     (pairs (list-matches "first=\"([0-9]+)\" second=\"([0-9]+)\" amount=\"([^\"]+)"
                                          (read-text (corpus "fonts" path)))))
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
            (index "fonts")))
