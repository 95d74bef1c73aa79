;;; What a redefinition costs a running game, by counting.

(use-modules (support check) (support program))

(define (game count)
  (format #f "(use-modules (pipit))
(define-node <ant> (<node>) (burden 0))
(define (carry ant) (list 0))
(define-method (update (ant <ant>) dt) (set! (burden ant) (carry ant)))
(define-game #:size '(8 8))
(do ((i 0 (+ i 1))) ((= i ~a)) (attach! (current-scene) (make <ant>)))
(define (first-burden) (burden (car (children (current-scene)))))
" count))

(define (start count)
  (define-values (program repl) (play (game count)))
  (await (compiled? repl 'carry))
  (expect-frames-advance repl)
  (values program repl))

(define (steps-during repl thunk)
  (define (steps) (value-of repl '((@ (pipit guard) interpreted-steps))))
  (let ((before (steps)))
    (thunk)
    (expect-frames-advance repl)
    (- (steps) before)))

(define (helper-of repl)
  (value-of repl '((record-accessor (@@ (pipit live helper) <helper>) 'process)
                   (@@ (pipit live optimizer) helper))))

(define (running? process)
  (let ((status (false-if-exception (read-text (format #f "/proc/~a/status" process)))))
    (and status (not (string-contains status "zombie")))))

(test "the compiler stays out of the game's process, and ends with it even if that is killed"
  (define-values (program repl) (start 1))
  (ask repl '(define-syntax-rule (twice it) (list it it)))
  (ask repl '(define (carry ant) (twice 1)))
  (await (compiled? repl 'carry))
  (expect (value-of repl '(resolve-module '(language cps) #f #:ensure #f)) #f)
  (let ((helper (helper-of repl)))
    (expect-that (running? helper))
    (kill (program-id program) SIGKILL)
    (await (not (running? helper)))))

(test "a crowd never runs a redefinition in the interpreter"
  (define-values (program repl) (start 600))
  (define (expect-compiled-first burden change!)
    (expect-that (< (steps-during repl change!) 600))
    (expect (value-of repl '(first-burden)) burden))
  ;; The machine may be slow.
  (ask repl '((@@ (pipit live ahead) patience) 50))
  (expect-compiled-first '(1) (lambda () (ask repl '(define (carry ant) (list 1)))))
  (expect-compiled-first
   '(2 2) (lambda ()
            (ask repl ",geiser-eval (guile-user) (begin (define (more) (list 2))
  (define-method (update (ant <ant>) dt) (set! (burden ant) (cons 2 (more))))) ()")))
  (expect-compiled-first '(3 1)
                         (lambda ()
                           (edit repl "main.scm" "(carry ant)))" "(cons 3 (carry ant))))")))
  (expect (occurrences (program-log program) "error") 0))

(test "in a crowd, mistakes and macros work as they do elsewhere"
  (define-values (program repl) (start 600))
  (expect (occurrences (ask repl "(define (carry ant) (let))") "error") 1)
  (expect (value-of repl '(first-burden)) '(0))
  (edit repl "main.scm" "(define (carry ant) (list 0))"
        "(define-syntax-rule (four) '(4)) (define (carry ant) (four))")
  (await (equal? (value-of repl '(first-burden)) '(4)))
  (edit repl "main.scm" "(define-syntax-rule (four) '(4))" "(define (four) '(5))")
  (await (equal? (value-of repl '(first-burden)) '(5)))
  (edit repl "main.scm" "(define (four) '(5))"
        "(define-syntax-rule (min a b) 6) (define (four) (list (min 7 8)))")
  (await (equal? (value-of repl '(first-burden)) '(6)))
  (edit repl "main.scm" "(define-syntax-rule (min a b) 6) (define (four) (list (min 7 8)))"
        "(define (four) (list (min 7 9)))")
  (await (equal? (value-of repl '(first-burden)) '(7))))

(test "a new slot costs a crowd no garbage for each node"
  (define-values (program repl) (start 5000))
  (define (allocated) (value-of repl '((@ (pipit primitives) %allocated-bytes))))
  (define (garbage-of definition)
    (let ((before (allocated)))
      (ask repl definition)
      (let ((frame (value-of repl '(frame-count))))
        (await (> (value-of repl '(frame-count)) frame)))
      (- (allocated) before)))
  (ask repl '(set! (game-paused?) #t))
  (garbage-of '(define-node <ant> (<node>) (burden 0) (x 1)))
  (await (not (value-of repl '((@ (pipit live optimizer) optimizing?)))))
  ;; A guard for each node would be 1.5 MB more.
  (expect-that (< (garbage-of '(define-node <ant> (<node>) (burden 0) (x 1) (age 0))) 1.2e6))
  (expect (value-of repl '(let ((ant (car (children (current-scene)))))
                            (list (position-x ant) (age ant))))
          '(1.0 0)))

(test "a profile names the slow procedure, of the running game or of one call"
  (define-values (program repl) (start 1))
  (ask repl '(define effort 0))
  (ask repl '(define (carry ant) (do ((i 0 (+ i 1))) ((= i effort)))))
  (await (compiled? repl 'carry))
  (ask repl '(set! effort 3000000))
  (let ((frame (value-of repl '(frame-count))))
    (expect-text (ask repl ",profile 1") ":carry")
    (expect-that (> (value-of repl '(frame-count)) (+ frame 2))))
  (ask repl '(set! (game-paused?) #t))
  (expect-text (ask repl ",profile (carry #f) #:loop 30") ":carry")
  (expect-text (ask repl ",profile (car 1)") "error")
  (expect-text (ask repl ",profile (carry #f) 3") "#:loop TIMES")
  (expect (value-of repl '(resolve-module '(language cps) #f #:ensure #f)) #f)
  (expect-text (ask repl '((@ (statprof) statprof) (lambda () (carry #f)) #:loop 30)) ":carry")
  (expect-frames-advance repl))
