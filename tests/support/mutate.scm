;;; Seeded damage to files.

(define-module (support mutate)
  #:use-module (ice-9 binary-ports)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:export (write-mutant))

(define (mutate bytes state)
  (define (somewhere) (random (+ (length bytes) 1) state))
  (define (some-of items most) (take items (min (length items) (random most state))))
  (define-values (before after) (split-at bytes (somewhere)))
  (case (random 8 state)
    ((0) before)
    ((1) (append before (list (random 256 state)) after))
    ((2 3 4) (append before (drop after (length (some-of after 12)))))
    (else (append before (some-of (drop bytes (somewhere)) 12) after))))

(define (write-mutant file bytes state)
  "Write BYTES to FILE, after one to three cuts, insertions and copies chosen by the random STATE."
  (call-with-output-file file
    (lambda (port)
      (put-bytevector port (u8-list->bytevector (fold (lambda (_ bytes) (mutate bytes state))
                                                      (bytevector->u8-list bytes)
                                                      (iota (+ 1 (random 3 state)))))))
    #:binary #t))
