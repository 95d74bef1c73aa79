;;; Incidents: failures of the game's code, reported once, kept for inspection, and with their
;;; culprits suspended until the code changes.

(define-module (pipit report)
  #:use-module (ice-9 exceptions)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit abbreviate)
  #:use-module (pipit backtrace)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit guard)
  #:use-module (pipit hooks)
  #:use-module (pipit log)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit state)
  #:export (report-failure! record-failure! report-hook-failure! report-exception!
                            call-reporting call-surviving call-hook known-runaway
                            incidents failure-count latest-incident
                            incident-number incident-text incident-failure
                            incident-origin incident-culprit incident-retry
                            suspend-culprit! suspensions suspension-node suspension-incident
                            wake-suspended! wake-node! report-repeats!))

(define incidents-kept 20)

(define-record-type <incident>
  (make-incident number key failure origin culprit retry text)
  incident?
  (number incident-number)
  (key incident-key)
  (failure incident-failure)
  (origin incident-origin)
  (culprit incident-culprit)
  (retry incident-retry)
  (text incident-text))

(timeless-types <incident>)

(define-record-type <suspension>
  (make-suspension incident node wake! ready? gone?)
  suspension?
  (incident suspension-incident)
  (node suspension-node)
  (wake! suspension-wake!)
  (ready? suspension-ready?)
  (gone? suspension-gone?))

(document
 (incident-number "Return the number of INCIDENT, from 1.")
 (incident-failure "Return the first failure of INCIDENT.")
 (incident-origin "Return the procedure or place that INCIDENT's code came from, or #f.")
 (incident-culprit "Return the first node, mode or asset that INCIDENT happened to, or #f.")
 (incident-retry "Return a thunk that runs INCIDENT's code again, or #f.")
 (incident-text "Return INCIDENT in words.")
 (suspension-incident "Return the incident that SUSPENSION is for.")
 (suspension-node "Return the node that SUSPENSION is about, or #f."))

(define kept '())
(define recorded 0)
(define failures 0)
(define latest #f)
(define current '())                    ; the incidents since the code last changed
(define current-revision #f)
(define unresolved '())                 ; those whose culprits the last change woke
(define suspended '())
(define room-for-suspensions 1000)

(game-state suspended)

(on-reset
 (set! kept '())
 (set! recorded 0)
 (set! failures 0)
 (set! latest #f)
 (set! current '())
 (set! unresolved '())
 (set! suspended '()))

(define (incidents)
  "Return the latest incidents, newest first."
  kept)

(define (failure-count)
  "Return how many failures of the game there have been, logged or not."
  failures)

(define (latest-incident)
  "Return the incident of the last failure that was counted, or #f."
  latest)

(define (likeness exception)
  "Return what EXCEPTION has in common with others from the same mistake."
  (match (cons (exception-kind exception) (exception-args exception))
    (((or 'unbound-variable 'misc-error 'syntax-error) _ template ((? (negate struct?) first) . _)
      _)
     (list template (and (or (symbol? first) (string? first)) first)))
    ((kind who (? string? template) . _) (list kind who template))
    (('%exception (? load-error?)) (list (load-error-file exception) (exception-message exception)))
    (('%exception (? exception-with-message?)) (exception-message exception))
    ((kind . _) kind)))

(define (failure-key failure context origin)
  (list context origin (likeness (failure-exception failure))))

(define* (record-failure! failure #:key context origin outcome culprit retry)
  "Keep FAILURE for inspection, without logging it, and return it as an incident.  CONTEXT, ORIGIN
and OUTCOME are as for describe-failure.  It happened to CULPRIT, and the thunk RETRY runs it
again."
  (set! recorded (+ recorded 1))
  (let ((incident (make-incident recorded (failure-key failure context origin)
                                 failure origin culprit retry
                                 (describe-failure failure #:context context #:origin origin
                                                   #:outcome outcome))))
    (set! kept (at-most incidents-kept (cons incident kept)))
    incident))

(define* (report-failure! failure #:key context origin outcome culprit retry repeat?)
  "Log FAILURE and return its incident, with record-failure!'s keywords.  Unless REPEAT?, one that
is like an earlier one is not logged, as long as the code is the same, or its own code is."
  (define key (failure-key failure context origin))
  ;; The same mistake may word itself differently for each node, or be met in compiled code next.
  (define (alike? incident)
    (and (not repeat?)
         (or (equal? (incident-key incident) key)
             (and origin
                  (equal? (take (incident-key incident) 2) (take key 2))
                  (equal? (failure-fingerprint (incident-failure incident))
                          (failure-fingerprint failure))))))
  (define (report)
    (let ((incident (record-failure! failure #:context context #:origin origin #:outcome outcome
                                     #:culprit culprit #:retry retry)))
      (log-error (incident-text incident))
      incident))
  (set! failures (+ failures 1))
  (unless (eq? current-revision (code-revision))
    (set! current '())
    (set! current-revision (code-revision)))
  (set! latest (or (find alike? current)
                   (let ((incident (or (find alike? unresolved) (report))))
                     (set! current (at-most 200 (cons incident current)))
                     incident)))
  latest)

(define (report-repeats!)
  "Have each failure reported once more, even if it is like an earlier one."
  (set! current '())
  (set! unresolved '()))

(define* (report-hook-failure! failure hook instance #:key outcome retry)
  "Report FAILURE as one of HOOK's method for INSTANCE, and return its incident."
  (report-failure! failure
                   #:context (format #f "~a of ~a"
                                     (generic-function-name hook) (class-name (class-of instance)))
                   #:origin (hook-origin hook (class-of instance))
                   #:culprit instance #:outcome outcome #:retry retry))

(define* (call-reporting context who thunk #:key origin)
  "Call THUNK as the code of WHO, and report a failure as one in CONTEXT, from ORIGIN.  Return true
if none."
  (match (call-guarded who thunk)
    (#f #t)
    (failure (report-failure! failure #:context context #:origin origin #:culprit who #:retry thunk)
             #f)))

(define (report-exception! exception . options)
  "Report EXCEPTION, which no guard caught, with report-failure!'s OPTIONS."
  (apply report-failure! (call-guarded #f (lambda () (raise-exception exception))) options))

(define survival (make-prompt-tag "survival"))

(define (escape exception)
  (abort-to-prompt survival exception))

(define (call-surviving context thunk)
  "Call THUNK, which is the engine's own code and so needs no guard.  Yet a game can make it fail,
by a slot's default for one; that is reported as in CONTEXT."
  (call-with-prompt survival
    (lambda () (with-exception-handler escape thunk))
    (lambda (_ exception) (report-exception! exception #:context context))))

(define (known-runaway origin)
  "Return the failure with which the code from ORIGIN ran away, if it has since the code last
changed.  To find the same endless loop in each of a thousand nodes could take hours."
  (and origin
       (eq? current-revision (code-revision))
       (any (lambda (incident)
              (and (eqv? (incident-origin incident) origin)
                   (failure-runaway? (incident-failure incident))
                   (incident-failure incident)))
            current)))

(define (call-hook hook instance)
  "Call HOOK on INSTANCE, and report a failure."
  (let ((procedure (hook-procedure hook (class-of instance))))
    (when procedure
      (and=> (call-guarded instance (lambda () (procedure instance)))
             (lambda (failure)
               (report-hook-failure! failure hook instance #:retry (lambda () (hook instance))))))))


;;; Suspension

(define (suspensions)
  "Return what is suspended, newest first."
  suspended)

(define (wake-where! wanted?)
  (define-values (woken still) (partition wanted? suspended))
  (set! suspended still)
  (for-each (lambda (suspension) ((suspension-wake! suspension))) (reverse! woken)))

(define* (suspend-culprit! incident node wake! #:key (ready? (const #t)) (gone? (const #f)))
  "Note that something, of NODE if that is not #f, is suspended for INCIDENT.  Call the thunk WAKE!
after a change of code at which the thunk READY? is true, or at any time at which the thunk GONE?
is."
  (set! suspended (cons (make-suspension incident node wake! ready? gone?) suspended))
  (set! room-for-suspensions (- room-for-suspensions 1))
  ;; A game may go on spawning and removing broken nodes for days.
  (when (zero? room-for-suspensions)
    (wake-where! (lambda (suspension) ((suspension-gone? suspension))))
    (set! room-for-suspensions (+ 1000 (length suspended)))))

(define (wake-suspended!)
  "Wake what a change of code may have mended."
  (set! unresolved
        (fold (lambda (suspension found) (lset-adjoin eq? found (suspension-incident suspension)))
              '() suspended))
  (wake-where! (lambda (suspension)
                 (or ((suspension-gone? suspension)) ((suspension-ready? suspension))))))

(define (wake-node! node)
  "Wake what is suspended of NODE."
  (unless (null? suspended)
    (wake-where! (lambda (suspension) (eq? (suspension-node suspension) node)))))
