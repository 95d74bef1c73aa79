;;; The code in the manual.  The Scheme blocks of a page, in order, must make a game that runs.

(use-modules (ice-9 ftw) (ice-9 match) (pipit primitives optional)
             (support check) (support program))

(define (scheme-blocks text)
  (let loop ((lines (string-split text #\newline)) (inside? #f))
    (match lines
      (() '())
      (("```scheme" . rest) (cons "" (loop rest #t)))
      (("```" . rest) (cons "" (loop rest #f)))
      ;; Prose becomes blank lines, so that errors name the page's own.
      ((line . rest) (cons (if inside? line "") (loop rest inside?))))))

(for-each
 (lambda (page)
   (let ((text (read-text (source-file page))))
     (when (string-contains text "```scheme")
       (test page
         (for-each (lambda (part)
                     (when (string-contains (string-join (scheme-blocks text))
                                            (format #f "(pipit ~a)" part))
                       (need-part part)))
                   (optional-parts))
         (expect (exit-status (run "pipit" "new" ".")) 0)
         (system* "cp" "-R" (source-file "tests/data/docs/.") (scratch))
         (write-text "main.scm" (string-join (scheme-blocks text) "\n"))
         (let ((result (run "pipit" "run" "." "--headless" "--frames=200" "--log-level=warn")))
           (expect (list (exit-status result) (log-of result)) '(0 "")))))))
 (cons "README"
       (map (lambda (name) (in-vicinity "docs" name))
            (scandir (source-file "docs") (lambda (name) (string-suffix? ".md" name))))))
