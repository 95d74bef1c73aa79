;;; Telling the game of touches.
;;;
;;; Its methods may change the tree in any way, so they are called from a list that was made
;;; beforehand, and each pair is looked at again when its turn comes.

(define-module (pipit collision touch)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit class)
  #:use-module (pipit guard)
  #:use-module (pipit hooks)
  #:use-module (pipit node layout)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:use-module (pipit revision)
  #:export (on-touch on-touch-end listens? make-inbox post-touches! deliver-touches!))

(define-hook (on-touch node other)
  "(on-touch NODE OTHER) is called once when the collider NODE begins to touch OTHER, if its
collision-mask notices that.  It is called both ways round, after all has moved in the tick.")

(define-hook (on-touch-end node other)
  "(on-touch-end NODE OTHER) is called once when NODE no longer touches OTHER, which may have left
the scene.")

(define (listens? class)
  "Return true if a method of on-touch or on-touch-end takes a node of CLASS first."
  (any (lambda (hook)
         (any (lambda (method)
                (match (method-specializers method)
                  ((first . _) (subclass? class first))
                  (_ #t)))
              (delq (slot-ref hook 'default) (generic-function-methods hook))))
       (list on-touch on-touch-end)))

(define resolved (make-hash-table))     ; class -> (other class . (for on-touch . for its end)) ...
(define resolved-revision #f)

(define (resolve began? node other)
  "Return what resolve-hook does for on-touch, or unless BEGAN? for on-touch-end."
  (unless (eq? resolved-revision (code-revision))
    (hash-clear! resolved)
    (set! resolved-revision (code-revision)))
  (let* ((known (hashq-ref resolved (struct-vtable node) '()))
         (both (or (assq-ref known (struct-vtable other))
                   (let ((both (cons (resolve-hook on-touch node other)
                                     (resolve-hook on-touch-end node other))))
                     (hashq-set! resolved (struct-vtable node)
                                 (acons (struct-vtable other) both known))
                     both))))
    (if began? (car both) (cdr both))))

(define-record-type <inbox>
  (new-inbox touches withheld)
  inbox?
  (touches inbox-touches set-inbox-touches!) ; (began? node . other) ...
  (withheld inbox-withheld))            ; node -> the others whose touch it was not told of

(define (make-inbox)
  "Return a place for the touches of one space."
  (new-inbox '() (make-hash-table)))

(define (post-touches! inbox touches nodes)
  "Put the TOUCHES from %step-space! in INBOX.  The hash table NODES has each collider's node."
  (for-each (match-lambda
              ((_ . pair)
               (set-car! pair (hashv-ref nodes (car pair)))
               (set-cdr! pair (hashv-ref nodes (cdr pair)))))
            touches)
  (set-inbox-touches! inbox touches))

(define (withhold! inbox node other)
  (let ((table (inbox-withheld inbox)))
    (hashq-set! table node (cons other (hashq-ref table node '())))
    #f))

(define (take-withheld! inbox node other)
  (let* ((table (inbox-withheld inbox))
         (others (hashq-ref table node '())))
    (and (memq other others)
         (match (delq other others)
           (() (hashq-remove! table node))
           (rest (hashq-set! table node rest))))))

(define (report-touch-failure! failure began? node other origin)
  (let ((hook (if began? on-touch on-touch-end)))
    (report-failure! failure
                     #:context (format #f "~a of ~a and ~a" (generic-function-name hook)
                                       (class-name (class-of node)) (class-name (class-of other)))
                     #:origin origin #:culprit node #:retry (lambda () (hook node other)))))

(define (deliver-touches! inbox stage)
  "Call the game's methods for the touches in INBOX, which are of STAGE."
  (define latest #f)                    ; the touch that was last delivered
  (define origin #f)
  (define (here? node) (node-ref node stage))
  ;; A bullet that removes itself has still hit what it was told of.
  (define (answers-latest? node other)
    (match latest
      ((#t . pair) (and (eq? (car pair) other) (eq? (cdr pair) node)))
      (_ #f)))
  (define (due? began? node other)
    (if began?
        (or (and (here? node) (or (here? other) (answers-latest? node other)))
            (withhold! inbox node other))
        (and (not (take-withheld! inbox node other)) (here? node))))
  (define (walk)
    (match (inbox-touches inbox)
      (() *unspecified*)
      (((and touch (began? node . other)) . rest)
       (set-inbox-touches! inbox rest)
       (when (due? began? node other)
         (set! latest touch)
         (match (resolve began? node other)
           ((procedure . source)
            (set! origin source)
            (unless (known-runaway source) (procedure node other)))
           (#f #f)))
       (walk))))
  (let retry ()
    (let ((failure (and (pair? (inbox-touches inbox)) (call-guarded (stage-root stage) walk))))
      (when (and failure latest)
        (match latest
          ((began? node . other) (report-touch-failure! failure began? node other origin)))
        (retry)))))
