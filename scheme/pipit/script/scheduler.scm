;;; Scripts: coroutines that belong to a node, and the agenda that says when each goes on.
;;;
;;; A waiting script is filed under the tick at which it is due, so it costs nothing until then.
;;; While its node is inactive it is off the agenda, and remembers how many ticks it had left.
;;; Scripts that are due in the same tick run oldest first.

(define-module (pipit script scheduler)
  #:use-module (ice-9 control)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit clock)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit guard)
  #:use-module (pipit log)
  #:use-module (pipit node layout)
  #:use-module (pipit ownership)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit script recipe)
  #:use-module (pipit state)
  #:use-module (pipit watchdog)
  #:export (script? script-node script-done? script-results
                    start-script! cancel-script! current-script
                    suspend! resume-script! hurry-script! run-due-scripts!
                    set-script-on-thaw! freeze-scripts! thaw-scripts! cancel-scripts!))

(define-record-type <script>
  (make-script serial node body on-end recipe)
  script?
  (serial script-serial)
  (node script-node)
  (body script-body set-script-body!)
  (on-end script-on-end)
  (recipe script-recipe)
  (state script-state set-script-state!) ; #f while it lives; then finished or cancelled
  (continuation script-continuation set-script-continuation!) ; only while it waits
  (ready? script-ready? set-script-ready!) ; asked when it is due; if false, it is due a tick later
  (cleanup script-cleanup set-script-cleanup!) ; called if it is cancelled while it waits
  (due script-due set-script-due!)
  (left script-left set-script-left!)
  (results script-results set-script-results!) ; what it is to resume with, or ended with
  (failed script-failed set-script-failed!) ; (incident . revision), if it has after a wait
  (on-thaw script-on-thaw set-script-on-thaw!))

(document
 (script? "Return true if OBJECT is a script.")
 (script-node "Return the node that SCRIPT belongs to.")
 (set-script-on-thaw! "Have THUNK called once, when SCRIPT's node is next made active.")
 (script-results "Return the list of the values that SCRIPT finished with, or #f."))

(set-record-type-printer! <script>
  (lambda (script port)
    (format port "#<script of ~a, ~a>" (script-node script) (or (script-state script) 'running))))

(define tag (make-prompt-tag "script"))
(define serials 0)
(define agenda (make-hash-table))       ; tick -> scripts, some of which may have been rescheduled

(game-state serials agenda)

(on-reset (hash-clear! agenda))

(define (script-done? script)
  "Return true if SCRIPT has finished or been cancelled."
  (and (script-state (check-argument 'script-done? "a script" script? script)) #t))

(define (current-script who)
  "Return the script that is running and can wait, or raise an error from the procedure WHO."
  (unless (script? (current-culprit))
    (misuse who "only a script can wait; put this inside run-script"))
  (unless (suspendable-continuation? tag)
    (misuse who
            "a script cannot wait inside a procedure written in C, such as sort or hash-for-each"))
  (current-culprit))

(define (schedule! script ticks)
  (if (halted-by? (script-node script) inactive)
      (begin (set-script-due! script #f)
             (set-script-left! script (max 1 ticks))) ; it may thaw late in a tick
      (let ((due (+ (tick-count) ticks)))
        (set-script-due! script due)
        (set-script-left! script #f)
        (hashv-set! agenda due (cons script (hashv-ref agenda due '()))))))

(define (end! script state results)
  (unless (script-state script)
    (let ((node (script-node script))
          (cleanup (script-cleanup script)))
      (uninterrupted
       (set-script-state! script state)
       (set-script-results! script results)
       (set-script-continuation! script #f)
       (set-script-due! script #f)
       (set-script-left! script #f)
       (node-set! node scripts (delq script (node-ref node scripts))))
      (when cleanup (cleanup))
      (when (script-on-end script) ((script-on-end script) script)))))

(define (cancel-script! script)
  "End SCRIPT.  If it is running just now, it goes on as far as its next wait."
  (end! (check-argument 'cancel-script! "a script" script? script) 'cancelled #f)
  *unspecified*)

(define* (suspend! script ticks #:key ready? cleanup)
  "Suspend SCRIPT, the current one, for TICKS; or if that is #f, until resume-script!.  Then, for as
long as the thunk READY? returns false, for one more tick.  If SCRIPT is cancelled meanwhile, call
the thunk CLEANUP."
  (if (script-state script)
      (when cleanup (cleanup))
      (begin
        (set-script-ready! script ready?)
        (set-script-cleanup! script cleanup)
        (set-script-results! script '())
        (when ticks (schedule! script ticks))))
  (abort-to-prompt tag))

(define (waiting-name? name)
  (or (memq name '(tween say visit-scene run-all run-race))
      (string-prefix? "wait" (symbol->string name))))

;; A continuation keeps the procedures that it is inside as they were, so to go on from there only
;; repeats their mistakes.
(define (inside-old-code? script incident)
  (match (script-failed script)
    ((last . revision) (and (eq? last incident) (changed-user? waiting-name? revision)))
    (#f #f)))

(define (take-up! script continuation)
  (set-script-ready! script #f)
  (set-script-continuation! script continuation)
  (schedule! script 1))

(define (start-anew! script)
  (set-script-results! script #f)
  (set-script-failed! script #f)
  (take-up! script (beginning script)))

(define (suspend-failed! script failure again)
  "Report FAILURE.  Once SCRIPT's own text changes, start it anew; once code that it calls does,
run the thunk AGAIN, which takes it on from its last wait."
  (define recipe (script-recipe script))
  (define revision (code-revision))
  (define owner (class-name (class-of (script-node script))))
  (define incident
    (report-failure! failure
                     #:context (format #f "a script of ~a" owner)
                     #:origin (and recipe (recipe-origin recipe))
                     #:outcome (and (not (script-state script)) "suspended until its code changes")
                     #:culprit (script-node script)
                     #:retry (lambda () (wake-node! (script-node script)))))
  (define (wake!)
    (cond ((script-state script) #f)
          ((and=> recipe recipe-lacks)
           => (lambda (name)
                (log-warn "a failed script of ~a has ended: its text needs the new local ~a"
                          owner name)
                (cancel-script! script)))
          ((and=> recipe recipe-new-body)
           => (lambda (body) (set-script-body! script body) (start-anew! script)))
          (else (set-script-results! script (and (script-results script) '()))
                (take-up! script again))))
  (cond ((script-state script) #f)
        ((inside-old-code? script incident)
         (log-info "a failed script of ~a starts anew: it was inside a procedure that has changed"
                   owner)
         (start-anew! script))
        (else (set-script-continuation! script #f)
              (set-script-failed! script (and (script-results script) (cons incident revision)))
              (suspend-culprit! incident (script-node script) wake!
                                #:gone? (lambda () (script-state script))
                                #:ready? (lambda ()
                                           (or (not recipe) (recipe-changed? recipe revision)))))))

(define (beginning script)
  (lambda ()
    (call-with-values (script-body script) (lambda results (end! script 'finished results)))))

(define (enter! script procedure arguments)
  (set-script-continuation! script #f)
  (set-script-cleanup! script #f)
  (call-with-prompt tag
    (lambda () (apply procedure arguments))
    (lambda (continuation)
      (unless (script-state script) (set-script-continuation! script continuation)))))

(define (continue! script)
  (let* ((continuation (script-continuation script))
         (results (or (script-results script) '()))
         (ready? (script-ready? script))
         (failure (or (known-runaway (and=> (script-recipe script) recipe-origin))
                      (call-guarded script
                                    (lambda ()
                                      (if (and ready? (not (ready?)))
                                          (unless (script-state script) (schedule! script 1))
                                          (when (script-continuation script)
                                            (enter! script continuation results))))))))
    (when failure
      (let ((unmet? (script-continuation script)))
        (suspend-failed! script failure
                         (lambda ()
                           (when (and unmet? ready?) (suspend! script 1 #:ready? ready?))
                           (apply continuation results)))))))

(define* (start-script! node body #:key on-end recipe)
  "Run the thunk BODY as a script of NODE, as far as its first wait, and return the script.  Call
ON-END with the script when it ends, however that comes about.  RECIPE says how to make BODY from
newer code."
  (check-node 'run-script node)
  (%check-thread)
  (set! serials (+ serials 1))
  (let ((script (make-script serials node body on-end recipe)))
    (node-set! node scripts (cons script (node-ref node scripts)))
    (on-retraction (cancel-script! script))
    (set-script-continuation! script (beginning script))
    (continue! script)
    script))

(define (resume-script! script results)
  "Let the waiting SCRIPT go on with the list RESULTS: at once, or as soon as its node is active."
  (when (script-continuation script)
    (set-script-results! script results)
    (if (halted-by? (script-node script) inactive)
        (schedule! script 1)
        (continue! script))))

(define (hurry-script! script ready?)
  "Make the waiting SCRIPT due in this tick, whose scripts have yet to run.  READY? is as for
suspend!."
  (set-script-ready! script ready?)
  (schedule! script 0))

(define (run-due-scripts!)
  "Run the scripts that are due in this tick."
  (match (hashv-remove! agenda (tick-count))
    (#f *unspecified*)
    ((tick . scripts)
     (for-each (lambda (script)
                 (when (eqv? (script-due script) tick)
                   (set-script-due! script #f)
                   (continue! script)))
               (sort! scripts (lambda (a b) (< (script-serial a) (script-serial b))))))))

(define (freeze-scripts! node)
  "Stop the clocks of NODE's scripts, now that it is inactive."
  (for-each (lambda (script)
              (when (script-due script)
                (schedule! script (- (script-due script) (tick-count)))))
            (node-ref node scripts)))

(define (thaw-scripts! node)
  "Start the clocks of NODE's scripts, now that it is active."
  (for-each (lambda (script)
              (when (script-left script) (schedule! script (script-left script)))
              (and=> (script-on-thaw script)
                     (lambda (thunk) (set-script-on-thaw! script #f) (thunk))))
            (reverse (node-ref node scripts))))

(define (cancel-scripts! node)
  "Cancel all of NODE's scripts."
  (let ((scripts (node-ref node scripts)))
    (node-set! node scripts '())
    ;; Oldest first, so that no script is resumed by the end of one that it started.
    (for-each cancel-script! (reverse scripts))))
