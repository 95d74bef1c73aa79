;;; Command lines: options, operands, and what to say about wrong ones.

(define-module (pipit command options)
  #:use-module (ice-9 binary-ports)
  #:use-module (ice-9 exceptions)
  #:use-module (ice-9 iconv)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:export (usage-error usage-error? parse-options option-values whole-number file-name
                        picture-output session-options))

(define-exception-type &usage-error &error make-usage-error usage-error?)

(document (usage-error? "Return true if EXCEPTION says that a command line is wrong."))

(define (usage-error template . arguments)
  "Raise an error about the command line, worded by TEMPLATE and ARGUMENTS as by format."
  (raise-exception (make-exception (make-usage-error)
                                   (make-exception-with-message
                                    (apply format #f template arguments)))))

(define (whole-number low high)
  "Return a parser of options whose values are whole numbers from LOW to HIGH."
  (lambda (option text)
    (let ((number (string->number text)))
      (if (and (exact-integer? number) (<= low number high))
          number
          (usage-error "~a takes a whole number from ~a to ~a, not ~s" option low high text)))))

(define (file-name option text)
  "Parse TEXT as the value of an OPTION that names a file."
  (if (string-null? text) (usage-error "~a takes a file name" option) text))

(define (opening file)
  "Return the first bytes of FILE as text, if it is an ordinary file that has some; or else #f."
  (false-if-exception
   (and (eq? (stat:type (stat file)) 'regular)
        (bytevector->string
         (call-with-input-file file (lambda (port) (get-bytevector-n port 32)) #:binary #t)
         "ISO-8859-1"))))

;; A slip of the hand must not cost the game's source.
(define (output parse what mark)
  (lambda (option text)
    (let* ((file (parse option text))
           (start (opening file)))
      (when (and start (not (string-contains start mark)))
        (usage-error "~a would overwrite ~a, which is not ~a" option text what))
      file)))

(define (picture-output parse)
  "Return a parser like PARSE for the name of a PNG to write.  It refuses another kind of file."
  (output parse "a PNG" "\x89PNG"))

(define (session-options file)
  "Return the options that pipit run and a bundle share, for parse-options.  FILE parses a name."
  `((#:headless?) (#:stats?) (#:fast?) (#:screenshot ,(picture-output file))
    (#:record ,(output file "a recording" "(pipit-recording")) (#:replay ,file)
    (#:frames ,(whole-number 0 (expt 10 12)))
    (#:seed ,(whole-number 0 (- (expt 2 64) 1)))))

(define* (parse-options arguments options #:key (short '()))
  "Return the operands among ARGUMENTS, and the options as a list of keywords and values.
OPTIONS has (KEYWORD) for each flag, and (KEYWORD PARSER) for each option that takes a value; PARSER
gets the option's name and that text.  SHORT has other spellings, such as (\"-o\" . \"--output\")."
  (define (spelling keyword)
    (string-append "--" (string-trim-right (symbol->string (keyword->symbol keyword)) #\?)))
  (let loop ((arguments arguments) (operands '()) (found '()))
    (match arguments
      (() (values (reverse operands) found))
      (("--" . rest) (values (append-reverse operands rest) found))
      (((? (lambda (text) (string-prefix? "-" text)) text) . rest)
       (let* ((split (string-index text #\=))
              (name (if split (substring text 0 split) text))
              (long (or (assoc-ref short name) name))
              (inline (if split (list (substring text (+ split 1))) '())))
         (match (find (lambda (option) (string=? (spelling (car option)) long)) options)
           (#f (usage-error "unknown option ~a" name))
           ((keyword)
            (when split (usage-error "~a takes no value" name))
            (loop rest operands (append found (list keyword #t))))
           ((keyword parse)
            (match (append inline rest)
              (() (usage-error "~a needs a value" name))
              ((value . rest)
               (loop rest operands (append found (list keyword (parse name value))))))))))
      ((operand . rest) (loop rest (cons operand operands) found)))))

(define (option-values keyword options)
  "Return all the values that KEYWORD has in OPTIONS, which parse-options gave."
  (match options
    (() '())
    (((? (lambda (key) (eq? key keyword))) value . rest) (cons value (option-values keyword rest)))
    ((_ _ . rest) (option-values keyword rest))))
