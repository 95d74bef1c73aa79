;;; Data as the text of a save, laid out to be read.  Whatever this writes, the reader takes.

(define-module (pipit save writer)
  #:use-module (ice-9 match)
  #:use-module (ice-9 textual-ports)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit abbreviate)
  #:use-module (pipit color)
  #:use-module (pipit error)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit save syntax)
  #:use-module (pipit vec2)
  #:export (datum->text refuse-size))

(define columns 100)

;; A piece of text is a string, or one of these.
(define-record-type <group>
  (make-group opening pieces width)
  group?
  (opening group-opening)
  (pieces group-pieces)
  (width group-width))                  ; on one line

(define (width piece)
  (if (group? piece) (group-width piece) (string-length piece)))

(define (group opening pieces)
  (make-group opening pieces
              (fold (lambda (piece sum) (+ sum 1 (width piece))) (string-length opening) pieces)))

(define (hex char) (number->string (char->integer char) 16))

(define (quoted text mark)
  (define (plain? char)
    (and (not (eqv? char mark)) (not (eqv? char #\\))
         (or (char<=? #\space char #\~) (char-set-contains? char-set:graphic char))))
  (define (escaped char)
    (cond ((plain? char) (string char))
          ((find (lambda (escape) (eqv? (cdr escape) char)) string-escapes)
           => (lambda (escape) (string #\\ (car escape))))
          (else (string-append "\\x" (hex char) ";"))))
  (string-append (string mark)
                 (if (string-every plain? text)
                     text
                     (string-concatenate (map escaped (string->list text))))
                 (string mark)))

(define bare (char-set-union char-set:letter+digit (string->char-set "!$%&*+-./:<=>?@^_~")))

(define (symbol->text symbol)
  (let ((name (symbol->string symbol)))
    (if (and (string-every bare name) (not (member name '("" "."))) (not (number-like? name)))
        name
        (quoted name #\|))))

(define (refuse-size who)
  "Raise an error from WHO that says that its data is too large."
  (misuse who "the data is larger than the limit of ~a MiB" size-limit-in-mib))

(define (datum->piece who datum)
  (define room (* size-limit-in-mib 1024 1024))
  (define (spend! amount)
    (set! room (- room amount))
    (when (negative? room) (refuse-size who)))
  (define (word text)
    (spend! (+ (string-length text) 1))
    text)
  (define (refuse part)
    (misuse who "a save cannot hold ~a; it holds numbers, strings, symbols, keywords, characters, \
booleans, lists, vectors, bytevectors, vec2s, rects and colours"
            (abbreviate 80 (lambda (port) (write part port)))))
  (let convert ((part datum) (depth 0))
    (define (nested opening parts . tail)
      (when (>= depth depth-limit)
        (misuse who "the data contains itself, or is nested more than ~a deep" depth-limit))
      (spend! 2)
      (let ((pieces (lambda (parts) (map (lambda (part) (convert part (+ depth 1))) parts))))
        (group opening (append! (pieces parts) (if (null? tail) '() (cons "." (pieces tail)))))))
    (match part
      ((? real?) (let ((text (number->string part)))
                   (when (> (string-length text) number-limit)
                     (misuse who "a number has more than ~a digits" number-limit))
                   (word text)))
      ((? symbol?) (if (symbol-interned? part) (word (symbol->text part)) (refuse part)))
      ((? string?) (spend! (string-length part)) (quoted part #\"))
      ((? pair?)
       (when (circular-list? part) (misuse who "the data contains itself"))
       (match (cdr (last-pair part))
         ((? (lambda (tail) (eq? tail '()))) (nested "(" part))
         (tail (nested "(" (drop-right part 0) tail))))
      ((? (lambda (it) (eq? it #nil))) (refuse part))
      (() (nested "(" '()))
      ((? boolean?) (word (if part "#t" "#f")))
      ((? keyword?) (word (string-append "#:" (convert (keyword->symbol part) depth))))
      ((? char?) (word (if (char-set-contains? bare part)
                           (string #\# #\\ part)
                           (string-append "#\\x" (hex part)))))
      ((? vector?) (nested "#(" (vector->list part)))
      ((? bytevector?)
       (unless (memq (array-type part) '(vu8 u8)) (refuse part))
       (when (> (bytevector-length part) (/ room 2)) (refuse-size who))
       (nested "#u8(" (bytevector->u8-list part)))
      ((? vec2?) (nested "#vec2(" (list (vec2-x part) (vec2-y part))))
      ((? rect?) (if (every finite? (rect->list part))
                     (nested "#rect(" (rect->list part))
                     (refuse part)))
      ((? color?) (nested "#rgb(" (map (lambda (channel) (channel part))
                                       (list color-red color-green color-blue color-alpha))))
      (_ (refuse part)))))

(define (put-piece port piece column)
  "Write PIECE, which starts at COLUMN, and return the column after it.  In a group that is too long
for its line, each group starts a line and words fill theirs."
  (if (group? piece)
      (let* ((broken? (> (+ column (width piece)) columns))
             (start (+ column (string-length (group-opening piece))))
             (indent (min start (quotient columns 2))))
        (put-string port (group-opening piece))
        (let loop ((pieces (group-pieces piece)) (column start) (previous #f))
          (match pieces
            (() (put-char port #\)) (+ column 1))
            ((next . rest)
             (let ((from (cond ((not previous) column)
                               ((and broken? (or (group? next) (group? previous)
                                                 (>= (+ column 1 (width next)) columns)))
                                (put-char port #\newline)
                                (put-string port (make-string indent #\space))
                                indent)
                               (else (put-char port #\space) (+ column 1)))))
               (loop rest (put-piece port next from) next))))))
      (begin (put-string port piece) (+ column (string-length piece)))))

(define (datum->text who datum)
  "Return DATUM as text.  If a save cannot hold it, raise an error from the procedure WHO."
  (let ((piece (datum->piece who datum)))
    (call-with-output-string (lambda (port) (put-piece port piece 0)))))
