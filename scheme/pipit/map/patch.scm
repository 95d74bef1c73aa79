;;; Making the nodes of a map, and keeping them in step with its file.
;;;
;;; Each layer and object has an entry, found again by its id, with the keywords that its node was
;;; last given.  Only where the file now differs is anything done, so whatever the game has changed
;;; since stays as it is.

(define-module (pipit map patch)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset core)
  #:use-module (pipit camera)
  #:use-module (pipit documentation)
  #:use-module (pipit guard)
  #:use-module (pipit map data)
  #:use-module (pipit map item)
  #:use-module (pipit map layer)
  #:use-module (pipit map options)
  #:use-module (pipit map property)
  #:use-module (pipit map tables)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node tree)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit report)
  #:use-module (pipit vec2)
  #:export (patch-nodes! place-nodes! entry-item entry-node entry-failed?))

(define-record-type <entry>
  (make-entry key item owner node fresh? options failed? children)
  entry?
  (key entry-key)
  (item entry-item)
  (owner entry-owner)                   ; the node that the file puts it under
  (node entry-node set-entry-node!)
  (fresh? entry-fresh? set-entry-fresh!)
  (options entry-options set-entry-options!)
  (failed? entry-failed? set-entry-failed!)
  (children entry-children set-entry-children!))

(document
 (entry-item "Return the item of ENTRY.")
 (entry-node "Return the node of ENTRY, or #f if it could not be made.")
 (entry-failed? "Return true if ENTRY's node could not be made, or given its keywords."))

(define (key-maker)
  ;; Older files, and those of other programs, may have no ids or repeat them.
  (define counts (make-hash-table))
  (lambda (item)
    (let* ((name (match (item-id item)
                   (0 (format #f "~a ~a" (item-kind item) (assq-ref (item-options item) #:name)))
                   (id (if (layer-item? item) (- id) id))))
           (count (hash-ref counts name 0)))
      (hash-set! counts name (+ count 1))
      (if (zero? count) name (cons name count)))))

(define (index-entries entries)
  (let ((table (make-hash-table)))
    (for-each (lambda (entry) (hash-set! table (entry-key entry) entry)) entries)
    table))

(define (attempt! entry top thunk)
  ;; To name each object's place beforehand would take a third of a large map's making.
  (let ((failure (call-guarded top thunk))
        (item (entry-item entry)))
    (when failure
      (set-entry-failed! entry #t)
      (report-failure! failure #:culprit top #:retry thunk
                       #:context (format #f "the ~a at ~a" (or (item-class item) (item-kind item))
                                         (item-place item))))))

(define (same? a b)
  ;; Nodes and assets are the same only as themselves.
  (match (cons a b)
    (((a . more-a) . (b . more-b)) (and (same? a b) (same? more-a more-b)))
    (_ (if (or (instance? a) (asset? a)) (eq? a b) (equal? a b)))))

(define (watched? node)
  (or (ever-followed? node) (is-a? node <camera>) (any watched? (children node))))

(define (player? entry)
  (or (any (lambda (name) (memq name '(player hero)))
           (list (item-class (entry-item entry)) (node-name (entry-node entry))))
      (watched? (entry-node entry))))

(define (stays? entry cell)
  "Return true if ENTRY's object is the player, and is further from where the file had it than the
rect CELL is large.  Moving the start must not fetch them back to it."
  (and (not (layer-item? (entry-item entry)))
       (player? entry)
       (and=> (assq-ref (entry-options entry) #:position)
              (lambda (start)
                (> (vec2-distance (position (entry-node entry)) (->vec2 #f start))
                   (max (rect-width cell) (rect-height cell)))))))

(define (set-options! entry options cell)
  (define node (entry-node entry))
  (define class (class-of node))
  (define (store! keyword value)
    (slot-set! node (slot-definition-name (keyword-slot class keyword)) value)
    (when (eq? keyword #:position) (set-flag! node teleported #t)))
  (define (default slot)
    (match (slot-definition-init-thunk slot)
      (#f (slot-ref (allocate-instance class '()) (slot-definition-name slot)))
      (thunk (thunk))))
  (for-each (match-lambda
              ((keyword . _)
               (let ((slot (keyword-slot class keyword)))
                 (when (and slot (not (assq keyword options))) (store! keyword (default slot))))))
            (entry-options entry))
  (for-each (match-lambda
              ((and option (keyword . value))
               (unless (or (same? option (assq keyword (entry-options entry)))
                           (and (eq? keyword #:position) (stays? entry cell)))
                 ;; The game may change a list that it is given.
                 (store! keyword (resolve-references value #f)))))
            options)
  (set-entry-options! entry options))

(define (make-node! entry class)
  (let ((options (remove refers? (node-options (entry-item entry) class))))
    (set-entry-node! entry (apply make class
                                  (append-map (match-lambda
                                                ((keyword . value)
                                                 (list keyword (resolve-references value #f))))
                                              options)))
    (set-entry-options! entry options)
    (set-entry-fresh! entry #t)))

(define (list-entries top data old find-class)
  "Return the entries for DATA, parents first, each with its OLD node or a new one."
  (define key-of (key-maker))
  (define found '())
  (define (visit item owner)
    (let* ((key (key-of item))
           (before (hash-ref old key))
           (node (and=> before entry-node))
           (class (node-class item (and=> (item-class item) find-class)))
           (options (if before (entry-options before) '()))
           (entry (make-entry key item owner node #f options #f '())))
      (set! found (cons entry found))
      (unless (and node (eq? (class-of node) class))
        (attempt! entry top (lambda () (make-node! entry class))))
      (when (entry-node entry)
        (set-entry-children! entry (map-in-order (lambda (child) (visit child (entry-node entry)))
                                                 (item-children item))))
      entry))
  (for-each (lambda (item) (visit item top)) (item-children (map-item data)))
  (reverse! found))

(define (update-node! entry top data finder)
  (let* ((node (entry-node entry))
         (item (entry-item entry))
         (options (if (and (entry-fresh? entry) (not (refers? (item-properties item))))
                      (entry-options entry)
                      (node-options item (class-of node)))))
    (link-node! node item
                (or (and (shows-tile? item (class-of node))
                         (vec2? (assq-ref options #:scale))
                         (assq-ref options #:scale))
                    (vec2 1 1))
                finder)
    (when (layer-item? item)
      (when (entry-fresh? entry) (slot-set! node '%seconds (slot-ref top '%seconds)))
      (when (eq? (item-kind item) 'tile-layer) (load-cells! node data (item-content item)))
      (slot-set! node '%map data))
    (set-options! entry (resolve-references options finder) (cell-box (map-lattice data) 0 0))
    (unless (entry-fresh? entry) (tell-map-watcher node))))

(define (patch-nodes! top data old-entries find-class)
  "Return the entries for the map DATA under the node TOP, and a procedure that finds an object's
node by its id.  The nodes of OLD-ENTRIES are kept where they can be.  FIND-CLASS takes a name."
  (let* ((entries (list-entries top data (index-entries old-entries) find-class))
         (new (index-entries entries))
         (finder (lambda (id) (and=> (hash-ref new id) entry-node))))
    (link-node! top (map-item data) (vec2 1 1) finder)
    (for-each (lambda (entry)
                (when (entry-node entry)
                  (attempt! entry top (lambda () (update-node! entry top data finder)))))
              entries)
    (values entries finder)))

(define (put-in-order! owner nodes)
  ;; The map's children come before those that the game has attached, as they did at the start.
  (let ((present (filter (lambda (node) (eq? (parent node) owner)) nodes))
        (ours (make-hash-table)))
    (for-each (lambda (node) (hashq-set! ours node #t)) present)
    (unless (every eq? present (children owner))
      (apply attach! owner
             (append present (remove (lambda (node) (hashq-ref ours node)) (children owner)))))))

(define (place-nodes! top entries old-entries current?)
  "Make the tree under TOP follow the change from OLD-ENTRIES to ENTRIES.  The game's hooks run, so
this stops once the thunk CURRENT? is false."
  (define old (index-entries old-entries))
  (define new (index-entries entries))
  (define (moves? entry)                ; to another layer, unless the game has taken it elsewhere
    (let ((before (hash-ref old (entry-key entry))))
      (and before (entry-node entry) (eq? (parent (entry-node entry)) (entry-owner before)))))
  (define (arrange! owner entries before)
    (for-each (lambda (entry)
                (when (and (current?)
                           (if (entry-fresh? entry)
                               (zero? (attachments (entry-node entry)))
                               (moves? entry))
                           (not (eq? (parent (entry-node entry)) owner)))
                  (attach! owner (entry-node entry))))
              entries)
    (when (and (current?)
               (or (any entry-fresh? entries)
                   (not (equal? (map entry-key entries) (map entry-key before)))))
      (put-in-order! owner (filter-map entry-node entries))))
  (define (layers-of entries)
    (filter (lambda (entry) (eq? (entry-owner entry) top)) entries))
  ;; A new layer is filled first, so that each of its objects starts among the others.
  (for-each (lambda (entry)
              (when (entry-fresh? entry)
                (apply attach! (entry-node entry)
                       (map entry-node (filter entry-fresh? (entry-children entry))))))
            entries)
  (arrange! top (layers-of entries) (layers-of old-entries))
  (for-each (lambda (entry)
              (unless (null? (entry-children entry))
                (arrange! (entry-node entry) (entry-children entry)
                          (or (and=> (hash-ref old (entry-key entry)) entry-children) '()))))
            entries)
  (for-each (lambda (entry)
              (when (and (entry-node entry)
                         (not (eq? (entry-node entry)
                                   (and=> (hash-ref new (entry-key entry)) entry-node))))
                (detach! (entry-node entry))))
            old-entries))
