;;; Dialogue boxes, and say.
;;;
;;; A box is a panel that is hidden while it has nothing to say.  For each saying it gets a caption
;;; for the speaker, a page, and at the end buttons for the choices; so focus and clicks are theirs.
;;; No pause above a box stops it while its script runs, so a menu that pauses can ask a question.

(define-module (pipit ui dialogue)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset font)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node stage)
  #:use-module (pipit node text)
  #:use-module (pipit node tree)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit scene)
  #:use-module (pipit script scheduler)
  #:use-module (pipit script wait)
  #:use-module (pipit shape draw)
  #:use-module (pipit ui containers)
  #:use-module (pipit ui controls)
  #:use-module (pipit ui focus)
  #:use-module (pipit ui hooks)
  #:use-module (pipit ui layout)
  #:use-module (pipit ui menu)
  #:use-module (pipit ui paint)
  #:use-module (pipit ui theme)
  #:use-module (pipit ui widget)
  #:use-module (pipit vec2)
  #:use-module (pipit view)
  #:export (<dialogue-box> say))

(define-record-type <saying>
  (make-saying script runs text choices start shown parts)
  saying?
  (script saying-script)
  (runs saying-runs)                    ; (colour or #f, string) ...
  (text saying-text)                    ; their strings, joined
  (choices saying-choices set-saying-choices!) ; (text answer) ..., or offered
  (start page-start set-page-start!)    ; an index in the text
  (shown shown set-shown!)              ; how much of the page
  (parts saying-parts set-saying-parts!) ; the nodes made for it, the page last
  (answer saying-answer set-saying-answer!)) ; in a list, once there is one

(define (check-speed who speed)
  (check-argument who "a positive number of characters a second"
                  (lambda (it) (and (real? it) (positive? it))) speed))

(widget-class <dialogue-box> (<panel> <pause-proof>)
  "A <panel> along the bottom of its region, in which say types out its text.  It is hidden while it
has none.  More keywords: #:speed (45), in characters a second, and #:rows (3) to a page."
  (widget-slot 'speed 45 check-speed #:layout? #f)
  (widget-slot 'rows 3 check-count)
  (new-default 'anchor 'bottom) (new-default 'anchor-to 'region)
  (new-default 'width 'fill) (new-default 'focus? #t) (new-default 'visible? #f)
  '(%saying #:init-value #f)
  '(%lift #:init-value 0))              ; what has been added to its z-order

(make-essential! <dialogue-box>)

(widget-class <page> (<widget>) "The part of a dialogue box that has the text.")

(define (saying-of box)
  (slot-ref box '%saying))

(define (page-of saying)
  (last (saying-parts saying)))

(define (script-paused? box)
  (let ((script (and=> (saying-of box) saying-script)))
    (and script (not (script-done? script)) (halted-by? (script-node script) inactive))))

(define (menu? node) (is-a? node <menu>))

(define-method (gives-way? (box <dialogue-box>))
  ;; A claim that lies under a menu's is kept, and with it the choice that had the focus.
  (and (script-paused? box)
       (any-claimant menu?)
       (or (eq? box (current-claimant)) (not (any-claimant (lambda (other) (eq? other box)))))))

(define (summed-z node)
  (if node (+ (z-order node) (summed-z (parent node))) 0))

(define (follow-menus! box)
  "Have BOX lie over the menus for as long as it has taken the focus from one."
  (let ((menu (and (eq? box (current-claimant)) (any-claimant menu?)))
        (old (slot-ref box '%lift)))
    (when (or menu (positive? old))
      (settle-layout! box)              ; which gives an anchored widget its z-order
      (let ((new (if menu (max 0 (+ (summed-z menu) 1 (- old (summed-z box)))) 0)))
        (slot-set! box '%lift new)
        (set! (z-order box) (+ (z-order box) (- new old)))))))

(define-method (begin-claim! (box <dialogue-box>)) (follow-menus! box))
(define-method (end-claim! (box <dialogue-box>)) (follow-menus! box))

(define (text-width style width)
  (max 1 (- width (style-ref style 'size))))

(define (page-end box)
  "Return the index at which the page after BOX's starts.  It follows the box's size and theme."
  (let* ((saying (saying-of box))
         (text (saying-text saying))
         (start (page-start saying))
         (style (style-of box))
         (stop (or (string-index text #\page start) (string-length text)))
         (lines (%line-starts (substring text start stop) (font-handles #f (style-ref style 'font))
                              (style-ref style 'size)
                              (text-width style (box-width (settle-layout! (page-of saying))))
                              (style-ref style 'crisp?))))
    (if (> (length lines) (slot-ref box 'rows))
        (+ start (list-ref lines (slot-ref box 'rows)))
        (min (+ stop 1) (string-length text)))))

(define (typed-out? box)
  (>= (+ (page-start (saying-of box)) (shown (saying-of box))) (page-end box)))

(define (last-page? box)
  (= (page-end box) (string-length (saying-text (saying-of box)))))

(define (close! box answer)
  (let ((saying (saying-of box)))
    (when saying
      (slot-set! box '%saying #f)
      (set-saying-answer! saying (list answer))
      (for-each detach! (saying-parts saying))
      (hide! box))))

(define (offer-choices! box)
  (let ((saying (saying-of box))
        (column (make <column-layout>)))
    (for-each (match-lambda
                ((text answer)
                 (attach! column
                          (make <button> #:text text #:on-click (lambda () (close! box answer))))))
              (saying-choices saying))
    (set-saying-choices! saying 'offered)
    (set-saying-parts! saying (cons column (saying-parts saying)))
    (slot-set! (page-of saying) 'on-click #f)
    (attach! box column)
    (follow-claims!)))

(define (go-on! box)
  (let ((saying (saying-of box)))
    (cond ((not saying) #f)
          ((not (typed-out? box)) (set-shown! saying +inf.0))
          ((not (last-page? box))
           (set-page-start! saying (page-end box))
           (set-shown! saying 0))
          ((null? (saying-choices saying)) (close! box #t)))))

(define-method (tap! (box <dialogue-box>) point)
  (go-on! box)
  (next-method))

(define-method (advance (box <dialogue-box>) dt)
  (follow-menus! box)
  (let ((saying (saying-of box)))
    (cond ((not saying) #f)
          ((script-done? (saying-script saying)) (close! box #f))
          ((and (script-paused? box) (halted-by? (parent box) inactive)) #f)
          (else
           (set-shown! saying (+ (shown saying) (* dt (slot-ref box 'speed))))
           (when (and (pair? (saying-choices saying)) (typed-out? box) (last-page? box))
             (offer-choices! box))))))

(define-method (content-size (page <page>) room)
  (let ((style (style-of page)))
    (vec2 (or room (* 20 (style-ref style 'size)))
          (* (slot-ref (parent page) 'rows) (line-height style)))))

(define (slice runs start end recolor)
  (match runs
    (() '())
    (((color text) . rest)
     (let* ((length (string-length text))
            (part (lambda (index) (max 0 (min index length)))))
       (cons (list (recolor color) (substring text (part start) (part end)))
             (slice rest (- start length) (- end length) recolor))))))

(define-method (paint (page <page>) style width height)
  (let* ((box (parent page))
         (saying (saying-of box))
         (start (page-start saying))
         (end (page-end box))
         (typed (inexact->exact (floor (min end (+ start (shown saying))))))
         (size (style-ref style 'size)))
    ;; What is still to come is there unseen, so that no word jumps to the next line as it grows.
    (paint-text style (append (slice (saying-runs saying) start typed
                                     (lambda (color) (or color (style-ref style 'ink))))
                              (slice (saying-runs saying) typed end (const 'transparent)))
                0 0 #:width (text-width style width))
    (when (and (= typed end) (not (eq? (saying-choices saying) 'offered)))
      (draw-polygon (map (lambda (x y) (list (- width (* x size)) (- height (* y size))))
                         '(0.8 0 0.4) '(0.6 0.6 0.1))
                    (style-ref style 'accent)))))

(define-method (paint-ring (page <page>) style width height) #f)

(define (scene-box scene)
  ;; A menu cannot wait its turn behind a conversation that it has paused.
  (or (find (lambda (box) (not (and (script-paused? box) (any-claimant menu?))))
            (find-nodes scene <dialogue-box>))
      (let ((box (make <dialogue-box>)))
        (attach! scene box)
        box)))

(define (check-choice choice)
  (match choice
    ((? string?) (list choice choice))
    ((text answer) (list (check-text 'say text) answer))
    (_ (wrong-argument 'say "a string, or a list of a text and an answer, as a choice" choice))))

(define (open! box script text speaker choices)
  (let* ((runs (map (lambda (run) (if (string? run) (list #f run) run))
                    (if (string? text) (list text) text)))
         (page (make <page> #:on-click (lambda () (go-on! box))))
         (parts (if speaker
                    (list (make <caption> #:text speaker
                                #:theme (list #:ink (theme-ref box 'accent)))
                          page)
                    (list page)))
         (saying (make-saying script runs (string-concatenate (map second runs))
                              choices 0 0 parts)))
    (slot-set! box '%saying saying)
    (apply attach! box parts)
    (show! box)
    saying))

(define* (say text #:key speaker (choices '()) box)
  "Type TEXT out in a dialogue box, under the name of its SPEAKER, and suspend this script until the
player has read it.  Each of CHOICES is a string or a list (TEXT ANSWER).  Return the chosen string
or ANSWER, #t if there were none, or #f if the box is detached first.  BOX is a <dialogue-box>; the
default is the scene's first, or a new one."
  (check-text 'say text)
  (when speaker (check-text 'say speaker))
  (when box (check-argument 'say "a <dialogue-box>" (lambda (it) (is-a? it <dialogue-box>)) box))
  (let ((script (current-script 'say))
        (choices (map check-choice (check-argument 'say "a list of choices" list? choices))))
    (wait-until (running? (script-node script)))
    (let ((box (or box (scene-box (current-scene)))))
      (wait-until (or (not (saying-of box)) (script-done? (saying-script (saying-of box)))))
      (close! box #f)
      (let ((saying (open! box script text speaker choices)))
        (wait-until (or (saying-answer saying) (not (scene-of box))))
        (unless (saying-answer saying) (close! box #f))
        (car (saying-answer saying))))))
