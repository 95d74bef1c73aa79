;;; The promise to programs: nothing that tests/interface.txt lists may go, and nothing public is
;;; missing from it.  PIPIT_BLESS=1 adds what is new; only an edit can take anything out.
;;;
;;; A line is an area, a name, and then the name's traits: for a procedure the numbers of arguments
;;; and the keywords that it takes, and for a class its parents and keywords.

(use-modules (build-aux public) (ice-9 match) (ice-9 regex) (oop goops) (srfi srfi-1)
             (system foreign-library) (pipit primitives optional)
             (support check) (support program))

(define record (source-file "tests/interface.txt"))

(define (lines text) (delete "" (string-split text #\newline)))
(define (words . items) (map (lambda (item) (format #f "~a" item)) items))

(define (traits-of value)
  (if (is-a? value <class>)
      (append (map class-name (public-parents value)) (own-keywords value))
      (append (append-map (match-lambda
                            ((required optional keywords rest)
                             (append (iota (+ (length optional) 1) (length required))
                                     (if rest '(more) '())
                                     keywords)))
                          (parameters-of value))
              (if (procedure-with-setter? value) '(settable) '()))))

(define (scheme-entries)
  (append-map (lambda (topic)
                (map (lambda (name)
                       (apply words (string-join (map symbol->string (topic-module topic)) "/") name
                              (traits-of (public-value topic name))))
                     (topic-names topic)))
              (public-topics)))

(define (without pattern text)
  (regexp-substitute/global #f pattern text 'pre " " 'post))

(define header
  (without "/\\*([^*]|\\*+[^*/])*\\*+/" (read-text (source-file "src/pipit.h"))))

(define (packed text) (string-join (string-tokenize text) "~"))

(define (matches pattern proc)
  (map (lambda (found) (proc (match:substring found 1) (match:substring found 2)))
       (list-matches pattern header)))

(define (function-name declaration)
  (match:substring (string-match "(pipit_[a-z_]+)\\)?\\(" declaration) 1))

(define (c-entries)
  (define (function before declaration)
    (words "c" (function-name declaration) (packed declaration)))
  ;; Members are numbered, as hosts are compiled with their places.
  (define (compound body name)
    (let* ((separator (if (string-index body #\;) #\; #\,))
           (members (delete "" (map packed (string-split body separator)))))
      (apply words "c" name (map (lambda (member place) (format #f "~a:~a" place member))
                                 members (iota (length members))))))
  (append (matches "\n(PIPIT_API|static inline) ([^;{]*)" function)
          (matches "(typedef) ([^;{]*\\));" function)
          (matches "typedef (enum|struct) \\{([^{}]*\\} pipit_[a-z_]+);"
                   (lambda (_ text)
                     (apply compound (map string-trim-both (string-split text #\})))))
          (matches "typedef struct (pipit_value) \\{(.*)\\} pipit_value;"
                   (lambda (name body) (compound body name)))
          (matches "#define (PIPIT_[A-Z_]+) (\\([^\n]*)"
                   (lambda (name value) (words "c" name value)))))

(define (options-in text)
  (map (lambda (found) (match:substring found 1)) (list-matches " (--?[a-z][-a-z]*)" text)))

(define (command-entries)
  (reverse
   (fold (lambda (line entries)
           (cond ((string-match "^  pipit ([^ ]+)" line)
                  => (lambda (found) (cons (words "command" (match:substring found 1)) entries)))
                 ((string-match "^   ( -[^ ]+( [^ ]+)*)" line)
                  => (lambda (found)
                       (cons (append (car entries) (options-in (match:substring found 1)))
                             (cdr entries))))
                 (else entries)))
         (list (apply words "command" "play"
                      (append-map (lambda (found) (options-in (match:substring found)))
                                  (list-matches "\n  -[^ ]+"
                                                (with-output-to-string
                                                  (lambda ()
                                                    ((@ (pipit command player) player-main)
                                                     "." '("--help"))))))))
         (lines (output-of (run "pipit" "--help"))))))

(define (facts entries)
  (append-map (match-lambda
                ((area name . traits)
                 (cons (list area name) (map (lambda (trait) (list area name trait)) traits))))
              entries))

(define (lacking some others)
  (let ((known (make-hash-table)))
    (for-each (lambda (fact) (hash-set! known fact #t)) others)
    (remove (lambda (fact) (hash-ref known fact)) some)))

(define (write-record! entries)
  (call-with-output-file record
    (lambda (port)
      (for-each (lambda (line) (display line port) (newline port))
                (sort (map string-join entries) string<?)))))

(define (left-out? fact)
  (any (lambda (part) (and (equal? (car fact) (format #f "pipit/~a" part)) (not (part-file part))))
       (optional-parts)))

(test "all that has been promised is there, and all that is public has been recorded"
  (let* ((entries (append (scheme-entries) (c-entries) (command-entries)))
         (promised (remove left-out? (facts (map string-tokenize (lines (read-text record)))))))
    (expect (lacking promised (facts entries)) '())
    (if (getenv "PIPIT_BLESS")
        (write-record! entries)
        (expect (lacking (facts entries) promised) '()))))

(test "the library has each function of its header"
  (let ((library (load-foreign-library "libpipit"))
        (names (matches "\n(PIPIT_API) ([^;]*)" (lambda (_ text) (function-name text)))))
    (expect-that (member "pipit_create" names))
    (expect (remove (lambda (name) (false-if-exception (foreign-library-pointer library name)))
                    names)
            '())))

(test "the reference has today's docstrings; make reference writes it"
  (for-each need-part (optional-parts))
  (expect (lset-xor string=?
                    (lines (output-of (run "guile" "-L" (source-file ".") "-s"
                                           (source-file "build-aux/reference.scm") "markdown")))
                    (lines (read-text (source-file "docs/reference.md"))))
          '()))
