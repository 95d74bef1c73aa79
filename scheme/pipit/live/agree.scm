;;; Making compiled code agree with the interpreter, since a game changes from one to the other
;;; at a moment that no replay can repeat.
;;;
;;; Once Guile's compiler knows that a number is a float, it negates zero to zero, not to minus
;;; zero, which atan can tell; and it rounds a fraction before comparing the two.  And it evaluates
;;; the operands of some primitives, such as >, in another order, or not all of them.

(define-module (pipit live agree)
  #:use-module (ice-9 match)
  #:use-module (language tree-il)
  #:use-module (srfi srfi-1)
  #:export (agree-with-interpreter))

(define (constant? number)
  (lambda (tree) (and (const? tree) (eqv? (const-exp tree) number))))

(define (rounded? tree)
  (let ((value (and (const? tree) (const-exp tree))))
    (and (real? value) (exact? value) (not (= value (exact->inexact value))))))

(define (negation operand generic)
  "Return a tree for minus OPERAND.  GENERIC makes one from a reference to it, if it is no float."
  (let* ((name (gensym "operand"))
         (use (lambda () (make-lexical-ref #f 'operand name))))
    (make-let #f '(operand) (list name) (list operand)
              (make-conditional #f (make-primcall #f 'flonum? (list (use)))
                                (make-primcall #f '* (list (make-const #f -1.0) (use)))
                                (generic (use))))))

(define (hidden tree)
  (make-call #f (make-module-ref #f '(guile) 'identity #t) (list tree)))

(define (inert? tree)
  (or (const? tree) (lambda? tree)))

(define (in-order operands use)
  "Return a tree that evaluates OPERANDS from left to right, and then what USE makes of them."
  (let bind ((rest operands) (bound '()))
    (match rest
      (() (use (reverse bound)))
      (((? inert? operand) . rest) (bind rest (cons operand bound)))
      ((operand . rest)
       (let ((name (gensym "operand")))
         (make-let #f '(operand) (list name) (list operand)
                   (bind rest (cons (make-lexical-ref #f 'operand name) bound))))))))

(define (order-matters? operands)
  (and (> (length operands) 1)
       (not (every (lambda (tree) (or (inert? tree) (lexical-ref? tree))) operands))))

(define (agree-with-interpreter tree name-of)
  "Return the Tree-IL TREE, mended.  NAME-OF gives the name of the procedure of Guile's that a tree
refers to, or #f."
  (define (mend tree)
    (define (again . arguments) (make-call (tree-il-src tree) (call-proc tree) arguments))
    (match (and (call? tree) (cons (name-of (call-proc tree)) (call-args tree)))
      (('- operand) (negation operand again))
      ((or ('- (? (constant? 0) other) operand) ('* (? (constant? -1) other) operand)
           ('* operand (? (constant? -1) other)))
       (negation operand (lambda (use) (again other use))))
      (('* first second . (and rest (_ . _)))
       (if (any (constant? -1) (call-args tree))
           (mend (apply again (mend (again first second)) rest))
           tree))
      (((or '< '<= '= '>= '>) . operands)
       (apply again (map (lambda (part) (if (rounded? part) (hidden part) part)) operands)))
      (_ tree)))
  (define (order-and-mend tree)
    (if (and (call? tree) (order-matters? (call-args tree)) (name-of (call-proc tree)))
        (in-order (call-args tree)
                  (lambda (operands)
                    (mend (make-call (tree-il-src tree) (call-proc tree) operands))))
        (mend tree)))
  (post-order order-and-mend tree))
