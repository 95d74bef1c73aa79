;;; Writing Aseprite files, chunk by chunk, as the format's specification lays them out.
;;;
;;; Everything here is a list of bytes.

(define-module (support aseprite)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset image)
  #:use-module (pipit file)
  #:use-module (support check)
  #:use-module (support game)
  #:export (word dword rgba layer cel linked-cel tile-cel tileset palette old-palette tags slice
                 frame aseprite write-bytes))

(define (little-endian width numbers)
  (append-map (lambda (number) (map (lambda (i) (logand 255 (ash number (* -8 i)))) (iota width)))
              numbers))

(define (word . numbers)
  "Return NUMBERS as two bytes each."
  (little-endian 2 numbers))

(define (dword . numbers)
  "Return NUMBERS as four bytes each."
  (little-endian 4 numbers))

(define (zeros count)
  (make-list count 0))

(define (name->bytes name)
  (let ((bytes (bytevector->u8-list (string->utf8 name))))
    (append (word (length bytes)) bytes)))

(define (zlib bytes)
  (let adler ((rest bytes) (low 1) (high 0))
    (match rest
      (() (append '(#x78 1 1) (word (length bytes) (lognot (length bytes))) bytes
                  (reverse (word low high))))
      ((byte . rest) (adler rest (modulo (+ low byte) 65521) (modulo (+ high low byte) 65521))))))

(define (block . parts)
  (let ((bytes (concatenate parts)))
    (append (dword (+ 4 (length bytes))) bytes)))

(define (rgba . rows)
  "Return the pixels of the picture ROWS."
  (bytevector->u8-list (image-pixels (apply art rows))))

(define* (layer #:key (name "paint") (flags 1) (kind 0) (depth 0) (mode 0) (opacity 255))
  "Return a layer.  Of the FLAGS 1 is visible, 8 background and 64 reference; KIND 1 is a group and
2 a tilemap."
  (block (word #x2004 flags kind depth 0 0 mode) (list opacity 0 0 0) (name->bytes name)
         (if (= kind 2) (dword 0) '())))

(define (cel-chunk layer x y opacity kind z . rest)
  (block (word #x2005 layer x y) (list opacity) (word kind z) (zeros 5) (concatenate rest)))

(define* (cel layer width height pixels #:key (x 0) (y 0) (opacity 255) (z 0) raw?)
  "Return a cel of the LAYER with that number."
  (cel-chunk layer x y opacity (if raw? 0 2) z (word width height) (if raw? pixels (zlib pixels))))

(define* (linked-cel layer frame #:key (x 0))
  "Return a cel with the pixels that LAYER has in FRAME."
  (cel-chunk layer x 0 255 1 0 (word frame)))

(define (tile-cel layer width height . tiles)
  "Return a cel of TILES, whose top three bits flip them across, down and diagonally."
  (cel-chunk layer 0 0 255 3 0 (word width height 32)
             (dword #x1fffffff #x80000000 #x40000000 #x20000000) (zeros 10)
             (zlib (apply dword tiles))))

(define (tileset count width height pixels)
  "Return tileset 0, of COUNT tiles."
  (block (word #x2023) (dword 0 6 count) (word width height 1) (zeros 14) (name->bytes "")
         (dword (length (zlib pixels))) (zlib pixels)))

(define (palette first letters)
  "Return a change of the palette, from the index FIRST, to the colours of LETTERS."
  (block (word #x2019) (dword 256 first (+ first (string-length letters) -1) 0 0)
         (append-map (lambda (letter) (append (word 0) (rgba (string letter))))
                     (string->list letters))))

(define (old-palette kind . colors)
  "Return a palette in the chunk KIND, 4 or 17, with COLORS as lists of three."
  (block (word kind 1) (list 0 (length colors)) (concatenate colors)))

(define (tags . entries)
  "Return tags, each given as (NAME FROM TO DIRECTION REPEAT)."
  (block (word #x2018 (length entries)) (zeros 8)
         (append-map (match-lambda
                       ((name from to direction repeat)
                        (append (word from to) (list direction) (word repeat) (zeros 10)
                                (name->bytes name))))
                     entries)))

(define (slice name flags . keys)
  "Return a slice.  Each of KEYS is a frame and bounds, then a centre if FLAGS has 1, and a pivot if
it has 2."
  (block (word #x2022) (dword (length keys) flags 0) (name->bytes name)
         (apply dword (concatenate keys))))

(define (frame milliseconds . chunks)
  "Return a frame with CHUNKS."
  (block (word #xf1fa (length chunks) milliseconds 0) (dword (length chunks)) (concatenate chunks)))

(define* (aseprite width height frames #:key (bits 32) (flags 1) (clear-index 0))
  "Return a file with the list FRAMES.  Of the FLAGS 1 gives layers an opacity, and 2 groups."
  (block (word #xa5e0 (length frames) width height bits) (dword flags) (word 100) (zeros 8)
         (list clear-index) (zeros 99) (concatenate frames)))

(define (write-bytes name bytes)
  "Write BYTES to the scratch file NAME, and return its absolute name."
  (write-file (scratch name) (u8-list->bytevector bytes))
  (scratch name))
