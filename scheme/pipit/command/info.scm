;;; The command info.

(define-module (pipit command info)
  #:use-module (ice-9 match)
  #:use-module (pipit command facts)
  #:use-module (pipit command options)
  #:use-module (pipit file)
  #:export (info-main))

(define (escape char)
  (cond ((memv char '(#\" #\\)) (string #\\ char))
        ((char<? char #\space)
         (string-append "\\u" (string-pad (number->string (char->integer char) 16) 4 #\0)))
        (else (string char))))

(define (->json value)
  (match value
    ((? number?) (number->string value))
    ((? symbol?)
     (string-append "\"" (string-concatenate (map escape (string->list (symbol->string value))))
                    "\""))
    ((items ...) (string-append "[" (string-join (map ->json items) ", ") "]"))))

(define (member->json fact)
  (string-append (->json (car fact)) ": " (->json (cdr fact))))

(define (info-main arguments)
  "Do what pipit info ARGUMENTS asks, and return the exit status."
  (define-values (operands options) (parse-options arguments '()))
  (match operands
    ((name)
     (let ((facts (data-facts (load-any (resolve-file-name name)))))
       (format #t "{~a}~%" (string-join (map member->json facts) ", "))
       0))
    (_ (usage-error "info takes one file"))))
