;;; Arithmetic that is likely to be on floats, rewritten so that Guile's compiler knows that it is.
;;;
;;; Guile boxes each result unless it knows every operand to be a float, and it never knows that of
;;; an argument or a slot.  So an expression with a field or a dt in it is written twice, behind a
;;; test of its other operands.  Both give the same result, bit for bit.

(define-module (pipit live floats)
  #:use-module (ice-9 match)
  #:use-module (language tree-il)
  #:use-module (srfi srfi-1)
  #:export (float-formula))

(define operators '(+ - * /))
(define functions '(abs sin cos))
(define comparisons '(< <= = >= >))
(define signs '((zero? . =) (positive? . >) (negative? . <)))

(define (float-constant? object)
  (and (real? object) (inexact? object)))

;; A term is a number; (known TREE), (likely TREE) or (other TREE), for an operand that is a float,
;; will nearly always be one, or may be anything; or (OPERATOR TERM ...), which gives a float.
(define (float? term)
  (match term
    ((? number?) (float-constant? term))
    (('other _) #f)
    (_ #t)))

;; Negations are spelt so that (pipit live agree) has nothing to mend, which would box them.
(define (operation . term)
  (match term
    ((or ('- operand) ('- 0 operand) ('* -1 operand) ('* operand -1)) `(* -1.0 ,operand))
    (_ term)))

(define (tree->term tree name-of field?)
  (define (combine name procedure)
    (lambda (right-tree left+tree)
      (let* ((right (recur right-tree))
             (tree (make-call (tree-il-src tree) procedure (list (cdr left+tree) right-tree))))
        (cons (if (and (or (float? (car left+tree)) (float? right)) (not (eqv? right 0)))
                  (operation name (car left+tree) right)
                  (list 'other tree))
              tree))))
  (define (recur tree) (tree->term tree name-of field?))
  (match (and (call? tree) (cons (name-of (call-proc tree)) (call-args tree)))
    (((? (lambda (name) (memq name operators)) name) first second . rest)
     (car (fold (combine name (call-proc tree)) (cons (recur first) first) (cons second rest))))
    (((? (lambda (name) (memq name (cons '- functions))) name) (= recur (? float? operand)))
     (operation name operand))
    (_ (cond ((and (const? tree) (real? (const-exp tree))) (const-exp tree))
             ((field? tree) (list 'known tree))
             ((and (lexical-ref? tree) (eq? (lexical-ref-name tree) 'dt)) (list 'likely tree))
             (else (list 'other tree))))))

(define (operands term)
  (match term
    ((? number?) '())
    (((or 'known 'likely 'other) _) (list term))
    ((_ . terms) (append-map operands terms))))

(define (operations term)
  (match term
    ((or (? number?) ((or 'known 'likely 'other) _)) 0)
    ((_ . terms) (apply + 1 (map operations terms)))))

(define (negates? term)
  (match term
    ((or (? number?) ((or 'known 'likely 'other) _)) #f)
    (('* -1.0 _) #t)
    ((_ . terms) (any negates? terms))))

(define (term->formula term)
  (define variables
    (map (lambda (operand index) (cons operand (string->symbol (format #f "operand-~a" index))))
         (operands term) (iota (length (operands term)))))
  (define (spell term fast?)
    (let ((variable (assq-ref variables term)))
      (match term
        ((? number?) term)
        ;; A use of the variable itself would have it boxed on both paths.
        (('known _) (if fast? variable `(* 1.0 ,variable)))
        (((or 'likely 'other) _) variable)
        ((name . terms) (cons name (map (lambda (term) (spell term fast?)) terms))))))
  (define test
    (match-lambda
      ((('known _) . _) #f)
      ((('likely _) . variable) `(flonum? ,variable))
      ;; An exact zero has no sign to keep, and is an error as a divisor.
      ((_ . variable) `(or (flonum? ,variable) (and (fixnum? ,variable) (not (eq? ,variable 0)))))))
  (list (map cdr variables) (map cadar variables)
        `(and ,@(filter-map test variables)) (spell term #t) (spell term #f)))

(define* (float-formula tree name-of field? #:key stored?)
  "Return (VARIABLES TREES TEST FAST SLOW), where (if TEST FAST SLOW), with VARIABLES bound to
TREES, stands for TREE; or #f if that would box no less.  NAME-OF gives the name of the procedure of
Guile's that a tree refers to, FIELD? tells a tree that reads a field, and STORED? says that TREE
goes into one."
  (define (recur tree) (tree->term tree name-of field?))
  (define (comparison name trees)
    (let ((terms (map recur trees)))
      (and (any float? terms) (cons name terms))))
  (define name (and (call? tree) (name-of (call-proc tree))))
  (define term
    (cond ((memq name comparisons) (comparison name (call-args tree)))
          ((and (assq name signs) (= (length (call-args tree)) 1))
           (comparison (assq-ref signs name) `(,@(call-args tree) ,(make-const #f 0))))
          (else (let ((term (recur tree)))
                  (and (>= (operations term) (if stored? 1 2)) term)))))
  (and term
       (or (negates? term)
           (any (lambda (operand) (not (eq? (car operand) 'known))) (operands term)))
       (term->formula term)))
