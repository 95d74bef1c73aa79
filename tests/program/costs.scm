;;; What frames cost, by counting: bytes and draw calls.  The limits hold for a build at -O2.

(use-modules (ice-9 regex) (support check) (support program))

(define (figure name scene count frames)
  (let ((text (output-of (run (format #f "COUNT=~a" count) "GALLIUM_NOOP=1" "pipit" "run"
                              (source-file (format #f "bench/scenes/~a.scm" scene))
                              "--headless" "--stats" (format #f "--frames=~a" frames)))))
    (string->number (match:substring (string-match (format #f "~a=([0-9]+)" name) text) 1))))

(for-each (lambda (scene)
            (test (format #f "a steady frame of ~a allocates under 1 KB" scene)
              (for-each (lambda (count)
                          (expect-that (< (figure 'bytes_per_frame scene count 600) 1024)))
                        '(10 30000))))
          '(movers world))

(test "arithmetic with dt and a node's own slots makes no garbage"
  (expect-that (< (figure 'bytes_per_frame 'steppers 10000 100) 10000)))

(test "a running tween makes no garbage"
  (expect-that (< (figure 'bytes_per_frame 'tweens 10000 25) 10000)))

(test "sprites of eight images are one draw call"
  (expect (figure 'draw_calls 'mixed 1000 2) 1))

(test "a node that is made and detached allocates under 550 bytes"
  (expect-that (< (figure 'bytes_per_frame 'churn 1000 20) 550000)))

(test "a node's place in the world costs only its own float, however deep it is"
  (write-text "main.scm" "(use-modules (pipit) (pipit primitives))
(define leaf (make <node> #:x 1))
(let grow ((node leaf) (depth 100))
  (unless (zero? depth)
    (let ((above (make <node> #:x 1 #:rotation 0.1)))
      (attach! above node)
      (grow above (- depth 1)))))
(define-method (on-start (scene <scene>))
  (let ((before (%allocated-bytes)))
    (do ((i 0 (+ i 1))) ((= i 10000)) (world-x leaf))
    (write (quotient (- (%allocated-bytes) before) 10000))))")
  (let ((bytes (output-of (run "pipit" "run" "main.scm" "--headless" "--frames=1"))))
    (expect-that (< (string->number bytes) 64))))
