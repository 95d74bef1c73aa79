;;; The benchmarks' scenes, at small counts.  Nothing is timed.

(use-modules (ice-9 ftw) (rnrs bytevectors) (pipit) (support check) (support program))

(define (scene-file name)
  (source-file (in-vicinity "bench/scenes" name)))

(define (color-count image)
  (let ((pixels (image-pixels image)) (seen (make-hash-table)))
    (do ((at 0 (+ at 4))) ((= at (min (bytevector-length pixels) (* 4 640 200))))
      (hashv-set! seen (bytevector-u32-native-ref pixels at) #t))
    (hash-count (const #t) seen)))

;; What the harness reads from a scene, if that is more than --stats.
(define reports
  '(("areas.scm" . "touches=") ("crowd.scm" . "remove_ms=") ("hello.scm" . "shown\n")))

(for-each (lambda (name)
            (test (string-append name " runs and draws")
              (let ((result (run "COUNT=50" "pipit" "run" (scene-file name) "--headless" "--stats"
                                 "--frames=10" "--log-level=warn" "--screenshot=out.png")))
                (expect (list (exit-status result) (log-of result)) '(0 ""))
                (expect-text (output-of result) (or (assoc-ref reports name) "median_ms="))
                (expect-that (> (color-count (load-image (scratch "out.png"))) 1)))))
          (scandir (scene-file "") (lambda (name) (string-suffix? ".scm" name))))

(test "the contract's scenes are as written"
  (for-each (lambda (name)
              (expect (read-text (scene-file name))
                      (read-text (shared-file (in-vicinity "contract" name)))))
            '("movers.scm" "steppers.scm" "world.scm")))

(test "the harness compares, and redefines through the REPL"
  (need-program "xvfb-run")
  (let ((result (run (source-file "bench/run") "world" "new-slot" "--rounds=1" "--scale=0.001")))
    (expect (exit-status result) 0)
    (expect-text (output-of result) "| World | 100 | ")
    (expect-text (output-of result) "| 10 steppers; their class, with a new slot | 120 | ")))

(test "the harness refuses a row that it lacks"
  (need-program "xvfb-run")
  (let ((result (run (source-file "bench/run") "wrold")))
    (expect (exit-status result) 2)
    (expect-text (log-of result) "there is no row wrold")))
