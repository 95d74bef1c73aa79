;;; Items: what a map's file says of the map, a layer, an object or a tile.  They never change; a
;;; reload makes new ones.

(define-module (pipit map item)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit map document)
  #:use-module (pipit record)
  #:use-module (pipit state)
  #:use-module (pipit vec2)
  #:export (make-item item? item-kind item-id item-place item-class item-properties item-options
                      item-points item-content item-children all-items read-class read-properties
                      inherit stated refers? resolve-references layer-item? placed-points))

(define-record-type <item>
  (new-item kind id file line class properties options points content children)
  item?
  (kind item-kind)
  (id item-id)
  (file item-file)
  (line item-line)
  (class item-class)
  (properties item-properties)
  (options item-options)
  (points item-points)
  (content item-content)
  (children item-children))

(timeless-types <item>)

(document
 (item? "Return true if OBJECT is an item.")
 (item-kind "Return map, a kind of layer, the shape of an object, or details for a tile's ITEM.")
 (item-id "Return the id of ITEM, or 0.")
 (item-class "Return the class of ITEM, as a symbol, or #f.")
 (item-properties "Return the custom properties of ITEM, as an alist by symbol.")
 (item-options "Return the keywords for ITEM's node, as an alist.")
 (item-points "Return the outline of the object ITEM, from its position and before its rotation.")
 (item-content "Return ITEM's cells, image, tile, text or frames, as its kind has.")
 (item-children "Return ITEM's layers, objects or collision shapes."))

(set-record-type-printer! <item>
  (lambda (item port) (format port "#<~a of ~a>" (item-kind item) (item-place item))))

(define* (make-item kind part #:key (class (read-class part)) (properties (read-properties part))
                    (options '()) (points '()) content (children '()))
  "Return an item of KIND that was read from PART."
  (new-item kind (part-ref part 'id 0) (part-file part) (part-line part) class properties options
            points content children))

(define (item-place item)
  "Return the file and line of ITEM, for a message."
  (describe-place (item-file item) (item-line item)))

(define (layer-item? item)
  "Return true if ITEM is a layer or a group of them."
  (memq (item-kind item) '(group tile-layer object-layer image-layer)))

(define (placed-points item)
  "Return the outline of the object ITEM, turned and moved to where its file has it."
  (let ((options (item-options item)))
    (map (lambda (point)
           (vec2+ (assq-ref options #:position)
                  (vec2-rotate point (or (assq-ref options #:rotation) 0))))
         (item-points item))))

(define (all-items top)
  "Return the items below TOP, parents first."
  (append-map (lambda (child) (cons child (all-items child))) (item-children top)))

(define-syntax-rule (stated (keyword expression usual) ...)
  "Return an alist of each KEYWORD and its EXPRESSION, unless that is USUAL.  So a class's own
defaults hold wherever the file says nothing."
  (append (let ((value expression)) (if (equal? value usual) '() (list (cons keyword value)))) ...))

(define (read-class part)
  "Return the class that PART names, or #f."
  (or (scheme-name (part-ref part 'type "")) (scheme-name (part-ref part 'class ""))))


;;; Custom properties

(define-record-type <reference>
  (make-reference id)
  reference?
  (id reference-id))

(define (read-value part)
  (match (cons (part-ref part 'type) (part-ref part 'value))
    (('class . _) (read-properties part))
    (('list . _) (map read-value (part-children part 'item)))
    (('int . #f) 0)
    (('float . #f) 0.0)
    ((or (_ . #f) ('file . "") ('object . 0)) #f)
    (('color . rgba) (unpack-color rgba))
    (('file . name) (referenced-file part name))
    (('object . id) (make-reference id))
    ((_ . value) value)))

(define (read-properties part)
  "Return the custom properties of PART, as an alist by symbol."
  (filter-map (lambda (property)
                (and=> (scheme-name (part-ref property 'name ""))
                       (lambda (name) (cons name (read-value property)))))
              (part-children (part-child part 'properties) 'property)))

(define (inherit own inherited)
  "Return the alist OWN, and the entries of INHERITED that it does not override."
  (if (null? own)
      inherited
      (append own (remove (match-lambda ((key . _) (assq key own))) inherited))))

(define (refers? value)
  "Return true if a property's VALUE is or holds a reference to an object."
  (match value
    ((first . rest) (or (refers? first) (refers? rest)))
    (_ (reference? value))))

(define (resolve-references value find)
  "Return a copy of a property's VALUE, with what FIND gives for the id of each object in it."
  (match value
    ((first . rest) (cons (resolve-references first find) (resolve-references rest find)))
    ((? reference?) (find (reference-id value)))
    (_ value)))
