;;; Sheets: the data of assets that have frames, and what can be asked of them.
;;;
;;; A sheet never changes.  As an image it is its first frame; its atlas, in which every frame lies
;;; whole and upright, is an asset of its own that is dropped along with it.

(define-module (pipit sheet core)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit asset core)
  #:use-module (pipit asset image)
  #:use-module (pipit bitmap)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit sheet tag)
  #:use-module (pipit state)
  #:export (make-cell cell-name cell-area cell-nanoseconds cell-pivot default-nanoseconds
                      make-sheet revise-sheet sheet? image->sheet ->sheet
                      sheet-name sheet-size sheet-cells sheet-tags sheet-whole sheet-keys
                      sheet-atlas ->name distinct find-tag find-frame check-frame frame-number
                      frame-rect sheet-frame-count sheet-frame-names sheet-frame-image
                      sheet-animation-names))

(define-record-type <cell>
  (make-cell name area nanoseconds pivot)
  cell?
  (name cell-name)
  (area cell-area)
  (nanoseconds cell-nanoseconds)
  (pivot cell-pivot))

(define-record-type <sheet>
  (make-sheet-record name size image atlas cells tags lists whole keys index cover)
  sheet?
  (name sheet-name)
  (size sheet-size)
  (image sheet-image)
  (atlas %sheet-atlas)
  (cells sheet-cells)
  (tags sheet-tags)
  (lists sheet-lists)
  (whole sheet-whole)
  (keys sheet-keys)
  (index sheet-index)                   ; a promise of a table from names to numbers of frames
  (cover sheet-cover))                  ; a promise of the first frame

(timeless-types <cell> <sheet>)

(define default-nanoseconds #e1e8)

(document
 (default-nanoseconds "How long a frame is shown if its file does not say.")
 (make-cell "Return a frame with a NAME or #f, its AREA in an atlas, its length in NANOSECONDS, and
a PIVOT or #f.")
 (cell-name "Return the string that the frame CELL goes by, or #f.")
 (cell-area "Return the rect that the frame CELL takes up in its atlas.")
 (cell-nanoseconds "Return how long the frame CELL is shown.")
 (cell-pivot "Return the pivot of the frame CELL, as a vec2, or #f.")
 (sheet? "Return true if OBJECT is the data of a sprite sheet.")
 (sheet-name "Return what SHEET is called in messages.")
 (sheet-size "Return the (WIDTH HEIGHT) that SHEET's file has in an editor: that of its canvas, or
of the first image that its frames were cut from.")
 (sheet-keys "Return the list of the keys of SHEET's slices.")
 (sheet-cells "Return the vector of SHEET's frames.")
 (sheet-tags "Return the list of SHEET's tags.")
 (sheet-whole "Return the tag that has all of SHEET's frames."))

(set-record-type-printer! <sheet>
  (lambda (sheet port)
    (format port "#<sheet ~a, ~a frames>" (sheet-name sheet) (sheet-frame-count sheet))))

(define (crop image area)
  (match (map inexact->exact (rect->list area))
    ((x y width height)
     (let ((pixels (make-bytevector (* width height 4))))
       (do ((row 0 (+ row 1)))
           ((= row height) (make-image width height pixels))
         (bytevector-copy! (bitmap-pixels image) (* 4 (+ x (* (+ y row) (bitmap-width image))))
                           pixels (* 4 row width) (* 4 width)))))))

(define (index-names cells)
  (define table (make-hash-table))
  (define (enter! spell)
    (do ((number (- (vector-length cells) 1) (- number 1)))
        ((negative? number))
      (and=> (cell-name (vector-ref cells number))
             (lambda (name) (hash-set! table (spell name) number)))))
  (enter! (lambda (name) (substring name 0 (or (string-rindex name #\.) (string-length name)))))
  (enter! identity)
  table)

(define* (make-sheet name image cells #:key (size (data-size image)) (tags '()) (lists '())
                     (repeat #t) (keys '()) atlas)
  "Return the sheet NAME, whose list of CELLS lies in IMAGE.  LISTS are tags that its file does not
call so.  REPEAT is for all the frames as one animation, and KEYS are those of its slices.  ATLAS is
IMAGE's asset, if it has one."
  (let ((cells (list->vector cells)))
    (make-sheet-record name size image
                       (or atlas
                           (new-asset name #f '() (const image) '()
                                      (or (and=> (loading-asset) asset-filter) 'nearest)))
                       cells tags lists
                       (make-tag #f (iota (vector-length cells)) 'forward repeat) keys
                       (delay (index-names cells))
                       (delay (crop image (cell-area (vector-ref cells 0)))))))

(define (revise-sheet sheet cells tags)
  "Return SHEET with this list of CELLS, and with TAGS before its own."
  (make-sheet (sheet-name sheet) (sheet-image sheet) cells #:size (sheet-size sheet)
              #:tags (append tags (sheet-tags sheet)) #:repeat (tag-repeat (sheet-whole sheet))
              #:lists (sheet-lists sheet) #:keys (sheet-keys sheet)))

(define sheet-class (class-of (make-struct/no-tail <sheet>)))

(define-method (data-image (sheet sheet-class))
  (force (sheet-cover sheet)))

(define* (image->sheet name image #:optional atlas)
  "Return the sheet NAME, whose one frame is IMAGE.  ATLAS is the asset of that, if it has one."
  (make-sheet name image
              (list (make-cell #f (rect 0 0 (bitmap-width image) (bitmap-height image))
                               default-nanoseconds #f))
              #:atlas atlas))

(define (->sheet who object)
  "Return the sheet that OBJECT is or holds.  An image, such as the placeholder of a missing file,
is a sheet of one frame.  An error names WHO."
  (match (if (asset? object) (asset-ref object) object)
    ((? sheet? sheet) sheet)
    (data (let ((image (data-image data)))
            (unless (image? image) (wrong-argument who "a sheet or its asset" object))
            (if (asset? object)
                (image->sheet (asset-name object) image object)
                (image->sheet "the image" image))))))

(define (sheet-atlas sheet)
  "Return the asset of the image in which all the frames of SHEET lie."
  (%sheet-atlas (->sheet 'sheet-atlas sheet)))


;;; Frames and tags

(define (->name who name)
  "Return NAME, a symbol or a string, as a symbol.  An error names WHO."
  (if (string? name)
      (string->symbol name)
      (check-argument who "a symbol or a string" symbol? name)))

(define (all-tags sheet)
  (append (sheet-tags sheet) (sheet-lists sheet)))

(define (find-tag sheet name)
  "Return the first of SHEET's tags that has the symbol NAME, or #f."
  (find (lambda (tag) (eq? (tag-name tag) name)) (all-tags sheet)))

(define (check-frame who frame)
  "Return FRAME if it could stand for a frame.  An error names WHO."
  (if (or (and (exact-integer? frame) (>= frame 0)) (string? frame) (symbol? frame))
      frame
      (wrong-argument who "the number of a frame, from 0, or its name" frame)))

(define (find-frame sheet frame)
  "Return the number of FRAME, a number or a name with or without its extension, in SHEET; or #f."
  (match frame
    ((? string?) (hash-ref (force (sheet-index sheet)) frame))
    ((? symbol?) (find-frame sheet (symbol->string frame)))
    (_ (and (< frame (vector-length (sheet-cells sheet))) frame))))

(define (frame-number who sheet frame)
  "Return the number of FRAME in SHEET, or raise an error from WHO."
  (or (find-frame sheet (check-frame who frame))
      (misuse who "~a has no frame ~s; its frames are 0 to ~a" (sheet-name sheet) frame
              (- (sheet-frame-count sheet) 1))))

(define (frame-rect sheet frame)
  "Return where FRAME of SHEET lies in its atlas."
  (let ((sheet (->sheet 'frame-rect sheet)))
    (cell-area (vector-ref (sheet-cells sheet) (frame-number 'frame-rect sheet frame)))))

(define (sheet-frame-count sheet)
  "Return how many frames there are in SHEET, an asset or its data.  A plain image has one."
  (vector-length (sheet-cells (->sheet 'sheet-frame-count sheet))))

(define (sheet-frame-names sheet)
  "Return a list with the name, a string, of each frame of SHEET, an asset or its data; or #f for a
frame that has none."
  (map cell-name (vector->list (sheet-cells (->sheet 'sheet-frame-names sheet)))))

(define (sheet-frame-image sheet frame)
  "Return a new image of FRAME, a number from 0 or a name, of SHEET, an asset or its data."
  (let ((sheet (->sheet 'sheet-frame-image sheet)))
    (crop (sheet-image sheet) (frame-rect sheet (frame-number 'sheet-frame-image sheet frame)))))

(define (distinct symbols)
  "Return the first of each of SYMBOLS, in their order."
  (define seen (make-hash-table))
  (filter (lambda (symbol) (and (not (hashq-ref seen symbol)) (hashq-set! seen symbol #t)))
          symbols))

(define (sheet-animation-names sheet)
  "Return the names of the animations, or tags, of SHEET, an asset or its data, as symbols."
  (distinct (map tag-name (all-tags (->sheet 'sheet-animation-names sheet)))))
