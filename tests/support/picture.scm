;;; Comparing whole pictures, with a file or with a golden image in tests/golden.

(define-module (support picture)
  #:use-module (pipit asset image)
  #:use-module (pipit bitmap)
  #:use-module (pipit file)
  #:use-module (pipit primitives)
  #:use-module (support check)
  #:export (expect-picture expect-golden))

(define (size-of image)
  (list (image-width image) (image-height image)))

(define* (expect-picture image file #:key (tolerance 3) (outliers 0))
  "Expect IMAGE to look like FILE, in all but OUTLIERS pixels.  Colours count in proportion to
their alpha, as they do on a screen.  A wrong image is saved in the build directory's tests/failed."
  (let* ((wanted (load-image file))
         (wrong (and (equal? (size-of image) (size-of wanted))
                     (%count-differences (image-pixels image) (image-pixels wanted) tolerance))))
    (unless (and wrong (<= wrong outliers))
      (make-directories "tests/failed")
      (save-image image (in-vicinity "tests/failed" (basename file))))
    (expect (cons (basename file) (size-of image)) (cons (basename file) (size-of wanted)))
    (expect (list (basename file) (max wrong outliers)) (list (basename file) outliers))))

(define (expect-golden name image)
  "Expect IMAGE to look like tests/golden/NAME.png.  With PIPIT_BLESS set, write that file first."
  (let ((file (source-file (string-append "tests/golden/" name ".png"))))
    (when (getenv "PIPIT_BLESS") (save-image image file))
    (expect-picture image file)))
