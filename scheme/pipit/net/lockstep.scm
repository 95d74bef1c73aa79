;;; Lockstep, as the game sees it: every machine plays the same turns, one in each tick.
;;;
;;; A move carries a digest of the state in which it was made.  So all the players' digests of one
;;; tick meet in one turn, and all find a desync at once.  Whatever else must happen in the same
;;; tick everywhere is an entry of a move too: a message in step, a player's leaving, and the end.

(define-module (pipit net lockstep)
  #:use-module (ice-9 match)
  #:use-module (ice-9 q)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit error)
  #:use-module (pipit log)
  #:use-module (pipit net connection)
  #:use-module (pipit net digest)
  #:use-module (pipit net hands)
  #:use-module (pipit net hooks)
  #:use-module (pipit net line)
  #:use-module (pipit net packet)
  #:use-module (pipit net round)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:export (start-lockstep! stop-lockstep! lockstep-tick send-message!))

(define largest-entry (- largest-move 16)) ; beside a digest
(define longest-outbox 4096)

(define tick #f)
(define input-delay 0)
(define check-interval 0)               ; 0 once there is nothing more to find
(define outbox (make-q))                ; entries that no move has had room for yet
(define starting? #f)                   ; the host has started a round, and not yet heard of it
(define next-start #f)                  ; the arguments of a start that waits for this round's end

(define (forget-round!)
  (set! tick #f)
  (set! outbox (make-q))
  (set! starting? #f)
  (set! next-start #f))

(on-reset (forget-round!))

(define (size datum) (bytevector-length (datum->packet datum)))

(define (begin-round! offer delay seed interval settings)
  (when tick (end-round! offer))
  (share-actions! (local-player) (connected-players) offer)
  (set! tick 0)
  (set! starting? #f)
  (set! input-delay delay)
  (set! check-interval interval)
  (set! *random-state* (seed->random-state seed))
  (tell-modes on-lockstep (copy-datum settings)))

(define (end-round! offer)
  (let ((playing? tick) (start next-start))
    (forget-round!)
    (when (and start (current-line)) (ask-for-round! start))
    (when playing?
      (unshare-actions! offer)
      (tell-modes on-lockstep-end))))

(define (make-move)
  (define (take-up-to! room)
    (let ((left (and (not (q-empty? outbox)) (- room (size (q-front outbox))))))
      (if (and left (>= left 0))
          (let ((entry (deq! outbox))) (cons entry (take-up-to! left)))
          '())))
  (for-each (lambda (entry) (when (<= (size entry) largest-entry) (enq! outbox entry)))
            (take-entries!))
  (cons (and (current-line) (positive? check-interval) (zero? (modulo tick check-interval))
             (shared-digest))
        (take-up-to! largest-entry)))

(define (compare-digests! moves)
  (let ((digests (filter cadr moves))
        (made-at (- tick input-delay 1)))
    (when (and (positive? check-interval) (pair? digests)
               (not (apply = (map cadr digests))))
      (set! check-interval 0)
      (log-warn "desync: at lockstep tick ~a, the state of player ~a was not that of player ~a"
                made-at (car (find (lambda (move) (not (= (cadr move) (cadar digests)))) digests))
                (caar digests))
      (tell-modes on-desync made-at))))

(define (play-turn! offer . moves)
  (when tick
    (let ((move (make-move)))
      (when (current-line) (line-move! (current-line) move)))
    (set! tick (+ tick 1))
    (compare-digests! moves)
    (for-each (match-lambda
                ((player _ . entries)
                 (for-each (match-lambda
                             (('say data) (hear-news! offer `(say ,player ,data)))
                             (('leave reason)
                              (let-go! player offer)
                              (hear-news! offer `(left ,player ,reason)))
                             (('stop) #f)
                             (entry (play-entry! player entry offer)))
                           entries)))
              moves)
    (when (assq 'stop (cdr (assv-ref moves 0))) (end-round! offer))))

(hear-news-of 'start begin-round!)
(hear-news-of 'turn play-turn!)
(hear-news-of 'offline end-round!)

(define (ask-for-round! arguments)
  (set! starting? #t)
  (when (current-line) (apply line-start! (current-line) arguments)))

(define* (start-lockstep! #:key (delay 4) seed (check-every 1) settings)
  "As the host, have all the players' games call on-lockstep with SETTINGS and then go on in step,
with random started from SEED.  Input takes effect DELAY ticks late.  States are compared once in
CHECK-EVERY ticks, or never for #f.  A lockstep that is running ends first.  A guest's call does
nothing, and one with no connection is an error."
  (define who 'start-lockstep!)
  (define (within low high) (lambda (it) (and (exact-integer? it) (<= low it high))))
  (check-argument who "a #:delay from 1 to 30 ticks" (within 1 longest-delay) delay)
  (check-argument who "a #:seed of up to 63 bits" (within 0 (- (expt 2 63) 1)) (or seed 0))
  (check-argument who "#f or a number of ticks as #:check-every" (within 1 3600) (or check-every 1))
  (datum->packet (list (make-bytevector 80) settings) who) ; with room for the rest
  (%check-thread)
  (when (memq (network-state) '(offline connecting))
    (misuse who "the game is not connected; wait for on-connect or on-join"))
  (when (eq? (network-state) 'hosting)
    ;; From a copy, or in lockstep only the host's random would move on.
    (let ((arguments (list delay (or seed (random (expt 2 63) (copy-random-state *random-state*)))
                           (or check-every 0) (copy-datum settings))))
      (if (or tick starting?)
          (begin (stop-lockstep!) (set! next-start arguments))
          (ask-for-round! arguments))))
  *unspecified*)

(define (stop-lockstep!)
  "As the host, end lockstep, after the input delay and in the same tick for all.  The players stay
connected.  A guest's call does nothing."
  (set! next-start #f)
  (when (and (eq? (network-state) 'hosting) (or tick starting?) (not (member '(stop) (car outbox))))
    (enq! outbox '(stop)))
  *unspecified*)

(define (lockstep-tick)
  "Return the ticks since on-lockstep, which unlike tick-count are the same for every player; or #f
if the game is not in lockstep."
  tick)

(define (send-in-step! who data)
  (let ((entry `(say ,data)))
    (datum->packet `((,entry)) who)     ; as deep as it will be
    (when (> (size entry) largest-entry) (misuse who "a message in step may take only 577 bytes"))
    (unless tick (misuse who "the game is not in lockstep"))
    (when (>= (q-length outbox) longest-outbox)
      (misuse who "~a messages in step are waiting to be sent" longest-outbox))
    (enq! outbox (copy-datum entry))))

(define* (send-message! data #:key to (reliable? #t) in-step?)
  "Have on-message called with a copy of the plain DATA in the game of the player TO, or of all the
others.  Unless RELIABLE?, it may be lost.  If IN-STEP?, it comes as input does in lockstep: to
every player, the sender too, in the same tick."
  (cond ((not in-step?) (post! 'send-message! 'say data to reliable?))
        (to (misuse 'send-message! "a message in step goes to all, so it takes no #:to"))
        (else (send-in-step! 'send-message! data)))
  *unspecified*)
