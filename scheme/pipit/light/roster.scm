;;; The nodes of a stage that have a part in its lighting.
;;;
;;; A roster is only a cache.  It is made from the tree when that is first drawn, and again once a
;;; rewind has given the stage another world, or a class has gained or lost a part.

(define-module (pipit light roster)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit class)
  #:use-module (pipit light map)
  #:use-module (pipit light node)
  #:use-module (pipit light occluder)
  #:use-module (pipit map layer)
  #:use-module (pipit map node)
  #:use-module (pipit map options)
  #:use-module (pipit map property)
  #:use-module (pipit node layout)
  #:use-module (pipit node stage)
  #:use-module (pipit node tree)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:export (stage-roster roster-lit? list-lights! list-casters!))

;; A class, what lists the sources of one of its nodes, and what makes its caster.  A source is a
;; procedure of the node; once that gives another value, the caster is made again.
(define casting
  `((,<tile-layer> ,(const (list part-source)) ,layer-caster)
    (,<occluder> ,occluder-sources ,occluder-caster)
    (,<map-object> ,(const (list node-item)) ,object-caster)
    (,<tile-map> ,(const (list part-source)) ,pair-tilesets!)))

(define (compute-parts class)
  (filter (lambda (part) (subclass? class part)) (cons* <light> <unlit> (map car casting))))

(define known-parts (make-hash-table))  ; by class

(define (parts-of node)
  (let ((class (struct-vtable node)))
    (or (hashq-ref known-parts class) (hashq-set! known-parts class (compute-parts class)))))

(define-record-type <entry>
  (make-entry node light? casting sources caster)
  entry?
  (node entry-node set-entry-node!)     ; #f once it has left
  (light? entry-light?)
  (casting entry-casting)
  (sources entry-sources set-entry-sources!) ; (source . value) ...
  (caster entry-caster set-entry-caster!))

(define-record-type <roster>
  (make-roster world by-node entries lights untidy?)
  roster?
  (world roster-world)
  (by-node roster-by-node)
  (entries roster-entries set-roster-entries!)
  (lights roster-lights set-roster-lights!) ; how many
  (untidy? roster-untidy? set-roster-untidy!))

(define rosters '())                    ; (stage . roster) ...
(define followed-revision #f)

(on-reset
 (set! rosters '())
 (hash-clear! known-parts))

(define (current-roster stage)
  (let ((roster (assq-ref rosters stage)))
    (and roster (eqv? (roster-world roster) (stage-world stage)) roster)))

(define (enrol! roster node)
  (let ((parts (parts-of node)))
    (when (memq <unlit> parts) (%set-unlit! (roster-world roster) (node-ref node id) #t))
    (unless (null? parts)
      (let ((entry (make-entry node (memq <light> parts)
                               (any (lambda (part) (assq-ref casting part)) parts) #f #f)))
        (when (entry-light? entry) (set-roster-lights! roster (+ (roster-lights roster) 1)))
        (hashq-set! (roster-by-node roster) node entry)
        (set-roster-entries! roster (cons entry (roster-entries roster)))))))

;; Nodes may leave by the thousand, so their entries are taken out together.
(define (strike! roster node)
  (let ((entry (hashq-ref (roster-by-node roster) node)))
    (when entry
      (hashq-remove! (roster-by-node roster) node)
      (set-entry-node! entry #f)
      (when (entry-light? entry) (set-roster-lights! roster (- (roster-lights roster) 1)))
      (set-roster-untidy! roster #t))))

(define (tidy! roster)
  (when (roster-untidy? roster)
    (set-roster-entries! roster (filter! entry-node (roster-entries roster)))
    (set-roster-untidy! roster #f))
  roster)

(add-stage-watchers!
 (lambda (node)
   (let ((roster (current-roster (node-ref node stage))))
     (when roster (enrol! roster node))))
 (lambda (node)
   (let* ((stage (node-ref node stage))
          (roster (current-roster stage)))
     (cond ((eq? node (stage-root stage)) (set! rosters (alist-delete stage rosters eq?)))
           (roster (strike! roster node))))))

(define (follow-classes!)
  (set! followed-revision (code-revision))
  (when (positive? (hash-count (lambda (class parts) (not (equal? parts (compute-parts class))))
                               known-parts))
    (for-each (lambda (roster)
                (for-each (lambda (entry)
                            (%set-unlit! (roster-world roster) (node-ref (entry-node entry) id) #f))
                          (roster-entries (tidy! roster))))
              (filter-map current-roster (running-stages)))
    (hash-clear! known-parts)
    (set! rosters '())))

(define (open-roster! stage)
  (let ((roster (make-roster (stage-world stage) (make-hash-table) '() 0 #f)))
    (for-each-top-down (lambda (node) (enrol! roster node)) (stage-root stage))
    (set! rosters (acons stage roster
                         (filter (match-lambda ((other . _) (current-roster other))) rosters)))
    roster))

(define (stage-roster stage)
  "Return the roster of STAGE, which is running."
  (unless (eq? followed-revision (code-revision)) (follow-classes!))
  (tidy! (or (current-roster stage) (open-roster! stage))))

(define (roster-lit? roster)
  "Return true if ROSTER has a light, even a hidden one."
  (positive? (roster-lights roster)))

(define (list-lights! roster)
  "Tell C of ROSTER's lights."
  (for-each (lambda (entry)
              (when (entry-light? entry)
                (%add-light! (roster-world roster) (node-ref (entry-node entry) id)
                             (light-recipe (entry-node entry)))))
            (roster-entries roster)))

(define (version-of node)
  (class-version (struct-vtable node)))

(define (up-to-date? node sources)
  (match sources
    (() #t)
    (((source . value) . rest) (and (eq? (source node) value) (up-to-date? node rest)))
    (#f #f)))

(define (recast! entry node)
  (match (entry-casting entry)
    ((sources-of make-caster)
     (set-entry-sources! entry (map (lambda (source) (cons source (source node)))
                                    (cons version-of (sources-of node))))
     (set-entry-caster! entry #f)
     (call-surviving "a shadow" (lambda () (set-entry-caster! entry (make-caster node)))))))

(define (list-casters! roster)
  "Tell C of what casts shadows in ROSTER."
  (for-each (lambda (entry)
              (when (entry-casting entry)
                (unless (up-to-date? (entry-node entry) (entry-sources entry))
                  (recast! entry (entry-node entry)))
                (when (entry-caster entry) ((entry-caster entry) (roster-world roster)))))
            (roster-entries roster)))
