;;; What a program or a shared library asks of the system that loads it.

(define-module (pipit bundle elf)
  #:use-module (ice-9 iconv)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (system vm elf)
  #:use-module (pipit file)
  #:export (libraries-needed symbols-starting glibc-needed))

(define (read-elf file)
  (parse-elf (read-file file 1024)))

(define (section-bytes elf name)
  (let* ((section (elf-section-by-name elf name))
         (bytes (make-bytevector (elf-section-size section))))
    (bytevector-copy! (elf-bytes elf) (elf-section-offset section)
                      bytes 0 (elf-section-size section))
    bytes))

(define (dynamic-strings elf)
  (bytevector->string (section-bytes elf ".dynstr") "ISO-8859-1"))

(define (libraries-needed file)
  "Return the names of the shared libraries that FILE links directly."
  (let* ((elf (read-elf file))
         (strings (dynamic-strings elf)))
    (let loop ((words (bytevector->uint-list (section-bytes elf ".dynamic")
                                             (elf-byte-order elf) (elf-word-size elf))))
      (cond ((null? words) '())
            ((= (first words) DT_NEEDED)
             (cons (substring strings (second words) (string-index strings #\nul (second words)))
                   (loop (cddr words))))
            (else (loop (cddr words)))))))

(define (symbols-starting prefix file)
  "Return the names with PREFIX among the symbols, and their versions, that FILE defines or needs."
  (filter (lambda (name) (string-prefix? prefix name))
          (string-split (dynamic-strings (read-elf file)) #\nul)))

(define (glibc-needed files)
  "Return the oldest version of glibc that has all the symbol versions of FILES, such as \"2.36\"."
  (define (minor text)
    (match (string-split text #\.)
      (("GLIBC_2" number . _) (string->number number))
      (("GLIBC_ABI_DT_RELR") 36)
      (_ #f)))
  (let ((versions (append-map (lambda (file) (symbols-starting "GLIBC_" file)) files)))
    (format #f "2.~a" (fold max 0 (filter-map minor versions)))))
