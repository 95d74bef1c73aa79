;;; The classes of bodies that have friction, and mass.
;;;
;;; They are colliders, which C moves in their space's step.  What it remembers of a rigid one is in
;;; that node's motion, a pipit_motion of src/physics/dynamics.h, where a rewind finds it.

(define-module (pipit physics body)
  #:use-module (oop goops)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-4)
  #:use-module (pipit collision hitbox)
  #:use-module (pipit collision node)
  #:use-module (pipit collision space)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node particles)
  #:use-module (pipit node picture)
  #:use-module (pipit physics primitives)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:use-module (pipit vec2)
  #:export (<rigid-body>
            <static-body> <kinematic-body> rigid-body? check-rigid
            mass friction bounciness surface-speed gravity-scale drag spin-drag upright? spin
            impact-speed body-asleep? world-gravity
            motion-of motion-index memory-in double-ref double-set! describe-physically))

(define (double-ref bytes index)
  "Return the double at INDEX among those in BYTES."
  (bytevector-ieee-double-native-ref bytes (* index 8)))

(define (double-set! bytes index value)
  "Store VALUE at INDEX among the doubles in BYTES."
  (bytevector-ieee-double-native-set! bytes (* index 8) value))

(define (memory-in node slot size)
  "Return the bytevector in NODE's SLOT, which gets one of SIZE zeros if it has none."
  (or (slot-ref node slot)
      (let ((bytes (make-bytevector size 0)))
        (slot-set! node slot bytes)
        bytes)))

(define motion-size (car (%physics-sizes)))

(define (motion-of body)
  "Return the motion of the rigid BODY."
  (memory-in body '%motion motion-size))

(define (motion-index member)
  "Return where MEMBER starts among the doubles of a motion."
  (case member ((spin) 0) ((impact) 1) ((push) 2) ((blow) 7) ((seal) 12)))


;;; Gravity

(define gravity (make-bytevector 16 0))

(game-state gravity)

(define world-gravity
  (make-procedure-with-setter
   (lambda () (vec2 (double-ref gravity 0) (double-ref gravity 1)))
   (lambda (value)
     (let ((pull (near-point 'world-gravity value)))
       (double-set! gravity 0 (vec2-x pull))
       (double-set! gravity 1 (vec2-y pull))
       (note-setting! gravity)))))

(document
 (world-gravity "(world-gravity) is how fast rigid bodies gain speed, as a vec2 in pixels a second
each second; (0 900) at first.  Settable."))

(define (reset-gravity!)
  (set! (world-gravity) '(0 900)))

(reset-gravity!)
(on-reset (reset-gravity!))

(define solver (%solver))

(define (describe-physically primitive handle id numbers . rest)
  "Call PRIMITIVE, %describe-matter! or its kin, for the collider ID of the space HANDLE, with the
list NUMBERS as a struct, and the REST."
  (apply primitive handle id solver gravity (list->f64vector numbers) rest))


;;; Classes

(define (check-mass who value)
  (check-argument who "a number from 1e-6 to 1e9" (lambda (it) (and (real? it) (<= 1e-6 it 1e9)))
                  value))

(define <physical>
  (make-class (list <collider>)
              (watched-slots redescribe!
                             (solid? #t check-boolean)
                             (friction 0.6 check-length)
                             (bounciness 0 check-length)
                             (surface-speed 0 check-number))
              #:name '<physical>))

(define <static-body> (make-class (list <physical> <solid>) '() #:name '<static-body>))

(define <kinematic-body>
  (make-class (list <static-body>) (watched-slots noop (spin 0 check-number))
              #:name '<kinematic-body>))

(define <rigid-body>
  (make-class (list <physical>)
              `((%motion #:init-value #f)
                (spin #:allocation #:virtual #:init-keyword #:spin
                      #:slot-ref ,(lambda (body) (double-ref (motion-of body) (motion-index 'spin)))
                      #:slot-set! ,(lambda (body value)
                                     (double-set! (motion-of body) (motion-index 'spin)
                                                  (check-number 'spin value))))
                ,@(watched-slots redescribe!
                                 (mass 1 check-mass)
                                 (gravity-scale 1 check-number)
                                 (drag 0 check-length)
                                 (spin-drag 0 check-length)
                                 (upright? #f check-boolean)))
              #:name '<rigid-body>))

(document
 (<static-body> "A <solid> with a #:friction, #:bounciness and #:surface-speed of its own.")
 (<kinematic-body> "A <static-body> that turns by its #:spin, as any node moves by its velocity.")
 (<rigid-body> "A <collider> that falls, turns, and pushes others of its kind.  More keywords:
#:mass, #:friction, #:bounciness, #:surface-speed, #:spin, #:gravity-scale, #:drag, #:spin-drag and
#:upright?."))

(define (physical? object) (is-a? object <physical>))

(define (rigid-body? object)
  "Return true if OBJECT is a <rigid-body>."
  (is-a? object <rigid-body>))

(define (check-rigid who object)
  "Return OBJECT if it is a rigid body, or else raise an error from WHO."
  (check-argument who "a rigid body" rigid-body? object))

(define-syntax-rule (define-surface-setting name text)
  (define-checked-setting (name name) ("a rigid, static or kinematic body" physical?) text))

(define-syntax-rule (define-rigid-setting name text)
  (define-checked-setting (name name) ("a rigid body" rigid-body?) text))

(define-surface-setting friction "(friction BODY) is how well it grips, from 0 up.  Settable.")
(define-checked-setting (bounciness bounciness)
  ("a rigid, static, kinematic or plain body" (lambda (it) (or (physical? it) (is-a? it <body>))))
  "(bounciness BODY) is the share of the speed that comes back when it hits or is hit.  Settable.")
(define-surface-setting surface-speed
  "(surface-speed BODY) is how fast its surface runs clockwise round it, as a belt's.  Settable.")
(define-rigid-setting mass "(mass BODY) is how hard it is to push.  Settable.")
(define-rigid-setting gravity-scale
  "(gravity-scale BODY) is what world-gravity is multiplied by, for it.  Settable.")
(define-checked-setting (drag drag)
  ("a rigid body or particles" (lambda (it) (or (rigid-body? it) (is-a? it <particles>))))
  "(drag BODY) is the rate, a second, at which it loses speed; also of <particles>.  Settable.")
(define-rigid-setting spin-drag
  "(spin-drag BODY) is the rate, a second, at which it loses spin.  Settable.")
(define-rigid-setting upright? "(upright? BODY) is true if nothing turns it.  Settable.")

(define-checked-setting (spin spin)
  ("a rigid or kinematic body, or particles"
   (lambda (it) (or (rigid-body? it) (is-a? it <kinematic-body>) (is-a? it <particles>))))
  "(spin BODY) is how fast it turns clockwise, in radians a second; or the #:spin of <particles>.
Settable.")

(define (impact-speed body)
  "Return the greatest speed at which the rigid BODY met anything in the last tick."
  (double-ref (motion-of (check-rigid 'impact-speed body)) (motion-index 'impact)))

(define (body-asleep? body)
  "Return true if the rigid BODY has come to rest, and the last tick left it so."
  (positive? (bytevector-u64-native-ref (motion-of (check-rigid 'body-asleep? body))
                                        (* 8 (motion-index 'seal)))))

(define (matter-of body . rigid-numbers)
  (cons* (friction body) (bounciness body) (surface-speed body) rigid-numbers))

(define-method (describe-matter (body <physical>) handle id)
  (describe-physically %describe-matter! handle id (matter-of body 0 0 0 0 0) #f))

(define-method (describe-matter (body <rigid-body>) handle id)
  (touch! body)                         ; C turns only a node that has a look of its own.
  (describe-physically %describe-matter! handle id
                       (matter-of body (mass body) (gravity-scale body) (drag body) (spin-drag body)
                                  (if (upright? body) 1 0))
                       (motion-of body)))

(define-method (advance (body <kinematic-body>) dt)
  (unless (zero? (spin body))
    (set! (rotation body) (+ (rotation body) (* (spin body) dt))))
  (next-method))
