;;; The loaders of sheets, and the options with which any picture is cut into frames and tagged.

(define-module (pipit sheet loaders)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset image)
  #:use-module (pipit asset loaders)
  #:use-module (pipit asset pages)
  #:use-module (pipit bitmap)
  #:use-module (pipit error)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit sheet core)
  #:use-module (pipit sheet slice)
  #:use-module (pipit sheet tag)
  #:use-module (pipit vec2))

(define most-frames 65535)


;;; What C has read

(define (->repeat count)
  (or (zero? count) count))

(define ->cell
  (match-lambda
    ((name area milliseconds pivot)
     (make-cell name (apply rect area) (* milliseconds #e1e6) (and pivot (apply vec2 pivot))))))

(define ->tag
  (match-lambda
    ((name frames direction repeat)
     (make-tag (string->symbol name) frames (list-ref directions direction) (->repeat repeat)))))

(define ->slice-key
  (match-lambda
    ((name frame (left top (? positive? width) (? positive? height)) center pivot)
     (make-slice-key name frame (rect left top width height)
                     (match center
                       ((x y width height) (rect (+ left x) (+ top y) width height))
                       (#f #f))
                     (and pivot (vec2+ (vec2 left top) (apply vec2 pivot)))))
    ((name frame . _) (make-slice-key name frame #f #f #f))))

(define (assemble file parts)
  (match parts
    ((size repeat atlas frames tags lists keys)
     (make-sheet (basename file) (apply make-image atlas) (map ->cell frames) #:size size
                 #:tags (map ->tag tags) #:lists (map ->tag lists) #:repeat (->repeat repeat)
                 #:keys (map ->slice-key keys)))))


;;; Options

(define (refuse file keyword expected value)
  (raise-load-error file (format #f "~s: expected ~a, got ~s" keyword expected value)))

(define (->lengths file keyword least value)
  (define (length? it) (and (exact-integer? it) (>= it least)))
  (match value
    ((? length?) (list value value))
    (((? length?) (? length?)) value)
    (_ (refuse file keyword (format #f "a whole number from ~a, or a list of two" least) value))))

(define (cut-grid file image grid margin spacing)
  (define (cell-starts whole size margin spacing)
    ;; As in Tiled, the margin at the far side may be missing.
    (iota (max 0 (floor-quotient (+ (- whole margin) spacing) (+ size spacing)))
          margin (+ size spacing)))
  (define size (->lengths file #:grid 1 grid))
  (define (cell left top)
    (make-cell #f (apply rect left top size) default-nanoseconds #f))
  (match (map cell-starts (data-size image) size (->lengths file #:margin 0 (or margin 0))
              (->lengths file #:spacing 0 (or spacing 0)))
    ((lefts tops)
     (let ((count (* (length lefts) (length tops))))
       (unless (<= 1 count most-frames)
         (raise-load-error file
                           (format #f "a grid of ~a on an image of ~a makes ~a frames, not 1 to ~a"
                                   size (data-size image) count most-frames))))
     (make-sheet (basename file) image
                 (append-map (lambda (top) (map (lambda (left) (cell left top)) lefts)) tops)))))

(define (retime file cells duration)
  (define (seconds? it) (and (real? it) (<= 1/1000 it 86400)))
  (define durations (if (seconds? duration) (map (const duration) cells) duration))
  (unless (and (list? durations) (= (length durations) (length cells)) (every seconds? durations))
    (refuse file #:duration
            (format #f "seconds, from 0.001 to 86400, or a list of ~a of them" (length cells))
            duration))
  (map (lambda (cell seconds)
         (make-cell (cell-name cell) (cell-area cell) (round (* (inexact->exact seconds) #e1e9))
                    (cell-pivot cell)))
       cells durations))

(define (parse-tag file sheet entry)
  (define (name? it) (or (symbol? it) (string? it)))
  (define (count? it) (and (exact-integer? it) (positive? it)))
  (define (number frame)
    (or (and (or (name? frame) (eqv? frame 0) (count? frame)) (find-frame sheet frame))
        (refuse file #:tags
                (format #f "a frame from 0 to ~a in ~s" (- (sheet-frame-count sheet) 1) entry)
                frame)))
  (define (finish name frames options)
    (match options
      (() (finish name frames '(forward #t)))
      (((? symbol? direction)) (finish name frames (list direction #t)))
      ((repeat) (finish name frames (list 'forward repeat)))
      (((? (lambda (it) (memq it directions)) direction) (and repeat (or #t (? count?))))
       (make-tag (->name #f name) frames direction repeat))
      (_ (refuse file #:tags (format #f "one of ~a, and a count of passes" directions) entry))))
  (match entry
    (((? name? name) (frames ..1) . options) (finish name (map number frames) options))
    (((? name? name) from to . options)
     (let ((from (number from)) (to (number to)))
       (finish name (iota (+ 1 (abs (- to from))) from (if (< to from) -1 1)) options)))
    (_ (refuse file #:tags "(name from to) or (name (frame ...))" entry))))

(define* (adapt file data #:key grid margin spacing duration tags)
  (when (and (not grid) (or margin spacing))
    (raise-load-error file "#:margin and #:spacing need a #:grid"))
  (when (and tags (not (list? tags))) (refuse file #:tags "a list of tags" tags))
  (let ((data (if grid (cut-grid file (data-image data) grid margin spacing) data)))
    (if (or duration tags)
        (let* ((sheet (if (sheet? data) data (image->sheet (basename file) data)))
               (cells (vector->list (sheet-cells sheet))))
          (revise-sheet sheet (if duration (retime file cells duration) cells)
                        (map (lambda (entry) (parse-tag file sheet entry)) (or tags '()))))
        data)))


;;; The loaders

(define options '(#:grid #:margin #:spacing #:duration #:tags))

(define (load-picture file . options)
  (apply adapt file
         (match (read-with file %read-animated-gif)
           (#f (load-image file))
           (parts (assemble file parts)))
         options))

(define (load-aseprite file . options)
  (apply adapt file (assemble file (read-with file %read-aseprite)) options))

(define (load-packed-sheet file . options)
  (apply adapt file (assemble file (read-with-pages file %read-packed-sheet)) options))

(add-asset-loader! image-extensions load-picture #:options options #:placeholder placeholder-image)
(add-asset-loader! '("aseprite" "ase") load-aseprite #:options options
                   #:placeholder placeholder-image)
(add-asset-loader! "json" load-packed-sheet #:options options
                   #:recognize (lambda (file) (read-with file %packed-sheet?)))
