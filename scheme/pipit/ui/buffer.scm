;;; A text that is being edited, with its cursor and selection.  Buffers are immutable.
;;;
;;; The cursor and the mark always lie between clusters, so no edit parts a letter from its accents.

(define-module (pipit ui buffer)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:export (string->buffer buffer-text buffer-cursor buffer-mark selection-start selection-end
                           selected-text with-selection replace-selection
                           next-cluster previous-cluster next-word previous-word
                           line-start line-end longest-text))

(define longest-text 10000)

(define-record-type <buffer>
  (make-buffer text bounds cursor mark)
  buffer?
  (text buffer-text)
  (bounds buffer-bounds)
  (cursor buffer-cursor)
  (mark buffer-mark))

(document
 (longest-text "The number of characters beyond which a buffer takes no more.")
 (buffer-text "Return the string in BUFFER.")
 (buffer-cursor "Return the index of BUFFER's cursor.")
 (buffer-mark "Return the other end of BUFFER's selection; with none, its cursor."))

(define (bound-from bounds index)
  (or (find (lambda (bound) (>= bound index)) bounds) (last bounds)))

(define (bound-up-to bounds index)
  (fold (lambda (bound best) (if (<= bound index) bound best)) 0 bounds))

(define* (string->buffer text #:optional (cursor (string-length text)))
  "Return a buffer of TEXT with no selection, and its cursor at CURSOR or else at the end."
  (let* ((bounds (%cluster-bounds text))
         (cursor (bound-from bounds cursor)))
    (make-buffer text bounds cursor cursor)))

(define (with-selection buffer mark cursor)
  "Return BUFFER with all from MARK to CURSOR selected."
  (let ((bounds (buffer-bounds buffer)))
    (make-buffer (buffer-text buffer) bounds (bound-from bounds cursor) (bound-from bounds mark))))

(define (selection-start buffer)
  "Return the index at which BUFFER's selection starts."
  (min (buffer-cursor buffer) (buffer-mark buffer)))

(define (selection-end buffer)
  "Return the index at which BUFFER's selection ends."
  (max (buffer-cursor buffer) (buffer-mark buffer)))

(define (selected-text buffer)
  "Return what is selected in BUFFER."
  (substring (buffer-text buffer) (selection-start buffer) (selection-end buffer)))

(define* (replace-selection buffer text #:optional most-clusters)
  "Return BUFFER with TEXT in place of its selection, or with as much of TEXT as leaves it within
MOST-CLUSTERS and longest-text."
  (define before (string-take (buffer-text buffer) (selection-start buffer)))
  (define after (string-drop (buffer-text buffer) (selection-end buffer)))
  (define (with count)
    (string->buffer (string-append before (string-take text count) after)
                    (+ (string-length before) count)))
  (let* ((room (max 0 (- longest-text (string-length before) (string-length after))))
         (bounds (filter (lambda (bound) (<= bound room))
                         (%cluster-bounds
                          (string-take text (min (string-length text) (+ room 2))))))
         (whole (with (last bounds)))
         (excess (if most-clusters (- (length (buffer-bounds whole)) 1 most-clusters) 0)))
    (if (positive? excess)
        (with (list-ref bounds (max 0 (- (length bounds) 1 excess))))
        whole)))

(define (next-cluster buffer)
  "Return the index that is one cluster after BUFFER's cursor."
  (bound-from (buffer-bounds buffer) (+ (buffer-cursor buffer) 1)))

(define (previous-cluster buffer)
  "Return the index that is one cluster before BUFFER's cursor."
  (bound-up-to (buffer-bounds buffer) (- (buffer-cursor buffer) 1)))

(define (in-word? char)
  (memq (char-general-category char) '(Lu Ll Lt Lm Lo Nd Nl No Mn Mc Me)))

(define (next-word buffer)
  "Return the end of the word at or after BUFFER's cursor."
  (let* ((text (buffer-text buffer))
         (start (string-index text in-word? (buffer-cursor buffer))))
    (bound-from (buffer-bounds buffer)
                (or (and start (string-skip text in-word? start)) (string-length text)))))

(define (previous-word buffer)
  "Return the start of the word at or before BUFFER's cursor."
  (let* ((text (buffer-text buffer))
         (end (string-index-right text in-word? 0 (buffer-cursor buffer))))
    (bound-up-to (buffer-bounds buffer)
                 (+ (or (and end (string-skip-right text in-word? 0 end)) -1) 1))))

(define (line-start buffer)
  "Return the start of the line that has BUFFER's cursor."
  (+ (or (string-rindex (buffer-text buffer) #\newline 0 (buffer-cursor buffer)) -1) 1))

(define (line-end buffer)
  "Return the end of the line that has BUFFER's cursor."
  (or (string-index (buffer-text buffer) #\newline (buffer-cursor buffer))
      (string-length (buffer-text buffer))))
