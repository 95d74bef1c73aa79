;;; Menus: panels in the middle of the region that keep the focus, and may pause their scene.

(define-module (pipit ui menu)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit class)
  #:use-module (pipit error)
  #:use-module (pipit mode)
  #:use-module (pipit node draw)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node picture)
  #:use-module (pipit node stage)
  #:use-module (pipit node text)
  #:use-module (pipit node tree)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:use-module (pipit trigger)
  #:use-module (pipit ui containers)
  #:use-module (pipit ui focus)
  #:use-module (pipit ui hooks)
  #:use-module (pipit ui paint)
  #:use-module (pipit ui theme)
  #:use-module (pipit ui widget)
  #:use-module (pipit vec2)
  #:use-module (pipit view)
  #:export (<menu> open-menu! close-menu! take-for-menu!))

(define least-width-in-ems 9)
(define z-of-menus 2000)                ; over other anchored widgets
(define far 1e5)

(widget-class <menu> (<panel> <pause-proof>)
  "A <panel> in the middle of its region, which takes the focus and keeps it within.  Attach it to
open it.  More keywords: #:title (#f); and #:pauses? (#f), to pause its scene and keep every press
from the game while it is shown.  Such a menu, or one over another, closes when it is cancelled,
unless it has an on-cancel."
  (widget-slot 'title #f (optional check-text))
  (widget-slot 'pauses? #f check-boolean #:layout? #f)
  (new-default 'anchor 'center) (new-default 'anchor-to 'region)
  (new-default 'focus? #t) (new-default 'z-order z-of-menus)
  (list '%opener #:init-thunk current-input))

(make-essential! <menu>)

(define (open-menu! menu . initargs)
  "Attach MENU, a <menu> or a class to make with INITARGS, to the current scene, and return it."
  (let ((menu (if (subclass? menu <menu>) (apply make menu initargs) menu)))
    (attach! (or (current-scene) (misuse 'open-menu! "no scene is shown"))
             (check-argument 'open-menu! "a <menu> or its class"
                             (lambda (it) (is-a? it <menu>)) menu))
    (follow-claims!)
    menu))

(define (close-menu! node)
  "Detach the <menu> that NODE is, or is in.  It is an error if there is none."
  (let climb ((above (check-node 'close-menu! node)))
    (cond ((not above) (misuse 'close-menu! "~a is in no <menu>" node))
          ((is-a? above <menu>) (detach! above) (follow-claims!))
          (else (climb (parent above)))))
  *unspecified*)

(define-method (takes-focus? (menu <menu>))
  ;; With nothing to choose, it can still be cancelled.
  (not (first-focusable-child menu)))

(define-method (paint-ring (menu <menu>) style width height) #f)


;;; Pausing

(define pauses '())                     ; (menu . the scene that it has paused) ...

(game-state pauses)

(on-reset (set! pauses '()))

(define (paused-by-menu? scene)
  (any (lambda (pause) (eq? (cdr pause) scene)) pauses))

(define-method (modal? (menu <menu>))
  (slot-ref menu 'pauses?))

(define-method (begin-claim! (menu <menu>))
  ;; A pause of the game's own is the game's to end.
  (let ((scene (root-of menu)))
    (when (and (modal? menu) (or (not (paused? scene)) (paused-by-menu? scene)))
      (set! pauses (acons menu scene pauses))
      (pause! scene))))

(define-method (end-claim! (menu <menu>))
  (and=> (assq-ref pauses menu)
         (lambda (scene)
           (set! pauses (alist-delete menu pauses eq?))
           (unless (paused-by-menu? scene) (set! (paused? scene) #f)))))

(define (interrupts? menu)
  "Return true if MENU pauses the game, or lies over another menu."
  (or (modal? menu)
      (and (eq? menu (current-claimant))
           (any-claimant (lambda (other) (and (is-a? other <menu>) (not (eq? other menu))))))))

(define-method (cancel! (menu <menu>))
  (or (next-method) (and (interrupts? menu) (begin (close-menu! menu) #t))))

(define (take-for-menu! input)
  "Return true if a menu that pauses keeps INPUT, which no widget has used, from the game.  The key
that opened it cancels it, as a pad's start button does."
  (let ((menu (any-claimant modal?)))
    (and menu (memq (trigger-kind input) '(press wheel))
         (let ((opener (slot-ref menu '%opener)))
           (when (or (trigger-fit (pad-press 'start) input)
                     (and opener (not (input-point input)) (same-button? opener input)))
             (cancel! (current-claimant)))
           #t))))


;;; The title

(define-method (header-size (menu <menu>) room)
  (let* ((style (style-of menu))
         (least (min (* least-width-in-ems (style-ref style 'size)) (or room +inf.0))))
    (match (slot-ref menu 'title)
      (#f (vec2 least 0))
      (title (let ((size (measure style title #:width room #:size (heading-size style))))
               (vec2 (max least (ceiling (vec2-x size)))
                     (+ (ceiling (vec2-y size))
                        (if (node-ref menu first-child) (style-ref style 'padding) 0))))))))

(define-method (paint (menu <menu>) style width height)
  (when (interrupts? menu)
    (draw-rect (- far) (- far) (* 2 far) (* 2 far) (style-ref style 'backdrop)))
  (next-method)
  (and=> (slot-ref menu 'title)
         (lambda (title)
           (let ((padding (padding-of menu)))
             (paint-text style title padding padding #:width (max 0 (- width padding padding))
                         #:align 'center #:size (heading-size style)
                         #:color (style-ref style 'accent))))))
