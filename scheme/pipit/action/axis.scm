;;; Axes: a number or a vector from buttons, sticks and triggers, and the combos that roll one.
;;;
;;; Each side of an axis is an action, so it is rebound, saved and bound in modes as any other is.

(define-module (pipit action axis)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit action binding)
  #:use-module (pipit action gesture)
  #:use-module (pipit action player)
  #:use-module (pipit action rebind)
  #:use-module (pipit action route)
  #:use-module (pipit action state)
  #:use-module (pipit action table)
  #:use-module (pipit button)
  #:use-module (pipit error)
  #:use-module (pipit event)
  #:use-module (pipit math)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:use-module (pipit vec2)
  #:export (define-axis axis-buttons pad-stick axis-value axis-action set-axis! combo
             note-set-axis! take-set-axes! survey-axes set-stick-filter!))

(define-record-type <axis>
  (make-axis name)
  axis?
  (name axis-name)
  (sides axis-sides set-axis-sides!)    ; actions, in the order of side-names
  (dead-zone axis-dead-zone set-axis-dead-zone!))

(set-record-type-printer! <axis> (lambda (axis port) (format port "#<axis ~a>" (axis-name axis))))

(define axes (make-hash-table))

(define (check-axis who object) (check-argument who "an axis" axis? object))
(define (plane? axis) (= (length (axis-sides axis)) 4))
(define (side-names count) (if (= count 4) '(left right up down) '(negative positive)))


;;; Defining

(define-record-type <sides>
  (make-sides bindings)
  sides?
  (bindings sides-bindings))            ; each may be #f

(define (axis-buttons . arguments)
  "(axis-buttons NEGATIVE POSITIVE [#:player NUMBER])
Return a part for define-axis whose sides these bindings push.  For two dimensions give four: LEFT,
RIGHT, UP and DOWN.  A side may be #f.  With a NUMBER, they are that player's alone."
  (define-values (bindings options) (break keyword? arguments))
  (unless (memv (length bindings) '(2 4))
    (wrong-argument 'axis-buttons "two bindings, or four: left, right, up and down" bindings))
  (apply (lambda* (#:key player)
           (make-sides (map (lambda (binding)
                              (and binding (->form 'axis-buttons binding)
                                   (if player (for-player player binding) binding)))
                            bindings)))
         options))

(define sticks
  '((left left-stick-left left-stick-right left-stick-up left-stick-down)
    (right right-stick-left right-stick-right right-stick-up right-stick-down)
    (dpad dpad-left dpad-right dpad-up dpad-down)
    (left-x left-stick-left left-stick-right) (left-y left-stick-up left-stick-down)
    (right-x right-stick-left right-stick-right) (right-y right-stick-up right-stick-down)
    (dpad-x dpad-left dpad-right) (dpad-y dpad-up dpad-down)
    (left-trigger #f left-trigger) (right-trigger #f right-trigger)
    (triggers left-trigger right-trigger)))

(define (pad-stick name)
  "Return a part for define-axis that a gamepad pushes.  For two dimensions NAME is 'left, 'right or
'dpad.  For one it is such a name with -x or -y, as in 'left-x; 'left-trigger or 'right-trigger; or
'triggers, of which the left is negative."
  (choice-index 'pad-stick (map car sticks) name)
  (make-sides (map (lambda (button) (and=> button pad-button)) (assq-ref sticks name))))

(define (declare name . arguments)
  (define who 'define-axis)
  (define-values (parts options) (break keyword? arguments))
  (define rows
    (map (lambda (part)
           (sides-bindings (check-argument who "axis-buttons or pad-stick" sides? part)))
         parts))
  (define dead-zone
    (check-argument who "a #:dead-zone from 0 to less than 1"
                    (lambda (it) (and (real? it) (<= 0 it) (< it 1)))
                    (apply (lambda* (#:key (dead-zone 0.2)) dead-zone) options)))
  (match (delete-duplicates (map length rows))
    ((count)
     (let ((axis (or (hashq-ref axes name) (hashq-set! axes name (make-axis name)))))
       (set-axis-dead-zone! axis dead-zone)
       (set-axis-sides! axis
                        (map-in-order
                         (lambda (side bindings)
                           (declare-action! (direction-name name side)
                                            (map (lambda (binding) (->declared-form who binding))
                                                 (filter identity bindings))))
                         (side-names count) (apply zip rows)))
       axis))
    (_ (misuse who "~a needs parts that all have one dimension, or all two" name))))

(define-syntax-rule (define-axis name argument ...)
  "(define-axis NAME PART ... [#:dead-zone 0.2])
Define NAME as an axis that each PART, from axis-buttons or pad-stick, pushes.  The parts all have
one dimension, or all two.  A stick counts from the edge of the dead zone, which is round.
Evaluated again, this gives the same axis new parts."
  (define name (declare 'name argument ...)))

(define (axis-action axis side)
  "Return the action that is the SIDE of AXIS: 'negative or 'positive, or in two dimensions 'left,
'right, 'up or 'down."
  (let ((sides (axis-sides (check-axis 'axis-action axis))))
    (list-ref sides (choice-index 'axis-action (side-names (length sides)) side))))


;;; Reading

(define set-values '())                 ; ((name . player) . vec2), never zero

(game-state set-values)

(on-reset (set! set-values '()))

(define press-travel 0.5)
(define taken? (const #f))

(define (set-stick-filter! procedure)
  "Have axes ignore each trigger or side of a stick for whose name PROCEDURE is true."
  (set! taken? procedure))

(define (push action player other-survey)
  "Return how far PLAYER pushes ACTION with buttons, and how far with sticks and triggers."
  (define survey (or other-survey (player-survey player)))
  (define held?
    (if other-survey
        (survey-cause survey `(action ,(action-name action)))
        (action-held? action #:player player)))
  (let loop ((forms (action-forms action player))
             (button? (and held? (injected? survey (action-name action))))
             (furthest 0.0))
    (match forms
      ;; A stick that is this far out, and yet holds nothing, was taken by a mode.
      (() (values (if button? 1.0 0.0) (if (or held? (< furthest press-travel)) furthest 0.0)))
      ((form . rest)
       (match (match form
                (('pad-button name)
                 (%travel (or (player-pad player) -1) (button-code #f gamepad name)))
                (_ #f))
         (#f (loop rest (or button? (and held? (survey-cause survey form))) furthest))
         (travel (loop rest button? (if (taken? (cadr form)) furthest (max travel furthest)))))))))

(define (difference negative positive player survey)
  (define-values (button-less stick-less) (push negative player survey))
  (define-values (button-more stick-more) (push positive player survey))
  (values (- button-more button-less) (- stick-more stick-less)))

(define (within-circle x y)
  (let ((length (max 1.0 (sqrt (+ (* x x) (* y y))))))
    (vec2 (/ x length) (/ y length))))

(define (bound-value axis player survey)
  (define-values (button-x stick-x)
    (match (axis-sides axis) ((left right . _) (difference left right player survey))))
  (define-values (button-y stick-y)
    (match (axis-sides axis)
      ((_ _ up down) (difference up down player survey))
      (_ (values 0.0 0.0))))
  (let* ((dead (axis-dead-zone axis))
         (length (sqrt (+ (* stick-x stick-x) (* stick-y stick-y))))
         ;; It starts from zero at the edge of the dead zone, so that slow is possible.
         (scale (if (> length dead) (/ (- (min length 1.0) dead) (- 1 dead) length) 0.0)))
    (within-circle (+ button-x (* stick-x scale)) (+ button-y (* stick-y scale)))))

(define (player-value axis player)
  (or (and (pair? set-values) (assoc-ref set-values (cons (axis-name axis) player)))
      (bound-value axis player #f)))

(define (survey-axes survey player)
  "Return (NAME . VEC2) for each axis, by name, as PLAYER's sticks and SURVEY's buttons have it."
  (sort! (hash-map->list (lambda (name axis) (cons name (bound-value axis player survey))) axes)
         (lambda (a b) (string<? (symbol->string (car a)) (symbol->string (car b))))))

(define (present-players)
  "Return the players who have given any input, or have a gamepad."
  (lset-union eqv? (surveyed-players) (append-map players-of-pad (%pads)) (map cdar set-values)))

(define still (vec2 0 0))

(define* (axis-value axis #:key player)
  "Return where AXIS is: a number from -1 to 1, or in two dimensions a vec2 that is no longer than
1, with down as positive y.  PLAYER is by default the one who pushes it furthest."
  (check-axis 'axis-value axis)
  (let ((value (if (check-player 'axis-value player)
                   (player-value axis player)
                   (fold (lambda (player furthest)
                           (let ((value (player-value axis player)))
                             (if (> (vec2-length value) (vec2-length furthest)) value furthest)))
                         still
                         (present-players)))))
    (if (plane? axis) value (vec2-x value))))


;;; Setting

(define* (set-axis! axis value #:key (player 0))
  "From the next tick, have AXIS be at VALUE, a number or in two dimensions a point, whatever its
bindings say, until it is set to zero.  A side that is at least half way out is held.  PLAYER is by
default 0."
  (define who 'set-axis!)
  (define point
    (if (plane? (check-axis who axis))
        (->vec2 who value)
        (vec2 (check-argument who "a number" real? value) 0)))
  (define (part get) (clamp (check-argument who "a finite value" finite-real? (get point)) -1 1))
  (let ((x (part vec2-x)) (y (part vec2-y)))
    (define (for-sides send! wanted?)
      (for-each (lambda (action travel) (when (wanted? travel press-travel)
                                          (send! action #:player player)))
                (axis-sides axis) (list (- x) x (- y) y)))
    (dispatch-event! 'axis-set (axis-name axis) x y (check-player who player))
    (for-sides release-action! <)
    (for-sides hold-action! >=)))

(define (take-set-axes!)
  "Let go of every axis that has been set, and return them as ((NAME . PLAYER) . VEC2)."
  (let ((old set-values))
    (set! set-values '())
    old))

(define (note-set-axis! name player point)
  "Have the axis NAME be at the vec2 POINT for PLAYER."
  (let* ((key (cons name player))
         (others (alist-delete key set-values)))
    (set! set-values (if (zero? (vec2-length point))
                         others
                         (acons key (within-circle (vec2-x point) (vec2-y point)) others)))))


;;; Combos

(define together-within 0.1)

(define (combo . arguments)
  "(combo STEP ... [#:axis AXIS] [#:within 0.5])
Return the binding that goes down when the STEPs have, in order and within so many seconds.  A step
is an action, a binding, a direction of AXIS, or a list of those that come together.  The directions
are 'up, 'down, 'left, 'right, 'forward, 'back, diagonals such as 'down-forward, and 'neutral;
player-facing says which way is forward."
  (define-values (steps options) (break keyword? arguments))
  (when (null? steps) (misuse 'combo "a combo needs steps"))
  (apply (lambda* (#:key axis (within 0.5))
           (define (step->form step)
             (match step
               ((? symbol?)
                (choice-index 'combo (map car directions) step)
                (check-argument 'combo "an #:axis of two dimensions"
                                (lambda (it) (and (axis? it) (plane? it))) axis)
                `(toward ,(axis-name axis) ,step))
               ((parts ..1) `(chord ,together-within ,@(map step->form parts)))
               (_ (->form 'combo step))))
           (form->binding `(combo ,(check-seconds 'combo within) ,@(map step->form steps))))
         options))
