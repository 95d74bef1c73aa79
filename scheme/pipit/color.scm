;;; Colours, with straight alpha and channels from 0 to 1.

(define-module (pipit color)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit record)
  #:export (rgb color? color-red color-green color-blue color-alpha
                ->color check-color color->string color-lerp
                pack-color unpack-color))

(define-record-type <color>
  (make-color red green blue alpha)
  color?
  (red red-of)
  (green green-of)
  (blue blue-of)
  (alpha alpha-of))

(document (color? "Return true if OBJECT is a colour made by rgb or ->color."))

(set-record-type-printer! <color>
  (lambda (color port) (format port "#<color ~a>" (color->string color))))

(define* (rgb red green blue #:optional (alpha 1))
  "Return the colour with these channels, each of which is limited to the range from 0 to 1."
  (define (channel value)
    (clamp (check-argument 'rgb "a finite number" finite-real? value) 0.0 1.0))
  (make-color (channel red) (channel green) (channel blue) (channel alpha)))

(define (unpack-color rgba)
  "Return the colour that the integer RGBA spells as #xRRGGBBAA."
  (define (channel shift) (/ (logand (ash rgba (- shift)) 255) 255.0))
  (make-color (channel 24) (channel 16) (channel 8) (channel 0)))

(define named-colors
  '((transparent . #x00000000) (black . #x000000ff) (white . #xffffffff) (gray . #x808080ff)
    (red . #xff0000ff) (green . #x00ff00ff) (blue . #x0000ffff) (yellow . #xffff00ff)
    (cyan . #x00ffffff) (magenta . #xff00ffff) (orange . #xff8000ff)))

(define (parse-hex text)
  (define (doubled digits)
    (string-tabulate (lambda (i) (string-ref digits (quotient i 2))) (* 2 (string-length digits))))
  (and (string-prefix? "#" text)
       (string-every char-set:hex-digit text 1)
       (let parse ((digits (substring text 1)))
         (match (string-length digits)
           ((or 3 4) (parse (doubled digits)))
           (6 (+ (* (string->number digits 16) 256) 255))
           (8 (string->number digits 16))
           (_ #f)))))

(define (pack-color color)
  "Return COLOR, in any form that ->color takes, as the integer #xRRGGBBAA."
  (define (byte channel shift)
    (ash (inexact->exact (round (* (channel color) 255))) shift))
  (or (match color
        ((? color?)
         (+ (byte red-of 24) (byte green-of 16) (byte blue-of 8) (byte alpha-of 0)))
        ((? string?) (parse-hex color))
        (_ (assq-ref named-colors color)))
      (wrong-argument #f "a colour such as \"#ff8000\", 'white or (rgb 1 0.5 0)" color)))

(define (->color object)
  "Return the colour that OBJECT stands for: a colour, a name such as 'white, or a string
\"#rgb\", \"#rgba\", \"#rrggbb\" or \"#rrggbbaa\"."
  (if (color? object) object (unpack-color (pack-color object))))

(define (check-color who color)
  "Return (->color COLOR), as the check of a slot.  WHO is not used."
  (->color color))

(define-syntax-rule (define-channel (name color) channel text)
  (define (name color) text (channel (->color color))))

(define-channel (color-red color) red-of "Return the red of COLOR, from 0 to 1.")
(define-channel (color-green color) green-of "Return the green of COLOR, from 0 to 1.")
(define-channel (color-blue color) blue-of "Return the blue of COLOR, from 0 to 1.")
(define-channel (color-alpha color) alpha-of "Return the opacity of COLOR, from 0 to 1.")

(define (color->string color)
  "Return COLOR as \"#rrggbbaa\"."
  (string-append "#" (string-pad (number->string (pack-color color) 16) 8 #\0)))

(define (color-lerp from to fraction)
  "Return the colour that is FRACTION of the way from FROM to TO."
  (let ((from (->color from)) (to (->color to)))
    (define (mix channel) (lerp (channel from) (channel to) fraction))
    (rgb (mix color-red) (mix color-green) (mix color-blue) (mix color-alpha))))
