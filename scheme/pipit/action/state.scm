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
  "Return true if ACTION is down for the player numbered PLAYER, by default for any."
  (state) (state-held? state))

(define-query (action-pressed? action player)
  "Return true if ACTION went down in this tick for the player numbered PLAYER, by default for any."
  (state) (eqv? (state-pressed-at state) (tick-count)))

(define-query (action-released? action player)
  "Return true if ACTION went up in this tick for the player numbered PLAYER, by default for any."
  (state) (eqv? (state-released-at state) (tick-count)))

(define* (action-held-time action #:key player)
  "Return for how many seconds ACTION has been down, or 0.0 if it is up.  In the tick of its
release, return for how long it was down.  PLAYER is by default the first who holds it."
  (let ((state (find-state (state 'action-held-time action player)
                           (or (state-held? state) (eqv? (state-released-at state) (tick-count))))))
    (if state (* (age state) (tick-delta)) 0.0)))

(define* (take-press! action #:key (within 0) player)
  "Return true if ACTION went down in this tick or WITHIN so many seconds before it, by default 0,
and neither this procedure nor a mode has taken that press; and take it, so that a press counts
once.  PLAYER is a player's number, by default any."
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
  "Have ACTION be down from the next tick until release-action!, whatever its bindings are, for
PLAYER, by default 0."
  (inject! 'hold-action! action player 'press))

(define* (release-action! action #:key (player 0))
  "From the next tick, end what hold-action! began for ACTION and PLAYER, by default 0."
  (inject! 'release-action! action player 'release))

(define* (tap-action! action #:key (player 0))
  "Have ACTION go down and up in the next tick, whatever its bindings are, for PLAYER, by default
0."
  (inject! 'tap-action! action player 'press 'release))
