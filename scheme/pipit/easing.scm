;;; Easings: curves from (0, 0) to (1, 1).  Each family is given by its "in" curve.

(define-module (pipit easing)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:export (ease list-easings ->easing))

(define (bounce t)
  ;; Parabolas of equal curvature, each half as wide as the next; the last is cut at its top.
  (let loop ((left (* t 2.75)) (width 0.25))
    (if (or (<= left width) (= width 2))
        (* left (- width left))
        (loop (- left width) (* width 2)))))

(define families
  `((quad . ,(lambda (t) (* t t)))
    (cubic . ,(lambda (t) (* t t t)))
    (quart . ,(lambda (t) (* t t t t)))
    (sine . ,(lambda (t) (- 1 (cos (* t pi 1/2)))))
    (expo . ,(lambda (t) (/ (- (expt 1024.0 t) 1) 1023)))
    (circ . ,(lambda (t) (- 1 (sqrt (- 1 (* t t))))))
    (back . ,(lambda (t) (* t t (- (* 2.70158 t) 1.70158))))
    (elastic . ,(lambda (t) (* (expt 1024.0 (- t 1)) (cos (* (- t 1) pi 20/3)))))
    (bounce . ,bounce)))

(define easings
  (acons 'linear identity
         (append-map
          (match-lambda
            ((name . in)
             (define (out t) (- 1 (in (- 1 t))))
             (define (in-out t)
               (/ (if (< t 1/2) (in (* 2 t)) (+ 1 (out (- (* 2 t) 1)))) 2))
             (map (lambda (prefix curve) (cons (symbol-append prefix name) curve))
                  '(in- out- in-out-) (list in out in-out))))
          families)))

(define (list-easings)
  "Return the names of all easings: linear, in-quad, out-quad, in-out-quad and so on."
  (map car easings))

(define (->easing who easing)
  "Return the curve of EASING, a name or a procedure.  An error names the procedure WHO."
  (cond ((procedure? easing) easing)
        ((assq-ref easings easing))
        (else (wrong-argument who "a procedure or one of (list-easings)" easing))))

(define (ease easing t)
  "Return EASING, a name such as 'out-quad or a procedure, at T.  It is 0 up to 0 and 1 from 1."
  (let ((curve (->easing 'ease easing)))
    (cond ((<= t 0) 0.0)
          ((>= t 1) 1.0)
          (else (exact->inexact (curve t))))))
