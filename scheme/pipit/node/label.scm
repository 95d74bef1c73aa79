;;; Labels: nodes whose picture is a text.
;;;
;;; What C needs of a label is made when it is first drawn after a change, so that a frame costs it
;;; one call and no memory.

(define-module (pipit node label)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (pipit asset font)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit node class)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node slots)
  #:use-module (pipit node sprite)
  #:use-module (pipit node text)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (<label> label-text label-font label-size label-color label-width label-align
                    label-line-spacing label-crisp? label-bounds))

(define-record-type <lettering>
  (make-lettering text font size color width align line-spacing crisp?)
  lettering?
  (text text-of set-text!)
  (font font-of set-font!)
  (size size-of set-size!)
  (color color-of set-color!)
  (width width-of set-width!)
  (align align-of set-align!)
  (line-spacing line-spacing-of set-line-spacing!)
  (crisp? crisp-of set-crisp!)
  ;; The rest follow from those, unless the style is #f.
  (style style-of set-style!)
  (fonts fonts-of set-fonts!)
  (rgba rgba-of set-rgba!)
  (runs runs-of set-runs!))             ; (string . colours) of a text that is a list, or #f

(define-generic stored-lettering)
(define-method (stored-lettering (object <top>)) #f)

(define (lettering object)
  (read-slot stored-lettering object))

(define-syntax-rule (lettering-for who label)
  (or (lettering label) (wrong-argument who "a label" label)))

(define-syntax-rule (define-label-property name get store! check forget! text)
  (define-property (name label) text
    (get (lettering-for 'name label))
    (value) (let ((it (lettering-for 'name label)))
              (store! it (check 'name value))
              (forget! it #f))))

(define (check-color who color) (->color color))
(define (check-crisp who on?) (and on? #t))

(define (size-in-pixels it)
  (or (size-of it) (natural-font-size 'label-size (font-of it))))

(define-label-property label-text text-of set-text! check-text set-runs!
  "(label-text LABEL) is a string, or a list of strings and (COLOR STRING) runs.  Settable.")
(define-label-property label-font font-of set-font! check-font set-style!
  "(label-font LABEL) is a font asset, sans, mono, or a list to fall back through.  Settable.")
(define-label-property label-size size-in-pixels set-size! check-text-size set-style!
  "(label-size LABEL) is the size of its text, in pixels to the em.  Settable, to #f for the size
that suits its font.")
(define-label-property label-color color-of set-color! check-color set-style!
  "(label-color LABEL) is the colour of the text that has none of its own.  Settable.")
(define-label-property label-width width-of set-width! check-text-width set-style!
  "(label-width LABEL) is the width that its lines wrap at, or #f.  Settable.")
(define-label-property label-align align-of set-align! check-align set-style!
  "(label-align LABEL) is where its lines lie in its box: start, left, center or right.  Settable.")
(define-label-property label-line-spacing line-spacing-of set-line-spacing! check-line-spacing
  set-style!
  "(label-line-spacing LABEL) multiplies the distance between its lines.  Settable.")
(define-label-property label-crisp? crisp-of set-crisp! check-crisp set-style!
  "(label-crisp? LABEL) is true if it is drawn in whole pixels, with no smoothing.  Settable.")

(define (label-slot name default get property)
  (list name #:allocation #:virtual #:init-keyword (symbol->keyword name)
        #:init-form default #:init-thunk (const default)
        #:slot-ref (lambda (label) (get (lettering label))) #:slot-set! (setter property)))

(define white (->color 'white))

(define (blank-lettering)
  (make-lettering "" 'sans #f white #f 'start 1 #f))

(define <label>
  (make-class (list <node>)
              (cons* (list '%lettering #:getter stored-lettering #:init-thunk blank-lettering)
                     (label-slot 'text "" text-of label-text)
                     (label-slot 'font 'sans font-of label-font)
                     (label-slot 'size #f size-of label-size)
                     (label-slot 'color white color-of label-color)
                     (label-slot 'width #f width-of label-width)
                     (label-slot 'align 'start align-of label-align)
                     (label-slot 'line-spacing 1 line-spacing-of label-line-spacing)
                     (label-slot 'crisp? #f crisp-of label-crisp?)
                     (property-slots (origin origin) (origin-x origin-x) (origin-y origin-y)))
              #:name '<label>))

(document
 (<label> "A node that shows a text.  Keywords, besides <node>'s: #:text, #:font, #:size, #:color,
#:width, #:align, #:line-spacing, #:crisp?, #:origin, #:origin-x and #:origin-y."))

(define (label-bounds label)
  "Return the box of LABEL's text, as a rect in LABEL's own coordinates.  It is as wide as
label-width, or without one as the widest line."
  (let* ((it (lettering-for 'label-bounds label))
         (extent (measure-text (text-of it) #:font (font-of it) #:size (size-of it)
                               #:width (width-of it) #:crisp? (crisp-of it)
                               #:line-spacing (line-spacing-of it)))
         (width (or (width-of it) (vec2-x extent)))
         (height (vec2-y extent)))
    (define (edge origin length)
      (- 0 origin (if (flag? label centered) (/ length 2) 0)))
    (rect (edge (origin-x label) width) (edge (origin-y label) height) width height)))

(define (restyle! it)
  (let ((fonts (font-chain 'label-font (font-of it))))
    (set-style! it (text-style 'label-font (chain-handles 'label-font fonts) (size-of it)
                               (width-of it) (line-spacing-of it) (crisp-of it) (align-of it)))
    (set-fonts! it fonts)
    (set-rgba! it (pack-color (color-of it)))
    (set-runs! it #f)))

(define (current-runs it)
  (unless (runs-of it)
    (set-runs! it (cons (plain-text 'label-text (text-of it))
                        (text-colors (text-of it) (rgba-of it)))))
  (runs-of it))

(define (draw-string label string colors style)
  (%draw-label! string colors style (node-ref label look) (flag? label centered)))

(define-method (draw-picture (label <label>))
  (let ((it (lettering label)))
    (unless (and (style-of it) (font-chain-current? (fonts-of it)))
      (restyle! it))
    (if (string? (text-of it))
        (draw-string label (text-of it) (rgba-of it) (style-of it))
        (match (current-runs it)
          ((string . colors) (draw-string label string colors (style-of it)))))))
