;;; Running the game tests of a file, as SRFI 64 tests.
;;;
;;; Each has a game of its own, so the game and the file are loaded anew for each.  A first load
;;; finds out which tests there are.

(define-module (pipit test run)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-64)
  #:use-module (pipit action outside)
  #:use-module (pipit backtrace)
  #:use-module (pipit clock)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit guard)
  #:use-module (pipit host place)
  #:use-module (pipit host session)
  #:use-module (pipit live source)
  #:use-module (pipit pause)
  #:use-module (pipit primitives)
  #:use-module (pipit replay player)
  #:use-module (pipit replay read)
  #:use-module (pipit report)
  #:use-module (pipit test case)
  #:use-module (pipit test game)
  #:use-module (pipit watchdog)
  #:export (run-test-file))

(define default-seed 1)
(define ticks-between-drawings 60)

(define (game-of file)
  "Return the main file of the game that the tests in FILE are of, or #f if there is none."
  (define forms (map form->datum (read-source file)))
  (define (main-in directory)
    (let ((main (in-vicinity directory "main.scm")))
      (and (file-exists? main) main)))
  (or (any (match-lambda
             (('game-under-test (? string? name))
              (main-file (resolve-file-name name (dirname file))))
             (('define-game . _) file)
             (_ #f))
           forms)
      (main-in (dirname file))
      (main-in (dirname (dirname file)))))

(define (load-all! game file)
  (define (offer-tests!)
    (module-use-interfaces! (session-module) (map resolve-interface '((pipit) (pipit test)))))
  (when (and game (not (equal? game file))) (load-for-test! game #:main? #t))
  (offer-tests!)
  (load-for-test! file #:main? (or (not game) (equal? game file))))

(define (trouble)
  "Return in words what has gone wrong in the game, or #f."
  (cond ((positive? (failure-count)) (first-line (incident-text (last (incidents)))))
        ((eq? (%quit-request) 'fatal) "the game logged a fatal error")
        (else #f)))

(define (trouble-outcome)
  (and=> (trouble) (lambda (text) (list #f text))))

(define (first-line text)
  (car (string-split text #\newline)))

(define (play! count draw?)
  "Run COUNT ticks.  Return in words why that could not be done, or #f."
  (and (positive? count)
       (if (%quit-request)
           "the game has quit"
           (let ((shown? (or draw? (zero? (remainder (tick-count) ticks-between-drawings)))))
             (when (game-paused?) (step-game!))
             ((frame-runner #:fixed? #t #:draw? shown?))
             (or (trouble) (play! (- count 1) draw?))))))

(define (follow-body thunk draw?)
  "Run THUNK, the body of a test or the rest of one.  Return (LINE TEXT) if it fails, or #f."
  (define request #f)
  (match (or (call-guarded #f (lambda () (with-loading-budget (set! request (call-as-test thunk)))))
             (trouble)
             request)
    ((? string? text) (list #f text))
    (('done) (render-session! #:fixed? #t) (trouble-outcome))
    (('failed line text) (list line text))
    (('ticks count rest) (match (play! count draw?)
                           (#f (follow-body rest draw?))
                           (text (list #f text))))
    (failure (list #f (describe-failure failure)))))

(define (run-case game file index case)
  "Run CASE, which is FILE's test at INDEX, in a new GAME.  Return as follow-body does."
  (define recording
    (and=> (case-recording case)
           (lambda (name) (read-recording (resolve-file-name name (dirname file))))))
  (define (play)
    (let ((started (if recording (start-player! recording) noop)))
      (test-with-runner (test-runner-null) (load-all! game file))
      (unless (trouble)
        (start-session! #:headless? #t #:vsync? #f)
        (take-answers!)
        (started))
      (match (or (trouble) (and recording (play! (recording-length recording) (case-draw? case))))
        (#f (follow-body (case-body (list-ref (test-cases) index)) (case-draw? case)))
        (text (list #f text)))))
  (call-with-new-session
   (if recording (recording-seed recording) (or (case-seed case) default-seed))
   (lambda ()
     (match (or (play) (begin (close-session!) (trouble-outcome)))
       (#f #f)
       ((line text) (list line (format #f "at tick ~a: ~a" (tick-count) text)))))))

(define (report! name line outcome)
  "Give the current runner the test NAME, from LINE, with the OUTCOME of follow-body."
  (let ((runner (test-runner-get)))
    (test-runner-aux-value! runner
                            (match outcome
                              (#f #f)
                              ((own text)
                               (match (or own line)
                                 (#f text)
                                 (line (string-append (line->string line) ": " text))))))
    (test-assert name (not outcome))
    (test-runner-aux-value! runner #f)))

(define (surviving thunk)
  (with-exception-handler (lambda (error) (list #f (describe-exception error))) thunk #:unwind? #t))

(define (run-test-file file wanted?)
  "Run those tests in the absolute FILE whose names are WANTED?, with SRFI 64's current runner.  Its
aux value says why one has failed."
  (define game #f)
  (define cases '())
  (define (survey)
    (set! game (game-of file))
    (call-with-new-session default-seed
                           (lambda ()
                             (load-all! game file)
                             (set! cases (test-cases))
                             (trouble-outcome))))
  (parameterize ((test-file file))
    (match (surviving survey)
      (#f (for-each (lambda (case index)
                      (when (wanted? (case-name case))
                        (report! (case-name case) (case-line case)
                                 (surviving (lambda () (run-case game file index case))))))
                    cases (iota (length cases))))
      (outcome (report! (format #f "~a loads" (shorten-file-name file)) #f outcome)))))
