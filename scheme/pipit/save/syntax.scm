;;; What the writer and the reader of saves agree on.
;;;
;;; The syntax is a part of Scheme's, with #vec2(…), #rect(…) and #rgb(…).  Guile's own reader is of
;;; no use here: a game can extend it, it has options, and it has no limits.

(define-module (pipit save syntax)
  #:use-module (pipit documentation)
  #:export (size-limit-in-mib depth-limit number-limit delimiters string-escapes number-like?))

(define size-limit-in-mib 8)
(define depth-limit 200)
(define number-limit 2000)
(define delimiters (string->char-set " \t\r\n\f()\";|"))
(define string-escapes '((#\n . #\newline) (#\t . #\tab) (#\r . #\return)
                         (#\\ . #\\) (#\" . #\") (#\| . #\|)))

(document
 (size-limit-in-mib "How large a save may be.")
 (depth-limit "How deep lists and vectors may be nested.")
 (number-limit "How many characters a number may have.")
 (delimiters "The characters that end a number or a symbol.")
 (string-escapes "Each letter that may follow a backslash, with the character that it stands for."))

(define number-prefix (char-set #\+ #\- #\.))

(define (number-like? word)
  "Return true if the string WORD is to be read as a number, and so cannot be a bare symbol."
  (let ((start (string-skip word number-prefix)))
    (and start
         (or (char<=? #\0 (string-ref word start) #\9)
             (and (member word '("+inf.0" "-inf.0" "+nan.0")) #t)))))
