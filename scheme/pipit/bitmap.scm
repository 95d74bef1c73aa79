;;; Bitmaps: the data of image assets, and their files.

(define-module (pipit bitmap)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit state)
  #:use-module (pipit window)
  #:export (make-image image? bitmap-width bitmap-height bitmap-pixels
                       load-image save-bitmap placeholder-image image-extensions))

(define-record-type <image>
  (make-bitmap width height pixels)
  image?
  (width bitmap-width)
  (height bitmap-height)
  (pixels bitmap-pixels))

(timeless-types <image>)

(set-record-type-printer! <image>
  (lambda (image port) (format port "#<image ~ax~a>" (bitmap-width image) (bitmap-height image))))

(define image-extensions '("png" "jpg" "jpeg" "bmp" "tga" "gif"))

(document
 (image? "Return true if OBJECT is the data of an image.")
 (bitmap-width "Return the width of IMAGE.")
 (bitmap-height "Return the height of IMAGE.")
 (bitmap-pixels "Return the bytevector that holds IMAGE.")
 (image-extensions "The extensions of the files that load-image is for."))

(define (make-image width height pixels)
  "Return an image of WIDTH by HEIGHT from PIXELS, a bytevector of straight RGBA, top row first."
  (check-size 'make-image (list width height))
  (unless (and (bytevector? pixels) (= (bytevector-length pixels) (* width height 4)))
    (wrong-argument 'make-image (format #f "a bytevector of ~a bytes" (* width height 4)) pixels))
  (make-bitmap width height pixels))

(define (load-image file)
  "Return the image in FILE: a PNG, JPEG, BMP or TGA, or the first frame of a GIF."
  (match (%decode-image (read-file file 1024))
    ((width height pixels) (make-bitmap width height pixels))
    (cause (raise-load-error file cause))))

(define (save-bitmap image file)
  "Write IMAGE to FILE as a PNG."
  (write-file file
              (%encode-image (bitmap-width image) (bitmap-height image) (bitmap-pixels image))))

(define (placeholder-image)
  "Return a magenta and black chequerboard, to stand for a picture that cannot be shown."
  (let ((pixels (make-bytevector (* 16 16 4))))
    (do ((i 0 (+ i 1)))
        ((= i 256) (make-bitmap 16 16 pixels))
      (bytevector-u32-set! pixels (* i 4)
                           (if (eq? (logbit? 2 i) (logbit? 6 i)) #xff00ffff #x000000ff)
                           (endianness big)))))
