;;; Rosters: lists of the few running nodes that the UI has to look at, so that the rest cost it
;;; nothing.  A node that stops running is dropped when the roster is next read.

(define-module (pipit ui roster)
  #:use-module (srfi srfi-1)
  #:use-module (pipit node layout)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:export (make-roster enlist! roster-nodes))

(define-record-type <roster>
  (new-roster nodes members)
  roster?
  (nodes listed set-listed!)
  (members members))

(define (make-roster)
  "Return an empty roster, which a reset of the engine empties again."
  (let ((roster (new-roster '() (make-hash-table))))
    (on-reset
     (set-listed! roster '())
     (hash-clear! (members roster)))
    roster))

(define (running? node)
  (node-ref node stage))

(define (enlist! roster node)
  "Put NODE on ROSTER, if it is running."
  (when (and (running? node) (not (hashq-ref (members roster) node)))
    (hashq-set! (members roster) node #t)
    (set-listed! roster (cons node (listed roster)))))

(define (all-running? nodes)
  (or (null? nodes) (and (running? (car nodes)) (all-running? (cdr nodes)))))

(define (drop-stopped! roster)
  (for-each (lambda (node) (hashq-remove! (members roster) node))
            (remove running? (listed roster)))
  (set-listed! roster (filter running? (listed roster))))

(define (roster-nodes roster)
  "Return ROSTER's nodes, newest first.  It is the same list for as long as they are the same."
  (unless (all-running? (listed roster)) (drop-stopped! roster))
  (listed roster))
