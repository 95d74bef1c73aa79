;;; Files that C reads, and the page images that they name: packed sheets and bitmap fonts.

(define-module (pipit asset pages)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset core)
  #:use-module (pipit bitmap)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:export (read-with read-with-pages))

(define most-pixels (expt 2 28))

(define (accepted file result)
  (match result
    (#(cause line) (raise-load-error file cause #:line line))
    (_ result)))

(define (read-with file reader)
  "Return what the primitive READER makes of FILE's bytes, or raise its refusal as a load error."
  (accepted file (reader (read-file file 1024))))

(define (page-places file name)
  "Return where the page that FILE calls NAME may be.  Programs often write the path that it had on
the artist's machine, or none."
  (let ((path (forward-slashes name))
        (stem (basename (substring file 0 (or (string-rindex file #\.) (string-length file))))))
    (delete-duplicates (map (lambda (name) (resolve-file-name name (dirname file)))
                            (if (string-null? path)
                                (list (string-append stem ".png"))
                                (list path (basename path)))))))

(define (in-any-case place)
  ;; Windows and macOS do not mind the difference.
  (and=> (find (lambda (name) (string-ci=? name (basename place)))
               (or (false-if-exception (directory-entries (dirname place))) '()))
         (lambda (name) (in-vicinity (dirname place) name))))

(define (load-page file name)
  (let* ((places (page-places file name))
         (found (or (find file-exists? places) (any in-any-case places))))
    (for-each depend-on-file! (if found (list found) places))
    (unless found
      (raise-load-error file (format #f "its image is missing; looked for ~a"
                                     (string-join (map shorten-file-name places) " and "))))
    (load-image found)))

(define (load-pages file names)
  (define pixels 0)
  (map-in-order (lambda (name)
                  (let ((page (load-page file name)))
                    (set! pixels (+ pixels (* (bitmap-width page) (bitmap-height page))))
                    (when (> pixels most-pixels)
                      (raise-load-error
                       file (format #f "its images pass the limit of ~a pixels" most-pixels)))
                    (list (bitmap-width page) (bitmap-height page) (bitmap-pixels page))))
                names))

(define (read-with-pages file reader)
  "Return what the primitive READER makes of FILE's bytes and its pages, which it names when given
#f for them.  The asset that is being loaded will reload when one of them is saved."
  (let* ((bytes (read-file file 256))
         (names (accepted file (reader bytes #f))))
    (accepted file (reader bytes (load-pages file names)))))
