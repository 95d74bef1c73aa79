;;; The past: each of the last ticks' states, and putting one of them back.
;;;
;;; A moment is the state after the tick of that number.  C's journal holds what each tick changed,
;;; so going back runs none of the game's code, and shows the same past after any redefinition.
;;;
;;; The author's edits are not part of the past.  When code or a tunable has changed between two
;;; ticks, the top-level variables that changed with it are kept out of the journal.

(define-module (pipit rewind past)
  #:use-module (pipit clock)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit live tunable)
  #:use-module (pipit log)
  #:use-module (pipit node stage)
  #:use-module (pipit primitives)
  #:use-module (pipit region)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit rewind roots)
  #:use-module (pipit state)
  #:use-module (pipit watchdog)
  #:export (ticks-kept rewind-memory rewind-range why-no-past edit-count
                       prepare-moment! keep-moment! call-with-moments))

(define ticks-kept (seconds->ticks #f 30))
(define fewest-ticks-worth-keeping (seconds->ticks #f 5))
(define usual-memory 64)
(define most-memory 16384)
(define nodes-per-mib 24)
(define most-heavy-ticks 10)            ; in a row; a scene's start is heavy too
(define not-kept "only pipit run keeps the past, from the first tick on")

(document (ticks-kept "How many ticks a rewind can go back, at most."))

(define memory usual-memory)            ; in MiB
(define newest #f)                      ; the last moment, while the past is kept
(define trouble not-kept)
(define told #f)
(define heavy-ticks 0)
(define followed-edits #f)
(define followed-parts #f)
(define next-try 0)                     ; a tick; or sooner, if one of these two changes
(define tried-scene #f)
(define tried-count 0)

(define (forget!)
  (when newest (%close-journal!))
  (set! newest #f))

(on-reset
 (forget!)
 (set! memory usual-memory)
 (set! trouble not-kept)
 (set! told #f)
 (set! tried-scene #f)
 (set! next-try 0))

(define (most-bytes) (* memory 1024 1024))
(define (most-nodes) (* memory nodes-per-mib))
(define (most-words) (* memory 4096))

(define rewind-memory
  (make-procedure-with-setter
   (lambda () memory)
   (lambda (mebibytes)
     (set! memory (check-argument 'rewind-memory "a whole number of MiB, up to 16384"
                                  (lambda (it) (and (exact-integer? it) (<= 0 it most-memory)))
                                  mebibytes))
     (forget!)
     (set! next-try 0))))

(document
 (rewind-memory "(rewind-memory) is how many MiB the past may take; 64 at first.  Settable, which
forgets the past: to more for larger scenes, or to 0 to keep none."))

(define (rewind-range)
  "Return the first and the last tick that the game can be rewound to, as a list; or #f."
  (and newest (list (%oldest-moment) newest)))

(define (why-no-past)
  "Return, in words, why rewind-range is #f."
  (or (rewind-obstacle) (and (zero? memory) "(rewind-memory) is 0") trouble))

(define (edit-count)
  "Return a number that changes with the game's code, its tunables and its settings."
  (+ (code-revision) (tuning-count) (settings-edit-count)))


;;; Keeping

(define (first-scene)
  (and (pair? (shown-regions)) (region-scene (car (shown-regions)))))

(define (enough-memory least)
  "Return a round number of MiB to suggest: more than there are now, and no less than LEAST."
  (let more ((mebibytes 16))
    (if (and (< mebibytes most-memory) (or (<= mebibytes memory) (< mebibytes least)))
        (more (* 2 mebibytes))
        mebibytes)))

(define* (back-off! reason #:optional (least-memory 0))
  (when (or (not (eq? told reason)) (and newest (> (- newest (%oldest-moment)) most-heavy-ticks)))
    (log-info "rewinding is off: ~a; to have it, try (set! (rewind-memory) ~a)" reason
              (enough-memory (max least-memory (/ (running-node-count) nodes-per-mib)))))
  (forget!)
  (set! told reason)
  (set! trouble reason)
  (set! next-try (+ (tick-count) ticks-kept))
  (set! tried-scene (hashq (first-scene) most-positive-fixnum)) ; which does not keep it alive
  (set! tried-count (running-node-count)))

(define too-many "the game has too many nodes")
(define too-large "the game has too much data")
(define too-busy "too much changes in each tick")

(define (watch!)
  (set! followed-edits (edit-count))
  (set! followed-parts (state-variables))
  (unless (watch-state!) (back-off! too-large)))

(define (worth-trying?)
  (and (positive? memory)
       (or (>= (tick-count) next-try)
           (< (* 2 (running-node-count)) tried-count)
           (not (eqv? tried-scene (hashq (first-scene) most-positive-fixnum))))))

(define (begin-keeping!)
  (cond ((> (running-node-count) (most-nodes)) (back-off! too-many))
        (else (run-state-hooks 'after-each-tick)
              (%open-journal! (tick-count) (most-words))
              (set! newest (tick-count))
              (set! heavy-ticks 0)
              (watch!))))

(define (commit!)
  "Make the state as it is the current tick's moment, and the newest.  Return its weight, or #f."
  (run-state-hooks 'after-each-tick)
  (set! newest (tick-count))
  (or (%commit-moment! newest (- newest ticks-kept) (most-bytes))
      (begin (back-off! too-large) #f)))

(define (overlook-edits!)
  "Return true if there were any."
  (and (not (and (eqv? followed-edits (edit-count)) (eq? followed-parts (state-variables))))
       (begin (%overlook-changes! (append (edited-settings) (game-variables))) #t)))

(define (prepare-moment!)
  "Call this before each tick."
  (when (and newest (overlook-edits!) (commit!)) (watch!)))

(define (keep-moment!)
  "Call this after each tick."
  (cond ((rewind-obstacle) (forget!))
        ((not newest) (when (worth-trying?) (begin-keeping!)))
        ((> (running-node-count) (most-nodes)) (back-off! too-many))
        ((commit!)
         => (lambda (weight)
              (set! heavy-ticks
                    (if (> (* weight fewest-ticks-worth-keeping) (most-bytes)) (+ heavy-ticks 1) 0))
              (when (>= heavy-ticks most-heavy-ticks)
                (back-off! too-busy (/ (* weight fewest-ticks-worth-keeping) 1024 1024)))))))


;;; Going back

(define (call-with-moments proc)
  "Call PROC with a procedure that puts the state as it was at a tick, and leave the game at the
last of those.  PROC may only read what Scheme holds.  Return #f if no past is kept."
  (uninterrupted
   (when newest
     (overlook-edits!)
     ;; What has been done to the present since its tick is worth keeping; to the past, not.
     (when (= (tick-count) newest) (commit!)))
   (and newest
        (begin
          (run-state-hooks 'before-rewind)
          (%seek-moment! (tick-count))
          (dynamic-wind
            noop
            (lambda () (proc %seek-moment!))
            (lambda ()
              (watch!)
              (run-state-hooks 'after-rewind)))
          #t))))
