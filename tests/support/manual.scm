;;; The blocks of code in the manual's pages.

(define-module (support manual)
  #:use-module (ice-9 ftw)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (support check)
  #:export (manual-pages block-kinds code-blocks))

(define (manual-pages)
  "Return the names of the README and of each page, from the top of the source."
  (cons "README"
        (map (lambda (name) (in-vicinity "docs" name))
             (scandir (source-file "docs") (lambda (name) (string-suffix? ".md" name))))))

(define (marked-lines page)
  "Return (KIND . LINE) for each line of PAGE.  KIND is what follows its block's fence, or #f."
  (let loop ((lines (string-split (read-text (source-file page)) #\newline)) (kind #f))
    (match lines
      (() '())
      ((line . rest)
       (if (string-prefix? "```" line)
           (acons #f line (loop rest (and (not kind) (substring line 3))))
           (acons kind line (loop rest kind)))))))

(define (block-kinds page)
  "Return the kinds of block that PAGE has, such as \"scheme\"."
  (delete-duplicates (filter-map car (marked-lines page))))

(define (code-blocks page kind)
  "Return the blocks of KIND in PAGE, as one text.  All else becomes blank lines, so that errors
name the page's own."
  (string-join (map (match-lambda ((own . line) (if (equal? own kind) line "")))
                    (marked-lines page))
               "\n"))
