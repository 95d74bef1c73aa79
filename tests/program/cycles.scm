;;; A hundred engines, one after another in one host, leave nothing behind.

(use-modules (ice-9 match) (support check) (support host) (support program) (support x))

(define (expect-no-growth graphics . settings)
  (need-glibc)
  (build-host (source-file "tests/data/hosts/cycles.c") "cycles")
  (write-text "main.scm" (read-text (source-file "tests/data/hosts/cycles.part")))
  (let ((program (launch `(,@settings "./cycles" ,graphics "main.scm"))))
    (let wait ((tries 20))              ; It can take longer than finish waits.
      (unless (or (false-if-exception (finish program)) (zero? tries)) (wait (- tries 1))))
    (expect (list (finish program) (program-log program)) '(0 ""))
    (display (program-output program))
    (match (call-with-input-string (program-output program) read)
      ((descriptors threads malloc-kib scheme-kib resident-kib)
       (expect (list descriptors threads) '(0 0))
       ;; One game that stayed would be over 300 KiB of Scheme's, and a hundred of them 30 MiB.
       (expect-that (< malloc-kib 1024))
       (expect-that (< scheme-kib 2048))
       ;; The allocators move this by up to 20 MiB, so it only catches large leaks.
       (expect-that (< resident-kib 40960))))))

(test "with a REPL and no graphics"
  (expect-no-growth "none"))

(test "with a REPL, a window and sound"
  (expect-no-growth "window" (start-x) "ALSOFT_DRIVERS=null"))
