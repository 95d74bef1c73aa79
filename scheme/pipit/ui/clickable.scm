;;; Which nodes the pointer means something to, and which of them input can reach just now.

(define-module (pipit ui clickable)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit class)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node stage)
  #:use-module (pipit node tree)
  #:use-module (pipit rect)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit state)
  #:use-module (pipit ui hooks)
  #:use-module (pipit ui roster)
  #:use-module (pipit vec2)
  #:export (click-box ->box <opaque> <unpausable> wants? set-wanted! clickables reachable?))

(define-class <opaque> ())
(define-class <unpausable> ())

(document
 (<opaque> "A mixin for nodes that stop the pointer, whatever methods they have.")
 (<unpausable> "A mixin for nodes that take input though a node above them is paused."))

;; What a node wants is a list of these hooks.
(define pointer-hooks
  (list on-hover on-hover-end on-press on-press-end on-click on-drag on-drag-end))

(define roster (make-roster))
(define class-wants (make-hash-table))  ; for each class that has had a running node
(define followed-revision #f)

(game-state roster class-wants followed-revision)

(on-reset (hash-clear! class-wants))

(define (->box who object)
  "Return OBJECT, a value of click-box, as a rect or a boolean.  An error names WHO."
  (match object
    ((or #t #f) object)
    ((from to)
     (let* ((from (->vec2 who from)) (size (vec2- (->vec2 who to) from)))
       (rect (vec2-x from) (vec2-y from) (vec2-x size) (vec2-y size))))
    ((or (? rect?) (_ _ _ _)) (->rect who object))
    (_ (wrong-argument who "a rect, a list of two corners, #t or #f" object))))

;; An accessor, so that a game's class can have a method of it or a slot of its name.
(define-accessor click-box)

(define-method (click-box (node <node-core>))
  (match (node-extra node 'click-box)
    (#f #t)
    ((box) box)))

(define-method ((setter click-box) (node <node-core>) box)
  (set-node-extra! node 'click-box (list (->box 'click-box box)))
  (set-wanted! node click-box #t)
  *unspecified*)

(document (click-box "(click-box NODE) is where NODE can be clicked, in its own coordinates: a rect,
a list of any two opposite corners, #f for nowhere, or by default #t for its picture.  Settable; or
a class can have a slot or a method of this name."))

(define (specialised? generic class)
  (any (lambda (method)
         (match (method-specializers method)
           ((receiver . _) (and (not (memq receiver (list <object> <node-core>)))
                                (subclass? class receiver)))
           (_ #f)))
       (generic-function-methods generic)))

(define (compute-wants class)
  (append (if (subclass? class <opaque>) (list click-box) '())
          (filter (lambda (generic) (specialised? generic class)) (cons click-box pointer-hooks))))

(define (wants-of class)
  (or (hashq-ref class-wants class) (hashq-set! class-wants class (compute-wants class))))

(define (wants-of-class node)
  (wants-of (struct-vtable node)))

(define (own-wants node)
  (or (node-extra node 'wants) '()))

(define (wants? node hook)
  "Return true if NODE has a method or a handler for HOOK.  As a HOOK, click-box stands for a node
that is opaque or has a box of its own."
  (and (or (memq hook (wants-of-class node)) (memq hook (own-wants node))) #t))

(define (consider! node)
  (when (or (pair? (wants-of-class node)) (pair? (own-wants node)))
    (enlist! roster node)))

(add-node-preparer! consider! (lambda (class) (pair? (wants-of class))) #:extras? #t)

(define (set-wanted! node hook on?)
  "Say whether NODE, apart from its class, has a use for HOOK."
  (when (or (memq hook pointer-hooks) (eq? hook click-box))
    (let ((others (delq hook (own-wants node))))
      (set-node-extra! node 'wants (if on? (cons hook others) others)))
    (consider! node)))

(define (follow-methods!)
  (set! followed-revision (code-revision))
  (when (positive? (hash-count (lambda (class wants) (not (equal? wants (compute-wants class))))
                               class-wants))
    (hash-clear! class-wants)
    (forget-hook-procedures!)           ; so that wants-of is asked again
    (for-each (lambda (stage) (for-each-top-down consider! (stage-root stage))) (running-stages))))

(define (clickables)
  "Return the running nodes that have, or have had, a use for the pointer."
  (unless (eq? followed-revision (code-revision)) (follow-methods!))
  (roster-nodes roster))

(define (shown? node)
  (or (not node) (and (not (flag? node hidden)) (shown? (node-ref node parent)))))

(define (unpausable? node)
  (memq <unpausable> (class-precedence-list (struct-vtable node))))

(define (spared? node)
  (and node
       (not (status? node paused))
       (let ((above (node-ref node parent)))
         (if (and (unpausable? node) (not (and above (unpausable? above))))
             #t
             (spared? above)))))

(define (reachable? node)
  "Return true if NODE is running, shown, and out of the reach of any pause."
  (and (node-ref node stage) (or (not (halted-by? node inactive)) (spared? node)) (shown? node)))
