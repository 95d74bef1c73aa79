;;; Compiled game code does what interpreted code does.

(use-modules (pipit) (pipit live inline) (srfi srfi-1) (system base compile)
             (support check) (support game))

(define here (current-module))

(define* (compiled expression #:optional (level 2))
  (compile (inline-fields (macroexpand expression) here) #:from 'tree-il #:env here
           #:optimization-level level #:warning-level 0))

(define state (seed->random-state 7))
(define (pick items) (list-ref items (random (length items) state)))

(define (formula depth)
  (if (zero? depth)
      (pick '(a b dt dt (position-x node) (rotation node) 2 0.1 1/3 0))
      (case (random 6 state)
        ((0) `(,(pick '(- abs sin)) ,(formula (- depth 1))))
        ((1) `(,(pick '(+ *)) ,(formula 0) ,(formula (- depth 1)) ,(formula 0)))
        (else `(,(pick '(+ - * /)) ,(formula (- depth 1)) ,(formula (random depth state)))))))

(define (statement)
  (case (random 3 state)
    ((0) (formula 3))
    ((1) `(,(pick '(< >= =)) ,(formula 2) ,(formula 1)))
    (else `(begin (set! (position-y node) ,(formula 2)) (position-y node)))))

(test "formulas give the same results, for operands of every kind"
  (let* ((sources (list-tabulate 40 (lambda (_) `(lambda (node a b dt) ,(statement)))))
         (node (make <node> #:x 12.5 #:rotation -0.3))
         (values '(0.25 -3.0 7 -2 0 0.0 2/3 1e308 100000000000000000000 1+2i "text")))
    (define (outcome procedure arguments)
      (let ((result (false-if-exception (list (apply procedure node arguments)))))
        ;; Guile's own compiler and interpreter differ on the sign of a zero.
        (if (equal? result '(-0.0)) '(0.0) result)))
    (for-each (lambda (source fast)
                (do ((round 0 (+ round 1))) ((= round 30))
                  (let ((arguments (list (pick values) (pick values) (pick '(0.016 0.016 1/60)))))
                    (expect (list source arguments (outcome fast arguments))
                            (list source arguments (outcome (eval source here) arguments))))))
              sources (compiled `(list ,@sources)))))

(test "a negated zero keeps its sign, and a fraction is compared exactly"
  (let ((source '(lambda (node)
                   (let ((x (position-x node)) (y (position-y node)))
                     (list (atan (- x) -1) (- 0 x) (* x -1) (* 2 -1 x) (- (length '(a)))
                           (< y 1/3) (= (position-y node) 1/3)))))
        (node (make <node> #:y 1/3)))
    (expect ((compiled source) node) (list (- pi) -0.0 -0.0 -0.0 -1 #t #f))
    (expect ((compiled source) node) ((eval source here) node))))

(test "operands are evaluated from left to right, and all of them"
  (let ((sources
         (map (lambda (call)
                `(lambda (node)
                   (let ((seen '()))
                     (define (see value) (set! seen (cons value seen)) value)
                     (let ((value ,call)) (list value (reverse seen))))))
              '((> (see 1) (see 2)) (>= (see 1) (see 2)) (char>? (see #\a) (see #\b))
                (< (see 3) (see 2) (see 1)) (= 1 2 (see 3)) (<= (see 1) (see 2) (see 3))
                (> (* (see 1) (position-x node)) (see 2)) (list seen (see 1) seen)
                (cons* (see 1) (see 2) (see 3)) (append (see '(1)) (see '(2)))
                (memq (see 1) (see '())) (vector seen (begin (set! seen '(0)) seen))
                (list seen (begin (set! seen '(0)) seen))))))
    (for-each (lambda (source fast)
                (expect (list source (fast (make <node>)))
                        (list source ((eval source here) (make <node>)))))
              sources (compiled `(list ,@sources)))))

(test "the quick compiler takes a formula too"
  (expect ((compiled '(lambda (node speed dt) (+ (position-x node) (* speed dt))) 1)
           (make <node> #:x 1) 4 0.5)
          3.0))

(define-node <crate> () (weight 5))
(define-node <safe> (<crate>) (lock 'shut))
(define-major-mode <weighing> () (weight 7))

(test "a slot's accessor follows classes, defaults and methods"
  (let ((weigh (compiled '(lambda (it) (weight it))))
        (load! (compiled '(lambda (it value) (set! (weight it) value))))
        (things (list (make <crate>) (make <safe> #:weight 9) (make <weighing>))))
    (define (weights) (map weigh things) (map weigh things) (map weigh things))
    (expect (weights) '(5 9 7))
    (eval '(define-node <crate> () (label "") (weight 6)) here)
    (expect (weights) '(6 9 7))
    (for-each (lambda (value) (load! (first things) value)) '(1 2 3))
    (eval '(define-node <crate> () (weight 8)) here)
    (expect (weights) '(3 9 7))
    (eval '(define-method (weight (safe <safe>)) 100) here)
    (eval '(define-method ((setter weight) (crate <crate>) (value <string>)) (note value)) here)
    (load! (first things) "heavy")
    (expect (list (weights) (notes)) '((3 100 7) ("heavy")))
    (eval '(define-node <crate> ()) here)
    (expect-error (weigh (first things)) "weight")
    (expect-error (weigh 'junk) "weight")))
