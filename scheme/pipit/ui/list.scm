;;; List boxes.  The items are data, and only the rows in sight are drawn, so a long list costs what
;;; a short one does.

(define-module (pipit ui list)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit node draw)
  #:use-module (pipit node text)
  #:use-module (pipit rect)
  #:use-module (pipit ui focus)
  #:use-module (pipit ui hooks)
  #:use-module (pipit ui layout)
  #:use-module (pipit ui paint)
  #:use-module (pipit ui pointer)
  #:use-module (pipit ui theme)
  #:use-module (pipit ui widget)
  #:use-module (pipit vec2)
  #:export (<list-box> widget-items))

(define rows-per-notch 2)

(define (check-items who items)
  (for-each (lambda (item) (check-text who item))
            (check-argument who "a list of texts" list? items))
  items)

(define (check-index who index)
  (check-argument who "an index or #f" (lambda (it) (and (exact-integer? it) (>= it 0))) index))

(define (take-items! box)
  (slot-set! box '%items (list->vector (slot-ref box 'items)))
  (unless (widget-value box) (set! (widget-value box) #f))) ; or more items would bring it back

;; Not as it is stored, since #:value may come before #:items.
(define (among-items box index)
  (and index (< index (item-count box)) index))

(widget-class <list-box> (<widget> <focusable> <scrolling>)
  "A widget with a scrolling list of texts, of which one can be selected, which calls on-change.
Keywords, besides <widget>'s: #:items, the list, by default empty; #:value (#f), the index that is
selected; and #:rows (5), how many are in sight."
  (widget-slot 'items '() check-items #:layout? #f #:after take-items!)
  (widget-slot 'value #f (optional check-index) #:layout? #f #:sieve among-items
               #:after (lambda (box) (slot-set! box '%reveal? #t)))
  (widget-slot 'rows 5 check-count)
  '(%items #:init-value #())
  '(%scroll #:init-value 0)
  '(%reveal? #:init-value #f) ; the selection, once the box's size is known
  '(%grip #:init-value #f))   ; (y scroll . scroll for each pixel of a drag)

(define-widget-property widget-items items
  "(widget-items LIST-BOX) is its list of texts.  Settable.")

(define (item-count box)
  (vector-length (slot-ref box '%items)))

(define (row-height style)
  (+ (ceiling (line-height style)) (* 2 (style-ref style 'line-width))))

(define (frame style)
  (* 2 (style-ref style 'line-width)))

(define (view-height box)
  (max 1 (- (box-height (box-of box)) (* 2 (frame (style-of box))))))

(define (full-height box)
  (* (item-count box) (row-height (style-of box))))

(define (bar-width box)
  (if (> (full-height box) (view-height box)) (* 2 (frame (style-of box))) 0))

(define (thumb-height box)
  (let ((view (view-height box)))
    (min view (max (row-height (style-of box)) (round (/ (* view view) (full-height box)))))))

(define (scroll-of box)
  (let* ((row (row-height (style-of box)))
         (index (and (slot-ref box '%reveal?) (widget-value box)))
         (wanted (if index
                     (clamp (slot-ref box '%scroll)
                            (- (* (+ index 1) row) (view-height box)) (* index row))
                     (slot-ref box '%scroll)))
         (scroll (clamp wanted 0 (max 0 (- (full-height box) (view-height box))))))
    (slot-set! box '%reveal? #f)
    (slot-set! box '%scroll scroll)
    scroll))

(define-method (settle-scroll! (box <list-box>))
  (when (slot-ref box '%reveal?) (scroll-of box)))

(define (row-at box y)
  (let ((style (style-of box)))
    (inexact->exact (floor (/ (+ (- y (frame style)) (scroll-of box)) (row-height style))))))

(define (on-bar? box point)
  (and (positive? (bar-width box))
       (>= (vec2-x point) (- (box-width (box-of box)) (* 2 (bar-width box))))))

(define (item-at box point)
  (let ((index (and (not (on-bar? box point)) (row-at box (vec2-y point)))))
    (and index (< -1 index (item-count box)) index)))

(define (choose! box index)
  (slot-set! box '%reveal? #t)
  (unless (eqv? index (widget-value box))
    (set! (widget-value box) index)
    (notify! on-change box index)))

(define-method (grab! (box <list-box>) point)
  (slot-set! box '%grip
             (cons* (vec2-y point) (scroll-of box)
                    (if (on-bar? box point)
                        (/ (- (full-height box) (view-height box))
                           (max 1 (- (view-height box) (thumb-height box))))
                        -1))))

(define-method (slide! (box <list-box>) point)
  (match-let* (((y scroll . rate) (slot-ref box '%grip))
               (moved (- (vec2-y point) y)))
    (and (finite-real? moved)
         (or (positive? rate) (not (= scroll (scroll-of box)))
             (> (abs moved) (/ (row-height (style-of box)) 3)))
         (slot-set! box '%scroll (+ scroll (* rate moved)))
         #t)))

(define-method (tap! (box <list-box>) point)
  (cond ((item-at box point) => (lambda (index) (choose! box index) (activate! box)))
        ((on-bar? box point)
         (slot-set! box '%scroll (- (* (full-height box) (/ (vec2-y point) (view-height box)))
                                    (/ (view-height box) 2))))))

(define-method (activate! (box <list-box>))
  (when (widget-value box) (next-method)))

(define-method (scroll! (box <list-box>) notches)
  (slot-set! box '%scroll
             (+ (scroll-of box) (* notches rows-per-notch (row-height (style-of box))))))

(define-method (nudge! (box <list-box>) direction)
  (let* ((last (- (item-count box) 1))
         (page (max 1 (inexact->exact (floor (/ (view-height box) (row-height (style-of box)))))))
         (from (or (widget-value box) -1))
         (index (match direction
                  ('up (and (positive? from) (- from 1)))
                  ('down (and (< from last) (+ from 1)))
                  ('page-up (- from page))
                  ('page-down (+ from page))
                  ('home 0)
                  ('end last)
                  (_ #f))))
    (and index (>= last 0) (begin (choose! box (clamp index 0 last)) #t))))

(define-method (content-size (box <list-box>) room)
  (let ((style (style-of box)))
    (vec2 (* 10 (style-ref style 'size))
          (+ (* (slot-ref box 'rows) (row-height style)) (* 2 (frame style))))))

(define (paint-rows box style width)
  (let* ((edge (frame style))
         (row (row-height style))
         (scroll (round (scroll-of box)))
         (hovered (and (pointer-over? box) (item-at box (pointer-position box))))
         (end (min (item-count box) (+ (row-at box (+ edge (view-height box))) 1))))
    (do ((index (row-at box edge) (+ index 1))) ((>= index end))
      (let ((y (+ edge (- (* index row) scroll))))
        (cond ((eqv? index (widget-value box))
               (draw-rect edge y width row (faded (style-ref style 'accent) 0.35)))
              ((eqv? index hovered)
               (draw-rect edge y width row (faded (style-ref style 'ink) 0.1))))
        (paint-text style (vector-ref (slot-ref box '%items) index)
                    (+ edge (inset style)) (+ y (style-ref style 'line-width)))))))

(define-method (paint (box <list-box>) style width height)
  (let* ((edge (frame style))
         (view (view-height box))
         (bar (bar-width box))
         (room (max 0 (- width edge edge (* 3/2 bar)))))
    (paint-skin style 'well 0 0 width height #:edge? #t)
    (with-pen (#:clip (rect edge edge room view))
      (paint-rows box style room))
    (when (positive? bar)
      (paint-skin style 'button-hovered (- width edge bar)
                  (+ edge (round (/ (* (scroll-of box) (- view (thumb-height box)))
                                    (- (full-height box) view))))
                  bar (thumb-height box)))))
