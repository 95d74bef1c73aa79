;;; Which class an item's node is of, and which keywords it gets.

(define-module (pipit map options)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit class)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit map document)
  #:use-module (pipit map item)
  #:use-module (pipit map layer)
  #:use-module (pipit map tile)
  #:use-module (pipit node class)
  #:use-module (pipit node label)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node sprite)
  #:use-module (pipit node text)
  #:use-module (pipit rect)
  #:use-module (pipit revision)
  #:use-module (pipit vec2)
  #:export (<map-object> game-class node-class node-options keyword-slot shows-tile?))

(define-class <map-object> (<sprite>))

(document
 (<map-object> "The <sprite> that a <tile-map> makes for an object whose class the game does not
define, unless that is text.  It shows the object's tile, if it has one, and adds no keywords."))

(define (engines? module)
  (match (module-name module)
    (('pipit . _) #t)
    (_ #f)))

(define (game-class name home)
  "Return the node class <NAME> that the module HOME defines, or else another of the game's; or #f.
The engine's classes do not count, so a new one never changes what a map means."
  (define symbol (symbol-append '< name '>))
  (any (lambda (module)
         (let* ((owner (and module (module-import-interface module symbol)))
                (variable (and owner (not (engines? owner)) (module-variable module symbol)))
                (class (and variable (variable-bound? variable) (variable-ref variable))))
           (and (subclass? class <node>) (not (subclass? class <root-only>)) class)))
       (cons home (game-modules))))

(define (plain-class item)
  (match (item-kind item)
    ('tile-layer <tile-layer>)
    ('object-layer <object-layer>)
    ('image-layer <image-layer>)
    ('group <map-part>)
    ('text <label>)
    (_ <map-object>)))

(define (node-class item own)
  "Return the class for ITEM's node, given the game's OWN class of the name, or #f."
  (let ((plain (plain-class item)))
    (if (and own (or (not (subclass? plain <map-part>)) (subclass? own plain))) own plain)))

;; Keyed by a class's list of slots, which its redefinition replaces.
(define slots-by-keyword (make-weak-key-hash-table))

(define (keyword-slot class keyword)
  "Return the slot of CLASS that KEYWORD stands for, or #f."
  (let ((slots (class-slots class)))
    (assq-ref (or (hashq-ref slots-by-keyword slots)
                  (hashq-set! slots-by-keyword slots
                              (map (lambda (slot) (cons (slot-definition-init-keyword slot) slot))
                                   slots)))
              keyword)))

(define (shows-tile? item class)
  "Return true if ITEM is a tile object, and CLASS a sprite with no image of its own."
  (and (eq? (item-kind item) 'tile)
       (subclass? class <sprite>)
       (not (and=> (keyword-slot class #:image) slot-definition-init-thunk))))

(define (tile-picture tile)
  "Return the keywords of a sprite that shows the first frame of TILE."
  (let ((shown (tile-at-time tile 0)))
    `((#:image . ,(run-image (tile-run shown))) (#:source-rect . ,(tile-source shown)))))

(define (tile-options item)
  (match (item-points item)
    ((top-left _ bottom-right _)
     (define tile (item-content item))
     (define-values (size offset) (shown-size tile (vec2- bottom-right top-left)))
     (let* ((corner (vec2+ (vec2* (vec2- (vec2+ top-left bottom-right) size) 1/2) offset))
            (scale (vec2 (/ (vec2-x size) (rect-width (tile-source tile)))
                         (/ (vec2-y size) (rect-height (tile-source tile))))))
       (append (tile-picture tile)
               (stated (#:origin (vec2 (- 0.0 (/ (vec2-x corner) (vec2-x scale)))
                                       (- 0.0 (/ (vec2-y corner) (vec2-y scale))))
                                 #f)
                       (#:scale scale (vec2 1 1))
                       (#:flip-x? (->bool (memq 'x (tile-flips tile))) #f)
                       (#:flip-y? (->bool (memq 'y (tile-flips tile))) #f)))))))

(define (text-options item)
  (let* ((part (item-content item))
         (box (third (item-points item)))
         (text (part-ref part 'text))
         (size (part-ref part 'pixelsize 16))
         (width (and (part-ref part 'wrap) (max 0 (vec2-x box))))
         (align (match (part-ref part 'halign 'left) ('justify 'left) (other other)))
         (font (if (any (lambda (word) (string-contains-ci (part-ref part 'fontfamily "") word))
                        '("mono" "courier" "consol"))
                   'mono
                   'sans))
         (extent (measure-text text #:font font #:size size #:width width))
         (share (lambda (side) (match side ('center 1/2) ((or 'right 'bottom) 1) (_ 0)))))
    `((#:text . ,text) (#:font . ,font) (#:size . ,size) (#:width . ,width) (#:align . ,align)
      (#:color . ,(unpack-color (part-ref part 'color #xff)))
      (#:origin . ,(vec2 (* (share align) (- (or width (vec2-x extent)) (vec2-x box)))
                         (* (share (part-ref part 'valign)) (- (vec2-y extent) (vec2-y box))))))))

(define (property-options item class)
  (filter-map (match-lambda
                ((name . value)
                 (let ((question (symbol->keyword (symbol-append name '?))))
                   (cond ((eq? class (plain-class item)) ; which knows nothing of this game's words
                          (and (eq? name 'z-order) (real? value) (cons #:z-order value)))
                         ((eq? name 'children) #f) ; which only code can give
                         ((and (boolean? value) (keyword-slot class question))
                          (cons question value))
                         (else (cons (symbol->keyword name) value))))))
              (item-properties item)))

(define (node-options item class)
  "Return the keywords that a node of CLASS gets for ITEM, as an alist.  References to other objects
are not yet resolved."
  (filter (match-lambda ((keyword . _) (keyword-slot class keyword)))
          (fold-right inherit (item-options item)
                      (list (property-options item class)
                            (cond ((shows-tile? item class) (tile-options item))
                                  ((and (eq? (item-kind item) 'text) (subclass? class <label>))
                                   (text-options item))
                                  (else '()))))))
