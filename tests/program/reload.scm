;;; Saving the source of a running game.

(use-modules (ice-9 match) (ice-9 string-fun) (srfi srfi-1) (support check) (support program))

(define game "(use-modules (pipit))
(define score 0)
(define loads (if (defined? 'loads) (+ loads 1) 1))
(define-syntax-rule (base) 1)
(define-syntax-rule (double) (* 2 (base)))
(define (reward) (double))
(define-node <hero> (<node>) (speed 10) (steps 0))
(define-node <ghost> (<node>))
(define-method (update (hero <hero>) dt) (set! (steps hero) (+ (steps hero) 1)))
(define-major-mode <keys> ())
(bind-input <keys> (key-press 'a) (lambda (mode) (set! score (+ score 1))))
(add-listener! 'bonus (lambda () (set! score (+ score 100))))
(define-command (cheat) (set! score 9))
(define-node <level> (<scene>))
(define-children <level> (hero <hero> #:x 1 #:y 1))
(define (hero) (find-node (current-scene) 'hero))
(define-method (on-start (level <level>)) (switch-mode! level <keys>))
(define-game #:size '(8 8) #:scene <level>)
")

(define-syntax-rule (test-reload name (program repl) body ...)
  (test name
    (define-values (program repl) (play game))
    (ask repl '(set! score 5))
    body ...
    (expect (value-of repl 'loads) 1)
    (expect-frames-advance repl)))

(define (stepping? repl)
  (let ((before (value-of repl '(steps (hero)))))
    (expect-frames-advance repl)
    (> (value-of repl '(steps (hero))) before)))

(test-reload "an accessor works again once the method that took its place is deleted" (program repl)
  (define method "(define-method ((setter speed) (hero <hero>) new) (slot-set! hero 'speed 1))")
  (define (speed-up) (value-of repl '(begin (set! (speed (hero)) 50) (speed (hero)))))
  (edit repl "main.scm" "(define-major-mode" (string-append method "(define-major-mode"))
  (expect (speed-up) 1)
  (edit repl "main.scm" method "")
  (expect (speed-up) 50))

(test-reload "only changed forms are evaluated" (program repl)
  (edit repl "main.scm" "(define (reward) (double))" ";; A comment.\n(define (reward)\n  7)"
        "(define score 0)" "(define  score\n 0)")
  (expect (value-of repl '(list (reward) score)) '(7 5))
  (expect-text (program-log program) "reloaded main.scm: 1 form evaluated\n")
  (await (compiled? repl 'reward))
  (edit repl "main.scm" "score\n 0)" "score 1)")
  (expect (value-of repl 'score) 1))

(test-reload "a byte order mark and other line ends are no change" (program repl)
  (save repl "main.scm" (string-append "\ufeff" (string-replace-substring game "\n" "\r\n")))
  (expect (occurrences (program-log program) "reloaded") 0))

(test-reload "nothing is evaluated if the file does not parse, or is empty" (program repl)
  (edit repl "main.scm" "(define (reward) (double))" "(define (reward) 7) (oops")
  (expect-text (program-log program)
               "main.scm:6: the form that starts here is never closed; nothing was")
  (save repl "main.scm" "")
  (expect (list (value-of repl '(reward)) (stepping? repl)) '(2 #t))
  (save repl "main.scm" game)
  (expect (value-of repl 'score) 5))

(test-reload "a variable that is cut and pasted back, or was sent to the REPL, keeps its value"
    (program repl)
  (edit repl "main.scm" "(define score 0)" "")
  (save repl "main.scm" game)
  (expect (value-of repl 'score) 5)
  (ask repl "(define score 1) (set! score 6)")
  (edit repl "main.scm" "(define score 0)" "(define score 1)")
  (expect (value-of repl 'score) 6))

(test-reload "a changed macro reaches its users, through other macros" (program repl)
  (edit repl "main.scm" "(base) 1)" "(base) 21)")
  (expect (value-of repl '(list (reward) score)) '(42 5)))

(test-reload "a deleted method, binding, listener and command go away" (program repl)
  (ask repl '(define-method (update (hero <hero>) dt) (set! (steps hero) (+ (steps hero) 2))))
  (edit repl "main.scm" "(define-method (update" "#;(define-method (update" "(bind-input"
        "#;(bind-input"
        "(add-listener!" "#;(add-listener!" "(define-command" "#;(define-command")
  (ask repl '(begin (tap-key! 'a) (dispatch-event! 'bonus)))
  (expect (list (stepping? repl) (value-of repl 'score)) '(#f 5))
  (expect (occurrences (ask repl ",pipit command-names") "cheat") 0)
  (save repl "main.scm" game)
  (expect (stepping? repl) #t))

(test-reload "a changed listener is not there twice" (program repl)
  (edit repl "main.scm" "score 100" "score 1000")
  (expect (value-of repl '(begin (dispatch-event! 'bonus) score)) 1005))

(test-reload "the old method goes when its specializers change, but not while the new one fails"
    (program repl)
  (edit repl "main.scm" "(update (hero <hero>)" "(update (hero <hreo>)")
  (expect-text (program-log program) "main.scm:9: unbound variable <hreo>")
  (expect (stepping? repl) #t)
  (edit repl "main.scm" "<hreo>" "<ghost>")
  (expect (stepping? repl) #f))

(test-reload "of two definitions the last wins, and the first is back when it goes" (program repl)
  (save repl "main.scm" (string-append game "(define (reward) 'last)"))
  (edit repl "main.scm" "(reward) (double))" "(reward) 'first)")
  (expect (value-of repl '(reward)) 'last)
  (edit repl "main.scm" "(define (reward) 'last)" "")
  (expect (value-of repl '(reward)) 'first))

(test-reload "a form that failed is tried again once what it lacked is there" (program repl)
  (save repl "main.scm" (string-append game "(define prize (* 2 stake))"))
  (edit repl "main.scm" "(define score 0)" "(define score 0) (define other 1)")
  (edit repl "main.scm" "(define other 1)" "(define stake 4)")
  (expect (list (value-of repl 'prize) (occurrences (program-log program) "error:")) '(8 1)))

(test-reload "defaults and declared children are patched, and the hero stays mid-jump"
    (program repl)
  (ask repl '(begin (define before (hero))
                    (set! (position-y before) -40)
                    (define script (run-script before (wait 1000)))))
  (edit repl "main.scm" "(speed 10)" "(speed 20)" "#:x 1 #:y 1)" "#:x 2 #:y 1) (ghost <ghost>)")
  (expect (value-of repl '(list (eq? before (hero)) (speed before) (position-x before)
                                (position-y before)
                                (script-done? script) (map node-name (children (current-scene)))))
          '(#t 20 2.0 -40.0 #f (hero ghost)))
  (edit repl "main.scm" "(define-children" "#;(define-children")
  (expect (value-of repl '(children (current-scene))) '()))

(test-reload "errors name the line that a form has moved to" (program repl)
  (save repl "main.scm" (string-append game "(define (trap x)\n  (list (car x)))"))
  (await (compiled? repl 'trap))
  (edit repl "main.scm" "(define score 0)" "(define score 0)\n\n\n")
  (expect-text (ask repl '(trap 1)) "main.scm:23: car")
  (edit repl "main.scm" "(trap x)" "(trap x)\n  ;; A remark.")
  (expect-text (ask repl '(trap 1)) "main.scm:24: car"))

(test "modules reload, share accessors and macros, and may be added or mended later"
  (write-text "cat.scm" "(define-module (cat) #:use-module (pipit) #:export (<cat> speed lives))
                         (define-syntax-rule (lives) 9)
                         (define-node <cat> () (speed 1))")
  (write-text "dog.scm" "(define-module (dog) #:use-module (pipit) #:export (<dog> speed))
                         (define-class <dog> (<node>) (speed #:init-value 2 #:accessor speed))")
  (write-text "owl.scm" "(define-module (owl) #:export (hoot)) (define (hoot) 'who")
  (call-with-values
      (lambda ()
        (play "(use-modules (pipit) (cat) (dog))\n(use-modules (owl))\n(define (left) (lives))"))
    (lambda (program repl)
      (expect (value-of repl '(list (speed (make <cat>)) (speed (make <dog>)) (left))) '(1 2 9))
      (expect (value-of repl '(let ((cat (make <cat>))) (set! (speed cat) 3) (speed cat))) 3)
      (edit repl "cat.scm" "(lives) 9" "(lives) 8")
      (edit repl "owl.scm" "'who" "'who)")
      (expect (value-of repl '(list (left) (hoot))) '(8 who))
      (write-text "eel.scm" "(define-module (eel) #:export (volts)) (define volts 600)")
      (edit repl "main.scm" "(dog))" "(dog) (eel))")
      (edit repl "eel.scm" "600" "860")
      (expect (value-of repl 'volts) 860)
      (expect (occurrences (program-log program) "WARNING") 0)
      (expect-frames-advance repl))))

(test "a method that lands on a new generic by mistake is warned of"
  (write-text "a.scm"
              "(define-module (a) #:use-module (pipit))\n(define-method (hurt (x <node>)) 1)")
  (write-text "b.scm" "(define-module (b) #:use-module (oop goops))
(define-method (hurt (x <string>)) 2)
(define-method (update (x <string>) dt) 3)")
  (call-with-values
      (lambda () (play "(use-modules (pipit) (a) (b))
(define-method (udpate (x <node>) dt) 4)
(define-method (heal (x <node>)) 5)"))
    (lambda (program repl)
      (expect-frames-advance repl)
      (expect (filter (lambda (line) (string-prefix? "warn" line))
                      (string-split (program-log program) #\newline))
              '("warn: b.scm:2: this method is on a new generic hurt of (b); the one in (a) is not imported"
                "warn: b.scm:3: this method is on a new generic update of (b); \
the engine's is in (pipit), which is not imported"
                "warn: main.scm:2: this method is on a new generic udpate of (guile-user); was update meant?")))))

(test-reload "the last good method outlives an unrelated save" (program repl)
  (edit repl "main.scm" "(update (hero <hero>) dt)" "(update (hero <hero>) dt) (let)")
  (edit repl "main.scm" "(reward) (double))" "(reward) 3)")
  (expect (stepping? repl) #t))

(test-reload "a forgotten import wakes what needed it" (program repl)
  (edit repl "main.scm" "(+ (steps hero) 1)" "(+ (steps hero) (first '(1)))"
        "(define score 0)" "(define score 0) (define prize (third '(1 2 3)))")
  (expect (stepping? repl) #f)
  (edit repl "main.scm" "(use-modules (pipit))" "(use-modules (pipit) (srfi srfi-1))")
  (expect (list (stepping? repl) (value-of repl 'prize)) '(#t 3)))

(test-reload "a definition that hides an import reaches old code, and gives way when it is deleted"
    (program repl)
  (save repl "main.scm" (string-append game "(define (limit) (clamp 5 0 1))"))
  (expect (value-of repl '(limit)) 1)
  (edit repl "main.scm" "(define (limit)" "(define (clamp . _) 'mine) (define (limit)")
  (expect (value-of repl '(limit)) 'mine)
  (edit repl "main.scm" "(define (clamp . _) 'mine)" "" "(define-method (update (hero <hero>)"
        "(define (update hero")
  (expect (value-of repl '(limit)) 1)
  (save repl "main.scm" game)
  (expect (stepping? repl) #t))

(test-reload "a define-generic above its methods keeps them" (program repl)
  (save repl "main.scm" (string-append game "(define-method (hurt (x <hero>)) 'ouch)"))
  (edit repl "main.scm" "(define-method (hurt" "(define-generic hurt) (define-method (hurt")
  (expect (value-of repl '(hurt (hero))) 'ouch))

(test-reload "a class moves to a module that is written later, and its nodes go on" (program repl)
  (edit repl "main.scm" "(use-modules (pipit))" "(use-modules (pipit)) (use-modules (cast))")
  (write-text "cast.scm" "(define-module (cast) #:use-module (pipit) #:export (<hero> steps))
(define-node <hero> (<node>) (speed 10) (steps 0))
(define-method (update (hero <hero>) dt) (set! (steps hero) (+ (steps hero) 1)))")
  (await (value-of repl '(and (resolve-module '(cast) #f #:ensure #f) #t)))
  (ask repl '(begin (define stray (make <hero> #:steps 1000)) (attach! (current-scene) stray)))
  (edit repl "main.scm" "(define-node <hero>" "#;(define-node <hero>" "(define-method (update"
        "#;(define-method (update")
  (let ((before (value-of repl '(steps stray))))
    (await (> (value-of repl '(steps stray)) before 999)))
  (expect (value-of repl '(list (eq? <hero> (@ (cast) <hero>)) (is-a? stray <hero>))) '(#t #t)))

(test-reload "a changed attach! or connect! replaces its old work" (program repl)
  (save repl "main.scm" (string-append game "(define prop (make <node>))
(attach! (current-scene) (make <node> #:name 'old) prop)
(connect! prop 'hit prop (lambda (node) (set! score (+ score 1))))
(set! score 5)"))
  (edit repl "main.scm" "'old" "'new" "(node) (set! score (+ score 1))"
        "(node) (set! score (+ score 10))")
  (expect (value-of repl '(begin (emit! prop 'hit)
                                 (cons score (map node-name (children (current-scene))))))
          '(15 hero new #f)))

(test-reload "declared children that cannot be are refused" (program repl)
  (save repl "main.scm"
        (string-append game "(define-children <hero> (twin <hero>) (room <level>) (hat <node>))
(define-children <ghost> (a <node>) (a <node>))"))
  (expect (value-of repl '(map node-name (children (hero)))) '(hat))
  (for-each (lambda (text) (expect-text (program-log program) text))
            '("would hold itself" "a scene cannot be a child" "two children are called a")))

(test "a slip in a module's header resets nothing"
  (write-text "u.scm" "(define-module (u) #:export (tally)) (define tally 0)")
  (call-with-values (lambda () (play "(use-modules (u))"))
    (lambda (program repl)
      (ask repl '(set! tally 7))
      (edit repl "u.scm" "#:export" "#:exprot")
      (edit repl "u.scm" "#:exprot" "#:export")
      (edit repl "u.scm" "(u)" "(uu)")
      (edit repl "u.scm" "(uu)" "(u)")
      (expect (value-of repl 'tally) 7)
      (expect-frames-advance repl))))

(define (long-game procedures)
  (string-concatenate
   (cons "(use-modules (pipit) (system vm program))\n(define-syntax-rule (bias) 1)\n"
         (map (lambda (i)
                (format #f "(define (f~a node n)
  (let loop ((i 0) (sum (bias)))
    (cond ((= i n) sum)
          ((odd? i) (loop (+ i 1) (+ sum ~a)))
          (else (loop (+ i 1) (+ sum (position-x node)))))))\n" i i))
              (iota procedures)))))

(test "a first run draws before it is compiled"
  (define-values (program repl)
    (play (string-append (long-game 200) "(define-game)
(define early #f)
(run-script (current-scene) (wait-ticks 2) (set! early (cadr (program-source f0 0))))")))
  (expect (await (value-of repl 'early)) "ice-9/eval.scm")
  (await (compiled? repl 'f199)))

(test "later runs use the cache, which is never stale"
  (define (run-with source)
    (write-text "main.scm" (string-append source "(define-node <s> (<scene>))
(define-method (on-start (s <s>)) (display (f3 s 4)))
(define-game #:scene <s>)"))
    (utime (scratch "main.scm") 1 1)
    (let* ((result (run "pipit" "run" "." "--headless" "--frames=1" "--log-level=debug"))
           (at (string-contains (log-of result) "(guile-user): ")))
      (unless at (skip "a release build does not say"))
      (list (output-of result)
            (substring (log-of result) (+ at 14) (string-index (log-of result) #\newline at)))))
  (define source (long-game 5))
  (expect (run-with source) '("7.0" "6 procedures compiled, 0 from the cache"))
  (expect (run-with source) '("7.0" "0 procedures compiled, 6 from the cache"))
  (expect (run-with (string-replace-substring source "sum 3" "sum 5"))
          '("11.0" "1 procedures compiled, 5 from the cache"))
  (expect (run-with (string-replace-substring source "(bias) 1" "(bias) 2"))
          '("8.0" "5 procedures compiled, 1 from the cache"))
  (expect (first (run-with (string-append source "(define (odd? n) #t)"))) "13")
  (run "sh" "-c" "for f in .cache/pipit/*/*/*; do truncate -s -9 $f; done")
  (expect (run-with source) '("7.0" "6 procedures compiled, 0 from the cache")))
