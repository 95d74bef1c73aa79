;;; Real images, against the index in ../shared/corpus.

(use-modules (ice-9 binary-ports) (ice-9 match) (rnrs bytevectors) (srfi srfi-1)
             (pipit) (support check) (support corpus) (support program))

(define (rows-where verdict . columns)
  (filter-map (match-lambda ((own . row) (and (string=? own verdict) row)))
              (apply corpus-rows "images" 'stb_image_2_27 columns)))

(define (image-of path)
  (make-asset (corpus-file "images" path)))

(define (mean-color image)
  (let ((pixels (image-pixels image)))
    (map (lambda (channel)
           (/ (fold (lambda (at sum) (+ sum (bytevector-u8-ref pixels at)))
                    0.0
                    (iota (/ (bytevector-length pixels) 4) channel 4))
              (/ (bytevector-length pixels) 4)))
         (iota 3))))

(test "lossless images match their hashes"
  (let ((rows (rows-where "matches" 'path 'width 'height 'rgba_sha256)))
    (for-each (match-lambda
                ((path width height _)
                 (let ((image (image-of path)))
                   (expect (list path (image-width image) (image-height image))
                           (list path (string->number width) (string->number height)))
                   (call-with-output-file (scratch (basename path))
                     (lambda (port) (put-bytevector port (image-pixels image)))))))
              rows)
    (expect (output-of (apply run "sha256sum" (map (compose basename first) rows)))
            (string-concatenate (map (lambda (row)
                                       (format #f "~a  ~a~%" (last row) (basename (first row))))
                                     rows)))))

(test "JPEGs match their sizes, once upright, and their mean colours"
  (for-each (match-lambda
              ((path width height orientation mean)
               (let ((image (image-of path))
                     (size (map string->number (list width height))))
                 (expect (list path (image-width image) (image-height image))
                         (cons path
                               (if (> (or (string->number orientation) 1) 4) (reverse size) size)))
                 (for-each (lambda (actual expected) (expect-that (<= (abs (- actual expected)) 1)))
                           (mean-color image) (map string->number (string-split mean #\,))))))
            (rows-where "loads" 'path 'width 'height 'exif_orientation 'mean_rgb)))

(test "the rest are refused with their cause"
  (for-each (match-lambda
              ((path features)
               (expect-error (image-pixels (image-of path)) path)
               (expect-error (image-pixels (image-of path))
                             (if (string-contains features "rle") "RLE" "56-byte"))))
            (rows-where "unsupported" 'path 'features)))
