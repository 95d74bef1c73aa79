;;; Writers of saves that are killed, run out of room, or run at the same time.

(use-modules (ice-9 ftw) (ice-9 match) (srfi srfi-1)
             (pipit save) (pipit save folder) (support check) (support program))

;; A save is (NUMBER FILLING), and each has a length of its own.
(define (filling number) (make-string (+ 200000 (* 1000 (modulo number 50))) #\a))

(define writer "(use-modules (pipit error) (pipit save) (pipit save folder))
(set-game-id! 'game \"\")
(let loop ((number (+ (car (read-save 'a)) 1)))
  (with-exception-handler (lambda (error) (display (describe-exception error)) (primitive-exit 3))
    (lambda ()
      (write-save! 'a (list number (make-string (+ 200000 (* 1000 (modulo number 50))) #\\a)))))
  (format #t \"~a~%\" number)
  (force-output)
  (loop (+ number 1)))")

(define (begin-saving!)
  (setenv "XDG_DATA_HOME" (scratch ".data"))
  (set-game-id! 'game "")
  (write-save! 'a (list 0 (filling 0))))

(define (saved-number)
  (match (read-save 'a #:on-damage (lambda (error data) (raise-exception error)))
    ((number text) (expect-that (string=? text (filling number))) number)))

(define (acknowledged program) (map string->number (string-tokenize (program-output program))))
(define (start-writer) (launch `("guile" "--no-auto-compile" "-c" ,writer)))

(define (kill-writer program)
  (kill (program-id program) SIGKILL)
  (expect (finish program) #f))

(test "a writer that is killed at any moment leaves its last save, or the next"
  (define state (seed->random-state 1))
  (begin-saving!)
  (do ((round 0 (+ round 1))) ((= round (string->number (or (getenv "PIPIT_ROUNDS") "25"))))
    (let ((program (start-writer)))
      (await (pair? (acknowledged program)))
      (usleep (random 30000 state))
      (kill-writer program)
      (expect-that (<= 0 (- (saved-number) (last (acknowledged program))) 1))))
  (write-save! 'a 'done)
  (expect (cddr (scandir (save-directory))) '("a.save" "a.save.previous")))

(test "with two writers, a reader sees only whole saves"
  (begin-saving!)
  (let ((programs (list (start-writer) (start-writer))))
    (await (and (saved-number) (every (lambda (it) (> (length (acknowledged it)) 5)) programs)))
    (for-each kill-writer programs)
    (expect-that (positive? (saved-number)))))

(define (run-limited prelude)
  (run "sh" "-c" (string-append prelude "ulimit -c 0; ulimit -f 100; exec \"$@\"") "sh"
       "guile" "--no-auto-compile" "-c" writer))

(test "with no room for a save, the error says so and the old one opens"
  (begin-saving!)
  (let ((result (run-limited "trap '' XFSZ; ")))
    (expect (exit-status result) 3)
    (expect-text (output-of result) "a.save: File too large"))
  (expect (list (saved-number) (cddr (scandir (save-directory)))) '(0 ("a.save"))))

(test "a writer that the system ends in the middle of a write leaves the old save"
  (begin-saving!)
  (expect (exit-status (run-limited "")) #f)
  (expect (list (saved-number) (list-saves)) '(0 (a))))
