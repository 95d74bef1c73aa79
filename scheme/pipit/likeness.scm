;;; Names that may have been meant for a mistaken one.

(define-module (pipit likeness)
  #:use-module (srfi srfi-1)
  #:export (slip-for? likely-meant))

(define shortest-name 4)                ; anything shorter is one slip away from too much
(define most-guesses 3)

(define (spelling name)
  (symbol->string (if (keyword? name) (keyword->symbol name) name)))

(define (one-slip? a b)
  (cond ((or (null? a) (null? b)) (= 1 (+ (length a) (length b))))
        ((eqv? (car a) (car b)) (one-slip? (cdr a) (cdr b)))
        (else (or (equal? (cdr a) (cdr b)) (equal? (cdr a) b) (equal? a (cdr b))
                  (and (pair? (cdr a)) (equal? (cons* (cadr a) (car a) (cddr a)) b))))))

(define (slip-for? name other)
  "Return true if the symbols or keywords NAME and OTHER differ by one letter wrong, missing or
extra, or by two swapped."
  (let ((a (spelling name)) (b (spelling other)))
    (and (>= (max (string-length a) (string-length b)) shortest-name)
         (<= (abs (- (string-length a) (string-length b))) 1)
         (one-slip? (string->list a) (string->list b)))))

(define (likely-meant name known)
  "Return a text such as \" (is it text?)\", with those of the names KNOWN that NAME is a slip
for, or else the end of; or \"\" if there are none, or many."
  (define (ends-alike? other)
    (string-suffix? (string-append "-" (spelling name)) (spelling other)))
  (define (guesses alike?)
    (sort (map object->string (delete-duplicates (filter alike? known) eq?)) string<?))
  (let ((found (find pair? (list (guesses (lambda (other) (slip-for? name other)))
                                 (guesses ends-alike?)))))
    (if (and found (<= (length found) most-guesses))
        (format #f " (is it ~a?)" (string-join found " or "))
        "")))
