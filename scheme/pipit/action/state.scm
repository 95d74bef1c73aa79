;;; What the game sees of each action, for each player: held, pressed, released and not yet used.

(define-module (pipit action state)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action player)
  #:use-module (pipit action table)
  #:use-module (pipit clock)
  #:use-module (pipit event)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:export (action-held? action-pressed? action-released? action-held-time take-press!
                         hold-action! release-action! tap-action!
                         note-press! note-release! forget-presses! any-held? for-each-held))

(define-record-type <state>
  (make-state action player held? pressed-at released-at unused?)
  state?
  (action state-action)
  (player state-player)
  (held? state-held? set-state-held!)
  (pressed-at state-pressed-at set-state-pressed-at!)
  (released-at state-released-at set-state-released-at!)
  (unused? state-unused? set-state-unused!))

(define states (make-hash-table))       ; by action, a list by ascending player
(define held '())                       ; in the order of their presses

(game-state states held)

(define (forget-presses!)
  "Have it be as if no action had ever been pressed."
  (hash-clear! states)
  (set! held '()))

(on-reset (forget-presses!))

;; A macro, so that polling allocates nothing.
(define-syntax-rule (find-state (state who action player) condition)
  (let ((wanted (check-player who player)))
    (let search ((rest (hashq-ref states (check-action who action) '())))
      (and (pair? rest)
           (let ((state (car rest)))
             (if (and (or (not wanted) (= wanted (state-player state))) condition)
                 state
                 (search (cdr rest))))))))

(define (state-of action player)
  (or (find-state (state #f action player) #t)
      (let ((state (make-state action player #f #f #f #f)))
        (hashq-set! states action (merge (list state) (hashq-ref states action '())
                                         (lambda (a b) (< (state-player a) (state-player b)))))
        state)))

(define (note-press! action player)
  "Have ACTION go down for PLAYER, unless it is down."
  (let ((state (state-of action player)))
    (unless (state-held? state)
      (set! held (append held (list state)))
      (set-state-held! state #t)
      (set-state-pressed-at! state (tick-count))
      (set-state-unused! state #t))))

(define (note-release! action player)
  "Have ACTION, which is down for PLAYER, go up."
  (let ((state (state-of action player)))
    (set! held (delq state held))
    (set-state-held! state #f)
    (set-state-released-at! state (tick-count))))

(define (age state) (- (tick-count) (state-pressed-at state)))

(define (any-held?)
  "Return true if some action is down."
  (pair? held))

(define (for-each-held proc)
  "Call PROC with each action that is down, its player, and the ticks since its press."
  (for-each (lambda (state) (proc (state-action state) (state-player state) (age state))) held))

(define-syntax-rule (define-query (name action player) text (state) condition)
  (define* (name action #:key player)
    text
    (and (find-state (state 'name action player) condition) #t)))

(define-query (action-held? action player)
  "Return true if ACTION is down for PLAYER, or for any."
  (state) (state-held? state))

(define-query (action-pressed? action player)
  "Return true if ACTION went down in this tick for PLAYER, or for any."
  (state) (eqv? (state-pressed-at state) (tick-count)))

(define-query (action-released? action player)
  "Return true if ACTION went up in this tick for PLAYER, or for any."
  (state) (eqv? (state-released-at state) (tick-count)))

(define* (action-held-time action #:key player)
  "Return for how many seconds PLAYER, or the first who does, has held ACTION, or 0.  In the tick of
its release, that is for how long it was held."
  (let ((state (find-state (state 'action-held-time action player)
                           (or (state-held? state) (eqv? (state-released-at state) (tick-count))))))
    (if state (* (age state) (tick-delta)) 0.0)))

(define* (take-press! action #:key (within 0) player)
  "Return true if ACTION went down for PLAYER, or for any, in this tick or WITHIN so many seconds
before it, and neither this procedure nor a mode has taken that press.  Take it."
  (let* ((ticks (seconds->ticks 'take-press! within))
         (state (find-state (state 'take-press! action player)
                            (and (state-unused? state) (<= (age state) ticks)))))
    (and state (begin (set-state-unused! state #f) #t))))

(define (inject! who action player . types)
  (for-each (lambda (type)
              (dispatch-event! type 'action (action-name (check-action who action))
                               (check-player who player)))
            types))

(define* (hold-action! action #:key (player 0))
  "Queue a press of ACTION by PLAYER for the next tick, whatever its bindings are."
  (inject! 'hold-action! action player 'press))

(define* (release-action! action #:key (player 0))
  "Queue the end of hold-action! for the next tick."
  (inject! 'release-action! action player 'release))

(define* (tap-action! action #:key (player 0))
  "Queue a press and a release of ACTION by PLAYER for the next tick."
  (inject! 'tap-action! action player 'press 'release))
