;;; Seeded random use of (pipit physics): no call ends the process, and a rewind is exact.
;;; PIPIT_EFFORT multiplies the rounds.

(use-modules (ice-9 match) (rnrs bytevectors) (srfi srfi-1)
             (pipit) (pipit collision space) (pipit guard) (pipit physics)
             (pipit physics primitives) (pipit primitives) (pipit rewind keeper)
             (support check) (support collision) (support game) (support physics) (support terrain))

(define effort (string->number (or (getenv "PIPIT_EFFORT") "1")))

(define (any-of items) (list-ref items (random (length items))))

(define joint-classes
  (list <hinge-joint> <weld-joint> <rail-joint> <rod-joint> <rope-joint> <spring-joint>))

(define (wild-number)
  (* (any-of '(1 1 -1))
     (any-of (list 0 1 1/3 (random 100.0) (random 100.0) (expt 10.0 (- (random 30) 10)) 1e-6 1e9
                   1e18 1e308 5e-324 (expt 10 400) +inf.0 +nan.0))))

(define (wild-point) (list (wild-number) (wild-number)))

(define (wild-value nodes)
  (match (random 12)
    ((or 0 1 2 3) (wild-number))
    ((or 4 5 6) (wild-point))
    (7 (any-of nodes))
    (8 (cons (any-of '(polygon line)) (map (lambda (_) (wild-point)) (iota (random 6)))))
    (9 `(,@(any-of '(() (ellipse) (capsule))) ,@(wild-point) ,@(wild-point)))
    (10 `(circle ,@(wild-point) ,(wild-number)))
    (_ (any-of (list #t #f '() 'a "a" #:at 1+2i car <joint> #vu8(1))))))

(define slots
  '(x y velocity rotation scale-x scale-y hitbox solid? one-way? paused? pinned? collision-mask name
      mass friction bounciness surface-speed spin gravity-scale drag spin-drag upright?
      to anchor collide? strength stroke limits motor-speed motor-torque end turns? length
      stiffness damping))

(define procedures
  (append-map (match-lambda
                ((? procedure-with-setter? procedure) (list procedure (setter procedure)))
                ((? procedure? procedure) (list procedure))
                (_ '()))
              (map cdr (sort (module-map (lambda (name variable)
                                           (cons (symbol->string name) (variable-ref variable)))
                                         (resolve-interface '(pipit physics)))
                             (lambda (a b) (string<? (car a) (car b)))))))

(define (populate! scene)
  "Return the nodes of a new, busy level."
  (let* ((bodies (map-in-order (lambda (i)
                                 ((any-of (list crate ball))
                                  scene (+ 30 (random 80)) (* i -17) #:bounciness (random 0.5)))
                               (iota 12)))
         (joints (map-in-order (lambda (class)
                                 (add (any-of (cons scene bodies)) class
                                      #:to (any-of (cons #f bodies)) #:strength (random 1e5)))
                               joint-classes)))
    `(,@bodies ,@joints
               ,(add scene <kinematic-body> #:x 40 #:y 20 #:spin 1 #:hitbox '(-20 -2 40 4))
               ,(add scene <static-body> #:x 90 #:y 30 #:surface-speed 20)
               ,(walker scene 120 -50))))

(define (meddle! scene nodes)
  (let ((node (any-of nodes))
        (value (wild-value nodes)))
    (match (random 20)
      (0 (detach! node))
      ((or 1 2) (attach! (any-of (list scene scene (any-of nodes))) node))
      (3 ((any-of (list apply-force! apply-impulse!)) node value #:at (wild-point)))
      (4 (set! (world-gravity) value))
      ((or 5 6 7 8) (apply (any-of procedures) node (list-head (list value) (random 2))))
      (_ (slot-set! node (any-of (filter (lambda (slot) (slot-exists? node slot)) slots)) value)))))

(define (basin scene)
  (add-level scene (layer "#......#" "#......#" "#`.==./#" "########")))

(test-game "any calls at all leave the game running" (scene)
  (basin scene)
  (set! (colliders-shown?) #t)
  (let ((done (append-map (lambda (seed)
                            (set! *random-state* (seed->random-state seed))
                            (set! (world-gravity) '(0 900))
                            (let* ((nodes (populate! scene))
                                   (failures
                                    (map-in-order (lambda (i)
                                                    (when (zero? (modulo i 10)) (ticks 1))
                                                    (call-guarded #f (lambda ()
                                                                       (meddle! scene nodes))))
                                                  (iota 400))))
                              (step)
                              (for-each detach! nodes)
                              failures))
                          (iota (* 25 effort)))))
    (expect-that (< (/ (length done) 3) (count not done)))
    (expect (string-contains (logged) "error:") #f)))

(test-game "so do any bytes in the primitives' structs" (scene)
  (define (noise size)
    (u8-list->bytevector (map (lambda (_) (any-of (list 0 255 127 64 (random 256)))) (iota size))))
  (set! *random-state* (seed->random-state 1))
  (let* ((nodes (populate! scene))
         (space (space-of scene))
         (handle (space-handle space))
         (motions (map (lambda (_) (noise (car (%physics-sizes)))) (iota 4))))
    (expect-error (%describe-matter! handle 1 car (noise 16) (noise 64) #f) "expected a solver")
    (do ((i 0 (+ i 1))) ((= i (* 200 effort)))
      (%describe-matter! handle (random 25) (%solver) (noise 16) (noise 64)
                         (any-of (cons #f motions)))
      (%describe-joint! handle (random 25) (%solver) (noise 16) (noise 112)
                        (noise (cdr (%physics-sizes))) (any-of (cons #f motions)))
      (ticks 1))))


;;; Rewinding

(define-node <meddler> () (nodes '()) (bumps 0))

(define-method (update (meddler <meddler>) dt)
  (let ((body (any-of (take (nodes meddler) 12))))
    (match (and (not (< 120 (tick-count) 330)) (random 60))
      (0 (apply-impulse! body (list (random 200) -300) #:at '(0 0)))
      (1 (if (parent body) (detach! body) (attach! (parent meddler) body)))
      (2 (set! (mass body) (+ 1 (random 9))))
      (3 (set! (world-gravity) (list (random 99) 900)))
      (_ #f))))

(define-method (on-touch (body <rigid-body>) other)
  (and=> (find-node (scene-of body) 'meddler)
         (lambda (meddler) (set! (bumps meddler) (+ (bumps meddler) 1)))))

(test-game "from any moment, asleep or not, a rewound game goes on exactly as it did" (scene)
  (set! *random-state* (seed->random-state effort))
  (basin scene)
  (ground scene #:y 100)
  (let* ((stack (pyramid (add scene <node> #:x 300 #:y 100) 4))
         (meddler (add scene <meddler> #:name 'meddler #:nodes (populate! scene))))
    (define (look)
      (cons* (tick-count) (bumps meddler) (map body-asleep? stack)
             (map (lambda (node) (cons (xy (velocity node)) (pose node)))
                  (append stack (nodes meddler)))))
    (define (go-on count)
      (set! (game-paused?) #f)
      (map-in-order (lambda (_) (step) (look)) (iota count)))
    (run-script scene
      (wait-ticks 250)
      (apply-impulse! (car stack) '(900 0)))
    (keep-past!)
    (let ((history (go-on 360)))
      (expect (map (lambda (tick) (caaddr (list-ref history tick))) '(10 240 260))
              '(#f #t #f))
      (for-each (lambda (index)
                  (rewind-to! (car (list-ref history index)))
                  (expect (cons (look) (go-on 25)) (take (drop history index) 26)))
                '(330 240 200 110 60 25 0)))))

(test-game "the gravity that the author sets outlasts a rewind, and the game's own does not" (scene)
  (define box (crate scene 0 0))
  (keep-past!)
  (step 5)
  (set! (world-gravity) '(0 60))
  (run-script scene (wait-ticks 3) (set! (world-gravity) '(0 0)))
  (step 5)
  (rewind-to! 1)
  (set! (game-paused?) #f)
  (step 2)
  (expect (xy (world-gravity)) '(0.0 60.0))
  (expect-near (velocity-y box) (+ 15 1 1)))
