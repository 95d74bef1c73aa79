;;; Tests and expectations.  SRFI-64 alone passes a test that raises where it expects #f, and does
;;; not look at which error it was.

(define-module (support check)
  #:use-module (ice-9 binary-ports)
  #:use-module (ice-9 iconv)
  #:use-module (ice-9 textual-ports)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-64)
  #:use-module (pipit error)
  #:export (test skip after-test
                 expect expect-that expect-near expect-text expect-error occurrences
                 source-file shared-file scratch write-text read-text read-bytes await))

(define expectations 0)
(define cleanups '())
(define scratch-directory #f)

(define (after-test thunk)
  "Call THUNK when this test ends."
  (set! cleanups (cons thunk cleanups)))

(define (skip reason)
  "End this test as skipped, for REASON."
  (throw 'skip reason))

(define (run-test name body)
  (set! expectations 0)
  (let ((outcome (with-exception-handler identity (lambda () (body) 'done) #:unwind? #t)))
    (for-each (lambda (thunk) (thunk)) cleanups)
    (set! cleanups '())
    (cond ((eq? outcome 'done) (test-assert name (positive? expectations)))
          ((eq? (exception-kind outcome) 'skip)
           (test-skip 1)
           (test-assert (format #f "~a (~a)" name (car (exception-args outcome))) #f))
          ((eq? (exception-kind outcome) 'left-out)
           (run-test name (lambda () (skip "it needs a part that was left out"))))
          (else
           (format #t "  ~a~%" (if (eq? (exception-kind outcome) 'unmet)
                                   (car (exception-args outcome))
                                   (describe-exception outcome)))
           (test-assert name #f)))))

(define-syntax-rule (test name body ...)
  "Run BODY as the test NAME.  It passes if it expects something, and all of that holds."
  (run-test name (lambda () body ...)))

(define (judge met? expression actual expected)
  (set! expectations (+ expectations 1))
  (unless met?
    (throw 'unmet (format #f "~s~%    gave ~s~%    not  ~s" expression actual expected))))

(define-syntax-rule (define-expectation name agree? text)
  (define-syntax-rule (name expression expected-value)
    text
    (let ((actual expression) (expected expected-value))
      (judge (agree? actual expected) 'expression actual expected))))

(define (near? a b)
  (if (list? a)
      (and (= (length a) (length b)) (every near? a b))
      (< (abs (- a b)) 1e-3)))

(define-expectation expect equal? "Expect EXPRESSION to equal EXPECTED-VALUE.")
(define-expectation expect-near near? "Expect a number, or a list of them, to within a thousandth.")
(define-expectation expect-text string-contains "Expect a string to contain another.")

(define-syntax-rule (expect-that (predicate argument ...))
  "Expect PREDICATE to hold."
  (let ((arguments (list argument ...)))
    (judge (apply predicate arguments) '(predicate argument ...) arguments 'predicate)))

(define-syntax-rule (expect-error expression text)
  "Expect EXPRESSION to raise an error whose message contains TEXT."
  (let ((message (with-exception-handler describe-exception
                   (lambda () expression "no error")
                   #:unwind? #t)))
    (judge (string-contains message text) 'expression message text)))

(define (occurrences text part)
  "Return how often PART is in TEXT."
  (let loop ((start 0) (count 0))
    (let ((at (string-contains text part start)))
      (if at (loop (+ at 1) (+ count 1)) count))))

(define (source-file name)
  "Return the absolute name of the project's file NAME."
  (in-vicinity (canonicalize-path (getenv "PIPIT_SOURCE")) name))

(define (shared-file name)
  "Return the absolute name of NAME in ../shared, or skip this test if that is absent."
  (let ((file (source-file (in-vicinity "../shared" name))))
    (if (file-exists? file) (canonicalize-path file) (skip "../shared is absent"))))

(define* (scratch #:optional name)
  "Return a directory that is deleted after this test, or the file NAME in it."
  (unless scratch-directory
    (set! scratch-directory (canonicalize-path (mkdtemp "/tmp/pipit-test-XXXXXX")))
    (after-test (lambda ()
                  (system* "rm" "-rf" scratch-directory)
                  (set! scratch-directory #f))))
  (if name (in-vicinity scratch-directory name) scratch-directory))

(define* (write-text name text #:optional (encoding "UTF-8"))
  "Write TEXT to the scratch file NAME, and return its absolute name."
  (let ((file (scratch name)))
    (unless (file-exists? (dirname file)) (system* "mkdir" "-p" (dirname file)))
    (call-with-output-file file
      (lambda (port) (put-bytevector port (string->bytevector text encoding)))
      #:binary #t)
    file))

(define (read-text file)
  "Return the contents of FILE as a string."
  (call-with-input-file file get-string-all #:encoding "UTF-8"))

(define (read-bytes file)
  "Return the contents of FILE as a bytevector."
  (call-with-input-file file get-bytevector-all #:binary #t))

(define-syntax-rule (await expression)
  "Return EXPRESSION once it is true.  Fail if that takes half a minute."
  (let retry ((tries 1500))
    (let ((value expression))
      (cond ((or value (zero? tries)) (judge value 'expression value "true in time") value)
            (else (usleep 20000) (retry (- tries 1)))))))
