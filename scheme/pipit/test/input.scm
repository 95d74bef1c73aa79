;;; The keys and the mouse of a game test.

(define-module (pipit test input)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit error)
  #:use-module (pipit event)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node tree)
  #:use-module (pipit rect)
  #:use-module (pipit region)
  #:use-module (pipit ui hit)
  #:use-module (pipit ui widget)
  #:use-module (pipit vec2)
  #:export (hold-key! release-key! move-mouse! click-mouse!))

(define (hold-key! key)
  "Queue a press of KEY for the next tick.  It stays down until release-key!."
  (dispatch-event! 'press 'key key)
  *unspecified*)

(define (release-key! key)
  "Queue a release of KEY for the next tick."
  (dispatch-event! 'release 'key key)
  *unspecified*)

(define (find-shown wanted?)
  "Return the first node that is WANTED? and not hidden, starting with the topmost region."
  (define (search node)
    (and (visible? node) (if (wanted? node) node (any search (children node)))))
  (any (compose search region-scene) (reverse (regions))))

(define (text-of node)
  (and (is-a? node <widget>) (slot-exists? node 'text) (widget-text node)))

(define (place->point who place)
  (define (middle node)
    (rect-center (or (screen-bounds node) (misuse who "~a is not on the screen" node))))
  (cond ((node? place) (middle place))
        ((symbol? place)
         (middle (or (find-shown (lambda (node) (eq? (node-name node) place)))
                     (misuse who "no node that is shown is called ~a" place))))
        ((string? place)
         (middle (or (find-shown (lambda (node) (equal? (text-of node) place)))
                     (misuse who "no widget that is shown says ~s" place))))
        ((or (vec2? place) (pair? place)) (->vec2 who place))
        (else (wrong-argument who "a point, a node, a node's name or a widget's text" place))))

(define (point-at! who place)
  (let ((point (place->point who place)))
    (dispatch-event! 'mouse-moved (vec2-x point) (vec2-y point))))

(define (move-mouse! place)
  "Have the mouse, in the next tick, at PLACE.  That is a point of the game's screen; or for the
middle of a node, that node, its name as a symbol, or a widget's text as a string."
  (point-at! 'move-mouse! place)
  *unspecified*)

(define* (click-mouse! place #:key (button 'left))
  "Queue a click of the mouse's BUTTON at PLACE, as for move-mouse!, for the next tick."
  (point-at! 'click-mouse! place)
  (dispatch-event! 'press 'mouse button)
  (dispatch-event! 'release 'mouse button)
  *unspecified*)
