;;; Image assets: their pixels, and the textures that show them.
;;;
;;; An asset's texture keeps its handle through reloads, so no sprite has to be told of one.

(define-module (pipit asset image)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (pipit asset core)
  #:use-module (pipit bitmap)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit guard)
  #:use-module (pipit primitives)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:export (image-width image-height image-pixels save-image
                        data-image data-size upload-data! refresh-data!
                        asset-texture refresh-texture! free-unused-textures!))

(define-method (data-image (data <top>)) data)

(define (->data object)
  (if (asset? object) (asset-ref object) object))

(define (->bitmap who object)
  (check-argument who "an image or its asset" image? (data-image (->data object))))

(define-method (data-size (data <top>))
  (data-size data #f))

(define-method (data-size (data <top>) who)
  (let ((image (->bitmap who data)))
    (list (bitmap-width image) (bitmap-height image))))

(define-method (upload-data! (data <top>) (handle <integer>) (linear? <boolean>))
  (let ((image (->bitmap #f data)))
    (%upload-texture! handle (bitmap-width image) (bitmap-height image) (bitmap-pixels image)
                      linear?)))

(define-method (refresh-data! (data <top>) (asset <top>))
  (unless (zero? (asset-texture-handle asset))
    (upload! asset data)))

(document
 (data-image "(data-image DATA) is the image that shows an asset's DATA, such as a sheet.")
 (data-size "(data-size DATA [WHO]) is the (WIDTH HEIGHT) of that image.  An error names WHO.")
 (upload-data! "(upload-data! DATA HANDLE LINEAR?) puts DATA in the texture HANDLE, or in a new one
if that is 0, and returns its handle.")
 (refresh-data! "(refresh-data! DATA ASSET) gives the GPU the new DATA of ASSET, if it has the
old."))

(define (image-width image)
  "Return the width in pixels of IMAGE, an asset or its data.  Of a sheet it is its first frame's."
  (car (data-size (->data image) 'image-width)))

(define (image-height image)
  "Return the height in pixels of IMAGE, an asset or its data.  Of a sheet it is its first frame's."
  (cadr (data-size (->data image) 'image-height)))

(define (image-pixels image)
  "Return IMAGE, an asset or its data, as a bytevector of straight RGBA, top row first.
It is the image's own: copy it before changing it."
  (bitmap-pixels (->bitmap 'image-pixels image)))

(define (save-image image file)
  "Write IMAGE, an asset or its data, to FILE as a PNG."
  (save-bitmap (->bitmap 'save-image image) file)
  *unspecified*)

;; A finalizer would run on a thread that has no GL context.
(define unreachable (make-guardian))

(on-reset (set! unreachable (make-guardian)))

(define (free-unused-textures!)
  "Free the textures of the assets that the collector has found to be out of reach."
  (match (unreachable)
    (#f *unspecified*)
    (asset (%destroy-texture! (asset-texture-handle asset))
           (set-asset-texture-handle! asset 0)
           (free-unused-textures!))))

(define (upload! asset data)
  (let* ((old (asset-texture-handle asset))
         (new (upload-data! data old (eq? (asset-filter asset) 'linear))))
    (set-asset-texture-handle! asset new)
    (when (zero? old) (unreachable asset))))

(define (refresh-texture! asset)
  "Give the GPU ASSET's data, if it has an older version."
  (refresh-data! (asset-ref asset) asset))

(define (asset-texture asset)
  "Return the handle of the texture that shows ASSET, or 0 if there is no window.  An asset that
cannot be shown is reported, and gets a placeholder."
  (when (and (zero? (asset-texture-handle asset)) (%window-open?))
    (and=> (call-guarded #f (lambda () (upload! asset (asset-ref asset))))
           (lambda (failure)
             (report-failure! failure #:context (format #f "the asset ~a" (asset-name asset))
                              #:outcome "showing a placeholder"
                              #:culprit asset #:retry (lambda () (load-asset! asset)))
             (upload! asset (placeholder-image)))))
  (asset-texture-handle asset))
