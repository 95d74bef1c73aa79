;;; The command line.

(use-modules (ice-9 match) (ice-9 string-fun) (pipit) (support check) (support game)
             (support program))

(define* (run-game source #:rest options)
  (apply run "pipit" "run" (write-text "main.scm" source) "--headless" "--no-repl" options))

(test "--help and --version"
  (expect-text (output-of (run "pipit" "--help")) "pipit run GAME")
  (expect-text (output-of (run "pipit" "run" "--help")) "--frames N")
  (expect (run "pipit" "--version") '(0 "pipit 0.1.0\n" "")))

(test "wrong usage exits 2 and says why"
  (write-text "main.scm" "")
  (for-each (match-lambda
              ((cause . arguments)
               (let ((result (apply run "pipit" arguments)))
                 (expect-text (log-of result) cause)
                 (expect (list (exit-status result) (output-of result)) '(2 "")))))
            '(("no command") ("unknown command" "fly") ("one file" "run")
              ("one file" "info" "a" "b")
              ("unknown option --slow" "run" "." "--slow") ("needs a value" "run" "." "--frames")
              ("whole number" "run" "." "--frames=1.5") ("takes no value" "run" "." "--stats=1")
              ("65535" "run" "." "--repl" "99999")
              ("contradict" "run" "." "--repl=0" "--no-repl"))))

(test "a missing game exits 1, and its name is shown as text"
  (expect (run "pipit" "run" "%s ~a.scm") '(1 "" "error: %s ~a.scm: No such file or directory\n"))
  (expect (run "sh" "-c" "pipit run \"$(printf 'a\\377b')\"")
          '(1 "" "error: a?b: No such file or directory\n"))
  (expect-text (log-of (run "pipit" "run" (scratch))) "main.scm: No such file"))

(test "--frames runs that many frames of one tick"
  (expect (run-game "(use-modules (pipit))
                     (define-node <s> (<scene>))
                     (define-method (on-exit (s <s>)) (display (list (frame-count) (tick-count))))
                     (define-game #:scene <s>)"
                    "--frames" "7")
          '(0 "(7 7)" "")))

(test "an error under --frames exits 1, with its line, name and callers"
  (expect (run-game "(use-modules (pipit))
                     (define-node <hero> (<scene>))
                     (define (height hero)
                       (* 2 jump-sped))
                     (define-method (update (hero <hero>) dt)
                       (set! (position-y hero) (height hero)))
                     (define-game #:scene <hero>)"
                    "--frames" "1000000")
          '(1 "" "error: main.scm:4: in update of <hero>: unbound variable jump-sped; \
suspended until the code changes\n  main.scm:6: called from here\n")))

(test "mistakes at the top level name their line"
  (for-each (match-lambda
              ((source message)
               (let ((result (run-game source "--frames" "1")))
                 (expect-text (log-of result) message)
                 (expect (list (exit-status result) (output-of result)) '(1 "")))))
            '(("(display 1)\n\n(define (f)\n  (g)"
               "main.scm:3: the form that starts here is never closed")
              ("(display 1)\n\"\\.\"" "main.scm:2: invalid character in escape sequence")
              ("(display 1))" "main.scm:1: unexpected \")\"")
              ("\n(let ((a)) a)" "main.scm:2: let: bad let")
              ("(define (f x)\n  (car x))\n(f 1)" "main.scm:2: car: Wrong type")
              ("\n(use-modules (nowhere))" "main.scm:2: no code for module (nowhere)"))))

(test "a source file past the limits is refused"
  (expect-text (log-of (run-game (make-string 5000000 #\() "--frames=1"))
               "main.scm:1: this form is nested too deeply")
  (expect-text (log-of (run-game (make-string 17000000 #\space) "--frames=1")) "limit of 16 MiB")
  (expect (run-game (format #f "(display (length '~a))" (iota 50000)) "--frames=1")
          '(0 "50000" "")))

(test "quit-game, log-fatal and a top-level exit set the exit status"
  (expect (map (lambda (body)
                 (exit-status (run-game (format #f "(use-modules (pipit)) (define-game) ~a" body))))
               '("(run-script (current-scene) (wait-ticks 2) (quit-game))" "(quit-game 3)"
                 "(log-fatal \"over\")" "(exit 4) (quit-game 5)"))
          '(0 3 1 4)))

(test "--seed fixes random"
  (define (draw-with . options)
    (output-of (apply run-game "(display (random 1.0))" "--frames=0" options)))
  (expect (draw-with "--seed" "5") (draw-with "--seed=5"))
  (expect (equal? (draw-with "--seed" "5") (draw-with "--seed" "6")) #f)
  (expect (equal? (draw-with) (draw-with)) #f))

(test "a game is the same however its file was saved, in any locale"
  (define source "(use-modules (pipit)) ; caf\xe9\n(define-asset a \"\xe9 .PNG\")
(write (list \"\xe9\n\" 1.5 (image-width a)))\n")
  (mkdir (scratch "j\xe9u ~a"))
  (draw-image-file "j\xe9u ~a/\xe9 .PNG" "rg")
  (for-each (match-lambda
              ((locale text encoding)
               (write-text "j\xe9u ~a/main.scm" text encoding)
               (expect (output-of (run locale "pipit" "run" "j\xe9u ~a" "--frames=1" "--headless"))
                       "(\"\xe9\\n\" 1.5 2)")))
            `(("LC_ALL=C" ,source "UTF-8")
              ("LC_ALL=de_DE.UTF-8" ,(string-append "\ufeff"
                                                    (string-replace-substring source "\n" "\r\n"))
               "UTF-8")
              ("LC_ALL=POSIX" ,(string-append "\ufeff" source) "UTF-16LE")
              ("LC_ALL=C.UTF-8" ,source "WINDOWS-1252"))))

(test "a game's modules and loaded files are compiled, with assets relative to each"
  (write-text "things/crate.scm"
              "(define-module (things crate) #:use-module (pipit) #:use-module (things shelf)
                 #:export (crate-art shove))
               (define-asset crate-art \"crate.png\")
               (define (shove node) (set! (position-x node) (+ (position-x node) (push))))")
  (write-text "things/shelf.scm"
              "(define-module (things shelf) #:use-module (things crate) #:export (push))
               (define (push) (+ 1 1))")
  (write-text "more.scm" "(define (more) (list 1))")
  (draw-image-file "things/crate.png" "rgb")
  (expect (run-game "(use-modules (pipit) (things crate) (system vm program))
                     (load \"more.scm\")
                     (define held (list shove more))
                     (define-node <s> (<scene>))
                     (define-method (on-start (s <s>))
                       (shove s)
                       (write (list (image-width crate-art) (position-x s) (eq? shove (car held))
                                    (map (lambda (p) (basename (cadr (program-source p 0)))) held))))
                     (define-game #:scene <s>)"
                    "--frames" "1")
          '(0 "(3 2.0 #t (\"crate.scm\" \"more.scm\"))" "")))

(test "compiled fields check their arguments, and go by binding, not by name"
  (expect (output-of (run-game "(use-modules ((pipit) #:prefix p:) (ice-9 match))
                                (define (position-x thing) (list 'mine thing))
                                (define (try thunk) (catch 'wrong-type-arg thunk (const 'refused)))
                                (p:define-node <s> (p:<scene>))
                                (p:define-method (p:on-start (s <s>))
                                  (match (list 1) (((set! store)) (store 2)))
                                  (set! (p:position-x s) 1/2)
                                  (write (list (position-x 1) (map p:position-x (list s))
                                               (try (lambda () (p:position-x (current-module))))
                                               (try (lambda () (set! (p:alpha s) 'half))))))
                                (p:define-game #:scene <s>)"
                               "--frames" "1"))
          "((mine 1) (0.5) refused refused)"))

(test "with no display a game says so"
  (write-text "main.scm" "")
  (expect-text (log-of (run "pipit" "run" "." "--frames" "1")) "there is no display"))

(test "new makes a game that runs, and overwrites nothing"
  (expect (exit-status (run "pipit" "new" "jam/my game")) 0)
  (expect (run "pipit" "run" "jam/my game" "--headless" "--no-repl" "--frames=5"
               "--screenshot=a.png")
          '(0 "" ""))
  (expect (pixel 220 90 (load-image (scratch "a.png"))) '(255 216 74 255))
  (write-text "jam/my game/main.scm" "mine")
  (expect (exit-status (run "pipit" "new" "jam/my game")) 1)
  (expect (read-text (scratch "jam/my game/main.scm")) "mine"))

(test "exit leaves the terminal's REPL without an error"
  (let ((program (launch '("pipit" "repl" "--headless") #:input "(exit)\n(display 'late)\n")))
    (expect (finish program) 0)
    (expect (map (lambda (text) (occurrences (program-output program) text)) '("error" "late"))
            '(0 0))))

(test "repl reads the terminal, survives errors, and ends with its input"
  (let ((program (launch '("pipit" "repl" "--headless")
                         #:input "(car 1)\n(attach! (current-scene) (make <node> #:name 'a))
(children (current-scene))\n")))
    (expect (finish program) 0)
    (expect-text (program-output program) "error: car: Wrong type")
    (expect-text (program-output program) "$1 = (#<node a at 0.0 0.0>)")))

(test "a game's method on a general class leaves the tools alone"
  (expect (run-game "(use-modules (pipit))
                     (define-method (on-start (node <node>)) (display (class-name (class-of node))))
                     (define-method (update (node <node>) dt) (when (= (tick-count) 5) (quit-game)))")
          '(0 "<camera><scene>" "")))
