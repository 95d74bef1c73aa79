;;; Maps whose tiles have shapes, drawn as letters.

(define-module (support terrain)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit)
  #:use-module (support check)
  #:use-module (support collision)
  #:use-module (support map)
  #:export (says shaped polygon tileset layer with-properties level add-level))

(define (says . names)
  "Return the properties of Tiled's that make each of NAMES true."
  (format #f "<properties>~a</properties>"
          (string-concatenate
           (map (lambda (name) (format #f "<property name='~a' type='bool' value='true'/>" name))
                names))))

(define (shaped id . objects)
  (format #f "<tile id='~a'><objectgroup>~a</objectgroup></tile>" id (string-concatenate objects)))

(define (polygon points)
  (format #f "<object x='0' y='0'><polygon points='~a'/></object>" points))

;; Of 24 pixels, whose fractions a float does not hold.
(define (tileset)
  (save-image (make-image 216 24 (make-bytevector (* 216 24 4) 255)) (scratch "tiles.png"))
  (string-append
   "<tileset firstgid='1' name='T' tilewidth='24' tileheight='24'><image source='tiles.png'/>"
   (shaped 0 "<object x='0' y='0' width='24' height='24'/>")
   (shaped 1 (polygon "0,24 24,0 24,24"))
   (shaped 2 (polygon "0,0 4,0 4,16 20,16 20,0 24,0 24,24 0,24"))
   (shaped 3 (format #f "<object x='0' y='8' width='24' height='4'>~a</object>" (says 'one-way)))
   (shaped 4 "<object x='4' y='4' width='16' height='16'><ellipse/></object>")
   (format #f "<tile id='5'>~a</tile><tile id='6'>~a</tile>" (says 'solid) (says 'one-way))
   (shaped 7 "<object x='0.0909' y='-0.1818' width='23.7' height='24'/>")
   "</tileset>"))

(define gids
  '((#\. . 0) (#\# . 1) (#\/ . 2) (#\` . #x80000002) (#\v . #x40000002) (#\u . 3)
    (#\c . #x20000003) (#\- . 4) (#\o . 5) (#\s . 6) (#\= . 7) (#\~ . 8) (#\* . 9)))

(define (layer . rows)
  "Return a tile layer of ROWS, strings with a letter of gids for each tile."
  (apply csv-layer "id='1' name='ground'"
         (map (lambda (row) (map (lambda (letter) (assv-ref gids letter)) (string->list row)))
              rows)))

(define (with-properties properties layer)
  "Return LAYER with PROPERTIES."
  (let ((at (string-contains layer "<data")))
    (string-replace layer properties at at)))

(define (level . parts)
  "Return a map of PARTS, with these tiles."
  (apply tmx "tilewidth='24' tileheight='24'" (tileset) parts))

(define-syntax-rule (add-level scene part ...)
  "Return a new map under SCENE, of these PARTs."
  (add scene <tile-map> #:map (map-asset (level part ...))))
