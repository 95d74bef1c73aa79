;;; The code in the manual.  The Scheme blocks of a page, in order, must make a game that runs, and
;;; its other blocks are tried with that game.

(use-modules (ice-9 match) (ice-9 regex) (srfi srfi-1) (pipit primitives optional)
             (pipit replay read) ((support bundle) #:select (run-patiently))
             (support check) (support manual) (support program))

(define (lines text) (delete "" (string-split text #\newline)))

(define (make-game! page)
  "Make the folder my-game, with PAGE's game, or else the one that pipit new makes."
  (define (write-blocks! kind file)
    (when (member kind (block-kinds page))
      (write-text (in-vicinity "my-game" file) (code-blocks page kind))))
  (for-each (lambda (part)
              (when (string-contains (code-blocks page "scheme") (format #f "(pipit ~a)" part))
                (need-part part)))
            (optional-parts))
  (expect (exit-status (run "pipit" "new" "my-game")) 0)
  (system* "cp" "-R" (source-file "tests/data/docs/.") (scratch "my-game"))
  (write-blocks! "scheme" "main.scm")
  (write-blocks! "scheme test" "test.scm")
  (write-blocks! "glsl" "flash.glsl"))

(define (run-game page)
  (make-game! page)
  (let ((result (run "pipit" "run" "my-game" "--headless" "--frames=200" "--log-level=warn")))
    (expect (list (exit-status result) (log-of result)) '(0 "")))
  (when (string-contains (code-blocks page "scheme") "define-game-test")
    (expect-text (output-of (run "pipit" "test" "my-game/main.scm")) "PASS: ")))

(define (run-commands page)
  (define (command line)
    (let ((words (string-tokenize (car (string-split line #\#)))))
      (match words
        (("pipit" "new" name) (system* "cp" "-R" (scratch "my-game") (scratch name))
         '("pipit" "new" "another"))
        ((or ("pipit" "run" . _) ((? (lambda (word) (string-suffix? "/play" word)))))
         (append words '("--headless" "--frames=5")))
        (_ words))))
  (need-program "zip")
  (make-game! page)
  (for-each (lambda (line) (expect (list line (exit-status (apply run-patiently (command line))))
                                   (list line 0)))
            (lines (code-blocks page "sh"))))

(define (fail-as-shown page)
  (expect (exit-status (run "pipit" "new" "my-game")) 0)
  (write-text "my-game/test.scm" (string-trim (code-blocks page "scheme failing")))
  (match (lines (code-blocks page "console"))
    ((typed . shown)
     (expect (lines (output-of (apply run (cdr (string-tokenize typed))))) shown))))

(define (open-save page)
  (write-text ".data/pipit/cave/shown.save" (code-blocks page "lisp save"))
  (write-text "main.scm" "(use-modules (pipit)) (define-game #:id 'cave)
                          (write (assq-ref (read-save 'shown) 'bag))")
  (expect (output-of (run "pipit" "run" "." "--headless" "--frames=1")) "(rope lamp)"))

(define (open-recording page)
  (expect (recording-length
           (read-recording (write-text "shown.recording"
                                       (string-trim (code-blocks page "lisp recording")))))
          13))

(define (trial-for page kind)
  (match (list page kind)
    ((_ "scheme") run-game)
    ;; .ci/run and the tests of installing and of hosts do what these say.
    (((or "README" "docs/installing.md" "docs/embedding.md") (or "sh" "c" "lisp")) #f)
    ((_ "sh") run-commands)
    ((_ "scheme failing") fail-as-shown)
    ((_ "lisp save") open-save)
    ((_ "lisp recording") open-recording)
    ((_ (or "scheme test" "glsl" "console" "text")) #f) ; parts of the above, and messages
    (_ (lambda (page) (error "no test runs blocks of this kind:" kind)))))

(for-each (lambda (page)
            (for-each (lambda (kind)
                        (and=> (trial-for page kind)
                               (lambda (try) (test (format #f "~a: ~a" page kind) (try page)))))
                      (block-kinds page)))
          (manual-pages))

(test "each link leads to a file, and the README to each page"
  (define (links page)
    (map (lambda (found) (in-vicinity (dirname page) (match:substring found 1)))
         (list-matches "\\]\\(([a-zA-Z][-a-zA-Z/.]*)(#[-a-z]*)?\\)"
                       (read-text (source-file page)))))
  (expect (remove (compose file-exists? source-file) (append-map links (manual-pages))) '())
  (expect (remove (lambda (page) (member (in-vicinity "." page) (links "README")))
                  (cdr (manual-pages)))
          '()))
