;;; The focus: the one widget, of all scenes, that keys and gamepads work.
;;;
;;; Nothing has it until something asks, so a button in a corner takes no keys from the game.  A
;;; widget with #:focus? is a claimant: it takes the focus whenever it comes into reach, keeps it
;;; among its own children, and gives it back when it goes.

(define-module (pipit ui focus)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:use-module (pipit node layout)
  #:use-module (pipit node tree)
  #:use-module (pipit rect)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:use-module (pipit ui clickable)
  #:use-module (pipit ui hit)
  #:use-module (pipit ui hooks)
  #:use-module (pipit ui layout)
  #:use-module (pipit ui widget)
  #:export (<focusable> focusable? first-focusable first-focusable-child current-focus
                        focus! current-claimant any-claimant covered? takes-focus?
                        set-focus-watcher! follow-claims! focus-in-order! focus-towards!))

(define-class <focusable> (<opaque>))

(document (<focusable> "A mixin for widgets that can have the focus."))

(define focused #f)
(define claims '())                     ; (claimant . what had the focus before) ..., newest first
(define watcher noop)

(game-state focused claims)

(on-reset
 (set! focused #f)
 (set! claims '()))

(define (set-focus-watcher! thunk)
  "Have THUNK called whenever the focus has moved."
  (set! watcher thunk))

(define (current-focus)
  "Return the widget that has the focus, or #f."
  focused)

(define-method (takes-focus? (widget <widget>))
  (or (memq <focusable> (class-precedence-list (class-of widget))) (wants? widget on-click)))

(document (takes-focus? "(takes-focus? WIDGET) is true if it is of a kind to have the focus."))

(define (focusable? node)
  "Return true if NODE can have the focus just now."
  (and (box-of node) (takes-focus? node) (reachable? node) (enabled? node)))

(define (first-among node)
  (and node (or (first-focusable node) (first-among (node-ref node younger)))))

(define (first-focusable-child top)
  "Return the first node below TOP that can have the focus, or #f."
  (first-among (node-ref top first-child)))

(define (first-focusable top)
  "Return the first node, from TOP down, that can have the focus; or #f."
  (if (focusable? top) top (first-focusable-child top)))

(define (give-focus! new)
  (define (tell! work hook node)
    (call-reporting "a change of focus" node (lambda () (work node)))
    (when (node-ref node stage) (notify! hook node)))
  (let ((old focused))
    (unless (eq? old new)
      (set! focused #f)
      (when old (tell! lose-focus! on-focus-end old))
      (unless focused                   ; or that hook has chosen another
        (set! focused new)
        (watcher)
        (when new (tell! gain-focus! on-focus new))))))

(define (focus! widget)
  "Give the focus to WIDGET, or to the first widget in it that can have it; or with #f, to none.
Return true if there was such a widget."
  (let ((new (and widget (first-focusable (check-widget 'focus! widget)))))
    (follow-claims!)                    ; or one that has just appeared would take it away again
    (when (or new (not widget)) (give-focus! new))
    (and new #t)))

(define (current-claimant)
  "Return the last widget with #:focus? to have come into reach, or #f."
  (and (pair? claims) (caar claims)))

(define (any-claimant wanted?)
  "Return the newest widget with #:focus? that is in reach and WANTED?, or #f."
  (any (match-lambda ((claimant . _) (and (wanted? claimant) claimant))) claims))

(define (claimant-above node)
  (and node (if (assq node claims) node (claimant-above (node-ref node parent)))))

(define (covered? node)
  "Return true if NODE is in an earlier claimant than the current one, or outside that while one is
modal."
  (and (pair? claims)
       (let ((own (claimant-above node)))
         (and (not (eq? own (current-claimant))) (or own (any-claimant modal?)) #t))))

(define (claiming? widget)
  (and (reachable? widget) (slot-ref widget 'focus?) (first-focusable widget)
       (not (gives-way? widget))))

(define (claims-changed? widgets)
  (and (pair? widgets)
       (or (not (eq? (claiming? (car widgets)) (pair? (assq (car widgets) claims))))
           (claims-changed? (cdr widgets)))))

(define (any-stopped? claims)
  (and (pair? claims) (or (not (node-ref (caar claims) stage)) (any-stopped? (cdr claims)))))

(define (revise-claims!)
  (define-values (kept ended) (partition (lambda (claim) (claiming? (car claim))) claims))
  (define wanted
    (find (lambda (node) (and node (focusable? node))) (cons focused (map cdr ended))))
  (set! claims kept)
  (for-each (lambda (claim) (end-claim! (car claim))) ended)
  (for-each (lambda (widget)
              (when (and (claiming? widget) (not (assq widget claims)))
                (set! claims (acons widget wanted claims))
                (set! wanted (first-focusable widget))
                (begin-claim! widget)))
            (reverse (claimants)))
  (give-focus! wanted))

(define (follow-claims!)
  "Move the focus as the claimants that have come and gone ask, and off a widget that is out of
reach."
  (when (or (claims-changed? (claimants)) (any-stopped? claims)) (revise-claims!))
  (when (if focused (or (not (focusable? focused)) (covered? focused)) (pair? claims))
    (give-focus! (and (pair? claims) (first-focusable (caar claims))))))

(define (neighbours)
  "Return the widgets that the focus can move among, in the order of the tree."
  (let ((found '())
        (top (or (claimant-above focused) (root-of focused))))
    (for-each-top-down (lambda (node)
                         (when (and (focusable? node) (not (covered? node)))
                           (set! found (cons node found))))
                       top)
    (reverse! found)))

(define (focus-in-order! forwards?)
  "Move the focus to the next widget in the tree, or unless FORWARDS? to the previous, going round."
  (let ((all (if forwards? (neighbours) (reverse (neighbours)))))
    (match (append (or (and=> (memq focused all) cdr) '()) all)
      ((next . _) (give-focus! next))
      (() #f))))

(define (turned-extent widget direction)
  "Return where WIDGET starts and ends along DIRECTION, and then across it."
  (let* ((box (or (screen-bounds widget) (rect 0 0 0 0)))
         ;; Widgets that lie in line are not to be told apart by rounding errors.
         (snap (lambda (edge) (/ (round (* 16 (edge box))) 16)))
         (left (snap rect-x)) (right (snap rect-right))
         (top (snap rect-y)) (bottom (snap rect-bottom)))
    (match direction
      ('left (list (- right) (- left) top bottom))
      ('right (list left right top bottom))
      ('up (list (- bottom) (- top) left right))
      ('down (list top bottom left right)))))

(define (focus-towards! direction)
  "Move the focus to the nearest widget that lies left, right, up or down, as DIRECTION says.  Past
the last, it goes round to the far end of the same line."
  (define (cost from to)
    (match-let (((start end low high) from) ((to-start to-end to-low to-high) to))
      (let* ((aside (max (- to-low high) (- low to-high)))
             (in-line? (negative? aside))
             (drift (* 1e-3 (abs (- (+ to-low to-high) low high)))))
        (cond ((and (> to-start start) (> to-end end))
               (+ (- to-start end) drift (if in-line? 0 (* 3 aside))))
              ((and in-line? (< to-start start)) (+ 1e9 (- to-start start) drift))
              (else +inf.0)))))
  (settle-layouts!)
  (let ((from (turned-extent focused direction)))
    (give-focus! (cdr (fold (lambda (widget best)
                              (let ((cost (cost from (turned-extent widget direction))))
                                (if (< cost (car best)) (cons cost widget) best)))
                            (cons +inf.0 focused)
                            (delq focused (neighbours)))))))
