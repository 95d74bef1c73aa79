;;; What there is to say of an asset's data, for the commands info and view.

(define-module (pipit command facts)
  #:use-module (pipit asset font)
  #:use-module (pipit asset loaders)
  #:use-module (pipit asset shader)
  #:use-module (pipit bitmap)
  #:use-module (pipit map view)
  #:use-module (pipit rect)
  #:use-module (pipit sheet core)
  #:use-module (pipit sheet loaders)    ; which registers them
  #:use-module (pipit sheet tag)
  #:use-module (pipit sound data)
  #:export (load-any data-kind data-facts))

(define (load-any file)
  "Return the data of FILE, which is of any kind that the engine has a loader for."
  ((file-loader file) file))

(define (data-kind data)
  "Return which of image, sheet, map, font, sound and shader DATA is."
  (cond ((image? data) 'image)
        ((sheet? data) 'sheet)
        ((map-data? data) 'map)
        ((font? data) 'font)
        ((sound? data) 'sound)
        ((shader? data) 'shader)))

(define (size-facts width height)
  `((width . ,(inexact->exact width)) (height . ,(inexact->exact height))))

(define (data-facts data)
  "Return an alist from symbols to facts of DATA: numbers, symbols and lists of those."
  (acons 'kind (data-kind data)
         (case (data-kind data)
           ((image) (size-facts (bitmap-width data) (bitmap-height data)))
           ((sheet) `(,@(apply size-facts (sheet-size data))
                      (frames . ,(sheet-frame-count data))
                      (tags . ,(length (sheet-tags data)))
                      (tag_names . ,(map tag-name (sheet-tags data)))))
           ((map) (let ((area (map-picture-area data)))
                    `(,@(size-facts (rect-width area) (rect-height area))
                      (objects . ,(map-object-count data)))))
           ((font) `((glyphs . ,(font-glyph-count data))))
           ((sound) `((channels . ,(sound-channels data))
                      (sample_rate . ,(sound-sample-rate data))
                      (duration . ,(exact->inexact (sound-duration data)))))
           ((shader) '()))))
