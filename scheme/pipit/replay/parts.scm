;;; What counts as a game's state, and the parts that each thing in it has, in a fixed order.
;;;
;;; A slot or variable whose name starts with % does not count, unless it is listed here: most of
;;; the engine's are caches, which drawing fills whenever it happens to.

(define-module (pipit replay parts)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset core)
  #:use-module (pipit class)
  #:use-module (pipit clock)
  #:use-module (pipit node layout)
  #:use-module (pipit node tree)
  #:use-module (pipit primitives)
  #:use-module (pipit region)
  #:use-module (pipit revision)
  #:use-module (pipit script scheduler)
  #:export (atom? kind-of running-roots ranks-in for-each-root for-each-child for-each-part
                  flags-of mix-fields))

(define counted-slots
  '(%major-modes %minor-modes %scene %camera %pursuit %shake %playback %swarm %due %lettering %box
                 %buffer %items %saying %tiles %seconds))

;; Of the engine's other records only the type counts.
(define counted-fields
  '((<vec2> . all) (<rect> . all) (<color> . all) (<pursuit> . all) (<shake> . all) (<hit> . all)
    (<tile> id flags) (<script> state due left) (<action> name) (<buffer> text cursor mark)
    (<playback> name state speed position frame elapsed) (<box> settings width height)
    (<lettering> text size color width align) (<saying> text start shown answer)
    (<voice> bus position finished?)))

(define (atom? object)
  "Return true if OBJECT has no parts."
  (not (or (pair? object) (vector? object) (struct? object) (hash-table? object)
           (variable? object) (and (array? object) (eq? (array-type object) #t)))))

(define (kind-of object)
  "Return a symbol for the type of OBJECT, which is no atom."
  (cond ((pair? object) 'list)
        ((record? object) (record-type-name (struct-vtable object)))
        ((is-a? object <class>) (class-name object))
        ((procedure? object) 'procedure)
        (else (class-name (class-of object)))))

(define (hidden-name? name)
  (let ((text (symbol->string name)))
    (or (string-prefix? "%" text) (string-prefix? "$" text))))


;;; Roots

(define (running-roots)
  "Return the roots of the game's running trees."
  (delete-duplicates
   (filter (lambda (root) (not (parent root)))
           (append (map region-scene (shown-regions)) (map region-camera (shown-regions))))
   eq?))

(define (for-each-child proc node)
  "Call PROC on each child of NODE, oldest first."
  (let loop ((child (node-ref node first-child)))
    (when child
      (proc child)
      (loop (node-ref child younger)))))

(define* (ranks-in roots #:optional (ignored? (const #f)))
  "Return a table of the numbers of the nodes under ROOTS, in the order of their trees.  One that
is IGNORED? has none, nor have its children."
  (let ((ranks (make-hash-table))
        (count 0))
    (define (rank! node)
      (unless (ignored? node)
        (set! count (+ count 1))
        (hashq-set! ranks node count)
        (for-each-child rank! node)))
    (for-each rank! roots)
    ranks))

(define (game-variables)
  (define (own module)
    (module-map (lambda (name variable) (list name (module-name module) variable)) module))
  (define (counts? name _ variable)
    (and (variable-bound? variable) (not (hidden-name? name))
         (let ((value (variable-ref variable)))
           (not (or (procedure? value) (macro? value) (module? value))))))
  (define (key entry) (string-join (map symbol->string (cons (car entry) (cadr entry)))))
  (map cdr (sort! (filter-map (lambda (entry) (and (apply counts? entry) (cons (key entry) entry)))
                              (append-map own (game-modules)))
                  (lambda (a b) (string<? (car a) (car b))))))

(define game-record-types (make-parameter '()))

(define (for-each-root visit scenes)
  "Call VISIT with the name and the value of each thing from which the game's state is reached; or
unless SCENES is #f, with the random state and those."
  (let ((variables (map (match-lambda ((name _ variable) (cons name (variable-ref variable))))
                        (game-variables))))
    (parameterize ((game-record-types (filter record-type? (map cdr variables))))
      (visit 'random-state (random-state->datum *random-state*))
      (for-each (lambda (root) (visit root root)) (or scenes (running-roots)))
      (unless scenes
        (visit 'tick-count (tick-count))
        (visit 'regions (shown-regions))
        (for-each (match-lambda
                    ((name . value)
                     (unless (or (is-a? value <class>) (record-type? value)) (visit name value))))
                  variables)))))


;;; Parts

(define readers (make-weak-key-hash-table)) ; class -> (version (label . getter) ...)

(define (slot-reader class slot)
  (let* ((name (slot-definition-name slot))
         (text (symbol->string name))
         (label (cond ((string-prefix? "%stored-" text) (string->symbol (substring text 8)))
                      ((memq name counted-slots) (string->symbol (substring text 1)))
                      (else (and (not (hidden-name? name)) name))))
         (get (or (and (is-a? class <live-class>)
                       ((@@ (oop goops) slot-definition-slot-ref) slot))
                  (lambda (object) (and (slot-bound? object name) (slot-ref object name))))))
    (and label (not (eq? (slot-definition-allocation slot) #:virtual))
         ;; Cells are state, and the tables beside them are for drawing.
         (cons label (if (eq? name '%tiles) (lambda (layer) (and=> (get layer) car)) get)))))

(define (readers-of class)
  (let ((version (and (is-a? class <live-class>) (class-version class)))
        (known (hashq-ref readers class)))
    (cdr (if (and known (eqv? (car known) version))
             known
             (hashq-set! readers class
                         (cons version (filter-map (lambda (slot) (slot-reader class slot))
                                                   (class-slots class))))))))

(define (for-each-field visit record)
  (let* ((type (struct-vtable record))
         (wanted (if (memq type (game-record-types))
                     'all
                     (or (assq-ref counted-fields (record-type-name type)) '()))))
    (fold (lambda (name index)
            (when (if (eq? wanted 'all) (not (hidden-name? name)) (memq name wanted))
              (let ((value (struct-ref record index)))
                (visit name (if (and value (eq? name 'due) (script? record))
                                (- value (tick-count))
                                value))))
            (+ index 1))
          0 (record-type-fields type))))

(define (for-each-item visit items)
  (unless (circular-list? items)
    (let loop ((rest items) (index 0))
      (cond ((pair? rest) (visit index (car rest)) (loop (cdr rest) (+ index 1)))
            ((not (null? rest)) (visit 'tail rest))))))

(define (flags-of node)
  "Return those of NODE's flags that count, as bits."
  (logand (fields-ref bytevector-u8-ref node flags)
          (logior (layout hidden) (layout flip-x) (layout flip-y) (layout pinned))))

(define (mix-fields digest node)
  "Return DIGEST with NODE's unboxed fields mixed in."
  (let* ((moving (%mix-digest-doubles digest (node-ref node block) (node-ref node offset)
                                      (layout alert)))
         (posed (%mix-digest-doubles moving (node-ref node look) 0 (layout source))))
    (%mix-digest posed (+ (* 256 (look-ref bytevector-u32-native-ref node tint)) (flags-of node)))))

(define (glimpse object depth rank)
  "Return a number that follows from the top DEPTH levels of OBJECT."
  (cond ((atom? object) (%mix-digest 0 object))
        ((rank object) => identity)
        ((or (zero? depth) (hash-table? object)) 0)
        (else (let ((digest (if (node? object) (mix-fields 0 object) 0)))
                (for-each-part (lambda (_ part)
                                 (set! digest (%mix-digest digest (glimpse part (- depth 1) rank))))
                               object rank)
                digest))))

;; A table's own order follows addresses.
(define (for-each-entry visit table rank)
  (for-each (match-lambda ((_ key . value) (visit 'key key) (visit (list key) value)))
            (sort! (hash-map->list (lambda (key value)
                                     (cons* (%mix-digest (glimpse key 2 rank)
                                                         (glimpse value 1 rank))
                                            key value))
                                   table)
                   (lambda (a b) (< (car a) (car b))))))

(define (weak-table? table)
  (or (weak-key-hash-table? table) (weak-value-hash-table? table) (doubly-weak-hash-table? table)))

(define (for-each-of-node visit node)
  (visit 'name (node-extra node 'name))
  (visit 'image (node-ref node image))
  (visit 'paused? (status? node paused))
  (visit 'halted? (halted? node))
  (visit 'scripts (node-ref node scripts)))

(define (for-each-part visit object rank)
  "Call VISIT with a label for each part of OBJECT, and that part; but not with a node's unboxed
fields or its children.  RANK returns the number of a running node, or #f for anything else."
  (cond ((pair? object) (for-each-item visit object))
        ((vector? object)
         (do ((index 0 (+ index 1))) ((= index (vector-length object)))
           (visit index (vector-ref object index))))
        ((asset? object) (when (symbol? (asset-name object)) (visit 'name (asset-name object))))
        ((record? object) (for-each-field visit object))
        ((hash-table? object) (unless (weak-table? object) (for-each-entry visit object rank)))
        ((variable? object) (when (variable-bound? object) (visit 'value (variable-ref object))))
        ((array? object) (for-each-item visit (list (array->list object))))
        ((and (instance? object) (not (procedure? object)) (not (is-a? object <class>))
              (not (is-a? object <method>)))
         (when (node? object) (for-each-of-node visit object))
         (for-each (match-lambda ((label . get) (visit label (get object))))
                   (readers-of (class-of object))))))
