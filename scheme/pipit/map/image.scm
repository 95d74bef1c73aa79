;;; The images of tilesets and image layers.  Each is an asset of its own, which maps share, so a
;;; save of a map decodes no picture again.

(define-module (pipit map image)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit asset core)
  #:use-module (pipit asset image)
  #:use-module (pipit bitmap)
  #:use-module (pipit map document)
  #:use-module (pipit primitives)
  #:export (read-image))

(define images (make-weak-value-hash-table))

(define (without-color image rgba)
  (let ((pixels (bytevector-copy (image-pixels image))))
    (do ((at 0 (+ at 4)))
        ((= at (bytevector-length pixels))
         (make-image (image-width image) (image-height image) pixels))
      (when (= (bytevector-u32-ref pixels at (endianness big)) rgba)
        (bytevector-u32-native-set! pixels at 0)))))

(define (shared-image name source key files loader)
  (let* ((filter (match (loading-asset) (#f 'nearest) (asset (asset-filter asset))))
         (identity (list source key filter)))
    (or (hash-ref images identity)
        (let ((asset (new-asset name #f files loader '() filter)))
          (hash-set! images identity asset)
          asset))))

(define (linked-image part name)
  (let* ((file (referenced-file part name))
         (asset (shared-image (basename file) file #f (list file) #f)))
    (with-exception-handler
        (lambda (exception)
          (if (file-exists? file) (raise-exception exception) (refuse-missing part 'image name)))
      (lambda () (image-width asset)))
    asset))

(define (embedded-image part bytes)
  (match (%decode-image bytes)
    ((? string? cause) (refuse part "in this image: ~a" cause))
    (parts (shared-image (basename (part-file part)) bytes #f '()
                         (lambda () (apply make-image parts))))))

(define (read-image part)
  "Return the image of PART as an asset that has loaded, or #f if it names none."
  (let* ((plain (match (part-ref part 'source "")
                  ("" (and=> (part-ref part 'file) (lambda (bytes) (embedded-image part bytes))))
                  (name (linked-image part name))))
         (key (part-ref part 'trans))
         (image (if (and plain key)
                    (shared-image (asset-name plain) (object-address plain) key '()
                                  (lambda () (without-color plain key)))
                    plain)))
    (when image (asset-ref image))
    image))
