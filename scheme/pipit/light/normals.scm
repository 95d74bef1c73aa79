;;; Normal maps.  One belongs to an image, so whatever draws that image has it.
;;;
;;; C wants it laid out just as the image's texture is.  Such a copy is made when a lit view first
;;; needs it, and again when either asset has other data.

(define-module (pipit light normals)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset core)
  #:use-module (pipit asset define)
  #:use-module (pipit asset image)
  #:use-module (pipit bitmap)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit ownership)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit sheet core)
  #:export (normal-map pair-with-file! send-normal-maps!))

(define-record-type <pairing>
  (make-pairing image normals from-map? image-data normal-data copies)
  pairing?
  (image pairing-image)
  (normals pairing-normals)
  (from-map? pairing-from-map?)
  (image-data pairing-image-data set-pairing-image-data!) ; as they were last looked at
  (normal-data pairing-normal-data set-pairing-normal-data!)
  (copies pairing-copies set-pairing-copies!)) ; (asset that is drawn . its fitted normals) ...

(define pairings '())

(define (find-pairing image)
  (find (lambda (pairing) (eq? (pairing-image pairing) image)) pairings))

(define (give-copies! pairing copies)
  (for-each (match-lambda ((drawn . _) (%set-normals! (asset-texture-handle drawn) 0)))
            (pairing-copies pairing))
  (for-each (match-lambda
              ((drawn . copy) (%set-normals! (asset-texture drawn) (asset-texture copy))))
            copies)
  (set-pairing-copies! pairing copies))

(define (drop! pairing)
  (give-copies! pairing '())
  (set! pairings (delq pairing pairings)))

(define (pair! image normals from-map?)
  (and=> (find-pairing image) drop!)
  (when normals
    (let ((pairing (make-pairing image normals from-map? #f #f '())))
      (set! pairings (cons pairing pairings))
      (unless from-map? (on-retraction (drop! pairing))))))

(on-reset
 (set! pairings (remove pairing-from-map? pairings))
 (for-each (lambda (pairing)
             (set-pairing-image-data! pairing #f)
             (set-pairing-copies! pairing '()))
           pairings))

(on-forget (set! pairings '()))

(define normal-map
  (let ((checked (lambda (image) (check-argument 'normal-map "an asset" asset? image))))
    (make-procedure-with-setter
     (lambda (image) (and=> (find-pairing (checked image)) pairing-normals))
     (lambda (image normals)
       (pair! (checked image) (and normals (checked normals)) #f)
       *unspecified*))))

(document
 (normal-map "(normal-map IMAGE) is the asset that says which way each pixel of the asset IMAGE
faces, or #f.  Settable."))

(define (pair-with-file! image file)
  "Give the asset IMAGE, of a tileset, the normal map in FILE, or none if that is #f."
  (let ((old (find-pairing image)))
    (unless (equal? (and file (list file)) (and old (asset-files (pairing-normals old))))
      (pair! image (and file (declare-asset #f #f #f file)) #t))))


;;; Fitting

(define (whole-rect area)
  (map inexact->exact (rect->list area)))

(define (refuse pairing template . arguments)
  (misuse 'normal-map "~a does not fit ~a: ~a" (asset-name (pairing-normals pairing))
          (asset-name (pairing-image pairing)) (apply format #f template arguments)))

(define (check-size pairing what size wanted)
  (unless (equal? size wanted)
    (apply refuse pairing "~a is ~a by ~a, not ~a by ~a" what (append size wanted))))

(define (as-sheet pairing sheet normals)
  "Return NORMALS as a sheet with the frames of SHEET."
  (define cells (vector->list (sheet-cells sheet)))
  (cond ((sheet? normals)
         (unless (= (sheet-frame-count normals) (length cells))
           (refuse pairing "it has ~a frames, not ~a" (sheet-frame-count normals) (length cells)))
         normals)
        ;; Only a grid's frames lie in its atlas where they do in its file.
        ((and (equal? (sheet-size sheet) (data-size (asset-ref (sheet-atlas sheet))))
              (not (any cell-name cells)))
         (check-size pairing "it" (data-size normals) (sheet-size sheet))
         (make-sheet #f normals cells))
        (else (as-sheet pairing sheet (->sheet 'normal-map normals)))))

(define (fitted-atlas pairing sheet normals)
  (match-let* (((width height) (data-size (asset-ref (sheet-atlas sheet))))
               (pixels (make-bytevector (* 4 width height) 0)))
    (do ((frame 0 (+ frame 1)))
        ((= frame (sheet-frame-count sheet)) (make-image width height pixels))
      (match-let (((x y . (and size (across down))) (whole-rect (frame-rect sheet frame)))
                  (image (sheet-frame-image normals frame)))
        (check-size pairing (format #f "frame ~a" frame) (data-size image) size)
        (do ((row 0 (+ row 1))) ((= row down))
          (bytevector-copy! (image-pixels image) (* 4 row across)
                            pixels (* 4 (+ x (* (+ y row) width))) (* 4 across)))))))

(define (fitted-copies pairing data normals)
  (define image (pairing-image pairing))
  (define (copy drawn pixels)
    (cons drawn (new-asset (asset-name (pairing-normals pairing)) #f '() (const pixels) '()
                           (asset-filter image))))
  (check-argument 'normal-map "an image or a sheet" image? (data-image normals))
  (if (sheet? data)
      (let ((frames (as-sheet pairing data normals)))
        (list (copy (sheet-atlas data) (fitted-atlas pairing data frames))
              (copy image (data-image frames))))
      (begin (check-size pairing "it" (data-size normals) (data-size data))
             (list (copy image (data-image normals))))))

(define (loaded-data asset)
  (and (asset-loaded? asset) (asset-ref asset)))

(define (refit! pairing)
  (define normals (pairing-normals pairing))
  (define data (asset-ref (pairing-image pairing)))
  (unless (call-reporting "a normal map" normals
                          (lambda ()
                            (give-copies! pairing
                                          (fitted-copies pairing data (asset-ref normals)))))
    (give-copies! pairing '()))
  (set-pairing-image-data! pairing data)
  (set-pairing-normal-data! pairing (loaded-data normals)))

(define (send-normal-maps!)
  "Give C the normal maps of the images that have loaded.  Return true if there are any."
  (let loop ((rest pairings) (any? #f))
    (match rest
      (() any?)
      ((pairing . rest)
       (let ((data (loaded-data (pairing-image pairing))))
         (when (and data
                    (not (and (eq? data (pairing-image-data pairing))
                              (eq? (loaded-data (pairing-normals pairing))
                                   (pairing-normal-data pairing)))))
           (refit! pairing))
         (loop rest (or any? (pair? (pairing-copies pairing)))))))))
