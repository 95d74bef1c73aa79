;;; Spaces: C's mirror of the colliders of a stage, which has one from its first collider on.
;;;
;;; A node that joins or changes is only listed.  It is described to C before the next step or
;;; query, when its picture has loaded.  One that leaves keeps its collider until the next step, so
;;; that a move to another parent ends no touch.

(define-module (pipit collision space)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit class)
  #:use-module (pipit collision touch)
  #:use-module (pipit documentation)
  #:use-module (pipit hooks)
  #:use-module (pipit node layout)
  #:use-module (pipit node stage)
  #:use-module (pipit node tree)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit state)
  #:use-module (pipit watchdog)
  #:export (collider-describer describe-matter redescribe! space-of space-handle
                               collider-id collider-node
                               collide-stage! announce-touches! colliders-shown? draw-colliders))

(define-hook (collider-describer node)
  "(collider-describer NODE) is #f if NODE does not collide, or else a procedure that describes it
to C, given the handle of a space and the number of a collider.")

(define-hook (describe-matter node handle id)
  "(describe-matter NODE HANDLE ID) is called after NODE's describer, for (pipit physics).")

(define-record-type <space>
  (make-space handle entries nodes changed departed inbox memory)
  space?
  (handle space-handle set-space-handle!)
  (entries space-entries)               ; by node
  (nodes space-nodes)                   ; by number
  (changed space-changed set-space-changed!) ; entries, newest first
  (departed space-departed set-space-departed!)
  (inbox space-inbox)
  (memory space-memory set-space-memory!)) ; of C's, while the past is kept

(document (space-handle "Return the handle of SPACE in C."))

(define-record-type <entry>
  (make-entry node id linked? listed?)
  entry?
  (node entry-node)
  (id entry-id set-entry-id!)
  (linked? entry-linked? set-entry-linked!)
  (listed? entry-listed? set-entry-listed!))

(define spaces '())                     ; (stage . space) ...

(define (stage-space stage)
  (assq-ref spaces stage))

(define (open-space! stage)
  (let ((space (make-space (%make-space (stage-world stage)) (make-hash-table) (make-hash-table)
                           '() '() (make-inbox) #vu8())))
    (set! spaces (acons stage space spaces))
    space))

(define (redescribe! node)
  "Say that NODE's shape or settings may have changed."
  (let ((stage (node-ref node stage)))
    (when stage
      (let* ((space (or (stage-space stage) (open-space! stage)))
             (entry (or (hashq-ref (space-entries space) node)
                        (hashq-set! (space-entries space) node (make-entry node 0 #f #f)))))
        (unless (entry-listed? entry)
          (set-entry-listed! entry #t)
          (set-space-changed! space (cons entry (space-changed space))))))))

(define (withdraw! space entry)
  (%link-collider! (space-handle space) (entry-id entry) 0)
  (set-entry-linked! entry #f)
  (set-space-departed! space (cons entry (space-departed space))))

(define (describe! space entry)
  (let* ((node (entry-node entry))
         (handle (space-handle space))
         (describer (and (eq? (stage-space (node-ref node stage)) space)
                         (and=> (hook-procedure collider-describer (struct-vtable node))
                                (lambda (procedure) (procedure node))))))
    (cond (describer
           (when (zero? (entry-id entry))
             (set-entry-id! entry (%add-collider! handle))
             (hashv-set! (space-nodes space) (entry-id entry) node))
           (describer handle (entry-id entry))
           (and=> (hook-procedure describe-matter (struct-vtable node))
                  (lambda (procedure) (procedure node handle (entry-id entry))))
           (unless (entry-linked? entry)
             (%link-collider! handle (entry-id entry) (node-ref node id))
             (set-entry-linked! entry #t)))
          (else (withdraw! space entry)))))

(define (catch-up! space)
  (let ((changed (space-changed space)))
    (unless (null? changed)
      (uninterrupted
       (set-space-changed! space '())
       (for-each (lambda (entry)
                   (set-entry-listed! entry #f)
                   (call-surviving "a collider" (lambda () (describe! space entry))))
                 (reverse! changed))))))

(define (space-of node)
  "Return the space of NODE's scene, up to date; or #f if that does not run or has no colliders."
  (let ((space (stage-space (node-ref node stage))))
    (when space (catch-up! space))
    space))

(define (collider-id space node)
  "Return the number of NODE's collider in SPACE, or 0."
  (match (hashq-ref (space-entries space) node)
    (#f 0)
    (entry (entry-id entry))))

(define (collider-node space id)
  "Return the node of SPACE's collider with the number ID, or #f."
  (hashv-ref (space-nodes space) id))


;;; Following the tree and the classes

(define stamps (make-hash-table))       ; class of running nodes -> what they are described by
(define followed-revision #f)

(define (stamp class)
  (if (hook-procedure collider-describer class)
      (list (class-version class) (listens? class))
      '()))

(define (join! node)
  (let ((class (struct-vtable node)))
    (when (pair? (or (hashq-ref stamps class) (hashq-set! stamps class (stamp class))))
      (redescribe! node))))

(define (leave! node)
  (let* ((stage (node-ref node stage))
         (space (stage-space stage)))
    (cond ((not space) #f)
          ((eq? node (stage-root stage))
           (%destroy-space! (space-handle space))
           (set! spaces (alist-delete stage spaces eq?)))
          ((hashq-ref (space-entries space) node) => (lambda (entry) (withdraw! space entry))))))

(add-stage-watchers! join! leave!)

(define (follow-classes!)
  (set! followed-revision (code-revision))
  (let ((classes (hash-fold (lambda (class old found)
                              (if (equal? old (stamp class)) found (cons class found)))
                            '() stamps)))
    (unless (null? classes)
      (for-each (lambda (class) (hashq-set! stamps class (stamp class))) classes)
      (for-each (lambda (stage)
                  (for-each-top-down (lambda (node)
                                       (when (memq (struct-vtable node) classes)
                                         (redescribe! node)))
                                     (stage-root stage)))
                (running-stages)))))


;;; A tick

(define (step! space)
  (define handle (space-handle space))
  (catch-up! space)
  (let ((gone (remove entry-linked? (reverse! (space-departed space)))))
    (set-space-departed! space '())
    (for-each (lambda (entry) (%remove-collider! handle (entry-id entry))) gone)
    (post-touches! (space-inbox space) (%step-space! handle) (space-nodes space))
    (for-each (lambda (entry)
                (hashv-remove! (space-nodes space) (entry-id entry))
                (hashq-remove! (space-entries space) (entry-node entry)))
              gone)))

(define (collide-stage! stage)
  "Move STAGE's bodies, and find what will touch once its world's tick has ended."
  (unless (eq? followed-revision (code-revision)) (follow-classes!))
  (and=> (stage-space stage) step!))

(define (announce-touches! stage)
  "Call on-touch and on-touch-end for what collide-stage! has found."
  (let ((space (stage-space stage)))
    (when space (deliver-touches! (space-inbox space) stage))))


;;; Rewinding

(game-state spaces stamps followed-revision)

(define (remember! space)
  (let ((size (%remember-space! (space-handle space) (space-memory space))))
    (when (> size (bytevector-length (space-memory space)))
      (set-space-memory! space (make-bytevector (+ size (quotient size 4)) 0))
      (remember! space))))

(define (recall! stage space)
  (define handle (%make-space (stage-world stage)))
  (define ids (sort (hash-map->list (lambda (id _) id) (space-nodes space)) <))
  (set-space-handle! space handle)
  (do ((id 0 (%add-collider! handle))) ((>= id (fold max 0 ids))))
  (for-each (lambda (id)
              (let ((entry (hashq-ref (space-entries space) (collider-node space id))))
                (when (entry-linked? entry)
                  (set-entry-linked! entry #f)
                  (call-surviving "a collider" (lambda () (describe! space entry))))))
            ids)
  (%recall-space! handle (space-memory space)))

(after-each-tick (for-each (lambda (known) (remember! (cdr known))) spaces))
(before-rewind (for-each (compose %destroy-space! space-handle cdr) spaces))
(after-rewind (for-each (match-lambda ((stage . space) (recall! stage space))) spaces))


;;; The debug view

(define shown? #f)

(on-reset
 (hash-clear! stamps)
 (set! shown? #f))

(define colliders-shown?
  (make-procedure-with-setter (lambda () shown?) (lambda (on?) (set! shown? (and on? #t)))))

(document
 (colliders-shown? "(colliders-shown?) is true if the hitboxes of all colliders are outlined.  It
starts as #f.  Settable."))

(define (draw-colliders stage)
  "Outline STAGE's colliders through the current view, if they are to be shown."
  (when shown?
    (and=> (space-of (stage-root stage)) (lambda (space) (%draw-space! (space-handle space))))))
