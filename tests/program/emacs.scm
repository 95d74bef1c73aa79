;;; emacs/pipit.el, through its ERT tests.

(use-modules (support check) (support program))

(for-each
 (lambda (name)
   (test name
     (need-program "emacs")
     (let ((result (run "TMPDIR=" "emacs" "--batch" "-L" (source-file "emacs")
                        "-l" (source-file "tests/support/pipit-tests.el")
                        "--eval" (format #f "(ert-run-tests-batch-and-exit 'pipit-~a)" name))))
       (when (string-contains (log-of result) "No such file or directory, geiser")
         (skip "Geiser is not installed"))
       (expect-text (log-of result) "Ran 1 tests, 1 results as expected"))))
 '("runs-and-connects" "finds-the-right-game" "shows-errors-as-links" "interrupts"
   "browses-and-picks"
   "describes-keys-and-modes" "writes-tunables-back" "indents"))
