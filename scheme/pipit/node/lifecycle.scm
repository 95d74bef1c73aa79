;;; A node's life: joining a tree, starting, pausing and leaving.
;;;
;;; The game's hooks may change the tree in any way.  So they are called from a list made
;;; beforehand, never while links are half changed, and each node is looked at again when its turn
;;; comes.

(define-module (pipit node lifecycle)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset image)
  #:use-module (pipit class)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit guard)
  #:use-module (pipit hooks)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node stage)
  #:use-module (pipit node tree)
  #:use-module (pipit ownership)
  #:use-module (pipit primitives)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit script scheduler)
  #:use-module (pipit script signal)
  #:use-module (pipit state)
  #:use-module (pipit watchdog)
  #:export (attach! detach! pause! resume! paused? running?
                    <root-only> start-root! stop-root! bind-texture! add-node-preparer!))

(define-class <root-only> ())

(document (<root-only> "A mixin for nodes that cannot be attached to another."))

(define (running? node)
  "Return true if NODE is in a scene that is shown."
  (and (node-ref (check-node 'running? node) stage) #t))

(define (listed walk top)
  (let ((nodes '()))
    (walk (lambda (node) (set! nodes (cons node nodes))) top)
    (reverse! nodes)))

(define (bind-chosen-texture! node choose)
  (let* ((image (if choose (choose node) (node-ref node image)))
         (texture (if image (asset-texture image) 0)))
    (unless (eqv? texture (fields-ref bytevector-u32-native-ref node texture))
      (fields-set! bytevector-u32-native-set! node texture texture))))

(define (bind-texture! node)
  "If NODE is running, have C draw its image, which is loaded if need be."
  (when (node-ref node stage)
    (bind-chosen-texture! node (hook-procedure picture-asset (struct-vtable node)))))

(after-rewind (for-each-game-node bind-texture!)) ; an image may have been reloaded since

(define preparers '())                  ; (procedure wanted? extras?) ...

(define* (add-node-preparer! procedure wanted? #:key extras?)
  "Have PROCEDURE called with each node that joins a running scene, before its on-start, if its
class is WANTED?; or with EXTRAS?, if it has any node-extra.  WANTED? is asked as the first node of
a class joins, and again after a change of code, a rewind or a reset."
  (set! preparers (append preparers (list (list procedure wanted? extras?))))
  (forget-hook-procedures!))

(after-rewind (forget-hook-procedures!))
(on-reset (forget-hook-procedures!))

(define (preparers-of class has-extras?)
  (filter-map (match-lambda
                ((procedure wanted? extras?)
                 (and (or (wanted? class) (and extras? has-extras?)) procedure)))
              preparers))

;; All that entering asks of a class, to be looked up at once.
(define (entrance-of class)
  (cons* (preparers-of class #f) (preparers-of class #t)
         (hook-procedure picture-asset class) (hook-procedure on-start class)))

(define (call-starting node procedure)
  "Call PROCEDURE on NODE.  Return #f, or a failure and a thunk that takes back what it had added
by then."
  (let* ((undoers '())
         (failure (or (and (pair? (suspensions))
                           (known-runaway (hook-origin on-start (class-of node))))
                      (call-with-owner node (lambda (undo!) (set! undoers (cons undo! undoers)))
                                       (lambda ()
                                         (call-guarded node (lambda () (procedure node))))))))
    (and failure (cons failure (lambda () (for-each (lambda (undo!) (undo!)) undoers))))))

(define (suspend-unstarted! node failure undo!)
  (define origin (hook-origin on-start (class-of node)))
  (define revision (code-revision))
  (define (start-again!)
    (set-halted! node start-failure #f)
    (set-status! node started #f)
    (undo!)
    (when (node-ref node stage) (start! node)))
  (set-halted! node start-failure #t)
  (suspend-culprit! (report-hook-failure! failure on-start node
                                          #:outcome "suspended until its code changes"
                                          #:retry (lambda () (wake-node! node)))
                    node start-again!
                    #:gone? (lambda () (not (node-ref node stage)))
                    ;; Unlike update, on-start is not safe to try at every change.
                    #:ready? (lambda ()
                               (or (not (eq? origin (hook-origin on-start (class-of node))))
                                   (changed-since? (or (names-used-by origin) '()) revision)))))

(define (start! node)
  (set-status! node started #t)
  (let* ((procedure (hook-procedure on-start (struct-vtable node)))
         (trouble (and procedure (call-starting node procedure))))
    (when trouble (suspend-unstarted! node (car trouble) (cdr trouble)))))

(define (enter-one! node)
  (when (and (node-ref node stage) (not (status? node entered)))
    (set-status! node entered #t)
    (match (for-class entrance-of (struct-vtable node))
      ((usual with-extras choose . starter)
       (let prepare ((rest (if (null? (node-ref node extras)) usual with-extras)))
         (unless (null? rest) ((car rest) node) (prepare (cdr rest))))
       (when (node-ref node stage)
         (bind-chosen-texture! node choose)
         ;; Being set up is no sign that it will change again, so scenery sleeps at once.
         (fields-set! bytevector-u8-set! node alert 1)
         (unless (status? node started)
           (if starter (start! node) (set-status! node started #t))))))))

(define (enter! top)
  (if (node-ref top first-child)
      (for-each enter-one! (listed for-each-top-down top))
      (enter-one! top)))

(define (exit! top)
  (define (leave! node)
    (and (status? node entered)
         (ancestor-or-gone? top node)
         (begin (set-status! node entered #f)
                (call-hook on-exit node)
                (hook-procedure on-exit (class-of node)))))
  (when (or (node-ref top first-child) (hook-procedure on-exit (struct-vtable top)))
    ;; A hook may attach nodes, which have to leave too.
    (let again ((rounds 4))
      (when (and (node-ref top stage)
                 (pair? (filter leave! (listed for-each-bottom-up top)))
                 (positive? rounds))
        (again (- rounds 1))))))

(define (ancestor-or-gone? top node)
  ;; An earlier hook may have moved NODE elsewhere.  Asking costs its depth, so ask only if it
  ;; matters.
  (or (not (hook-procedure on-exit (class-of node))) (ancestor? top node)))

(define (take-out! top)
  (uninterrupted
   (unstage-tree! top)
   (for-each-top-down (lambda (node) (set-status! node entered #f)) top)
   (refresh-activity! top)))

(define (detach! node)
  "Take NODE, with its children, from its parent.  Their scripts and their connections end."
  (check-node 'detach! node)
  (let ((old-parent (node-ref node parent)))
    (when old-parent
      (when (node-ref node stage) (%check-thread))
      (exit! node))
    (when (and old-parent (eq? (node-ref node parent) old-parent)) ; on-exit may have moved it
      (take-out! node)
      (uninterrupted (unlink! node))
      (for-each-top-down (lambda (node)
                           (when (pair? (node-ref node scripts)) (cancel-scripts! node))
                           (when (pair? (node-extra node 'connections))
                             (disconnect-listener! node)))
                         node))))

(define (detach-unless-moved! node)
  (when (eqv? (attachments node) 1) (detach! node)))

(define (attach-one! new-parent child)
  (define (check-no-cycle)
    (when (ancestor? child new-parent)
      (misuse 'attach! "~a would be its own ancestor" child)))
  (check-no-cycle)
  (when (and (node-ref child stage) (not (node-ref new-parent stage)))
    (if (node-ref child parent) (detach! child) (stop-root! child))
    (check-no-cycle))
  (let ((stage (node-ref new-parent stage))
        (times (count-attachment! child)))
    (when stage (%check-thread))
    (cond ((eqv? times 1) (on-retraction-of child detach-unless-moved!))
          ((not (node-ref child parent))
           (on-retraction (when (eqv? times (attachments child)) (detach! child)))))
    (uninterrupted
     (when (node-ref child stage) (unstage-tree! child))
     (when (node-ref child parent) (unlink! child))
     (link! new-parent child)
     (when stage
       (stage-tree! child stage)
       (refresh-activity! child)))
    (when stage (enter! child))))

(define (root-only? class)
  (subclass? class <root-only>))

(define (attach! parent . nodes)
  "Make each of NODES the last child of PARENT.  One that has a parent moves; if it stays in a
running scene, its scripts go on and no hook is called."
  (check-node 'attach! parent)
  (do ((rest nodes (cdr rest))) ((null? rest))
    (when (for-class root-only? (struct-vtable (check-node 'attach! (car rest))))
      (misuse 'attach! "~a cannot be attached; show it in a region" (car rest))))
  (do ((rest nodes (cdr rest))) ((null? rest))
    (attach-one! parent (car rest))))

(define (start-root! root)
  "Run the tree of ROOT, which has no parent."
  (uninterrupted
   (open-stage! root)
   (refresh-activity! root))
  (enter! root))

(define (stop-root! root)
  "Stop running the tree of ROOT.  Its scripts wait, in case it runs again."
  (exit! root)
  (take-out! root))

(define-property (paused? node)
  "(paused? NODE) is true if NODE itself is paused.  Settable."
  (status? node paused)
  (on?)
  (uninterrupted
   (set-status! node paused on?)
   (refresh-activity! node)))

(define (pause! node)
  "Stop the updates, velocities and scripts of NODE and its children.  They are still drawn."
  (set! (paused? node) #t))

(define (resume! node)
  "Undo pause! on NODE.  If an error has suspended NODE, try its code again."
  (set! (paused? node) #f)
  (wake-node! node))
