;;; Real maps, against the index and the pictures in ../shared/corpus.

(use-modules (ice-9 match) (ice-9 string-fun) (srfi srfi-1)
             (pipit) (pipit map property) (pipit map view) (pipit node tree)
             (support check) (support corpus) (support game) (support map) (support picture))

(define (nodes-of class top)
  (let ((found '()))
    (for-each-top-down (lambda (node) (when (is-a? node class) (set! found (cons node found)))) top)
    (reverse found)))

(test "each map agrees with the index"
  (for-each
   (match-lambda
     ((path width height origin tile-layers cells objects object-layers)
      (let* ((asset (make-asset (corpus-file "maps" path)))
             (area (map-picture-area (asset-ref asset)))
             (node (make <tile-map> #:map asset))
             (layers (nodes-of <tile-layer> node))
             (holders (nodes-of <object-layer> node))
             (whole (lambda (number) (number->string (inexact->exact number)))))
        (expect (list path (whole (rect-width area)) (whole (rect-height area))
                      (whole (length layers))
                      (whole (length (append-map occupied-cells layers)))
                      (whole (map-object-count (asset-ref asset)))
                      (whole (length (append-map children holders)))
                      (map node-name holders))
                (list path width height tile-layers cells objects objects
                      (map (lambda (name) (->name #f name))
                           (delete "-" (string-split object-layers #\|)))))
        (unless (string=? origin "-")
          (expect (list path (whole (- (rect-x area))) (whole (- (rect-y area))))
                  (cons path (string-split origin #\,)))))))
   (corpus-rows "maps" 'path 'width_px 'height_px 'origin_px 'tile_layers 'nonempty_cells 'objects
                'object_layers)))

;; The pictures are from Tiled 1.8.2, which lost an image layer's repeats when it read JSON.
;; Later versions keep them.
(define (as-tiled-1.8-reads file)
  (let ((text (read-text file)))
    (if (string-contains text "\"repeatx\":true")
        (write-text "map.json"
                    (fold (lambda (from to text) (string-replace-substring text from to))
                          text
                          '("\"repeat" "\"image\":\"" "\"source\":\"")
                          (list "\"lost"
                                (format #f "\"image\":\"~a/" (dirname file))
                                (format #f "\"source\":\"~a/" (dirname file)))))
        file)))

;; In a tile that is turned by 60 degrees, Qt and OpenGL round some pixels to neighbouring texels.
(define (outliers features)
  (if (string-contains features "hex-rot120") 60 0))

(test-game "each map looks as it does in Tiled" (scene)
  (for-each (match-lambda
              ((_ "-" _) #f)
              ((path picture features)
               (let ((asset (make-asset (as-tiled-1.8-reads (corpus-file "maps" path)))))
                 (expect-picture (map-picture scene asset) (corpus-file "maps" picture)
                                 #:outliers (outliers features)))))
            (corpus-rows "maps" 'path 'expected_png 'features)))

(test "templates give objects their tiles, sizes and properties"
  (let* ((file (corpus-file "maps" "libtmx/objecttemplates.tmx"))
         (node (make <tile-map> #:map (make-asset file)))
         (objects (children (find-node node 'objects)))
         (point (find (lambda (object) (map-property object 'what)) objects)))
    (expect (list (map-object-shape point) (map-property point 'what)) '(point "point"))
    (expect (tile-flips (map-object-tile (find-node node 'tile))) '(x y))))
