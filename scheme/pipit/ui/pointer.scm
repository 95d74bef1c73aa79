;;; Pointers: the mouse and each finger, with what it is over and what it has pressed.
;;;
;;; Every event that has an end gets it, as long as its node is running.  A press belongs to its
;;; node wherever the pointer goes.

(define-module (pipit ui pointer)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit clock)
  #:use-module (pipit documentation)
  #:use-module (pipit math)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node tree)
  #:use-module (pipit record)
  #:use-module (pipit region)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:use-module (pipit ui clickable)
  #:use-module (pipit ui focus)
  #:use-module (pipit ui hit)
  #:use-module (pipit ui hooks)
  #:use-module (pipit ui layout)
  #:use-module (pipit ui widget)
  #:use-module (pipit vec2)
  #:export (pointer-over? pointer-down? pointer-position
                          <scrolling> <typed-into>
                          move-pointer! press-pointer! release-pointer! turn-wheel!
                          scrolls-at? follow-pointers!))

(define-class <scrolling> ())
(define-class <typed-into> ())

(document
 (<scrolling> "A mixin for widgets that take the wheel.")
 (<typed-into> "A mixin for widgets that a click gives the focus, even if none had it."))

(define-record-type <pointer>
  (make-pointer id point)
  pointer?
  (id pointer-id)                       ; mouse, or a finger's number
  (point point set-point!)              ; on the screen
  (over over set-over!)                 ; each is #f or (node . region)
  (held held set-held!)
  (anchor anchor set-anchor!)           ; where the press began, or the drag last was
  (dragging? dragging? set-dragging!))

;; Too much can move a node under a still pointer to be watched, and to look in each tick is dear.
(define ticks-between-looks 6)

(define pointers '())

(game-state pointers)

(on-reset (set! pointers '()))

(define (has? part node)
  (lambda (pointer) (and (part pointer) (eq? (car (part pointer)) node))))

(define (pointer-over? node)
  "Return true if NODE is the topmost clickable node under the mouse or a finger."
  (any (has? over (check-node 'pointer-over? node)) pointers))

(define (pointer-down? node)
  "Return true while a press of the clickable NODE lasts, wherever the mouse or finger is by now."
  (any (has? held (check-node 'pointer-down? node)) pointers))

(define (local-point target pointer)
  (screen->local (car target) (cdr target) (point pointer)))

(define (pointer-position node)
  "Return where the mouse or finger that presses NODE, or else is over it, is in NODE's own
coordinates, as a vec2; or #f if there is none."
  (check-node 'pointer-position node)
  (any (lambda (part)
         (and=> (find (has? part node) pointers)
                (lambda (pointer) (local-point (part pointer) pointer))))
       (list held over)))

(define (tell! hook node . arguments)
  (when (node-ref node stage) (apply notify! hook node arguments)))

(define (work! generic target pointer)
  "Call GENERIC with TARGET's node and the POINTER's place in it, and return the result."
  (let ((result #f))
    (call-reporting "a widget" (car target)
                    (lambda () (set! result (generic (car target) (local-point target pointer)))))
    result))

(define (find-at point wanted?)
  (settle-layouts!)
  (hit-at point wanted?))

(define (takes-presses? node)
  (any (lambda (hook) (wants? node hook))
       (list click-box on-press on-press-end on-click on-drag on-drag-end)))

(define (usable? node)
  (and (reachable? node) (enabled? node) (not (covered? node))))

(define (if-usable target)
  (and target (usable? (car target)) target))

(define (hover! pointer target)
  (let ((old (and=> (over pointer) car))
        (new (and=> target car)))
    (if (eq? old new)
        (set-over! pointer target)
        (begin
          (set-over! pointer #f)
          (when (and old (not (pointer-over? old))) (tell! on-hover-end old))
          (let ((first? (and new (not (pointer-over? new)))))
            (set-over! pointer target)
            (when first? (tell! on-hover new)))))))

(define (look! pointer)
  (hover! pointer (if-usable (find-at (point pointer) (const #t)))))

(define (find-pointer id)
  (find (lambda (pointer) (eqv? (pointer-id pointer) id)) pointers))

(define (pointer-at id place)
  (let ((pointer (or (find-pointer id)
                     (begin (set! pointers (cons (make-pointer id place) pointers))
                            (car pointers)))))
    (set-point! pointer place)
    pointer))

(define (slack)
  "Return how far a pointer may stray and still click."
  (max 2 (/ (apply min (screen-size)) 120)))

(define (drag! pointer target)
  (let* ((node (car target))
         (local (vec2- (local-point target pointer)
                       (screen->local node (cdr target) (anchor pointer))))
         (motion (vec2-rotate (vec2 (* (vec2-x local) (scale-x node))
                                    (* (vec2-y local) (scale-y node)))
                              (rotation node))))
    (set-dragging! pointer #t)
    (set-anchor! pointer (point pointer))
    (when (and (finite-real? (vec2-length motion)) (positive? (vec2-length motion)))
      (tell! on-drag node motion))))

(define (follow-press! pointer)
  (let* ((target (held pointer))
         (node (car target))
         (own? (work! slide! target pointer)))
    (when (or own? (dragging? pointer)
              (and (or (wants? node on-drag) (wants? node on-drag-end))
                   (> (vec2-distance (point pointer) (anchor pointer)) (slack))))
      (drag! pointer target))))

(define (end-press! pointer may-click?)
  (let* ((target (held pointer))
         (node (car target))
         (click? (and may-click? (not (dragging? pointer)) (usable? node)
                      (eq? node (and=> (find-at (point pointer) takes-presses?) car)))))
    (set-held! pointer #f)
    (when (dragging? pointer) (tell! on-drag-end node))
    (tell! on-press-end node)
    (when (and click? (usable? node)) (work! tap! target pointer))))

(define (drop-lost-press! pointer)
  (when (and (held pointer) (not (usable? (car (held pointer))))) (end-press! pointer #f)))

(define (move-pointer! id place)
  "Move the pointer ID, mouse or a finger's number, to PLACE on the screen."
  (when (or (eq? id 'mouse) (find-pointer id))
    (let ((pointer (pointer-at id place)))
      (drop-lost-press! pointer)
      (when (held pointer) (follow-press! pointer))
      (look! pointer)
      (when (and (over pointer) (not (held pointer))) (focus-by-hover! (car (over pointer)))))))

(define (focus-by-hover! node)
  ;; A menu has one highlight, not the mouse's and the keys'.  But typing is not interrupted.
  (when (and (current-claimant) (ancestor? (current-claimant) node) (focusable? node)
             (not (is-a? node <typed-into>)) (not (is-a? (current-focus) <typed-into>)))
    (focus! node)))

(define (focus-by-press! node)
  (cond ((and node (focusable? node) (usable? node)
              (or (is-a? node <typed-into>)
                  (if (current-claimant) (ancestor? (current-claimant) node) (current-focus))))
         (focus! node))
        ((not (current-claimant)) (focus! #f))))

(define (press-pointer! id place)
  "Press the pointer ID at PLACE on the screen.  Return true if a node takes that."
  (let ((target (find-at place takes-presses?)))
    (focus-by-press! (and=> target car))
    (when (and target (usable? (car target)) (not (pointer-down? (car target))))
      (let ((pointer (pointer-at id place)))
        (when (held pointer) (end-press! pointer #f))
        (look! pointer)
        (set-held! pointer target)
        (set-anchor! pointer place)
        (set-dragging! pointer #f)
        (work! grab! target pointer)
        (tell! on-press (car target))))
    (and target #t)))

(define (release-pointer! id cancelled?)
  "Lift the pointer ID.  If CANCELLED?, that is no click."
  (and=> (find-pointer id)
         (lambda (pointer)
           (when (held pointer) (end-press! pointer (not cancelled?)))
           (unless (eq? id 'mouse)
             (hover! pointer #f)
             (set! pointers (delq pointer pointers))))))

(define (scrolls-at? place)
  "Return the widget that takes the wheel at PLACE on the screen, or #f."
  (let climb ((node (and=> (if-usable (find-at place takes-presses?)) car)))
    (and node (if (is-a? node <scrolling>) node (climb (parent node))))))

(define (turn-wheel! place notches)
  "Turn the wheel NOTCHES down at PLACE on the screen.  Return true if a widget takes that."
  (and=> (scrolls-at? place)
         (lambda (widget)
           (call-reporting "a widget" widget (lambda () (scroll! widget notches)))
           #t)))

(define (follow-pointer! pointer)
  (drop-lost-press! pointer)
  (when (and (or (zero? (modulo (tick-count) ticks-between-looks))
                 (and (over pointer) (not (usable? (car (over pointer))))))
             (or (over pointer) (pair? (clickables))))
    (call-surviving "the UI" (lambda () (look! pointer)))))

(define (follow-pointers!)
  "End the presses of nodes that have gone out of reach, and see what has come under each pointer."
  (for-each follow-pointer! pointers))
