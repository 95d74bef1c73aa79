;;; Glances: what a layout saw of a node, to tell later, and cheaply, if that still holds.
;;;
;;; Labels and sprites know nothing of layouts, and say nothing when they change.  So a widget
;;; looks.

(define-module (pipit ui glance)
  #:use-module (oop goops)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit node label)
  #:use-module (pipit node layout)
  #:use-module (pipit record)
  #:use-module (pipit ui widget)
  #:export (glance-at glance-holds? glances-hold?))

(define-record-type <glance>
  (make-glance node flags image words slots)
  glance?
  (node glance-node)
  (flags glance-flags)
  (image glance-image)
  (words glance-words)                  ; (offset . bits) ... of its look
  (slots glance-slots))                 ; (name . value) ...

(define size-offsets
  (append (list (+ (layout source) 8) (+ (layout source) 12))
          (apply append (map (lambda (double) (list double (+ double 4)))
                             (list (layout scale-x) (layout scale-y)
                                   (layout origin-x) (layout origin-y))))))

(define (flags-of node)
  (logand (fields-ref bytevector-u8-ref node flags)
          (logior (layout hidden) (layout centered) (layout bounded))))

(define (word-at node offset)
  (bytevector-u32-native-ref (node-ref node look) offset))

(define (glance-at node)
  "Return what NODE's size and place in a layout depend on.  A widget keeps track of its own size."
  (make-glance node (flags-of node) (node-ref node image)
               (map (lambda (offset) (cons offset (word-at node offset)))
                    (if (box-of node) '() size-offsets))
               (map (lambda (name) (cons name (slot-ref node name)))
                    (if (is-a? node <label>) '(text font size width line-spacing crisp?) '()))))

(define (words-hold? words node)
  (or (null? words)
      (and (eqv? (cdar words) (word-at node (caar words))) (words-hold? (cdr words) node))))

(define (slots-hold? slots node)
  (or (null? slots)
      (and (equal? (cdar slots) (slot-ref node (caar slots))) (slots-hold? (cdr slots) node))))

(define (glance-holds? glance node)
  "Return true if GLANCE is of NODE as it is now."
  (and (eq? (glance-node glance) node)
       (eq? (glance-flags glance) (flags-of node))
       (eq? (glance-image glance) (node-ref node image))
       (words-hold? (glance-words glance) node)
       (slots-hold? (glance-slots glance) node)))

(define (glances-hold? glances node)
  "Return true if GLANCES are of NODE, which may be #f, and of all its younger siblings."
  (if (null? glances)
      (not node)
      (and (glance-holds? (car glances) node)
           (glances-hold? (cdr glances) (node-ref node younger)))))
