;;; Each example's own game tests, which play it to its end.

(use-modules (ice-9 match) (support check) (support examples) (support program))

(for-each (lambda (example)
            (test (format #f "the game tests of ~a pass" (basename example))
              (need-parts-of example)
              (match (run "pipit" "test" example)
                ((status output log)
                 (display output)
                 (expect (list status (occurrences log "warn:")) '(0 0))
                 (expect-text output "PASS: ")))))
          (example-folders))
