;;; Slices: the named rectangles of a sheet, and the pivots and patches that they give.
;;;
;;; A slice is a list of keys, each of which holds from its frame until the next.

(define-module (pipit sheet slice)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset core)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit sheet core)
  #:export (make-slice-key sheet-slice-names slice-bounds slice-center slice-pivot
                           check-pivot find-pivot find-patch))

(define-record-type <slice-key>
  (make-slice-key name frame bounds center pivot)
  slice-key?
  (name key-name)
  (frame key-frame)
  (bounds key-bounds)
  (center key-center)
  (pivot key-pivot))

(document
 (make-slice-key "Return where the slice NAME is from FRAME on.  BOUNDS, CENTER and PIVOT count from
the frame's corner, and may be #f."))

(define (sheet-slice-names sheet)
  "Return the names of the slices of SHEET, an asset or its data, as symbols."
  (distinct (map key-name (sheet-keys (->sheet 'sheet-slice-names sheet)))))

(define (find-key sheet name number)
  (let search ((keys (sheet-keys sheet)) (best #f))
    (match keys
      (() best)
      ((key . rest)
       (search rest (if (and (eq? (key-name key) name) (<= (key-frame key) number)
                             (or (not best) (> (key-frame key) (key-frame best))))
                        key
                        best))))))

(define (first-key sheet name)
  (find (lambda (key) (and (eq? (key-name key) name) (key-bounds key))) (sheet-keys sheet)))

(define (no-such-slice who sheet name)
  (misuse who "~a has no slice ~s; it has ~s" (sheet-name sheet) name (sheet-slice-names sheet)))

(define (slice-part who part sheet name frame)
  (let ((sheet (->sheet who sheet)) (name (->name who name)))
    (unless (memq name (sheet-slice-names sheet)) (no-such-slice who sheet name))
    (and=> (find-key sheet name (frame-number who sheet frame)) part)))

(define* (slice-bounds sheet name #:optional (frame 0))
  "Return the rect of the slice NAME in FRAME of SHEET, or #f if it is not in that frame.  FRAME is
a number or a name, by default 0.  It is an error if SHEET has no such slice."
  (slice-part 'slice-bounds key-bounds sheet name frame))

(define* (slice-center sheet name #:optional (frame 0))
  "Return the rect that is the middle of the nine-patch slice NAME in FRAME of SHEET, or #f if it
has none.  It counts from the frame's corner.  FRAME is a number or a name, by default 0."
  (slice-part 'slice-center key-center sheet name frame))

(define* (slice-pivot sheet name #:optional (frame 0))
  "Return the pivot of the slice NAME in FRAME of SHEET, as a vec2 from the frame's corner, or #f if
it has none.  FRAME is a number or a name, by default 0."
  (slice-part 'slice-pivot key-pivot sheet name frame))

(define (check-pivot who pivot)
  "Return PIVOT, which is #f, #t or the name of a slice, with a name as a symbol.  An error names
WHO."
  (if (boolean? pivot) pivot (->name who pivot)))

(define (find-pivot sheet pivot number)
  "Return a point of SHEET's frame NUMBER, or #f.  If PIVOT names a slice it is the pivot of that,
or else its centre.  If PIVOT is #t it is the frame's own, or that of the first slice with one."
  (cond ((symbol? pivot)
         (let ((key (find-key sheet pivot number)))
           (and key (or (key-pivot key) (and=> (key-bounds key) rect-center)))))
        ((cell-pivot (vector-ref (sheet-cells sheet) number)))
        ((find key-pivot (sheet-keys sheet))
         => (lambda (key) (find-pivot sheet (key-name key) number)))
        (else #f)))

(define (moved area corner sign)
  (rect (+ (rect-x area) (* sign (rect-x corner))) (+ (rect-y area) (* sign (rect-y corner)))
        (rect-width area) (rect-height area)))

(define (key-patch sheet key)
  (let ((frame (frame-rect sheet (min (key-frame key) (- (sheet-frame-count sheet) 1)))))
    (list (sheet-atlas sheet)
          (moved (key-bounds key) frame 1)
          (and (key-center key) (moved (key-center key) (key-bounds key) -1)))))

(define (frame-patch sheet cell)
  (match (first-key sheet (string->symbol (cell-name cell)))
    (#f (list (sheet-atlas sheet) (cell-area cell) #f))
    (key (key-patch sheet key))))

(define (find-patch who asset name)
  "Return the asset, source rect and centre within that, or #f, of the slice or else the frame NAME
of ASSET, as a list.  A NAME of #t is the first slice that has a centre.  Return #f if there is
none such, or ASSET holds no sheet.  An error names WHO."
  (let ((sheet (and (asset-loaded? asset) (asset-ref asset)))
        (name (and (not (eq? name #t)) (->name who name))))
    (cond ((not (sheet? sheet)) #f)
          ((if name (first-key sheet name) (find key-center (sheet-keys sheet)))
           => (lambda (key) (key-patch sheet key)))
          ((not name) #f)
          ((find-frame sheet name)
           => (lambda (number) (frame-patch sheet (vector-ref (sheet-cells sheet) number))))
          (else (no-such-slice who sheet name)))))
