;;; Labels: nodes whose picture is a text.
;;;
;;; What C needs of a label is its caption, which is made when it is first drawn after a change.
;;; From then on the drawing walk comes here only for the first label of each class and font.

(define-module (pipit node label)
  #:use-module (oop goops)
  #:use-module (pipit asset font)
  #:use-module (pipit color)
  #:use-module (pipit copy)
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
  (make-lettering text font size color width align line-spacing crisp? caption)
  lettering?
  (text text-of set-text!)
  (font font-of set-font!)
  (size size-of set-size!)
  (color color-of set-color!)
  (width width-of set-width!)
  (align align-of set-align!)
  (line-spacing line-spacing-of set-line-spacing!)
  (crisp? crisp-of set-crisp!)
  (caption caption-of))

;; As src/bind/world.c reads it.  All of it follows from the lettering, unless it has no style.
(define-syntax caption-index
  (syntax-rules (string colors style fonts)
    ((_ string) 0) ((_ colors) 1) ((_ style) 2) ((_ fonts) 3)))

(define-syntax-rule (caption-ref it part) (vector-ref (caption-of it) (caption-index part)))
(define-syntax-rule (caption-set! it part value)
  (vector-set! (caption-of it) (caption-index part) value))

(define (forget-style! it)
  (caption-set! it style #f))

(define (follow-text! it)
  (let ((text (text-of it)))
    (caption-set! it string (and (string? text) (exact-integer? (caption-ref it colors)) text))))

(define-generic stored-lettering)
(define-method (stored-lettering (object <top>)) #f)

(define (lettering object)
  (read-slot stored-lettering object))

(define-syntax-rule (lettering-for who label)
  (or (lettering label) (wrong-argument who "a label" label)))

(define-syntax-rule (define-label-property name get store! check follow! text)
  (define-property (name label) text
    (copy-lists (get (lettering-for 'name label)))
    (value) (let ((it (lettering-for 'name label)))
              (store! it (check 'name value))
              (follow! it))))

(define (check-crisp who on?) (and on? #t))

(define (size-in-pixels it)
  (or (size-of it) (natural-font-size 'label-size (font-of it))))

(define-label-property label-text text-of set-text! check-text follow-text!
  "(label-text LABEL) is a string, or a list of strings and (COLOR STRING) runs.  Settable.")
(define-label-property label-font font-of set-font! check-font forget-style!
  "(label-font LABEL) is a font asset, sans, mono, or a list to fall back through.  Settable.")
(define-label-property label-size size-in-pixels set-size! check-text-size forget-style!
  "(label-size LABEL) is the size of its text, in pixels to the em.  Settable, to #f for the size
that suits its font.")
(define-label-property label-color color-of set-color! check-color forget-style!
  "(label-color LABEL) is the colour of the text that has none of its own.  Settable.")
(define-label-property label-width width-of set-width! check-text-width forget-style!
  "(label-width LABEL) is the width that its lines wrap at, or #f.  Settable.")
(define-label-property label-align align-of set-align! check-align forget-style!
  "(label-align LABEL) is where its lines lie in its box: start, end, left, center or right.
Settable.")
(define-label-property label-line-spacing line-spacing-of set-line-spacing! check-line-spacing
  forget-style!
  "(label-line-spacing LABEL) multiplies the distance between its lines.  Settable.")
(define-label-property label-crisp? crisp-of set-crisp! check-crisp forget-style!
  "(label-crisp? LABEL) is true if it is drawn in whole pixels, with no smoothing.  Settable.")

(define (label-slot name default get property)
  (list name #:allocation #:virtual #:init-keyword (symbol->keyword name)
        #:init-form default #:init-thunk (const default)
        #:slot-ref (lambda (label) (get (lettering label))) #:slot-set! (setter property)))

(define white (->color 'white))

(define (blank-lettering)
  (make-lettering "" 'sans #f white #f 'start 1 #f (make-vector 4 #f)))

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

;; Labels with one font share its chain, so that one check of it does for them all.
(define chains (make-doubly-weak-hash-table))

(define (shared-chain font)
  (let ((known (hashq-ref chains font)))
    (if (and known (font-chain-current? known))
        known
        (hashq-set! chains font (font-chain 'label-font font)))))

(define (restyle! it)
  (let ((chain (shared-chain (font-of it))))
    (caption-set! it style
                  (text-style 'label-font (chain-handles 'label-font chain) (size-of it)
                              (width-of it) (line-spacing-of it) (crisp-of it) (align-of it)))
    (caption-set! it fonts chain)
    (caption-set! it string #f)))

(define (spell! it)
  (caption-set! it colors (text-colors (text-of it) (pack-color (color-of it))))
  (caption-set! it string (plain-text 'label-text (text-of it))))

(define-method (draw-picture (label <label>))
  (let ((it (lettering label)))
    (unless (and (caption-ref it style) (font-chain-current? (caption-ref it fonts)))
      (restyle! it))
    (unless (caption-ref it string) (spell! it))
    (%draw-label! (stage-world (node-ref label stage)) (node-ref label id) (caption-of it)
                  (not (hook-procedure draw (struct-vtable label))))))
