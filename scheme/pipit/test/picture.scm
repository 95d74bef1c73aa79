;;; Comparing a game's frame with a picture.

(define-module (pipit test picture)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit asset image)
  #:use-module (pipit bitmap)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit frame)
  #:use-module (pipit log)
  #:use-module (pipit primitives)
  #:use-module (pipit test case)
  #:export (check-picture updating-pictures? game-picture))

(define updating-pictures? (make-parameter #f))

(document (updating-pictures? "A parameter: true if check-picture is to write what differs."))

(define (game-picture)
  "Draw the game as the last tick left it, at its own size, and return that image."
  (%step-clock!)
  (render-frame! #:fixed? #t)
  (screenshot))

(define (size-of image)
  (format #f "~a by ~a" (image-width image) (image-height image)))

(define (difference-image actual wanted tolerance)
  "Return ACTUAL in pale grey, with the pixels that differ from WANTED's in red."
  (let* ((ours (image-pixels actual))
         (theirs (image-pixels wanted))
         (pixels (make-bytevector (bytevector-length ours) 255)))
    (do ((at 0 (+ at 4))) ((= at (bytevector-length ours)))
      (let* ((channel (lambda (bytes index) (bytevector-u8-ref bytes (+ at index))))
             (wrong? (or-map (lambda (index)
                               (> (abs (- (channel ours index) (channel theirs index))) tolerance))
                             '(0 1 2 3)))
             (grey (+ 159 (quotient (+ (channel ours 0) (channel ours 1) (channel ours 2)) 8))))
        (bytevector-u8-set! pixels at (if wrong? 255 grey))
        (bytevector-u8-set! pixels (+ at 1) (if wrong? 0 grey))
        (bytevector-u8-set! pixels (+ at 2) (if wrong? 0 grey))))
    (make-image (image-width actual) (image-height actual) pixels)))

(define (beside file kind)
  (format #f "~a.~a.png" (if (string=? (file-extension file) "png") (string-drop-right file 4) file)
          kind))

(define (leave! image file)
  "Save IMAGE as FILE, and return words that say where it is."
  (with-exception-handler describe-exception
    (lambda ()
      (make-directories (dirname file))
      (save-image image file)
      (shorten-file-name file))
    #:unwind? #t))

(define* (check-picture file #:key (tolerance 3) (outliers 0))
  "Fail the test unless the game looks like the picture FILE, relative to the test's file, in all
but OUTLIERS pixels.  Each channel may be off by TOLERANCE, out of 255.  A failure leaves what it
saw, and an image of the differences, beside the picture."
  (define who 'check-picture)
  (define (whole? most) (lambda (it) (and (exact-integer? it) (<= 0 it most))))
  (check-argument who "a file's name" string? file)
  (check-argument who "a #:tolerance from 0 to 255" (whole? 255) tolerance)
  (check-argument who "a number of pixels as #:outliers" (whole? +inf.0) outliers)
  (unless (test-file) (misuse who "this works only in a game test"))
  (let* ((file (resolve-file-name file (dirname (test-file))))
         (actual (game-picture))
         (wanted (and (file-exists? file) (load-image file)))
         (wrong (and wanted (string=? (size-of actual) (size-of wanted))
                     (%count-differences (image-pixels actual) (image-pixels wanted) tolerance))))
    (define (fail cause)
      (fail-test #f (format #f "~a: ~a~%  seen: ~a~a" (shorten-file-name file) cause
                            (leave! actual (beside file 'actual))
                            (if wrong
                                (string-append "\n  differences: "
                                               (leave! (difference-image actual wanted tolerance)
                                                       (beside file 'diff)))
                                ""))))
    (for-each (lambda (kind) (false-if-exception (delete-file (beside file kind)))) '(actual diff))
    (cond ((and wrong (<= wrong outliers)) #t)
          ((updating-pictures?)
           (make-directories (dirname file))
           (save-image actual file)
           (log-info "wrote ~a" (shorten-file-name file)))
          (wrong (fail (format #f "~a pixels differ" wrong)))
          (wanted
           (fail (format #f "this is ~a, and the game ~a" (size-of wanted) (size-of actual))))
          (else (fail "there is no such picture; pipit test --update-pictures writes it")))))
