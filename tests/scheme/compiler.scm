;;; Compiling in a helper process, and without one.

(use-modules (language tree-il) (language tree-il primitives) (srfi srfi-1) (system vm loader)
             (pipit live bytecode) (pipit live helper) (pipit live tree) (pipit live wire)
             (support check) (support game))

(define (tree-of text)
  (let ((port (open-input-string text)))
    (set-port-filename! port "/a game/é.scm")
    (resolve-primitives (macroexpand (read-syntax port)) (current-module))))

(define (copy object) (decode (encode object)))
(define (value-of bytecode) ((load-thunk-from-memory bytecode)))
(define process-of (record-accessor (@@ (pipit live helper) <helper>) 'process))
(define (exists? process) (false-if-exception (begin (kill process 0) #t)))

(define (new-helper)
  (let ((helper (make-helper)))
    (after-test (lambda () (close-helper! helper)))
    helper))

(define (double-with helper n)
  ((value-of (helper-compile helper (tree-of "(lambda (n) (* n 2))") 1)) n))

(test "every kind of constant crosses unchanged"
  (for-each (lambda (constant) (expect (copy constant) constant))
            (list '() #f #t #nil *unspecified* the-eof-object 0 127 128 -1 (expt 2 70) 1/3 -0.0 0.1
                  +inf.0 1+2i #\nul #\x1f600 "" "é\n\x00" 'a (string->symbol "a }#\\ b")
                  (string->symbol "") #:key '(1 . 2) (iota 5000) #(a #()) #vu8() #vu8(1 255)
                  #f32(0.5) #*101 #2((1 2) (3 4)) #0(a) #1@1(a)))
  (let ((shared (copy (let ((part (list 1))) (cons part part)))))
    (expect-that (eq? (car shared) (cdr shared)))))

(test "code keeps its lines"
  (let ((tree (tree-of "(lambda* (a #:key (b 1))\n  (let loop ()\n    (set! a #'b) (loop)))")))
    (expect (collect tree-il-src (copy tree)) (collect tree-il-src tree))
    (expect (object->string (canonical-code (copy tree))) (object->string (canonical-code tree)))))

(test "what cannot be compiled is refused"
  (expect-error (encode (list car)) "cannot be compiled")
  (expect-error (encode (circular-list 1 2)) "holds itself"))

(test "the helper gives the code that the game's own process would"
  (let ((tree (tree-of "(lambda (n) (let loop ((i 0)) (if (< i n) (loop (+ i 1.5)) '(a \"b\"))))")))
    (expect-that (equal? (helper-compile (new-helper) tree 2) (compile-image tree 2)))))

(test "one process serves every request, a bad one too, and is gone once the helper is closed"
  (let* ((helper (new-helper))
         (process (begin (expect (double-with helper 2) 4) (process-of helper))))
    (expect-error (helper-compile helper (make-lexical-ref #f 'a 'a) 1) "refuses")
    (expect (double-with helper 3) 6)
    (expect (process-of helper) process)
    (close-helper! helper)
    (expect (exists? process) #f)
    (expect-error (double-with helper 4) "ended")
    (expect (process-of helper) #f)))

(test "a process that has died is replaced"
  (let ((helper (new-helper)))
    (double-with helper 1)
    (let ((process (process-of helper)))
      (kill process SIGKILL)
      (waitpid process)
      (expect (double-with helper 2) 4)
      (expect-that (exists? (process-of helper))))))

(test-game "where no process starts, the game compiles by itself and says so once" (scene)
  (after-test (lambda () (unsetenv "PIPIT_GUILE")))
  (for-each (lambda (program)
              (let ((helper (new-helper)))
                (setenv "PIPIT_GUILE" program)
                (expect (list (double-with helper 1) (double-with helper 2)) '(2 4))
                (expect (process-of helper) #f)
                (expect (occurrences (logged) "compiling inside the game") 1)))
            (list (scratch "missing") (search-path (parse-path (getenv "PATH")) "false"))))
