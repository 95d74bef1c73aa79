;;; Drawing and measuring text.  C shapes it, and remembers the layouts that were last asked for.

(define-module (pipit node text)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit asset font)
  #:use-module (pipit color)
  #:use-module (pipit error)
  #:use-module (pipit node draw)
  #:use-module (pipit primitives)
  #:use-module (pipit vec2)
  #:export (draw-text measure-text plain-text text-colors text-style
                      check-text check-text-size check-text-width check-line-spacing check-align))

(define run?
  (match-lambda
    ((color (? string?)) (pack-color color))
    (other (string? other))))

(define (check-text who text)
  "Return TEXT if it is a string, or a list of strings and (COLOR STRING).  An error names WHO."
  (if (or (string? text) (and (list? text) (every run? text)))
      text
      (wrong-argument who "a string, or a list of strings and (color string) runs" text)))

(define (check-text-size who size)
  "Return SIZE if it is #f or text can have it.  An error names WHO."
  (if (or (not size) (and (real? size) (<= 0 size 4096)))
      size
      (wrong-argument who "a size from 0 to 4096" size)))

(define (check-text-width who width)
  "Return WIDTH if it is #f or text can wrap at it.  An error names WHO."
  (if (or (not width) (and (real? width) (<= 0 width 1e9)))
      width
      (wrong-argument who "a width from 0 to 1e9, or #f" width)))

(define (check-line-spacing who factor)
  "Return FACTOR if it is a line spacing.  An error names WHO."
  (if (and (real? factor) (<= 0 factor 100))
      factor
      (wrong-argument who "a line spacing from 0 to 100" factor)))

;; In the order of pipit_align.
(define alignments '(start left center right end))

(define (check-align who align)
  "Return ALIGN if it is an alignment.  An error names WHO."
  (choice-index who alignments align)
  align)

(define (run-string run)
  (match run
    ((_ string) string)
    (string string)))

(define (plain-text who text)
  "Return the characters of TEXT as one string.  An error names WHO."
  (if (string? text) text (string-concatenate (map run-string (check-text who text)))))

(define (text-colors text rgba)
  "Return, for C, the colours of TEXT, which is RGBA outside its runs."
  (if (string? text)
      rgba
      (let loop ((runs text) (start 0) (numbers '()))
        (match runs
          (() (list->u32vector (reverse! (cons* rgba start numbers))))
          ((run . rest)
           (let ((end (+ start (string-length (run-string run)))))
             (loop rest end
                   (cons* (match run ((own _) (pack-color own)) (_ rgba)) end numbers))))))))

;; Neighbouring texts mostly look alike, and one copy of their style stays in the processor's cache.
(define latest-style #f)

(define (text-style who handles size width line-spacing crisp? align)
  "Return, for C, the HANDLES of fonts and these options as one value.  An error names WHO."
  (let ((style (%text-style handles (check-text-size who size) (check-text-width who width)
                            (check-line-spacing who line-spacing) crisp?
                            (choice-index who alignments align))))
    (unless (equal? style latest-style) (set! latest-style style))
    latest-style))

(define* (draw-text text x y #:key (font 'sans) size (color 'white) width (align 'start)
                    (line-spacing 1) crisp?)
  "Draw TEXT, a string or a list of strings and (COLOR STRING), in a box whose top left is at X and
Y.  FONT is a font asset, sans, mono or a list to fall back through, and SIZE is pixels to the em:
unless given, 16 or a bitmap font's own.
Lines wrap at WIDTH, and ALIGN is start, end, left, center or right.  LINE-SPACING multiplies the
distance between lines.  CRISP? suits pixel fonts.  Call it from a draw method."
  (define who 'draw-text)
  (check-drawing who)
  (let ((string (plain-text who text)))
    (%draw-text! string (text-colors text (pack-color color))
                 (text-style who (font-handles who font) size width line-spacing crisp? align)
                 (check-argument who "a real number" real? x)
                 (check-argument who "a real number" real? y))))

(define* (measure-text text #:key (font 'sans) size width (line-spacing 1) crisp?)
  "Return, as a vec2, the width of the widest line and the height of TEXT as draw-text would draw
it.  Trailing spaces count, and an empty text is one line high.  It needs no window."
  (define who 'measure-text)
  (match (%measure-text (plain-text who text) (font-handles who font) (check-text-size who size)
                        (check-text-width who width) (check-line-spacing who line-spacing) crisp?)
    ((width . height) (vec2 width height))))
