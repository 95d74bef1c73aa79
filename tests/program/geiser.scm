;;; Real Geiser, in real Emacs, against the example game.

(use-modules (ice-9 regex) (support check) (support program))

(define redefinitions
  '(("(define hero (the-pipit))" (re ""))
    ("(define-node <pipit> (<bird>) (name 'pipit) (hearts 3) (seeds 0) (haste 1) (safe? #t) (mood 'new))"
     (re ""))
    ("(mood hero)" "new")
    ("(define-method (update (pipit <pipit>) dt) (set! (mood pipit) (frame-count)))" (re ""))
    ("(define before (frame-count))" (re ""))
    ("(car 1)" error)
    ("(let loop () (loop))" error)
    ("(frame-count)" (re "[0-9]"))
    ("(and (> (frame-count) before) (> (mood hero) before))" "#t")))

(define (files-to-open)
  (expect (exit-status (run "pipit" "new" "fresh")) 0)
  (list (scratch "fresh/main.scm") (write-text "fresh/empty.scm" "")
        (source-file "examples/meadow/main.scm")
        (write-text "bare.scm" ";; -*- geiser-scheme-implementation: guile -*-
(use-modules (pipit))")))

(define (drive-geiser address variable)
  (need-program "emacs")
  (let* ((files (files-to-open))
         (program (launch `("pipit" "run" ,(source-file "examples/meadow") "--headless"
                            "--repl" ,address)))
         (repl (connect-repl program))
         (place (match:substring (string-match "on (127.0.0.1:)?([^\n]*)" (program-log program))
                                 2)))
    (ask repl '(set! (safe? (the-pipit)) #t))
    (let ((result (run (string-append variable "=" place)
                       (string-append "GEISER_EXTRA=" (object->string redefinitions))
                       (string-append "GEISER_FILES=" (string-join files ":"))
                       "emacs" "-Q" "--batch" "-l" (source-file "tests/support/geiser-drive.el"))))
      (display (output-of result))
      (when (string-contains (log-of result) "No such file or directory, geiser")
        (skip "Geiser is not installed"))
      (expect (list (exit-status result) (occurrences (output-of result) "ok "))
              (list 0 (+ 11 (length files) (length redefinitions)))))
    (expect-frames-advance repl)
    (expect (occurrences (program-log program) "error") 0)))

(test "Geiser works over a Unix socket"
  (drive-geiser (scratch "game.sock") "GEISER_SOCKET"))

(test "Geiser works over TCP"
  (drive-geiser "0" "GEISER_PORT"))
