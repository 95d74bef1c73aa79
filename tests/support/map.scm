;;; Small maps for tests, and pictures of whole maps.

(define-module (support map)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit map view)
  #:use-module (support check)
  #:use-module (support game)
  #:export (tmx csv-layer colors write-colors map-asset save-map! map-picture))

(define (tmx attributes . parts)
  "Return the text of a map of PARTS, each on a line of its own from the second on.  ATTRIBUTES, a
string, may override the usual 4 by 2 cells of 2 by 2 pixels."
  (define (usual name value)
    (if (string-contains (string-append " " attributes) (format #f " ~a=" name))
        ""
        (format #f " ~a='~a'" name value)))
  (format #f "<map ~a~a>\n~a\n</map>\n" attributes
          (string-concatenate (map usual '(width height tilewidth tileheight) '(4 2 2 2)))
          (string-join parts "\n")))

(define (csv-layer attributes . rows)
  "Return a tile layer with ATTRIBUTES whose ROWS are lists of global ids."
  (format #f "<layer ~a width='~a' height='~a'><data encoding='csv'>~a</data></layer>"
          attributes (length (first rows)) (length rows)
          (string-join (map number->string (concatenate rows)) ",")))

(define (write-colors)
  "Write colors.png, with tiles of 2 by 2: red, green, blue, and one whose pixels all differ."
  (draw-image-file "colors.png" "rrggbbwy" "rrggbbmr"))

(define (colors . parts)
  "Return a tileset of colors.png, with PARTS in it."
  (unless (file-exists? (scratch "colors.png")) (write-colors))
  (format #f "<tileset firstgid='1' name='Colors' tilewidth='2' tileheight='2'>~a~a</tileset>"
          "<image source='colors.png'/>" (string-concatenate parts)))

(define-syntax-rule (map-asset text)
  "Return an asset of the caller's module for level.tmx, which is given the TEXT."
  (make-asset (write-text "level.tmx" text)))

(define (save-map! asset text)
  "Give level.tmx the TEXT, and reload its ASSET."
  (write-text "level.tmx" text)
  (reload-asset! asset))

(define* (map-picture scene asset #:key objects?)
  "Return a picture of the whole map ASSET, drawn in SCENE."
  (let ((area (map-picture-area (asset-ref asset)))
        (node (make-map-picture asset #:objects? objects?)))
    (define-game #:size (map inexact->exact (list (rect-width area) (rect-height area)))
      #:background 'transparent)
    (set! (position (current-camera)) (list (/ (rect-width area) 2) (/ (rect-height area) 2)))
    (attach! scene node)
    (let ((image (begin (step) (screenshot))))
      (detach! node)
      image)))
