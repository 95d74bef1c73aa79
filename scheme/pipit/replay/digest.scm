;;; A game's state as one number, to tell that two runs agree; and in words, to tell how not.
;;;
;;; Neither depends on an address, nor on which equal lists or strings happen to be the same object.

(define-module (pipit replay digest)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit abbreviate)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node tree)
  #:use-module (pipit primitives)
  #:use-module (pipit replay parts)
  #:export (state-digest digest-effort state-description state-differences))

(define deepest 2000)
(define most-lines 200000)

(define (for-each-child proc node)
  (let loop ((child (node-ref node first-child)))
    (when child
      (proc child)
      (loop (node-ref child younger)))))

(define* (ranks-in roots #:optional (ignored? (const #f)))
  "Return a table of the numbers of the nodes under ROOTS, in the order of their trees."
  (let ((ranks (make-hash-table))
        (count 0))
    (define (rank! node)
      (unless (ignored? node)
        (set! count (+ count 1))
        (hashq-set! ranks node count)
        (for-each-child rank! node)))
    (for-each rank! roots)
    ranks))

(define effort 0)

(define (digest-effort)
  "Return about how many values the last state-digest looked at."
  effort)

(define* (state-digest #:key scenes (ignored? (const #f)))
  "Return an integer that follows from the running game's state: its trees with their fields, slots,
modes and scripts' due ticks, the random state, and the game's top-level variables.  Given a list of
SCENES, it follows from only those and the random state, whatever the tick.  An object that is
IGNORED? does not count, nor do its children."
  (define ranks (ranks-in (or scenes (running-roots)) ignored?))
  (define known (make-hash-table))
  (define (rank object) (hashq-ref ranks object))
  (define (mix digest object depth)
    (set! effort (+ effort (if (bytevector? object) (ash (bytevector-length object) -7) 0) 1))
    (%mix-digest digest
                 (cond ((atom? object) object)
                       ((and (node? object) (rank object)) => -)
                       ((hashq-ref known object) => identity)
                       ((or (> depth deepest) (ignored? object)) 0)
                       (else (hashq-set! known object 0) ; for a cycle
                             (hashq-set! known object (whole object (+ depth 1)))))))
  (define (whole object depth)
    (define digest (%mix-digest 0 (kind-of object)))
    (for-each-part (lambda (_ part) (set! digest (mix digest part depth))) object rank)
    (when (node? object)
      (set! digest (mix-fields digest object))
      (for-each-child (lambda (child)
                        (unless (ignored? child)
                          (set! digest (%mix-digest digest (whole child depth)))))
                      object))
    digest)
  (define total 0)
  (set! effort 0)
  (for-each-root (lambda (name value)
                   (set! total (if (node? name)
                                   (%mix-digest total (whole value 0))
                                   (mix (%mix-digest total name) value 0))))
                 scenes)
  total)


;;; In words

(define fields
  `((x . ,position-x) (y . ,position-y) (velocity-x . ,velocity-x) (velocity-y . ,velocity-y)
    (rotation . ,rotation) (scale-x . ,scale-x) (scale-y . ,scale-y) (alpha . ,alpha)
    (z-order . ,z-order) (origin-x . ,origin-x) (origin-y . ,origin-y)
    (tint . ,(lambda (node) (look-ref bytevector-u32-native-ref node tint))) (flags . ,flags-of)))

(define (node-paths roots)
  "Return a table of the running nodes' places, such as \"<level>/hero\" or \"<level>/<coin>#2\"."
  (define paths (make-hash-table))
  (define (name! prefix nodes)
    (define counts (make-hash-table))
    (for-each (lambda (node)
                (let* ((name (format #f "~a~a" prefix (or (node-name node) (kind-of node))))
                       (count (hash-set! counts name (+ 1 (hash-ref counts name 0))))
                       (path (if (= count 1) name (format #f "~a#~a" name count))))
                  (hashq-set! paths node path)
                  (name! (string-append path "/") (children node))))
              nodes))
  (name! "" roots)
  paths)

(define (summary atom)
  (cond ((bytevector? atom) `(bytes ,(%mix-digest 0 atom)))
        ((string? atom) (string-copy atom))
        ((eqv? atom -0.0) 0.0)
        ((= (%mix-digest 0 atom) (%mix-digest 0 noop)) 'opaque)
        (else atom)))

(define* (state-description #:key scenes)
  "Return what state-digest looks at as a list of (PLACE . VALUE), with a string for each PLACE.
SCENES is as for that."
  (define ranks (ranks-in (or scenes (running-roots))))
  (define paths (node-paths (or scenes (running-roots))))
  (define lines '())
  (define room most-lines)
  (define (rank object) (hashq-ref ranks object))
  (define (say! place value)
    (set! room (- room 1))
    (set! lines (acons place value lines)))
  (define (below place label)
    (match label
      ((key) (format #f "~a[~a]" place (or (hashq-ref paths key)
                                           (if (atom? key) (summary key) (kind-of key)))))
      (_ (format #f "~a ~a" place label))))
  (define (describe! place object above)
    (cond ((atom? object) (say! place (summary object)))
          ((hashq-ref paths object) => (lambda (path) (say! place `(same-as ,path))))
          ((or (memq object above) (<= room 0) (> (length above) 100)) (say! place '...))
          (else (when (and (struct? object) (not (record? object))) (hashq-set! paths object place))
                (whole! place object (cons object above)))))
  (define (whole! place object above)
    (say! place (kind-of object))
    (for-each-part (lambda (label part) (describe! (below place label) part above)) object rank)
    (when (node? object)
      (for-each (match-lambda ((name . get) (say! (below place name) (summary (get object)))))
                fields)
      (fold (lambda (child index)
              (whole! (or (hashq-ref paths child) (format #f "~a/~a" place index)) child above)
              (+ index 1))
            0 (children object))))
  (for-each-root (lambda (name value)
                   (if (node? name)
                       (whole! (hashq-ref paths value) value '())
                       (describe! (symbol->string name) value '())))
                 scenes)
  (reverse! lines))

(define* (state-differences old new #:key (most 10))
  "Return, as at MOST so many strings, how the state-descriptions OLD and NEW differ."
  (define (by-place lines)
    (let ((table (make-hash-table)))
      (for-each (match-lambda
                  ((place . value) (hash-set! table place (cons value (hash-ref table place '())))))
                lines)
      table))
  (define before (by-place old))
  (define after (by-place new))
  (define (show values)
    (match values
      (#f "absent")
      ((or (value) value) (abbreviate 80 (lambda (port) (write value port))))))
  (define (difference line)
    (let* ((place (car line))
           (was (hash-ref before place))
           (is (hash-ref after place)))
      (hash-remove! before place)
      (hash-remove! after place)
      (and (not (equal? was is)) (format #f "~a was ~a, is ~a" place (show was) (show is)))))
  (at-most most (filter identity (map-in-order difference (append old new)))))
