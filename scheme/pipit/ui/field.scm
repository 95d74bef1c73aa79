;;; Text fields.  While one has the focus, its scene has a mode that edits its text.

(define-module (pipit ui field)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit clock)
  #:use-module (pipit node draw)
  #:use-module (pipit node text)
  #:use-module (pipit mode)
  #:use-module (pipit rect)
  #:use-module (pipit scene)
  #:use-module (pipit ui buffer)
  #:use-module (pipit ui caret)
  #:use-module (pipit ui editing)
  #:use-module (pipit ui focus)
  #:use-module (pipit ui hooks)
  #:use-module (pipit ui layout)
  #:use-module (pipit ui paint)
  #:use-module (pipit ui pointer)
  #:use-module (pipit ui theme)
  #:use-module (pipit ui widget)
  #:use-module (pipit vec2)
  #:export (<text-field>))

(define blink-ticks 32)
(define double-click-ticks 24)

(define-class <field-editing> (<text-editing>)
  (%seen #:init-value #f)               ; the buffer, and
  (%since #:init-value 0))              ; the tick from which the cursor has blinked in it

(define (editor field)
  (slot-ref field '%editor))

(define (follow-slots! field)
  (and=> (editor field)
         (lambda (mode)
           (slot-set! mode 'max-length (slot-ref field 'max-length))
           (unless (string=? (edited-text mode) (widget-text field))
             (set! (edited-text mode) (widget-text field))))))

(widget-class <text-field> (<widget> <focusable> <typed-into>)
  "A widget with a line of text to edit, which calls on-change and on-submit.  Keywords, besides
<widget>'s: #:text (\"\"); #:placeholder (\"\"), shown while it is empty; and #:max-length (#f)."
  (widget-slot 'text "" check-line #:layout? #f #:after follow-slots!)
  (widget-slot 'placeholder "" check-text #:layout? #f)
  (widget-slot 'max-length #f check-max-length #:layout? #f #:after follow-slots!)
  '(%editor #:init-value #f)
  '(%last-press #:init-value #f)) ; (tick . index)

(make-essential! <text-field>)

(define-method (gain-focus! (field <text-field>))
  (and=> (scene-of field)
         (lambda (scene)
           (enable-mode! scene <field-editing>
                         #:text (widget-text field) #:max-length (slot-ref field 'max-length)
                         #:on-change (lambda (text)
                                       (set! (widget-text field) text)
                                       (notify! on-change field text))
                         #:on-submit (lambda (text) (notify! on-submit field text)))
           (slot-set! field '%editor
                      (find (lambda (mode) (is-a? mode <field-editing>)) (minor-modes scene)))
           (move-in! (editor field) 0 (string-length (widget-text field))))))

(define-method (lose-focus! (field <text-field>))
  (and=> (editor field) (lambda (mode) (disable-mode! (mode-scene mode) <field-editing>)))
  (slot-set! field '%editor #f))

(define (indent style)
  (+ (inset style) (style-ref style 'line-width)))

(define (index-under field point)
  (let ((style (style-of field)))
    (index-at (editor field) style (- (vec2-x point) (indent style)))))

(define-method (grab! (field <text-field>) point)
  (when (editor field)
    (let ((mode (editor field))
          (index (index-under field point))
          (last (slot-ref field '%last-press)))
      (slot-set! field '%last-press (cons (tick-count) index))
      (move-in! mode index index)
      (when (and last (= (cdr last) index) (< (- (tick-count) (car last)) double-click-ticks))
        (let ((end (next-word (mode-buffer mode))))
          (move-in! mode (previous-word (with-selection (mode-buffer mode) end end)) end))))))

(define-method (slide! (field <text-field>) point)
  (and (editor field)
       (let ((index (index-under field point))
             (buffer (mode-buffer (editor field))))
         (and (not (= index (buffer-cursor buffer)))
              (move-in! (editor field) (buffer-mark buffer) index)
              #t))))

(define-method (activate! (field <text-field>))
  (notify! on-submit field (widget-text field)))

(define-method (tap! (field <text-field>) point)
  (notify! on-click field))

(define-method (content-size (field <text-field>) room)
  (let ((style (style-of field)))
    (vec2 (* 10 (style-ref style 'size)) (control-height style))))

(define-method (settle-scroll! (field <text-field>))
  (when (editor field)
    (let ((style (style-of field)))
      (scroll-edited! (editor field) style
                      (max 0 (- (box-width (box-of field)) (* 2 (indent style))))))))

(define (cursor-lit? mode)
  (unless (eq? (slot-ref mode '%seen) (mode-buffer mode))
    (slot-set! mode '%seen (mode-buffer mode))
    (slot-set! mode '%since (tick-count)))
  (or (composition mode) (even? (quotient (- (tick-count) (slot-ref mode '%since)) blink-ticks))))

(define-method (paint (field <text-field>) style width height)
  (let* ((mode (editor field))
         (x (indent style))
         (y (middle height (line-height style)))
         (room (max 0 (- width x x)))
         (empty? (and (string-null? (widget-text field)) (not (and mode (composition mode))))))
    (paint-skin style 'well 0 0 width height #:edge? #t)
    (with-pen (#:clip (rect x 0 room height))
      (cond (empty? (paint-text style (slot-ref field 'placeholder) x y
                                #:color (style-ref style 'faint)))
            ((not mode) (paint-text style (widget-text field) x y))))
    (when mode (paint-edited mode style x y room (cursor-lit? mode)))))
