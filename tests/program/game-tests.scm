;;; pipit test.

(use-modules (ice-9 match) (pipit asset image) (pipit bitmap) (rnrs bytevectors) (srfi srfi-1)
             (support check) (support program))

(define game "(use-modules (pipit))
(define-game #:id 'counter #:size '(4 2))
(define-action jump (key 'space))
(define jumps 0)
(define-node <dot> (<rectangle>) (width 1) (height 1) (fill 'white))
(define-method (update (dot <dot>) dt)
  (when (action-held? jump) (set! jumps (+ jumps 1)))
  (when (key-pressed? 'x) (car jumps)))
(define-method (draw (dot <dot>)) (when (key-held? 'd) (cdr jumps)))
(define dot (make <dot>))
(attach! (current-scene) dot)")

(define (run-tests text . options)
  (write-text "game/main.scm" game)
  (write-text "game/tests/a.scm" text)
  (apply run "pipit" "test" "game" options))

(define (verdicts result)
  (filter-map (lambda (line) (and (string-prefix? ": " line 0 2 (min 4 (string-length line)))
                                  (string-take line 4)))
              (string-split (output-of result) #\newline)))

(test "each test has a new game, its seed, and saves of its own"
  (expect (list-head (run-tests "
(define-game-test \"holds\" (hold-action! jump) (play-for 0.5) (release-action! jump) (play-ticks 9)
  (check-that (= jumps 30)) (write-save! 'a 1) (check-that (= (read-save 'a) 1))
  (write (random 999)))
(define-game-test \"anew\" (check-that (equal? (list jumps (tick-count) (list-saves)) '(0 0 ())))
  (write (random 999)))
(define-game-test \"seeded\" #:seed 2 (write (random 999)))") 2)
          (let ((number (lambda (seed) (random 999 (seed->random-state seed)))))
            (list 0 (format #f "~aPASS: holds~%~aPASS: anew~%~aPASS: seeded~%\
# of expected passes      3~%" (number 1) (number 1) (number 2)))))
  (expect (file-exists? (scratch ".data")) #f))

(test "the mouse finds a node by its name, or a widget by its text"
  (let ((result (run-tests "(game-under-test \"../main.scm\")
(define (button x . options)
  (apply make <button> #:x x #:text \"Go\" #:on-click (lambda () (set! jumps x)) options))
(define-game #:size '(300 60))
(attach! (current-scene) (button 1 #:visible? #f) (button 100) (button 200 #:name 'last))
(define-game-test \"a\" (play-ticks 1)
  (click-mouse! \"Go\") (play-ticks 2) (check-that (= jumps 100))
  (move-mouse! 'last) (play-ticks 1) (check-that (> (vec2-x (mouse-position)) 200)))
(define-game-test \"b\" (click-mouse! \"Stop\"))
(define-game-test \"c\" (click-mouse! #f))")))
    (expect (verdicts result) '("PASS" "FAIL" "FAIL"))
    (expect-text (output-of result) "click-mouse!: no widget that is shown says \"Stop\"")
    (expect-text (output-of result) "click-mouse!: expected a point, a node")))

(test "every way to fail is one failure, which says where and why"
  (let ((result (run-tests "
(define-game-test \"a\" (play-ticks 2) (false-if-exception (check-that (= (+ jumps 1) 5))))
(define-game-test \"b\" (tap-key! 'x) (play-ticks 9))
(define-game-test \"c\" (hold-key! 'd) (play-ticks 2))
(define-game-test \"d\" (play-until (= jumps 1) #:within 0.5))
(define-game-test \"e\" (quit-game) (play-ticks 1))
(define-game-test \"f\" (with-time-budget 0.05 (let loop () (loop))))
(define-game-test \"g\" (exit 0))
(define-game-test \"h\" #:recording \"none\")
(define-game-test \"i\" (run-script dot (wait-ticks 1) (check-that #f)) (play-ticks 2))
(define-game-test \"j\" (check-that (and #t)))")))
    (expect (cons (exit-status result) (verdicts result)) `(1 ,@(make-list 9 "FAIL") "PASS"))
    (for-each (lambda (text) (expect-text (output-of result) text))
              '("game/tests/a.scm:2: at tick 2: (= (+ jumps 1) 5) is false\n    (+ jumps 1) is 1\n"
                "a.scm:3: at tick 1: game/main.scm:8: in update of <dot>"
                "in draw of <dot>"
                "a.scm:5: at tick 30: (= jumps 1) is still false after 0.5 seconds"
                "the game has quit" "none: No such file"
                "# of unexpected failures  9"))))

(test "a check that fails in a helper names the call"
  (expect-text (output-of (run-tests "(define (reach n) (play-until (= jumps n) #:within 0.1))
(define-game-test \"a\"
  (let ((one 1))
    (define two 2)
    (reach 0)
    (reach two)))"))
               "a.scm:1: at tick 6: (= jumps n) is still false after 0.1 seconds
  game/tests/a.scm:6: called from here"))

(test "SRFI 64's own forms count, once each, and an error is no #f"
  (let ((result (run-tests "(use-modules (srfi srfi-64))
(test-equal \"plain\" jumps 0)
(test-eq \"raises\" #f (car 1))
(define-game-test \"outer\" (play-ticks 1) (test-equal \"inner\" (tick-count) 2))")))
    (expect (cons (exit-status result) (verdicts result)) '(1 "PASS" "FAIL" "FAIL" "PASS"))))

(test "a file that does not load, or no test at all, is a failure"
  (expect-text (output-of (run-tests "(define-game-test \"a\"")) "FAIL: game/tests/a.scm loads")
  (expect (run-tests "(define-game-test \"a\")" "--match=b") '(1 "" "error: no test was run\n"))
  (expect (exit-status (run "pipit" "test" "none")) 1)
  (expect (exit-status (run "pipit" "test")) 2))

(test "a game may hold its own tests"
  (write-text "one.scm" (string-append game "(use-modules (pipit test))
(define-game-test \"a\" (check-that (running? dot)))"))
  (expect (verdicts (run "pipit" "test" "one.scm")) '("PASS")))

(test "a picture is written only when asked, and a difference is shown"
  (define (compare x . options)
    (apply run-tests
           (object->string `(define-game-test "a" (teleport! dot ,x 0) (check-picture "a.png")))
           options))
  (define (red-pixels file)
    (let ((pixels (image-pixels (load-image file))))
      (filter (lambda (index) (zero? (bytevector-u8-ref pixels (+ (* 4 index) 1)))) (iota 8))))
  (expect-text (output-of (compare 0)) "there is no such picture")
  (expect (exit-status (compare 0 "--update-pictures")) 0)
  (expect-text (output-of (compare 2)) "game/tests/a.png: 2 pixels differ")
  (expect (red-pixels (scratch "game/tests/a.diff.png")) '(0 2))
  (expect (exit-status (compare 0)) 0)
  (expect (filter file-exists? (map scratch '("game/tests/a.diff.png" "game/tests/a.actual.png")))
          '()))
