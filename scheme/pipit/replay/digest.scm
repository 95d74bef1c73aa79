;;; A game's state as one number, to tell that two runs agree.
;;;
;;; It depends on no address, nor on which equal lists or strings happen to be the same object.

(define-module (pipit replay digest)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit node layout)
  #:use-module (pipit primitives)
  #:use-module (pipit replay parts)
  #:export (state-digest digest-effort))

(define deepest 2000)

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
