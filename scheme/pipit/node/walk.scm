;;; The walks that call update and draw, and what becomes of a node whose method fails.
;;;
;;; One guard covers a whole walk.  After a failure the walk goes on from the next node, and the culprit
;;; stays suspended until any code is redefined.

(define-module (pipit node walk)
  #:use-module (pipit clock)
  #:use-module (pipit guard)
  #:use-module (pipit hooks)
  #:use-module (pipit node layout)
  #:use-module (pipit node stage)
  #:use-module (pipit node tree)
  #:use-module (pipit primitives)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:export (follow-redefinitions! list-updaters! update-stage! draw-stage!))

(define suspended '())
(define followed-revision #f)

;; Nodes lie all over the heap, and waiting for each in turn would take longer than most methods do.
(define-syntax chunk (identifier-syntax 16))

(on-reset (set! suspended '()))

(define (follow-redefinitions!)
  "If the game's code has changed, wake the suspended nodes and see which have methods now."
  (unless (eq? followed-revision (code-revision))
    (set! followed-revision (code-revision))
    (for-each (lambda (node)
                (set-halted! node failure #f)
                (set-status! node draw-failed #f))
              suspended)
    (set! suspended '())
    (refresh-hooks!)))

(define (suspend-culprit! culprit stage hook failure)
  (define (suspend! node)
    (if (eq? hook draw) (set-status! node draw-failed #t) (set-halted! node failure #t))
    (set! suspended (cons node suspended)))
  (report-hook-failure! failure hook culprit "suspended until the code changes")
  (suspend! culprit)
  ;; To find the same endless loop in each of them in turn could take hours.
  (when (failure-runaway? failure)
    (for-each-top-down (lambda (node)
                         (when (eq? (struct-vtable node) (struct-vtable culprit)) (suspend! node)))
                       (stage-root stage))))

(define (list-updaters! stage)
  "Fix which of STAGE's nodes the next update-stage! visits."
  (let ((version (%updaters-version (stage-world stage))))
    (unless (eqv? version (stage-version stage))
      (set-stage-updaters! stage (%updaters (stage-world stage) (stage-updaters stage)))
      (set-stage-version! stage version))))

(define (update-stage! stage)
  "Call update on STAGE's active nodes, parents first."
  (define nodes (stage-updaters stage))
  (define dt (tick-delta))
  (define reached 0)
  (define (walk)
    (let loop ((index reached) (class #f) (procedure #f))
      (let ((node (and (< index (vector-length nodes)) (vector-ref nodes index))))
        (cond ((not node) *unspecified*)
              ((not (eq? (struct-vtable node) class))
               (loop index (struct-vtable node) (hook-procedure update (struct-vtable node))))
              (else
               (when (and (zero? (logand index (- chunk 1))) (stage-world stage))
                 (%prefetch-updaters (stage-world stage) (+ index chunk) chunk))
               (when (and procedure (not (halted? node)))
                 (set! reached index)
                 (procedure node dt))
               (loop (+ index 1) class procedure))))))
  (let retry ()
    (let ((failure (and (< reached (vector-length nodes)) (call-guarded (stage-root stage) walk))))
      (when failure
        (suspend-culprit! (vector-ref nodes reached) stage update failure)
        (set! reached (+ reached 1))
        (retry)))))

(define (draw-stage! stage)
  "Draw STAGE through the current view."
  (define (next)
    (and (stage-world stage) (%continue-world-draw! (stage-world stage))))
  (define node #f)
  (define (call hook)
    (let ((procedure (hook-procedure hook (struct-vtable node))))
      (when (and procedure (not (status? node draw-failed)))
        (procedure node))))
  (define (walk)
    (call draw-picture)
    (call draw)
    (set! node (next))
    (when node (walk)))
  (%begin-world-draw! (stage-world stage))
  (let retry ()
    (set! node (next))
    (let ((failure (and node (call-guarded (stage-root stage) walk))))
      (when (and failure node)
        (suspend-culprit! node stage draw failure)
        (retry)))))
