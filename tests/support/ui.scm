;;; Playing a game's UI as a player would.  Each action runs a frame, and returns the notes.

(define-module (support ui)
  #:use-module (ice-9 match)
  #:use-module (pipit)
  #:use-module (pipit ui hit)
  #:use-module (pipit ui layout)
  #:use-module (support game)
  #:export (play add! named noting focused place-of))

(define (point-of target)
  (settle-layouts!)
  (match target
    ((x y) target)
    ((? symbol?) (point-of (named target)))
    (node (xy (rect-center (screen-bounds node))))))

(define (send! action)
  (match action
    ((? string?) (type-text! action))
    ((? symbol?) (tap-key! action))
    (('move target) (apply dispatch-event! 'mouse-moved (point-of target)))
    (('down target) (send! `(move ,target)) (send! '(press mouse left)))
    (('up) (send! '(release mouse left)))
    (('click target) (send! `(down ,target)) (send! '(up)))
    (('pad button) (send! `(press pad ,button 0)) (send! `(release pad ,button 0)))
    (((and modifier (or 'control 'shift 'alt)) key)
     (let ((held (symbol-append 'left- modifier)))
       (for-each send! `((press key ,held) ,key (release key ,held)))))
    (event (apply dispatch-event! event))))

(define (play . actions)
  "Do ACTIONS, run a frame and return the notes.  An action is a key, a text to type, an event,
the list (up), (pad BUTTON), (MODIFIER ACTION), or move, down or click with a point, node or name."
  (for-each send! actions)
  (step)
  (notes))

(define (add! parent class . initargs)
  "Attach a new node of CLASS to PARENT, and return it."
  (let ((node (apply make class initargs)))
    (attach! parent node)
    node))

(define (named name)
  "Return the current scene's node called NAME."
  (find-node (current-scene) name))

(define (noting . prefix)
  "Return a handler that notes PREFIX with the event's arguments, or a lone PREFIX if it has none."
  (lambda arguments
    (note (match (append prefix (cdr arguments)) ((one) one) (all all)))))

(define (focused)
  "Return the name of the widget that has the focus, or #f."
  (and=> (current-focus) node-name))

(define (place-of widget)
  "Return WIDGET's x, y, width and height in whole pixels."
  (let ((size (list (widget-width widget) (widget-height widget))))
    (map inexact->exact (append (xy (position widget)) size))))
