;;; Tilesets, and the tiles that games hold.
;;;
;;; A tileset is a few runs of tiles, so its size costs nothing.  A tile is a tileset, an id within
;;; it and some flips; global ids, which shift when a tileset grows, stay inside the engine.

(define-module (pipit map tile)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit map item)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit state)
  #:use-module (pipit vec2)
  #:export (<run> make-run run-first run-image
                  make-tileset tileset-name tileset-key tileset-item tileset-runs tileset-details
                  tileset-alignment tileset-fits-grid? shown-size
                  make-tile tile? check-tile tile-set tile-id tile-flags tile-tileset-name
                  tile-flips tile-with-flips
                  tile-details tile-shapes tile-frames tile-run tile-source tile-at-time
                  make-tile-lookup gid-limit))

(define-record-type <run>
  (make-run first count columns image source step)
  run?
  (first run-first)
  (count run-count)
  (columns run-columns)
  (image run-image)
  (source run-source)                   ; of the first tile
  (step run-step))

(define-record-type <tileset>
  (make-tileset key name item runs details offset alignment fits-grid? keeps-aspect?)
  tileset?
  (key tileset-key)
  (name tileset-name)
  (item tileset-item)
  (runs tileset-runs)
  (details tileset-details)
  (offset tileset-offset)
  (alignment tileset-alignment)
  (fits-grid? tileset-fits-grid?)
  (keeps-aspect? tileset-keeps-aspect?))

(define-record-type <tile>
  (new-tile id flags set)
  tile?
  (id tile-id)
  (flags tile-flags)
  (set tile-set))

(timeless-types <run> <tileset> <tile>)

(document
 (<run> "Tiles with consecutive ids that are cut from one image, row by row.")
 (make-run "Return COUNT tiles from the id FIRST on, in COLUMNS of IMAGE, a STEP apart.")
 (run-first "Return the id of RUN's first tile.")
 (run-image "Return the asset that RUN is cut from.")
 (make-tileset "Return a tileset of these parts.")
 (tileset-key "Return what TILESET has in common with its other versions, for equal?.")
 (tileset-name "Return the name of TILESET, as a symbol, or #f.")
 (tileset-item "Return the item with TILESET's own properties.")
 (tileset-runs "Return the vector of TILESET's runs, by id.")
 (tileset-details "Return the vector of items for the tiles that TILESET says more of, by id.")
 (tileset-alignment "Return which point of its box is the position of a tile object of TILESET.")
 (tileset-fits-grid? "Return true if TILESET's tiles are drawn at the size of a cell.")
 (tile? "Return true if OBJECT is a tile of a map.")
 (tile-id "(tile-id TILE) is the id that TILE has in its tileset, counted from 0.")
 (tile-flags "Return TILE's flips, as the top bits of a cell.")
 (tile-set "Return TILE's tileset."))

(set-record-type-printer! <tile>
  (lambda (tile port)
    (format port "#<tile ~a ~a~a>" (tile-tileset-name tile) (tile-id tile)
            (if (zero? (tile-flags tile)) "" (format #f " ~a" (tile-flips tile))))))

(define (last-not-after id vector id-of)
  "Return the last element of the sorted VECTOR whose ID-OF is at most ID, or #f."
  (let search ((low 0) (high (vector-length vector)))
    (let ((middle (quotient (+ low high) 2)))
      (cond ((= low high) (and (positive? low) (vector-ref vector (- low 1))))
            ((<= (id-of (vector-ref vector middle)) id) (search (+ middle 1) high))
            (else (search low middle))))))

(define (find-run tileset id)
  (let ((run (last-not-after id (tileset-runs tileset) run-first)))
    (and run (< id (+ (run-first run) (run-count run))) run)))

(define* (make-tile tileset id #:optional (flags 0))
  "Return the tile ID of TILESET, flipped by FLAGS; or #f if there is none."
  (and (find-run tileset id) (new-tile id flags tileset)))

(define gid-limit #x10000000)

(document (gid-limit "The lowest bit of a cell that is not part of a global id."))

(define (make-tile-lookup tilesets)
  "Return a procedure that gives the tile for a cell's value, or #f, among TILESETS: a list of
(FIRST-GID . TILESET), in order."
  (define sorted (list->vector tilesets))
  (lambda (value)
    (let ((gid (modulo value gid-limit)))
      (match (last-not-after gid sorted car)
        ((first . tileset) (make-tile tileset (- gid first) (- value gid)))
        (#f #f)))))

(define (check-tile who object)
  "Return OBJECT if it is a tile, or else raise an error from WHO."
  (check-argument who "a tile" tile? object))

(define (tile-tileset-name tile)
  "Return the name of TILE's tileset, as a symbol, or #f if it has none."
  (tileset-name (tile-set (check-tile 'tile-tileset-name tile))))

;; From the top bit down.
(define flips '(x y diagonal turn-120))

(define (flip-bit who flip)
  (ash #x80000000 (- (choice-index who flips flip))))

(define (tile-flips tile)
  "Return how TILE is flipped, as a list of x, y and diagonal.  On a hexagonal map diagonal is a
turn of 60 degrees, and there is turn-120 too."
  (check-tile 'tile-flips tile)
  (filter (lambda (flip) (logtest (tile-flags tile) (flip-bit 'tile-flips flip))) flips))

(define (tile-with-flips tile flips)
  "Return a tile like TILE, but with just the FLIPS, a list such as tile-flips returns."
  (define who 'tile-with-flips)
  (new-tile (tile-id (check-tile who tile))
            (fold (lambda (flip flags) (logior flags (flip-bit who flip)))
                  0 (check-argument who "a list of flips" list? flips))
            (tile-set tile)))

(define (tile-details tile)
  "Return the item with TILE's class, properties, frames and shapes, or #f."
  (let ((item (last-not-after (tile-id tile) (tileset-details (tile-set tile)) item-id)))
    (and item (= (item-id item) (tile-id tile)) item)))

(define (tile-shapes tile)
  "Return the items of TILE's collision shapes."
  (or (and=> (tile-details tile) item-children) '()))

(define (tile-frames tile)
  "Return TILE's animation, as (END . ID) for each frame.  END is in milliseconds from its start."
  (or (and=> (tile-details tile) item-content) '()))

(define (tile-at-time tile milliseconds)
  "Return the tile whose picture TILE shows at a time."
  (match (tile-frames tile)
    (() tile)
    ((and frames (first . _))
     (let ((time (modulo milliseconds (max 1 (car (last frames))))))
       (match (or (find (match-lambda ((end . _) (< time end))) frames) first)
         ((_ . id) (new-tile id (tile-flags tile) (tile-set tile))))))))

(define (tile-run tile)
  "Return the run that TILE is in."
  (find-run (tile-set tile) (tile-id tile)))

(define (tile-source tile)
  "Return the rect of its image that TILE shows."
  (let* ((run (tile-run tile))
         (index (- (tile-id tile) (run-first run)))
         (first (run-source run)))
    (rect (+ (rect-x first) (* (remainder index (run-columns run)) (vec2-x (run-step run))))
          (+ (rect-y first) (* (quotient index (run-columns run)) (vec2-y (run-step run))))
          (rect-width first) (rect-height first))))

(define (shown-size tile box)
  "Return how large TILE's picture is when it is fitted to the size BOX, and how far its middle is
then from the box's."
  (let* ((source (tile-source tile))
         (offset (tileset-offset (tile-set tile)))
         (across (/ (vec2-x box) (rect-width source)))
         (down (/ (vec2-y box) (rect-height source)))
         (keep? (tileset-keeps-aspect? (tile-set tile)))
         (scale-x (if keep? (min across down) across))
         (scale-y (if keep? (min across down) down)))
    (values (vec2 (* scale-x (rect-width source)) (* scale-y (rect-height source)))
            (vec2 (* scale-x (vec2-x offset)) (* scale-y (vec2-y offset))))))
