;;; The sample files in ../shared/corpus.  A test that asks for one is skipped where that is absent.

(define-module (support corpus)
  #:use-module (support check)
  #:export (corpus-file corpus-rows))

(define (corpus-file folder name)
  "Return the absolute name of the file NAME in the corpus's FOLDER."
  (in-vicinity (shared-file (in-vicinity "corpus" folder)) name))

(define (corpus-rows folder . columns)
  "Return each row of FOLDER's index as a list of its texts in the COLUMNS, which are symbols."
  (let* ((text (string-trim-right (read-text (corpus-file folder "INDEX.tsv")) #\newline))
         (lines (map (lambda (line) (string-split line #\tab)) (string-split text #\newline)))
         (names (map string->symbol (car lines))))
    (map (lambda (texts)
           (let ((row (map cons names texts)))
             (map (lambda (column) (or (assq-ref row column) (error "no such column:" column)))
                  columns)))
         (cdr lines))))
