;;; A whole jam's worth of changes, in one process.

(use-modules (ice-9 regex) (srfi srfi-1) (pipit live optimizer) (support check) (support program))

(define game "(use-modules (pipit) (system vm loader) (a) (b) (c))
(define-node <ant> (<node>) (burden 0))
(define (carry ant) (+ (burden ant) 1))
(define-method (update (ant <ant>) dt) (set! (burden ant) (carry ant)))
(define-game #:size '(8 8))
(do ((i 0 (+ i 1))) ((= i 200)) (attach! (current-scene) (make <ant>)))
")

(define (module-text name version)
  (format #f "(define-module (~a) #:use-module (pipit) #:export (~a))
(define-node <thing> (<node>) (age ~a))
(define (~a) (list ~a))" name name version name version))

(define (start)
  (for-each (lambda (name) (write-text (format #f "~a.scm" name) (module-text name 0))) '(a b c))
  (play game))

(define (live-megabytes repl)
  (value-of repl '(begin (gc) (gc)
                         (let ((stats (gc-stats)))
                           (/ (- (assq-ref stats 'heap-size) (assq-ref stats 'heap-free-size))
                              1e6)))))

(define (resident-megabytes program)
  (/ (string->number
      (match:substring (string-match "VmRSS:[ \t]*([0-9]+)"
                                     (read-text (format #f "/proc/~a/status" (program-id program))))
                       1))
     1000.0))

(define (check-up program repl)
  (await (not (value-of repl '((@ (pipit live optimizer) optimizing?)))))
  (let ((figures (list (live-megabytes repl) (resident-megabytes program)
                       (value-of repl '(length (all-mapped-elf-images))))))
    (format #t "heap in use and resident, in MB, and code images: ~a~%" figures)
    figures))

(define (expect-level program repl earlier)
  (let ((now (check-up program repl)))
    (expect-that (< (first now) (+ (first earlier) 6)))
    (expect-that (< (third now) 1500))
    (expect (occurrences (program-log program) "error") 0)
    (await (compiled? repl 'carry))
    (expect-frames-advance repl)))

(define (redefinition i)
  (object->string
   (case (modulo i 4)
     ((0)
      `(define-method (update (ant <ant>) dt) (set! (burden ant) (modulo (carry ant) ,(+ i 2)))))
     ((1) `(define-node <ant> (<node>) (burden 0) (mood ,i)))
     ((2) `(define (,(string->symbol (format #f "helper~a" (modulo i 100))) x) (list x ,i)))
     (else `(define (carry ant) (+ (burden ant) ,i))))))

(test "20,000 redefinitions"
  (define-values (program repl) (start))
  (define (redefine from to)
    (do ((i from (+ i 100))) ((= i to))
      (expect (ask repl (string-join (map redefinition (iota 100 i)))) "")))
  (redefine 0 10000)
  (let ((halfway (check-up program repl)))
    (redefine 10000 20000)
    (expect-level program repl halfway)))

(test "3,000 saves"
  (define-values (program repl) (start))
  (define (save-all from to)
    (do ((version from (+ version 1))) ((> version to))
      (for-each (lambda (name) (write-text (format #f "~a.scm" name) (module-text name version)))
                '(a b c))
      (let wait ((tries 3000))
        (unless (equal? (value-of repl '(append (a) (b) (c))) (make-list 3 version))
          (expect-that (positive? tries))
          (wait (- tries 1))))))
  (save-all 1 500)
  (let ((halfway (check-up program repl)))
    (save-all 501 1000)
    (expect-level program repl halfway)))

(test "a batch is free at first, and dearer as images run out"
  (expect (batch-price 599) 0)
  (expect (map batch-price '(600 660 1200)) '(2000.0 4000.0 2048000.0)))

(test "with images scarce, hot code is compiled and cold code is not; with none, it is said once"
  (define-values (program repl) (start))
  (define (use-images-up-to count)
    (ask repl
         `(let ((code ((@ (system base compile) compile) 1 #:to 'bytecode #:optimization-level 0)))
            (while (< (length (all-mapped-elf-images)) ,count) (load-thunk-from-memory code)))))
  (await (compiled? repl 'carry))
  (use-images-up-to 900)
  (ask repl '(define (first-one) (list 1)))
  (await (compiled? repl 'first-one))
  (ask repl '(define (cold) (list 2)))
  (do ((i 0 (+ i 1))) ((= i 10)) (expect-frames-advance repl))
  (expect (compiled? repl 'cold) #f)
  (ask repl '(define (carry ant) (+ (burden ant) 2)))
  (await (compiled? repl 'carry))
  (use-images-up-to 1500)
  (ask repl '(define (carry ant) (+ (burden ant) 3)))
  (await (string-contains (program-log program) "stay interpreted"))
  (ask repl '(define (carry ant) (- (abs (burden ant)))))
  (await (negative? (value-of repl '(burden (car (children (current-scene)))))))
  (expect (occurrences (program-log program) "stay interpreted") 1))
