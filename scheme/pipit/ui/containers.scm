;;; Rows, columns, grids and panels.

(define-module (pipit ui containers)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:use-module (pipit node picture)
  #:use-module (pipit rect)
  #:use-module (pipit ui clickable)
  #:use-module (pipit ui layout)
  #:use-module (pipit ui paint)
  #:use-module (pipit ui theme)
  #:use-module (pipit ui widget)
  #:use-module (pipit vec2)
  #:export (<row-layout> <column-layout> <grid-layout> <panel> header-size padding-of))

(define (align-slot default)
  (widget-slot 'align default (one-of 'start 'center 'end 'fill)))

;; All are tables: a column has one column, and a row has one for each child.
(widget-class <table> (<widget>) "The parent of the widgets that place their children."
              (widget-slot 'gap #f (optional check-distance))
              (widget-slot 'padding 0 (optional check-distance))
              (align-slot 'fill))

(widget-class <column-layout> (<table>)
  "A widget that puts its children one below another.  Keywords, besides <widget>'s: #:gap between
them, by default the theme's; #:padding (0) around them; and #:align ('fill), or 'start, 'center or
'end, for how they lie across it.")

(widget-class <row-layout> (<table>)
  "A widget that puts its children side by side.  Keywords, besides <widget>'s: #:gap between them,
by default the theme's; #:padding (0) around them; and #:align ('center), or 'start, 'end or 'fill,
for how high they lie in it."
  (align-slot 'center))

(widget-class <grid-layout> (<table>)
  "A widget that puts its children in rows.  Keywords, besides <widget>'s: #:columns (2); and #:gap,
#:padding and #:align, as for <column-layout>."
  (widget-slot 'columns 2 check-count))

(widget-class <panel> (<column-layout> <opaque>)
  "A <column-layout> with a background, which stops the pointer.  Its #:padding is by default the
theme's."
  (widget-slot 'padding #f (optional check-distance)))

(define-method (paint (panel <panel>) style width height)
  (paint-skin style 'panel 0 0 width height #:edge? #t #:radius (* 2 (style-ref style 'radius))))

(define-method (header-size (table <table>) room) (vec2 0 0))

(document (header-size "(header-size TABLE ROOM) is the size of what it draws above its children."))

(define (own-or-themed table name)
  (or (slot-ref table name) (style-ref (style-of table) name)))

(define (padding-of table)
  "Return the space between the edge of TABLE and its children."
  (own-or-themed table 'padding))

(define (gap-of table)
  (own-or-themed table 'gap))

(define (rows-of table)
  (let* ((nodes (flowing-children table))
         (columns (cond ((is-a? table <row-layout>) (length nodes))
                        ((is-a? table <grid-layout>) (slot-ref table 'columns))
                        (else 1))))
    (let split ((nodes nodes) (left (length nodes)))
      (cond ((zero? left) '())
            ((<= left columns) (list nodes))
            (else (cons (take nodes columns) (split (drop nodes columns) (- left columns))))))))

(define (columns-of rows)
  (match (remove null? rows)
    (() '())
    (rows (cons (map car rows) (columns-of (map cdr rows))))))

(define (span table extents)
  (+ (fold + 0 extents) (* (gap-of table) (max 0 (- (length extents) 1))) (* 2 (padding-of table))))

(define (stretch table extents stretchy room)
  "Return EXTENTS with what they leave of ROOM shared, in whole pixels, among the STRETCHY ones."
  (let loop ((extents extents) (stretchy stretchy)
             (spare (max 0 (- room (span table extents)))) (sharers (count identity stretchy)))
    (match (list extents stretchy)
      ((() ()) '())
      (((extent . extents) (#f . stretchy)) (cons extent (loop extents stretchy spare sharers)))
      (((extent . extents) (_ . stretchy))
       (let ((share (if (= sharers 1) spare (floor (/ spare sharers)))))
         (cons (+ extent share) (loop extents stretchy (- spare share) (- sharers 1))))))))

(define (filling lines slot)
  (map (lambda (line) (any (lambda (node) (fills? node slot)) line)) lines))

(define (inside table extent)
  (max 0 (- extent (* 2 (padding-of table)))))

(define (sizes-of table rows room)
  "Return the sizes that the nodes of ROWS would like, as rows."
  (let ((inner (and room (is-a? table <column-layout>) (inside table room))))
    (map (lambda (row) (map (lambda (node) (size-of node inner)) row)) rows)))

(define (greatest part lines)
  (map (lambda (sizes) (fold max 0 (map part sizes))) lines))

(define-method (content-size (table <table>) room)
  (let ((sizes (sizes-of table (rows-of table) room))
        (header (header-size table (and room (inside table room)))))
    (vec2 (max (span table (greatest vec2-x (columns-of sizes)))
               (span table (list (vec2-x header))))
          (+ (vec2-y header) (span table (greatest vec2-y sizes))))))

(define (starts table offset extents)
  (let ((gap (gap-of table)))
    (let loop ((start (+ offset (padding-of table))) (extents extents))
      (match extents
        (() '())
        ((extent . rest) (cons start (loop (+ start extent gap) rest)))))))

(define-method (arrange! (table <table>) width height)
  (define rows (rows-of table))
  (define sizes (sizes-of table rows width))
  (define top (vec2-y (header-size table (inside table width))))
  (define widths
    (if (is-a? table <column-layout>)
        (list (inside table width))
        (let ((wanted (filling (columns-of rows) 'width)))
          (stretch table (greatest vec2-x (columns-of sizes))
                   (if (or (is-a? table <row-layout>) (any identity wanted))
                       wanted
                       (map (const #t) wanted))
                   width))))
  (define heights
    (if (is-a? table <row-layout>)
        (list (inside table height))
        (stretch table (greatest vec2-y sizes) (filling rows 'height) (- height top))))
  (define align
    (match (slot-ref table 'align) ('start 0) ('center 1/2) ('end 1) ('fill 'fill)))
  (for-each (lambda (row y height)
              (for-each (lambda (node x width)
                          (place-in! node (rect x y width height)
                                     (if (is-a? table <row-layout>) 0 align)
                                     (if (is-a? table <row-layout>) align 1/2)))
                        row (starts table 0 widths) widths))
            rows (starts table top heights) heights))
