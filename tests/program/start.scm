;;; What it costs to reach the first frame, by counting.

(use-modules (ice-9 match) (support check) (support program) (support x))

(define (figures-at-first-frame settings . expressions)
  "Run a small game with its cache warm, and return the values of EXPRESSIONS in its first tick.
There, at-load has what was so as the game began to load."
  (define game
    `((use-modules (pipit) (pipit primitives) (system vm loader))
      (define at-load (list (%collections) (%await-video!)))
      (define-node <stage> (<scene>))
      (define-method (update (stage <stage>) dt) (write (list ,@expressions)))
      (define-game #:scene <stage>)))
  (define file (write-text "main.scm" (string-join (map object->string game) "\n")))
  (define (play) (apply run (append settings (list "pipit" "run" file "--frames" "1"))))
  (play)
  (match (play)
    ((status output _)
     (expect status 0)
     (call-with-input-string output read))))

(test "a small game starts within its budgets, and without the compiler"
  (match (figures-at-first-frame
          '() '(- (%collections) (car at-load)) '(length (all-mapped-elf-images))
          '(%allocated-bytes)
          '(and (resolve-module '(language cps) #f #:ensure #f) #t))
    ((collections images allocated compiler?)
     (expect (list collections compiler?) '(0 #f))
     (expect-that (< images 330))
     (expect-that (< allocated 22e6)))))

(test "the driver is ready before the game loads"
  (expect (figures-at-first-frame (list (start-x)) '(cadr at-load) '(%window-headless?)) '(#t #f)))

(test "a game that is to run unseen leaves the display alone"
  (define x (start-x))
  (define file (write-text "main.scm" "(use-modules (pipit primitives)) (write (%await-video!))"))
  (expect (output-of (run x "pipit" "run" file "--headless" "--frames" "1")) "#f")
  (expect (output-of (run x "SDL_VIDEODRIVER=offscreen" "pipit" "run" file "--frames" "1")) "#f"))

(test "wrong usage is told while the driver loads"
  (let ((result (run (start-x) "pipit" "run")))
    (expect (exit-status result) 2)
    (expect-text (log-of result) "run takes one file or folder")))

(test "the stack has grown past the limit of recursion, and never moves"
  (match (figures-at-first-frame '() '(%grow-stack!) '(%grow-stack!))
    ((size again)
     (expect-that (> size 2000000))
     (expect again size))))

(test "most of the object files is not kept in memory"
  (unless (file-exists? "/proc/self/smaps") (skip "this system does not say what is in memory"))
  (match (figures-at-first-frame
          '() '(let ((port (open-input-file "/proc/self/smaps")))
                 (let sum ((object? #f) (kib 0))
                   (let ((line ((@ (ice-9 rdelim) read-line) port)))
                     (cond ((eof-object? line) kib)
                           ((string-index line #\-)
                            (sum (and (string-suffix? ".go" line) (string-contains line " r--p "))
                                 kib))
                           ((and object? (string-prefix? "Rss:" line))
                            (sum #f (+ kib (string->number (cadr (string-tokenize line))))))
                           (else (sum object? kib))))))
          '(%release-object-files!))
    ((resident-kib bytes) (expect-that (< (* resident-kib 1024) (/ bytes 2))))))
