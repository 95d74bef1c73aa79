;;; Games that run in real time, while a definition is sent to their REPL every second.

(define-module (harness smoothness)
  #:use-module (ice-9 format)
  #:use-module (ice-9 match)
  #:use-module (ice-9 rdelim)
  #:use-module (srfi srfi-1)
  #:use-module (harness engines)
  #:use-module (harness process)
  #:export (smoothness-rows))

(define (find-definition file head)
  "Return the form in FILE that begins with the list HEAD."
  (call-with-input-file file
    (lambda (port)
      (let loop ()
        (match (read port)
          ((? eof-object?) (error "no such definition:" file head))
          (form (if (every equal? head form) form (loop))))))))

(define (change-constant form old new)
  (define (change form)
    (cond ((list? form) (map change form)) ((eqv? form old) new) (else form)))
  (when (equal? form (change form)) (error "no such constant:" old form))
  (change form))

(define (connect-repl path)
  "Return a port to the socket PATH once it listens, or #f after a minute."
  (let ((port (socket PF_UNIX SOCK_STREAM 0)))
    (let try ((left 600))
      (cond ((false-if-exception (begin (connect port AF_UNIX path) #t)) port)
            ((zero? left) #f)
            (else (usleep 100000) (try (- left 1)))))))

(define (reply port)
  "Return what the REPL at PORT says before its next prompt, or #f if it hangs up."
  (let loop ((text ""))
    (match (false-if-exception (read-delimited ">" port 'concat))
      ((? string? more)
       (match (string-contains more "scheme@(")
         (#f (loop (string-append text more)))
         (prompt (string-trim-both (string-append text (string-take more prompt))))))
      (_ #f))))

(define (ask port form)
  (and (false-if-exception (begin (display (format #f "~s~%" form) port) (force-output port) #t))
       (reply port)))

(define (redefine-every-second! port edition)
  "Send (EDITION 1), (EDITION 2) and so on until the game ends.  Return how many it took; or #f if
it had anything to say to one, which a good definition gives no cause for."
  (let loop ((sent 0) (due (milliseconds)))
    (usleep (max 0 (inexact->exact (round (* 1000 (- due (milliseconds)))))))
    (match (ask port (edition (+ sent 1)))
      (#f sent)
      ("" (loop (+ sent 1) (+ due 1000)))
      (text (note "the REPL said: ~a" text) #f))))

(define (wait-for-meter port)
  (match (ask port '(if (< (frame-count) 120) (display "early")))
    ("early" (usleep 100000) (wait-for-meter port))
    (answer answer)))

(define (play title main parts count frames edition)
  "Run a copy of the game MAIN with the texts PARTS at its end, and return a line of the table."
  (define folder (mkdtemp (scratch "game-XXXXXX")))
  (define game (in-vicinity folder (basename main)))
  (define address (scratch "repl"))
  (define (command . options)
    `("GALLIUM_NOOP=1" ,(format #f "COUNT=~a" count) ,(format #f "FRAMES=~a" frames)
      ,(string-append "XDG_DATA_HOME=" folder) "pipit" "run" ,game ,@options))
  (define taken #f)
  (define (converse)
    (let ((port (connect-repl address)))
      (when port
        (set! taken (and (reply port) (wait-for-meter port) (redefine-every-second! port edition)))
        (false-if-exception (close-port port)))))
  (system* "cp" "-R" (in-vicinity (dirname main) ".") folder)
  (system* "chmod" "-R" "u+w" folder)
  (call-with-output-file game
    (lambda (port)
      (for-each (lambda (text) (display text port))
                `(,(read-text main) ,@parts ,(read-text (source "harness/meter.part"))))))
  (run-program (command "--frames" "1")) ; to fill the cache
  (let* ((figures (run-program (command "--repl" address) #:meanwhile converse))
         (log (read-text (scratch "log")))
         ;; An error suspends its culprit, which would make for a smooth game.
         (sound? (and figures (not (string-contains-ci log "error")))))
    (define (cell template name)
      (and sound? (and=> (assq-ref figures name) (lambda (value) (format #f template value)))))
    (when (and figures (not sound?)) (note "the game had an error:~%~a" log))
    (list title (cell "~:d" 'frames) (and taken (positive? taken) (number->string taken))
          (cell "~,1f ms" 'median_ms) (cell "~,1f ms" 'p99_ms) (cell "~,1f ms" 'max_ms)
          (cell "~:d" 'slow))))

;; Where the test's player would quit, this one starts again.
(define play-again
  '(define (quit-game)
     (wait-until (in? <title>))
     (play-through)))

(define (platformer scale)
  (let* ((main (source "../examples/platformer/main.scm"))
         (method (find-definition main '(define-method (update (hero <hero>) dt)))))
    (play "The platformer, playing itself; a method" main
          (list (object->string play-again)
                (read-text (source "harness/homeward.part")))
          0 (real-time-frames 3600 scale)
          (lambda (n) (change-constant method 0.12 (+ 0.12 (* n 1e-5)))))))

(define (real-time-frames frames scale)
  (max 120 (scale-count frames scale)))

(define (play-steppers what frames scale head edit)
  (let* ((main (source "scenes/steppers.scm"))
         (definition (find-definition main head))
         (count (scale-count 10000 scale)))
    (play (format #f "~:d steppers; ~a" count what) main '() count (real-time-frames frames scale)
          (lambda (n) (edit definition n)))))

(define (steppers scale)
  (play-steppers "a method" 3600 scale '(define-method (update (node <stepper>) dt))
                 (lambda (method n) (change-constant method 632 (+ 632 n)))))

(define (new-slot scale)
  (play-steppers "their class, with a new slot" 300 scale '(define-node <stepper>)
                 (lambda (class n) `(,@class (,(string->symbol (format #f "slot-~a" n)) 0)))))

;; Each takes the scale of the counts, and returns a line of the table.
(define smoothness-rows
  `((smooth-platformer . ,platformer) (smooth-steppers . ,steppers) (new-slot . ,new-slot)))
