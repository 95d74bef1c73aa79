;;; The text of a save as data.  Nothing in it is evaluated, and the time is linear in its length.

(define-module (pipit save reader)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit color)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit rect)
  #:use-module (pipit save syntax)
  #:use-module (pipit vec2)
  #:export (make-save-reader))

(define number-characters (string->char-set "0123456789+-./eEinfa"))
(define exponent-marks (char-set #\e #\E))

;; What a crash leaves in a file, and what Scheme would read as something else.
(define not-in-symbols (char-set-union char-set:iso-control (string->char-set "'`,[]{}")))

(define (word->number word)
  (and (<= (string-length word) number-limit)
       (string-every number-characters word)
       ;; An exponent that is out of range is an error to Guile.
       (let ((number (if (string-index word exponent-marks)
                         (false-if-exception (string->number word 10))
                         (string->number word 10))))
         (and (real? number) number))))

(define (hex->char digits)
  (and (<= 1 (string-length digits) 6)
       (string-every char-set:hex-digit digits)
       (false-if-exception (integer->char (string->number digits 16)))))

(define (word->char name)
  (cond ((= (string-length name) 1) (string-ref name 0))
        ((string-prefix? "x" name) (hex->char (substring name 1)))
        (else (assoc-ref '(("space" . #\space) ("newline" . #\newline) ("tab" . #\tab)) name))))

(define constructors
  `(("#" . ,list->vector)
    ("#u8" . ,u8-list->bytevector)
    ("#vec2" . ,(lambda (parts) (apply vec2 parts)))
    ("#rect" . ,(lambda (parts) (apply rect parts)))
    ("#rgb" . ,(lambda (parts) (apply rgb parts)))))

(define tear (make-prompt-tag "tear"))

(define* (make-save-reader file bytes #:key torn?)
  "Return a thunk that gives each datum in BYTES, and then the end-of-file object; and one that
gives the line that it has reached.  It raises a load error about FILE at anything else, but for a
last datum that is cut short, if they may be TORN?."
  (define text (decode-text bytes (lambda () (raise-load-error file "this is not UTF-8 text"))))
  (define end (string-length text))
  (define at 0)

  (define (fail cause . parts)
    (raise-load-error file
                      (apply format #f cause
                             (map (lambda (part)
                                    (if (string? part)
                                        (string-take part (min 40 (string-length part)))
                                        part))
                                  parts))
                      #:line (current-line)))

  (define (current-line) (+ 1 (string-count text #\newline 0 (min at end))))

  (define (cut-short) (if torn? (abort-to-prompt tear) (fail "the file is cut short")))

  (define (peek)
    "Skip blanks and comments, and return the next character or #f."
    (and (< at end)
         (match (string-ref text at)
           ((or #\space #\newline #\tab #\page) (set! at (+ at 1)) (peek))
           (#\; (set! at (or (string-index text #\newline at) end)) (peek))
           (char char))))

  (define (next-is? char) (and (< at end) (eqv? (string-ref text at) char)))

  (define (take-to! index)
    (let ((taken (substring/copy text at index)))
      (set! at index)
      taken))

  (define (read-word) (take-to! (or (string-index text delimiters at) (if torn? (cut-short) end))))

  (define (read-escape)
    (when (>= at end) (cut-short))
    (let ((letter (string-ref text at)))
      (set! at (+ at 1))
      (or (if (eqv? letter #\x)
              (let ((digits (take-to! (or (string-index text #\; at) (cut-short)))))
                (set! at (+ at 1))
                (hex->char digits))
              (assv-ref string-escapes letter))
          (fail "a bad escape after \\~a" letter))))

  (define (read-quoted mark)
    (set! at (+ at 1))
    (let ((stop? (lambda (char) (or (eqv? char mark) (eqv? char #\\)))))
      (let loop ((parts '()))
        (let* ((part (take-to! (or (string-index text stop? at) (cut-short))))
               (closed? (next-is? mark)))
          (set! at (+ at 1))
          (if closed?
              (string-concatenate-reverse (cons part parts))
              (loop (cons* (string (read-escape)) part parts)))))))

  (define (dot?)
    (and (next-is? #\.) (< (+ at 1) end)
         (char-set-contains? delimiters (string-ref text (+ at 1)))))

  (define (read-list depth)
    (when (>= depth depth-limit) (fail "nested more than ~a deep" depth-limit))
    (set! at (+ at 1))
    (let loop ((items '()))
      (cond ((eqv? (peek) #\)) (set! at (+ at 1)) (reverse! items))
            ((and (pair? items) (dot?))
             (set! at (+ at 1))
             (let ((tail (read-datum (+ depth 1))))
               (unless (eqv? (or (peek) (cut-short)) #\)) (fail "more than one item after a dot"))
               (set! at (+ at 1))
               (append-reverse! items tail)))
            (else (loop (cons (read-datum (+ depth 1)) items))))))

  (define (read-hash depth)
    (match (read-word)
      ((or "#t" "#true") #t)
      ((or "#f" "#false") #f)
      ("#:" (if (next-is? #\|)
                (symbol->keyword (string->symbol (read-quoted #\|)))
                (fail "a keyword without a name")))
      (word
       (cond ((string-prefix? "#:" word) (symbol->keyword (string->symbol (substring word 2))))
             ((string-prefix? "#\\" word)
              (or (word->char (substring word 2)) (fail "~s is not a character" word)))
             ((and (next-is? #\() (assoc-ref constructors word))
              => (lambda (construct)
                   (let ((parts (read-list depth)))
                     (or (and (list? parts) (false-if-exception (construct parts)))
                         (fail "~a(...) has the wrong parts" word)))))
             (else (fail "~s is not data" word))))))

  (define (read-datum depth)
    (match (peek)
      (#f (cut-short))
      (#\( (read-list depth))
      (#\) (fail "a \")\" where data should be"))
      (#\" (read-quoted #\"))
      (#\| (string->symbol (read-quoted #\|)))
      (#\# (read-hash depth))
      (_ (let ((word (read-word)))
           (cond ((number-like? word) (or (word->number word) (fail "~s is not a number" word)))
                 ((or (string=? word ".") (string-index word not-in-symbols))
                  (fail "~s is not data" word))
                 (else (string->symbol word)))))))

  (define (read-top)
    (let ((start at))
      (call-with-prompt tear
        (lambda () (read-datum 0))
        (lambda (_)
          ;; Only a datum at the top starts a line.
          (set! at start)
          (when (string-contains text "\n(" start) (fail "this is never closed"))
          (set! at end)
          the-eof-object))))

  (values (lambda () (if (peek) (read-top) the-eof-object))
          current-line))
