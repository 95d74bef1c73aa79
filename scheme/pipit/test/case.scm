;;; A game test as data, and how its body talks to whoever runs it.
;;;
;;; The body is a coroutine that runs between ticks.  It leaves, to ask for ticks or to fail, so
;;; that the game's code never runs inside it, and no catch of its own can hide a failure.

(define-module (pipit test case)
  #:use-module (ice-9 control)
  #:use-module (ice-9 match)
  #:use-module (pipit abbreviate)
  #:use-module (pipit action outside)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:export (add-test-case! test-cases case-name case-line case-body case-seed case-recording
                           case-draw? test-file line-of with-noted-steps line->string
                           call-as-test await-ticks fail-test judge))

(define-record-type <case>
  (make-case name line body seed recording draw?)
  case?
  (name case-name)
  (line case-line)
  (body case-body)
  (seed case-seed)
  (recording case-recording)
  (draw? case-draw?))

(define test-file (make-parameter #f))

(document
 (case-name "Return the name of the test CASE, a string.")
 (case-line "Return where the test CASE is defined, as line-of does.")
 (case-body "Return the thunk of the test CASE.")
 (case-seed "Return the seed that the test CASE asks for, or #f.")
 (case-recording "Return the name of the recording that the test CASE starts with, or #f.")
 (case-draw? "Return true if the test CASE has each tick drawn.")
 (test-file "A parameter: the absolute name of the file whose tests are running."))

(define cases '())

(define step #f)                        ; the line of the body's own form that is running

(on-reset
 (set! cases '())
 (set! step #f))

(define* (add-test-case! name line body #:key seed recording draw?)
  "Add the test NAME, from LINE, to test-cases.  The rest is as for define-game-test."
  (define who 'define-game-test)
  (check-argument who "a string as the name" string? name)
  (when seed (check-argument who "a whole number as #:seed" exact-integer? seed))
  (when recording (check-argument who "a file's name as #:recording" string? recording))
  (when (and seed recording) (misuse who "a recording has a seed of its own"))
  (set! cases (cons (make-case name line body seed recording draw?) cases)))

(define (test-cases)
  "Return the tests that have been defined since the last reset, oldest first."
  (reverse cases))

(define (line-of form)
  "Return where the syntax FORM is, as syntax for #(FILE LINE) or #f."
  (datum->syntax form (match (syntax-source form)
                        (#f #f)
                        (source (and (assq-ref source 'filename)
                                     (vector (assq-ref source 'filename)
                                             (+ (assq-ref source 'line) 1)))))))

(define (line->string line)
  "Return LINE, which line-of gave and is not #f, as messages have it."
  (match line (#(file number) (describe-place file number))))

(define (note-step! line)
  (set! step line))

;; Interpreted code has no backtrace, so a check in a helper could not tell which call it failed in.
(define (with-noted-steps body)
  "Return BODY, a list of syntax, with each of its forms and those of its lets noting their lines."
  (define (inside form)
    (syntax-case form (let let*)
      ((let ((name value) ...) . forms) #`(let ((name value) ...) #,@(with-noted-steps #'forms)))
      ((let* bindings . forms) #`(let* bindings #,@(with-noted-steps #'forms)))
      (_ form)))
  (syntax-case body ()
    (() '())
    ((form . rest)
     (cons* #`(note-step! '#,(line-of #'form)) (inside #'form) (with-noted-steps #'rest)))))

(define tag (make-prompt-tag "test"))

(define (call-as-test thunk)
  "Run THUNK as far as it goes by itself.  Return (done), (failed LINE TEXT), or (ticks COUNT
REST), where REST is to be given to this procedure after COUNT ticks."
  (call-with-prompt tag
    (lambda () (thunk) '(done))
    (lambda (continuation request)
      (match request
        (('ticks count) (list 'ticks count continuation))
        (failed failed)))))

(define (await-ticks who count)
  "Have the game run for COUNT ticks.  An error names the procedure WHO."
  (when (inside?) (misuse who "the game's own code cannot do this; a script has wait"))
  (unless (suspendable-continuation? tag)
    (misuse who "this works only in a game test, and not inside a procedure such as sort"))
  (abort-to-prompt tag (list 'ticks count))
  *unspecified*)

(define (fail-test line text)
  "End the test, for the reason TEXT, at LINE as line-of gave it.  In the game's code, raise an
error."
  (if (suspendable-continuation? tag)
      (abort-to-prompt tag (list 'failed (or line step)
                                 (if (and line step (not (equal? line step)))
                                     (format #f "~a~%~a: called from here" text (line->string step))
                                     text)))
      (misuse #f "~a" text)))

(define (judge value line expression arguments)
  "Return VALUE, of EXPRESSION at LINE, if it is true.  Or else fail, showing its ARGUMENTS."
  (define (show object) (abbreviate 300 (lambda (port) (write object port))))
  (define (explain source value)
    (if (or (equal? source value) (equal? source `',value) (procedure? value))
        ""
        (format #f "~%  ~a is ~a" (show source) (show value))))
  (or value
      (fail-test line (string-concatenate
                       (cons* (show expression) " is false"
                              (if (null? arguments)
                                  '()
                                  (map explain (cdr expression) arguments)))))))
