;;; Our define-record-type does what Guile's does, in less code.

(use-modules (ice-9 match) (rnrs bytevectors) (system base compile)
             (pipit record) (support check))

(define-record-type <pair-of>
  (make-pair-of right left)
  pair-of?
  (left pair-left)
  (spare pair-spare set-pair-spare!)
  (right pair-right set-pair-right!))

(define-record-type <other> (make-other) other?)

(test "fields are filled by name, and the rest start as #f"
  (expect (match (make-pair-of 1 2) (($ <pair-of> left spare right) (list left spare right)))
          '(2 #f 1)))

(test "each operation is also a procedure"
  (let ((pairs (map make-pair-of '(1 2) '(3 4))))
    (for-each set-pair-right! pairs '(5 6))
    (set-pair-spare! (car pairs) 'spare)
    (expect (list (map pair-left pairs) (map pair-right pairs) (map pair-spare pairs))
            '((3 4) (5 6) (spare #f)))
    (expect (map pair-of? (list (car pairs) (make-other) 1)) '(#t #f #f))))

(test "an argument is evaluated once"
  (let ((count 0) (record (make-pair-of 1 2)))
    (pair-left (begin (set! count (+ count 1)) record))
    (expect count 1)))

(test "a record of another type is refused"
  (expect-error (pair-left (make-other)) "pair-left")
  (expect-error (set-pair-right! (make-other) 1) "set-pair-right!"))

(test "slips in the source are syntax errors"
  (expect-error (macroexpand #'(pair-left 1 2)) "Wrong number of arguments")
  (expect-error (macroexpand #'(define-record-type <a> (make-a b) a? (c a-c))) "no such field"))

(test "a record takes less than half the object code of Guile's"
  (define (size library)
    (let ((module (make-fresh-user-module)))
      (module-use! module (resolve-interface library))
      (bytevector-length
       (compile '(define-record-type <a> (make-a b c) a? (b a-b) (c a-c) (d a-d set-a-d!))
                #:to 'bytecode #:env module #:optimization-level 1))))
  (expect-that (< (* 2 (size '(pipit record))) (size '(srfi srfi-9)))))
