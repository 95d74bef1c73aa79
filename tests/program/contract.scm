;;; The programs of ../shared/contract, as written.

(use-modules (ice-9 regex) (srfi srfi-1) (pipit) (support check) (support game) (support program))

(define (run-contract name . options)
  (let ((result (apply run "COUNT=2000" "pipit" "run" (shared-file (in-vicinity "contract" name))
                       "--headless" "--screenshot" "out.png" options)))
    (expect (exit-status result) 0)
    ;; Where the REPL is, perhaps that there are too many nodes to rewind, and no warning.
    (expect (- (occurrences (log-of result) "\n") (occurrences (log-of result) "info: rewinding"))
            1)
    (output-of result)))

(define (expect-dots . corners)
  (let ((shot (load-image (scratch "out.png")))
        (dot (load-image (shared-file "contract/dot.png"))))
    (define (expected x y)
      (or (any (lambda (corner)
                 (let ((x (- x (first corner))) (y (- y (second corner))))
                   (and (<= 0 x 7) (<= 0 y 7) (pixel x y dot))))
               corners)
          '(0 0 0 0)))
    (do ((y 0 (+ y 1))) ((= y (image-height shot)))
      (do ((x 0 (+ x 1))) ((= x (image-width shot)))
        (let ((color (expected x y)))
          (expect (pixel x y shot)
                  (append (map (lambda (channel) (round (/ (* channel (last color)) 255)))
                               (take color 3))
                          '(255))))))))

(test "modes.scm"
  (expect (run-contract "modes.scm" "--frames" "20") "jump\njump\nfly\njump\nnext-line\n"))

(test "tree.scm"
  (expect (run-contract "tree.scm" "--frames" "60") "5.0 8.0\nawake #t, asleep 0\n")
  (expect-dots '(5 8)))

(test "split.scm"
  (expect (run-contract "split.scm" "--frames" "60") "#t\n")
  (expect-dots '(32 32) '(86 32)))

(define (garbage-of name)
  (let ((found
         (string-match (string-append "^frames=60 median_ms=[0-9.]+ p99_ms=[0-9.]+ max_ms=[0-9.]+ "
                                      "draw_calls=1 bytes_per_frame=([0-9]+)\n$")
                       (run-contract name "--frames=60" "--stats"))))
    (expect-that (regexp-match? found))
    (string->number (match:substring found 1))))

(test "movers.scm, with no garbage for each node"
  (expect-that (< (garbage-of "movers.scm") 4000)))

(test "world.scm, with no garbage for each node"
  (expect-that (< (garbage-of "world.scm") 4000)))

(test "steppers.scm"
  (expect-that (< (garbage-of "steppers.scm") (* 2000 128))))
