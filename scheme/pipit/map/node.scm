;;; Tile maps: nodes whose children are the layers of a map asset.
;;;
;;; A map that runs follows its asset and the game's classes.  One that does not is plain data, and
;;; catches up when it joins a scene.

(define-module (pipit map node)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset core)
  #:use-module (pipit asset reload)
  #:use-module (pipit class)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit map data)
  #:use-module (pipit map item)
  #:use-module (pipit map layer)
  #:use-module (pipit map options)
  #:use-module (pipit map patch)
  #:use-module (pipit map tile)
  #:use-module (pipit node class)
  #:use-module (pipit node draw)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node outline)
  #:use-module (pipit node sprite)
  #:use-module (pipit node stage)
  #:use-module (pipit node tree)
  #:use-module (pipit ownership)
  #:use-module (pipit rect)
  #:use-module (pipit report)
  #:use-module (pipit revision)
  #:export (<tile-map> tile-map-asset tile-map-bounds))

(define (check-map who object)
  (check-argument who "a tile map" (lambda (it) (is-a? it <tile-map>)) object))

(define-property (tile-map-asset node)
  "(tile-map-asset TILE-MAP) is the asset that TILE-MAP shows, or #f.  Setting it, even to the same
asset, makes all its layers and objects afresh."
  (slot-ref (check-map 'tile-map-asset node) '%asset)
  (asset)
  (check-map 'tile-map-asset node)
  (when asset (check-argument 'tile-map-asset "the asset of a map" asset? asset))
  (let ((old (slot-ref node '%entries)))
    (for-each (lambda (slot) (slot-set! node slot '())) '(%entries %classes %animated))
    (slot-set! node '%map #f)
    (slot-set! node '%asset asset)
    (place-nodes! node '() old (const #t))
    (when asset (follow-asset! node))))

(define <tile-map>
  (make-class (list <map-part>)
              (append (property-slots (map tile-map-asset))
                      '((%asset #:init-value #f)
                        (%entries #:init-value ())
                        (%finder #:init-value #f)
                        (%area #:init-value #f)
                        (%backdrop? #:init-value #t)
                        (%revision #:init-value #f)
                        (%classes #:init-value ()) ; (name class version) ... that it was made with
                        (%animated #:init-value ())))
              #:name '<tile-map>))

(document
 (<tile-map> "A node whose children are the layers of a map from Tiled, and which follows that
file's saves.  Keyword, besides <layer>'s: #:map, the map's asset, by default #f."))

(define (tile-map-bounds node)
  "Return the rect that the cells of the tile map NODE cover, in its own coordinates, or #f until it
has loaded.  Of an infinite map those count that have tiles in the file."
  (and (slot-ref (check-map 'tile-map-bounds node) '%map) (slot-ref node '%area)))

(define-method (node-bounds (node <tile-map>))
  (or (tile-map-bounds node) (next-method)))

(define-method (draw-picture (node <tile-map>))
  (let ((area (tile-map-bounds node)))
    (when (and area (slot-ref node '%backdrop?) (map-background (slot-ref node '%map)))
      (draw-rect (rect-x area) (rect-y area) (rect-width area) (rect-height area)
                 (map-background (slot-ref node '%map))))))


;;; Animated tile objects

(define (animations entries)
  "Return a list of the tile, the id that it last showed and its sprites, for each animated tile."
  (define found '())
  (for-each (lambda (entry)
              (let* ((sprite (entry-node entry))
                     (item (entry-item entry))
                     (tile (and sprite (shows-tile? item (class-of sprite)) (item-content item))))
                (when (and tile (pair? (tile-frames tile)))
                  (match (find (match-lambda
                                 ((other . _) (eq? (tile-details other) (tile-details tile))))
                               found)
                    (#f (set! found (cons (list tile #f sprite) found)))
                    ((_ . rest) (set-cdr! rest (cons sprite (cdr rest))))))))
            entries)
  found)

(define (show-frame! sprites tile frame)
  (let ((images (map (match-lambda ((_ . id) (run-image (tile-run (make-tile (tile-set tile) id)))))
                     (tile-frames tile)))
        (image (run-image (tile-run frame)))
        (source (tile-source frame)))
    (for-each (lambda (sprite)          ; to which the game may have given another image
                (when (and (memq (sprite-image sprite) images) (not (halted? sprite)))
                  (unless (eq? (sprite-image sprite) image) (set! (sprite-image sprite) image))
                  (set! (source-rect sprite) source)))
              sprites)))

(define (animate! animation milliseconds)
  (match animation
    ((tile (and shown (set! remember!)) . sprites)
     (let ((frame (tile-at-time tile milliseconds)))
       (unless (eqv? (tile-id frame) shown)
         (remember! (tile-id frame))
         (show-frame! sprites tile frame))))))


;;; Following

(define (class-stamp name asset)
  (let ((class (game-class name (asset-module asset))))
    (list name class (and class (class-version class)))))

(define building (make-fluid '()))      ; the assets whose objects are being made

(define (show-data! node asset data)
  (define old (slot-ref node '%entries))
  (define classes '())
  (define (find-class name)
    (unless (assq name classes) (set! classes (cons (class-stamp name asset) classes)))
    (second (assq name classes)))
  (when (memq asset (fluid-ref building))
    (misuse #f "~a would hold itself for ever" (asset-name asset)))
  (define-values (entries finder)
    (with-fluids ((building (cons asset (fluid-ref building))))
      (patch-nodes! node data old find-class)))
  (for-each (lambda (slot value) (slot-set! node slot value))
            '(%map %area %entries %finder %classes %animated)
            (list data (map-area data) entries finder classes (animations entries)))
  (place-nodes! node entries old (lambda () (eq? (slot-ref node '%entries) entries))))

(define (follow-asset! node)
  (let ((asset (slot-ref node '%asset)))
    (slot-set! node '%revision (code-revision))
    ;; The nodes are the map's, not those of whichever form or on-start set this off.
    (call-with-owner
     #f #f
     (lambda ()
       (call-reporting (format #f "the map ~a" (asset-name asset)) asset
                       (lambda ()
                         (check-argument 'tile-map-asset "the asset of a map"
                                         (lambda (it) (map-data? (asset-ref it))) asset)
                         (show-data! node asset (asset-ref asset))))))))

(define (catch-up! node)
  (define asset (slot-ref node '%asset))
  (define data (slot-ref node '%map))
  (define (classes-changed?)
    (or (any (lambda (stamp) (not (equal? stamp (class-stamp (first stamp) asset))))
             (slot-ref node '%classes))
        (any entry-failed? (slot-ref node '%entries))))
  (cond ((not asset) #f)
        ((and data (not (and (asset-loaded? asset) (eq? data (asset-ref asset))))
              (or (not (asset-loaded? asset)) (map-data? (asset-ref asset))))
         (follow-asset! node))
        ((eq? (slot-ref node '%revision) (code-revision)) #f)
        ((or (not data) (classes-changed?)) (follow-asset! node))
        (else (slot-set! node '%revision (code-revision)))))

(define-method (advance (node <tile-map>) dt)
  (next-method)
  (catch-up! node)
  (for-each (lambda (animation) (animate! animation (part-milliseconds node)))
            (slot-ref node '%animated)))

(define (running-maps)
  (let ((found '()))
    (for-each (lambda (stage)
                (for-each-top-down (lambda (node)
                                     (when (is-a? node <tile-map>) (set! found (cons node found))))
                                   (stage-root stage)))
              (running-stages))
    (reverse! found)))

;; A map must follow its file while the game is paused, too.
(follow-reloads! (lambda (asset)
                   (when (map-data? (asset-ref asset)) (for-each catch-up! (running-maps)))))

(add-node-preparer! catch-up! (lambda (class) (subclass? class <tile-map>)))
