;;; Making bundles, and playing them as someone who has no Pipit would.

(define-module (support bundle)
  #:use-module (support check)
  #:use-module (support program)
  #:export (run-patiently bundle expect-bundled play-bundle bare-environment shell files-in))

(define (run-patiently . command)
  "Do as run does, for a COMMAND that may outlast one wait."
  (let ((program (launch command)))
    (let wait ((tries 10))
      (let ((status (if (zero? tries) (finish program) (false-if-exception (finish program)))))
        (if (or status (zero? tries))
            (list status (program-output program) (program-log program))
            (wait (- tries 1)))))))

(define (bundle . arguments)
  "Run pipit bundle with ARGUMENTS, and return what run does."
  (apply run-patiently "pipit" "bundle" arguments))

(define (expect-bundled . arguments)
  "Expect pipit bundle to succeed with ARGUMENTS, and return what run does."
  (let ((result (apply bundle arguments)))
    (expect (exit-status result) 0)
    result))

(define (bare-environment)
  "Return the start of a command that has none of the build's variables, and a home of its own."
  (list "env" "-i" (string-append "HOME=" (scratch "home")) (string-append "TMPDIR=" (scratch))))

(define (play-bundle folder . options)
  "Play the bundle FOLDER headless with OPTIONS, and return what run does."
  (apply run `(,@(bare-environment) ,(in-vicinity folder "play") "--headless" ,@options)))

(define (shell script . arguments)
  "Expect the shell SCRIPT to succeed with ARGUMENTS, and return its output."
  (let ((result (apply run "sh" "-ec" script "sh" arguments)))
    (expect (exit-status result) 0)
    (output-of result)))

(define (files-in folder)
  "Return the names of the files below FOLDER, relative to it and in order."
  (sort (delete "" (string-split (shell "find \"$1\" ! -type d -printf '%P\\n'" folder) #\newline))
        string<?))
