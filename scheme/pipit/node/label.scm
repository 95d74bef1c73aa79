;;; Labels: nodes whose picture is a text.

(define-module (pipit node label)
  #:use-module (oop goops)
  #:use-module (pipit asset font)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit node class)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node sprite)
  #:use-module (pipit node text)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (<label> label-text label-font label-size label-color label-width label-align
                    label-line-spacing label-crisp? label-bounds))

(define (label-slot name default check)
  (let ((who (symbol-append 'label- name)))
    (list name #:init-keyword (symbol->keyword name) #:init-form default
          #:init-thunk (const default)
          #:convert (lambda (value) (check who value)))))

(define <label>
  (make-class (list <node>)
              (cons* (label-slot 'text "" check-text)
                     (label-slot 'font 'sans check-font)
                     (label-slot 'size #f check-text-size)
                     (label-slot 'color 'white (lambda (who color) (->color color)))
                     (label-slot 'width #f check-text-width)
                     (label-slot 'align 'start check-align)
                     (label-slot 'line-spacing 1 check-line-spacing)
                     (label-slot 'crisp? #f (lambda (who on?) (and on? #t)))
                     (property-slots (origin origin) (origin-x origin-x) (origin-y origin-y)))
              #:name '<label>))

(document
 (<label> "A node that shows a text.  Keywords, besides <node>'s: #:text, #:font, #:size, #:color,
#:width, #:align, #:line-spacing, #:crisp?, #:origin, #:origin-x and #:origin-y."))

(define (check-label who object)
  (if (is-a? object <label>) object (wrong-argument who "a label" object)))

(define-syntax-rule (define-label-property name slot text)
  (define-property (name label) text
    (slot-ref (check-label 'name label) 'slot)
    (value) (slot-set! (check-label 'name label) 'slot value)))

(define-label-property label-text text
  "(label-text LABEL) is a string, or a list of strings and (COLOR STRING) runs.  Settable.")
(define-label-property label-font font
  "(label-font LABEL) is a font asset, sans, mono, or a list to fall back through.  Settable.")
(define-property (label-size label)
  "(label-size LABEL) is the size of its text, in pixels to the em.  Settable, to #f for the size
that suits its font."
  (or (slot-ref (check-label 'label-size label) 'size)
      (natural-font-size 'label-size (slot-ref label 'font)))
  (size) (slot-set! (check-label 'label-size label) 'size size))
(define-label-property label-color color
  "(label-color LABEL) is the colour of the text that has none of its own.  Settable.")
(define-label-property label-width width
  "(label-width LABEL) is the width that its lines wrap at, or #f.  Settable.")
(define-label-property label-align align
  "(label-align LABEL) is where its lines lie in its box: start, left, center or right.  Settable.")
(define-label-property label-line-spacing line-spacing
  "(label-line-spacing LABEL) multiplies the distance between its lines.  Settable.")
(define-label-property label-crisp? crisp?
  "(label-crisp? LABEL) is true if it is drawn in whole pixels, with no smoothing.  Settable.")

(define (label-bounds label)
  "Return the box of LABEL's text, as a rect in LABEL's own coordinates.  It is as wide as
label-width, or without one as the widest line."
  (check-label 'label-bounds label)
  (let* ((extent (measure-text (slot-ref label 'text)
                               #:font (slot-ref label 'font) #:size (slot-ref label 'size)
                               #:width (slot-ref label 'width) #:crisp? (slot-ref label 'crisp?)
                               #:line-spacing (slot-ref label 'line-spacing)))
         (width (or (slot-ref label 'width) (vec2-x extent)))
         (height (vec2-y extent)))
    (define (edge origin length)
      (- 0 origin (if (flag? label centered) (/ length 2) 0)))
    (rect (edge (origin-x label) width) (edge (origin-y label) height) width height)))

(define-method (draw-picture (label <label>))
  (let ((box (and (flag? label centered) (label-bounds label))))
    (draw-text (slot-ref label 'text)
               (if box (rect-x box) (- (origin-x label)))
               (if box (rect-y box) (- (origin-y label)))
               #:font (slot-ref label 'font) #:size (slot-ref label 'size)
               #:color (slot-ref label 'color) #:width (slot-ref label 'width)
               #:align (slot-ref label 'align) #:crisp? (slot-ref label 'crisp?)
               #:line-spacing (slot-ref label 'line-spacing))))
