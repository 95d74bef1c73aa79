;;; Joints: nodes that hold a rigid body to the one above them, or to their own place.
;;;
;;; To C a joint is a collider with no shape.  What it remembers is in the node's grip, a pipit_grip
;;; of src/physics/dynamics.h.

(define-module (pipit physics joint)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit collision hitbox)
  #:use-module (pipit collision node)
  #:use-module (pipit collision space)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit log)
  #:use-module (pipit math)
  #:use-module (pipit node class)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node picture)
  #:use-module (pipit node tree)
  #:use-module (pipit physics body)
  #:use-module (pipit primitives)
  #:use-module (pipit shape draw)
  #:use-module (pipit vec2)
  #:export (<joint>
            <hinge-joint> <weld-joint> <rail-joint> <rod-joint> <rope-joint> <spring-joint>
            joint-target joint-length motor-speed motor-torque joint-force joint-ends on-break))

(define grip-size (cdr (%physics-sizes)))

(define (grip-of joint)
  (memory-in joint '%joint-grip grip-size))

(define (grip-ref joint member)
  (double-ref (grip-of joint)
              (choice-index #f '(bound broken force anchor-x anchor-y) member)))

(define (let-go! joint)
  (bytevector-fill! (grip-of joint) 0))


;;; Classes

(define (or-false check)
  (lambda (who value) (and value (check who value))))

(define (check-target who value)
  (check-argument who "a rigid body, the name of one, or #f"
                  (lambda (it) (or (not it) (symbol? it) (string? it) (rigid-body? it))) value))

(define (check-limits who value)
  (list-copy (check-argument who "a list of the least angle and the greatest, or #f"
                             (match-lambda
                               (((? finite-real? least) (? finite-real? most)) (<= least most))
                               (_ #f))
                             value)))

(define (retarget! joint)
  (slot-set! joint '%body 'unsought)
  (let-go! joint)
  (redescribe! joint))

(define <joint>
  (make-class (list <node>)
              `((%joint-grip #:init-value #f)
                (%body #:init-value unsought) ; what #:to has come down to
                ,@(watched-slots retarget! (to #f check-target))
                ,@(watched-slots redescribe!
                                 (anchor #f (or-false near-point))
                                 (collide? #f check-boolean)
                                 (strength #f (or-false check-length)))
                ,@(watched-slots noop
                                 (stroke #f (or-false (lambda (who color) (->color color))))
                                 (stroke-width 1 check-length)))
              #:name '<joint>))

(define <tether>
  (make-class (list <joint>)
              (watched-slots redescribe!
                             (collide? #t check-boolean)
                             (length #f (or-false check-length)))
              #:name '<tether>))

(define-syntax-rule (define-joint name parent text slot ...)
  (begin
    (define name (make-class (list parent) (watched-slots redescribe! slot ...) #:name 'name))
    (document (name text))))

(document
 (<joint> "The parent of the joints, each of which holds the rigid body that it is #:to, to the one
above it or else to its own place.  More keywords: #:anchor, #:collide?, #:strength, #:stroke and
#:stroke-width."))

(define-joint <hinge-joint> <joint>
  "A <joint> that its bodies turn about, within #:limits, with a #:motor-speed and #:motor-torque."
  (limits #f (or-false check-limits))
  (motor-speed #f (or-false check-number))
  (motor-torque 1e6 check-length))

(define-joint <weld-joint> <joint> "A <joint> that holds its bodies as they are.")

(define-joint <rail-joint> <joint>
  "A <joint> along which a body slides, as far as its #:end.  The body may turn if #:turns?."
  (end '(100 0) near-point)
  (turns? #f check-boolean))

(define-joint <rod-joint> <tether> "A <joint> that keeps its ends a #:length apart.")
(define-joint <rope-joint> <tether> "A <joint> that keeps its ends at most a #:length apart.")

(define-joint <spring-joint> <tether>
  "A <joint> that pulls and pushes its ends toward a #:length, with a #:stiffness and #:damping."
  (stiffness 100 check-length)
  (damping 2 check-length))

(define (joint? object) (is-a? object <joint>))
(define (hinge? object) (is-a? object <hinge-joint>))

(define-checked-setting (joint-target to) ("a joint" joint?)
  "(joint-target JOINT) is what it is #:to: a rigid body, the name of one, or #f.  Settable.")
(define-checked-setting (joint-length length)
  ("a rod, rope or spring" (lambda (it) (is-a? it <tether>)))
  "(joint-length JOINT) is its length, or #f for that which it had at first.  Settable.")
(define-checked-setting (motor-speed motor-speed) ("a hinge" hinge?)
  "(motor-speed HINGE) is how fast it turns its body clockwise, or #f for no motor.  Settable.")
(define-checked-setting (motor-torque motor-torque) ("a hinge" hinge?)
  "(motor-torque HINGE) is the greatest torque of its motor.  Settable.")

(define (joint-force joint)
  "Return the greatest force that JOINT bore in the last tick in which its bodies were awake."
  (grip-ref (check-argument 'joint-force "a joint" joint? joint) 'force))

(define-hook (on-break joint)
  "(on-break JOINT) is called when JOINT has borne more than its #:strength, just before it is
detached.")


;;; Bodies

(define (nearest-named name node)
  (and node
       (match (find-node node name)
         ((? rigid-body? body) body)
         (_ (nearest-named name (parent node))))))

(define (seek-body! joint)
  (let* ((target (joint-target joint))
         (body (if (or (symbol? target) (string? target)) (nearest-named target joint) target)))
    (when (and target (not body) (eq? (slot-ref joint '%body) 'unsought))
      (log-warn "~a waits for a rigid body called ~a" joint target))
    (slot-set! joint '%body body)))

(define (target-body joint)
  (when (eq? (slot-ref joint '%body) 'unsought) (seek-body! joint))
  (let ((body (slot-ref joint '%body)))
    (and (rigid-body? body) body)))     ; its class may have been redefined

(define (joint-ends joint)
  "Return the two points of the world that JOINT holds, its own first, as a list; or #f if it holds
nothing yet."
  (check-argument 'joint-ends "a joint" joint? joint)
  (and (= (grip-ref joint 'bound) 1)
       (let ((anchor (or (slot-ref joint 'anchor)
                         (vec2 (grip-ref joint 'anchor-x) (grip-ref joint 'anchor-y))))
             (body (target-body joint)))
         (list (world-position joint) (if body (local->world body anchor) anchor)))))

(define* (settings joint kind #:key (end (vec2 0 0)) length (stiffness 0) (damping 0) limits motor)
  "Return the members of a pipit_joint."
  (define anchor (slot-ref joint 'anchor))
  `(,(choice-index #f '(hinge weld rail rod rope spring) kind)
    ,(if (slot-ref joint 'collide?) 1 0) ,(or (slot-ref joint 'strength) +inf.0)
    ,@(if anchor (list (vec2-x anchor) (vec2-y anchor)) '(+nan.0 +nan.0))
    ,(vec2-x end) ,(vec2-y end) ,(or length +nan.0) ,stiffness ,damping
    ,@(or limits '(-inf.0 +inf.0)) ,@(or motor '(0 0))))

(define (settings-of joint)
  (define (slot name) (slot-ref joint name))
  (define (kind? class) (is-a? joint class))
  (cond ((kind? <hinge-joint>)
         (settings joint 'hinge #:limits (slot 'limits)
                   #:motor (and (slot 'motor-speed) (map slot '(motor-speed motor-torque)))))
        ((kind? <weld-joint>) (settings joint 'weld #:limits '(0 0)))
        ((kind? <rail-joint>)
         (settings joint 'rail #:end (slot 'end) #:limits (and (not (slot 'turns?)) '(0 0))))
        ((kind? <rod-joint>) (settings joint 'rod #:length (slot 'length)))
        ((kind? <rope-joint>) (settings joint 'rope #:length (slot 'length)))
        ((kind? <spring-joint>)
         (settings joint 'spring #:length (slot 'length) #:stiffness (slot 'stiffness)
                   #:damping (slot 'damping)))
        (else (misuse #f "~a is no kind of joint, such as a <hinge-joint>" joint))))

(define-method (collider-describer (joint <joint>))
  (outline-describer joint (lambda (_) (make-traits joint #:layers '() #:mask '() #:solid? #f)) #f))

(define-method (describe-matter (joint <joint>) handle id)
  (let ((body (target-body joint)))
    (when (or body (not (joint-target joint)))
      (describe-physically %describe-joint! handle id (settings-of joint) (grip-of joint)
                           (and body (motion-of body))))))

(define (follow-target! joint)
  "Look for another body of the name that JOINT is to, if the one that it had has left."
  (let ((old (target-body joint)))
    (unless (or (not (joint-target joint)) (and old (running? old)))
      (seek-body! joint)
      (unless (eq? old (target-body joint))
        (let-go! joint)
        (redescribe! joint)))))

(define-method (advance (joint <joint>) dt)
  (if (zero? (grip-ref joint 'broken))
      (follow-target! joint)
      (begin (on-break joint)
             (let-go! joint)
             (detach! joint)))
  (next-method))

(define (drawable? point)
  (and (finite? (vec2-x point)) (finite? (vec2-y point))))

(define-method (draw-picture (joint <joint>))
  (let* ((color (if (colliders-shown?) 'cyan (slot-ref joint 'stroke)))
         (ends (and color (joint-ends joint)))
         (end (and ends (world->local joint (cadr ends)))))
    (when (and end (drawable? end))
      (draw-line 0 0 (vec2-x end) (vec2-y end) color #:stroke-width (slot-ref joint 'stroke-width)))
    (when (colliders-shown?) (draw-circle 0 0 2 color)))
  (next-method))
