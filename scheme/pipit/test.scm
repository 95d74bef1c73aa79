;;; Game tests, which pipit test runs.  What this exports is public, as what (pipit) does.

(define-module (pipit test)
  #:use-module (pipit clock)
  #:use-module (pipit error)
  #:use-module (pipit primitives)
  #:use-module (pipit test case)
  #:use-module (pipit test input)
  #:use-module (pipit test picture)
  #:re-export (check-picture game-picture hold-key! release-key! move-mouse! click-mouse!)
  #:export (define-game-test game-under-test check-that play-ticks play-for play-until game-ended?))

(define-syntax define-game-test
  (lambda (form)
    "(define-game-test NAME [#:seed N] [#:recording FILE] [#:draw? DRAW?] BODY ...)
Have pipit test run BODY in a game that has just started, with no saves and the seed N, or 1; or in
one that has just played the recording FILE.  If DRAW?, each tick is drawn, not only one a second."
    (syntax-case form ()
      ((_ name . rest)
       (let loop ((rest #'rest) (options '()))
         (syntax-case rest ()
           ((keyword value . more)
            (keyword? (syntax->datum #'keyword))
            (loop #'more (append options #'(keyword value))))
           ((body ...)
            #`(add-test-case! name '#,(line-of form)
                              (lambda () #,@(with-noted-steps #'(body ...)) #t)
                              #,@options))))))))

(define (game-under-test file)
  "Say that this file's tests are of the game FILE, and not of the nearest main.scm.  FILE is a
literal string, relative to this file."
  (check-argument 'game-under-test "a file's name" string? file))

(define-syntax check-that
  (lambda (form)
    "(check-that EXPRESSION) fails the test unless EXPRESSION is true.  If that calls a procedure,
the message has the arguments' values."
    (define (procedure-name? name)
      (and (identifier? name)
           (call-with-values (lambda () ((@ (system syntax) syntax-local-binding) name))
             (lambda (type _) (memq type '(global lexical))))))
    (syntax-case form ()
      ((_ (procedure argument ...))
       (procedure-name? #'procedure)
       #`(let ((arguments (list argument ...)))
           (judge (apply procedure arguments) '#,(line-of form) '(procedure argument ...)
                  arguments)))
      ((_ expression) #`(judge expression '#,(line-of form) 'expression '())))))


;;; Time

(define* (play-ticks #:optional (count 1))
  "Let the game under test run for COUNT ticks."
  (check-argument 'play-ticks "a number of ticks" (lambda (it) (and (exact-integer? it) (>= it 0)))
                  count)
  (await-ticks 'play-ticks count))

(define (play-for seconds)
  "Let the game under test run for SECONDS of its own time."
  (await-ticks 'play-for (seconds->ticks 'play-for seconds)))

(define* (call-until done? line expression #:key (within 60) (each-tick noop))
  (let loop ((left (seconds->ticks 'play-until within)))
    (or (done?)
        (if (zero? left)
            (fail-test line (format #f "~s is still false after ~a seconds" expression within))
            (begin (each-tick) (await-ticks 'play-until 1) (loop (- left 1)))))))

(define-syntax play-until
  (lambda (form)
    "(play-until EXPRESSION [#:within SECONDS] [#:each-tick THUNK]) lets the game run until
EXPRESSION is true, and returns that.  THUNK is called before each tick.  The test fails if that
takes more than SECONDS of the game's time, or 60."
    (syntax-case form ()
      ((_ expression option ...)
       #`(call-until (lambda () expression) '#,(line-of form) 'expression option ...)))))

(define (game-ended?)
  "Return true if the game under test has quit."
  (and (%quit-request) #t))
