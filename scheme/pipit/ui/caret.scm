;;; Showing a text that is being edited: its cursor, its selection, and an input method's
;;; composition.  It is the line with the cursor, scrolled to keep that in sight.

(define-module (pipit ui caret)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-4)
  #:use-module (pipit asset font)
  #:use-module (pipit math)
  #:use-module (pipit node draw)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit ui buffer)
  #:use-module (pipit ui editing)
  #:use-module (pipit ui paint)
  #:use-module (pipit ui theme)
  #:use-module (pipit vec2)
  #:export (paint-edited scroll-edited! index-at))

(define (edges-of style text)
  (%character-edges text (font-handles #f (style-ref style 'font)) (style-ref style 'size)
                    (style-ref style 'crisp?)))

(define (caret-x edges index)
  (cond ((zero? (f32vector-length edges)) 0)
        ((zero? index) (f32vector-ref edges 0))
        (else (f32vector-ref edges (- (* 2 index) 1)))))

(define (spans edges start end)
  "Return (LEFT . RIGHT) for each stretch that the characters from START to END take up.  There are
several where the direction changes."
  (fold (lambda (span merged)
          (match merged
            (((left . right) . rest)
             (if (<= (car span) (+ right 0.01))
                 (acons left (max right (cdr span)) rest)
                 (cons span merged)))
            (() (list span))))
        '()
        (sort (map (lambda (index)
                     (let ((a (f32vector-ref edges (* 2 index)))
                           (b (f32vector-ref edges (+ (* 2 index) 1))))
                       (cons (min a b) (max a b))))
                   (iota (- end start) start))
              (lambda (a b) (< (car a) (car b))))))

(define (index-at mode style x)
  "Return the index in MODE's text, which is one line, that paint-edited shows nearest to X."
  (let ((edges (edges-of style (edited-text mode))))
    (define (distance index)
      (abs (- (caret-x edges index) (slot-ref mode '%scroll) x)))
    (reduce (lambda (index best) (if (< (distance index) (distance best)) index best))
            0 (%cluster-bounds (edited-text mode)))))

(define (scroll-edited! mode style width)
  "Scroll MODE's line so that its cursor is within WIDTH.  Return the line, the edges of its
characters, the cursor's x, and the indices between which it is selected or being composed."
  (match-let* ((buffer (mode-buffer mode))
               (start (line-start buffer))
               (line (substring (buffer-text buffer) start (line-end buffer)))
               (within (lambda (index) (clamp (- index start) 0 (string-length line))))
               (from (within (selection-start buffer)))
               (to (within (selection-end buffer)))
               ((pending . pending-cursor) (or (composition mode) '(#f . #f)))
               (text (if pending (string-replace line pending from to) line))
               (edges (edges-of style text))
               (cursor (caret-x edges (if pending
                                          (+ from pending-cursor)
                                          (within (buffer-cursor buffer)))))
               (room (max 0 (- width (style-ref style 'line-width)))))
    (slot-set! mode '%scroll
               (clamp (min (slot-ref mode '%scroll) (- (vec2-x (measure style text)) room))
                      (max 0 (- cursor room)) cursor))
    (values text edges cursor from (if pending (+ from (string-length pending)) to))))

(define (paint-edited mode style x y width cursor?)
  "Draw MODE's line at X and Y, within WIDTH, and its cursor if CURSOR?."
  (define-values (text edges cursor from to) (scroll-edited! mode style width))
  (let ((thickness (style-ref style 'line-width))
        (height (ceiling (line-height style)))
        (left (- x (round (slot-ref mode '%scroll))))
        (accent (style-ref style 'accent)))
    (define (mark! top height color)
      (for-each (match-lambda
                  ((low . high) (draw-rect (+ left low) top (- high low) height color)))
                (spans edges from to)))
    (with-pen (#:clip (rect x (- y thickness) width (+ height thickness thickness)))
      (if (composition mode)
          (mark! (+ y height (- thickness)) thickness accent)
          (mark! y height (faded accent 0.35)))
      (paint-text style text left y)
      (when cursor? (draw-rect (+ left (floor cursor)) y thickness height accent)))))
