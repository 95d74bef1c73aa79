;;; The walks that call update and draw, and what becomes of a node whose method fails.
;;;
;;; One guard covers a whole walk.  After a failure the walk goes on from the next node, and the
;;; culprit stays suspended until any code is redefined.

(define-module (pipit node walk)
  #:use-module (pipit clock)
  #:use-module (pipit guard)
  #:use-module (pipit hooks)
  #:use-module (pipit node declare)
  #:use-module (pipit node draw)
  #:use-module (pipit node layout)
  #:use-module (pipit node stage)
  #:use-module (pipit node tree)
  #:use-module (pipit primitives)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit state)
  #:export (follow-redefinitions! list-updaters! update-stage! draw-stage! set-walk-profiler!))

(define followed-revision #f)
(define profiler #f)

;; Nodes lie all over the heap, and waiting for each in turn would take longer than most methods do.
(define-syntax chunk (identifier-syntax 16))

;; So that a past from before a redefinition is brought up to date with it.
(game-state followed-revision)

(on-reset (set! profiler #f))

(define (set-walk-profiler! procedure)
  "Have PROCEDURE, unless it is #f, called with a class when its methods begin to run, and with #f
after."
  (set! profiler procedure))

(define (follow-redefinitions!)
  "If the game's code has changed, bring the running nodes up to date and wake the suspended ones."
  (unless (eq? followed-revision (code-revision))
    (set! followed-revision (code-revision))
    (refresh-hooks!)
    (follow-declarations!)
    (wake-suspended!)))

(define (suspend-node! culprit stage hook failure)
  (define incident
    (report-hook-failure! failure hook culprit #:outcome "suspended until the code changes"
                          #:retry (if (eq? hook draw)
                                      (lambda () (call-drawing (lambda () (draw culprit))))
                                      (lambda () (update culprit (tick-delta))))))
  (define (set-suspended! node on?)
    (if (eq? hook draw) (set-status! node draw-failed on?) (set-halted! node failure on?)))
  (define (suspend! node)
    (set-suspended! node #t)
    (suspend-culprit! incident node (lambda () (set-suspended! node #f))
                      #:gone? (lambda () (not (node-ref node stage)))))
  (suspend! culprit)
  ;; To find the same endless loop in each of them in turn could take hours.
  (when (failure-runaway? failure)
    (for-each-top-down (lambda (node)
                         (when (and (eq? (struct-vtable node) (struct-vtable culprit))
                                    (not (eq? node culprit)))
                           (suspend! node)))
                       (stage-root stage))))

(define (list-updaters! stage)
  "Fix which of STAGE's nodes the next update-stage! visits."
  (let ((version (%updaters-version (stage-world stage))))
    (unless (eqv? version (stage-version stage))
      (set-stage-updaters! stage (%updaters (stage-world stage) (stage-updaters stage)))
      (set-stage-version! stage version))))

(define (tick-procedure class)
  (let ((own (hook-procedure update class))
        (engines (hook-procedure advance class)))
    (if (and own engines)
        (lambda (node dt)
          (own node dt)
          (unless (halted? node) (engines node dt)))
        (or own engines))))

(define (update-stage! stage)
  "Call update on STAGE's active nodes, parents first."
  (define nodes (stage-updaters stage))
  (define reached 0)
  (define (walk)
    (define dt (tick-delta))
    (let loop ((index reached) (class #f) (procedure #f))
      (let ((node (and (< index (vector-length nodes)) (vector-ref nodes index))))
        (cond ((not node) *unspecified*)
              ((not (eq? (struct-vtable node) class))
               (when profiler (profiler (struct-vtable node)))
               (loop index (struct-vtable node) (for-class tick-procedure (struct-vtable node))))
              (else
               (when (and (zero? (logand index (- chunk 1))) (stage-world stage))
                 (%prefetch-updaters (stage-world stage) (+ index chunk) chunk))
               (when (and procedure (not (halted? node)))
                 (set! reached index)
                 (procedure node dt))
               (loop (+ index 1) class procedure))))))
  (let retry ()
    (let ((failure (and (< reached (vector-length nodes)) (call-guarded (stage-root stage) walk))))
      (when profiler (profiler #f))
      (when failure
        (suspend-node! (vector-ref nodes reached) stage update failure)
        (set! reached (+ reached 1))
        (retry)))))

(define (draw-procedure class)
  (let ((engines (hook-procedure draw-picture class))
        (own (hook-procedure draw class)))
    (if (and engines own) (lambda (node) (engines node) (own node)) (or engines own noop))))

(define (next-to-draw stage)
  (and (stage-world stage) (%continue-world-draw! (stage-world stage))))

(define (draw-stage! stage)
  "Draw STAGE through the current view."
  (%begin-world-draw! (stage-world stage))
  (draw-from! (next-to-draw stage) stage))

(define (draw-from! node stage)
  (define (walk)
    (when profiler (profiler (struct-vtable node)))
    (unless (status? node draw-failed) ((for-class draw-procedure (struct-vtable node)) node))
    (when profiler (profiler #f))
    (set! node (next-to-draw stage))
    (when node (walk)))
  (let ((failure (and node (call-guarded (stage-root stage) walk))))
    (when (and failure node)
      (suspend-node! node stage draw failure)
      (draw-from! (next-to-draw stage) stage))))
