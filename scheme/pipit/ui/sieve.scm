;;; A quick sieve for hit tests: it rules out most nodes from their fields alone, and makes no
;;; garbage for them.  What it lets through still needs the exact test.

(define-module (pipit ui sieve)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-4)
  #:use-module (pipit asset core)
  #:use-module (pipit asset image)
  #:use-module (pipit node layout)
  #:use-module (pipit rect)
  #:use-module (pipit vec2)
  #:export (make-sieve))

(define-syntax-rule (source node index)
  (bytevector-ieee-single-native-ref (node-ref node look) (+ (layout source) (* 4 index))))

(define-syntax-rule (within? x y left top width height)
  ;; The unit to spare covers rounding.
  (and (<= (- left 1.0) x (+ left width 1.0)) (<= (- top 1.0) y (+ top height 1.0))))

(define-syntax-rule (near-origin? node x y width height)
  ;; Whether it is centred or not.
  (and (<= (abs (+ x (field-ref node origin-x))) (+ width 1.0))
       (<= (abs (+ y (field-ref node origin-y))) (+ height 1.0))))

(define (plain? node)
  (and (node-ref node parent) (not (flag? node pinned))
       (= (bytevector-length (node-ref node look)) (layout look-size))))

(define-syntax-rule (with-local-point (x y) (node point) body)
  (let* ((across (- (f64vector-ref point 0) (field-ref node position-x)))
         (down (- (f64vector-ref point 1) (field-ref node position-y)))
         (turn (field-ref node rotation))
         (x (/ (if (= turn 0.0) across (+ (* across (cos turn)) (* down (sin turn))))
               (field-ref node scale-x)))
         (y (/ (if (= turn 0.0) down (- (* down (cos turn)) (* across (sin turn))))
               (field-ref node scale-y))))
    body))

(define-syntax-rule (define-remembering (name argument) body)
  ;; Neighbours mostly share their parent, their image and their box.
  (define name
    (let ((key #f) (result #f))
      (lambda (argument)
        (unless (eq? argument key)
          (set! result body)
          (set! key argument))
        result))))

(define (make-sieve locate box-of ->box)
  "Return a predicate that is false of a node only if a point is outside its box.  (LOCATE NODE) is
that point in NODE's coordinates, or #f.  (BOX-OF NODE) is #t for its picture, #f, or what ->BOX
makes a rect of.  The predicate is good until the tree changes."
  (define located (make-hash-table))
  (define (compute-point node)
    (if (plain? node)
        (let ((outer (point-in (node-ref node parent))))
          (and outer (with-local-point (x y) (node outer) (f64vector x y))))
        (or (hashq-ref located node)
            (and=> (locate node)
                   (lambda (point)
                     (hashq-set! located node (f64vector (vec2-x point) (vec2-y point))))))))
  (define-remembering (point-in node) (compute-point node))
  (define-remembering (sides-of box) (list->f64vector (rect->list (->box box))))
  (define-remembering (size-of image)
    (and (asset-loaded? image) (list->f64vector (data-size (asset-ref image)))))
  (define-syntax-rule (picture-near? node x y)
    (cond ((not (node-ref node image))
           (or (not (flag? node bounded))
               (within? x y (source node 0) (source node 1) (source node 2) (source node 3))))
          ((flag? node bounded) #t)
          ((> (source node 2) 0.0) (near-origin? node x y (source node 2) (source node 3)))
          (else (let ((size (size-of (node-ref node image))))
                  (or (not size)
                      (near-origin? node x y (f64vector-ref size 0) (f64vector-ref size 1)))))))
  (lambda (node)
    (or (not (plain? node))
        (let ((point (point-in (node-ref node parent)))
              (box (box-of node)))
          (and point box
               (with-local-point (x y) (node point)
                                 (if (eq? box #t)
                                     (picture-near? node x y)
                                     (let ((sides (sides-of box)))
                                       (within? x y (f64vector-ref sides 0) (f64vector-ref sides 1)
                                                (f64vector-ref sides 2)
                                                (f64vector-ref sides 3))))))))))
