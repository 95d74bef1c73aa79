;;; A round of lockstep: each player's moves, turn by turn, on their way to all the others.
;;;
;;; A move is (DIGEST ENTRY ...), and a turn is a move of each player.  A guest trades moves with
;;; the host, which passes them on.  They go unreliably, again and again until the other side says
;;; that it has them, so a lost packet costs a frame and not a round trip.  The packets are
;;;
;;;   (moves ROUND PLAYER FIRST-TURN MOVE ...)
;;;   (have ROUND COUNT ...)                     with a count of moves for each player
;;;
;;; Nobody moves for turn N + DELAY before playing turn N, which bounds all that is kept here.

(define-module (pipit net round)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:use-module (pipit math)
  #:use-module (pipit net packet)
  #:use-module (pipit net primitives)
  #:use-module (pipit record)
  #:export (longest-delay largest-move reason? new-round round-number
                          add-move! end-moves! round-awaits take-turn!
                          hear-round! speak-round!))

(define longest-delay 30)
(define largest-move 600)               ; three delays' worth must fit in a packet
(define kept 128)                       ; moves of a player: more than four times the longest delay

(define-record-type <track>
  (make-track player moves count ended?)
  track?
  (player track-player)
  (moves track-moves)                   ; a ring of (turn . move)
  (count track-count set-track-count!)  ; how many have come, with no gap
  (ended? track-ended? set-track-ended!))

(define-record-type <round>
  (make-round number player delay tracks partners turn)
  round?
  (number round-number)
  (player round-player)
  (delay round-delay)
  (tracks round-tracks)
  (partners round-partners set-round-partners!) ; (player . how many of each track's moves it has)
  (turn round-turn set-round-turn!))    ; the next to be played

(document
 (longest-delay "The most ticks by which a round may delay its input.")
 (largest-move "The most bytes that a move may take.")
 (round-number "Return the number that tells ROUND's packets from those of other rounds."))

(define (move-at track turn)
  (match (vector-ref (track-moves track) (modulo turn kept))
    ((at . move) (and (= at turn) move))
    (#f #f)))

(define (leaving? move) (assq 'leave (cdr move)))

(define (file-move! track turn move)
  (when (>= turn (track-count track))
    (vector-set! (track-moves track) (modulo turn kept) (cons turn move))
    (let advance ()
      (let ((next (and (not (track-ended? track)) (move-at track (track-count track)))))
        (when next
          (set-track-count! track (+ (track-count track) 1))
          (set-track-ended! track (leaving? next))
          (advance))))))

(define (track-of round player)
  (find (lambda (track) (eqv? (track-player track) player)) (round-tracks round)))

(define (new-round number player players delay)
  "Return the round NUMBER as PLAYER sees it, among PLAYERS.  Its first DELAY turns are empty."
  (define (new-track owner)
    (let ((track (make-track owner (make-vector kept #f) 0 #f)))
      (for-each (lambda (turn) (file-move! track turn '(#f))) (iota delay))
      track))
  (make-round number player delay (map new-track players)
              (map (lambda (partner) (cons partner (map (const delay) players)))
                   (if (zero? player) (delv 0 players) '(0)))
              0))


;;; Playing

(define (append-move! round player move)
  (let ((track (track-of round player)))
    (when (and track (not (track-ended? track))) (file-move! track (track-count track) move))))

(define (add-move! round move)
  "Make MOVE this side's next in ROUND."
  (append-move! round (round-player round) move))

(define (end-moves! round player reason)
  "As the host, have the next move of PLAYER, who has gone, be to leave ROUND for REASON."
  (set-round-partners! round (alist-delete player (round-partners round)))
  (append-move! round player `(#f (leave ,reason))))

(define (has-moved? round track) (> (track-count track) (round-turn round)))

(define (round-awaits round)
  "Return the players without whose moves ROUND's next turn cannot be played."
  (filter-map (lambda (track)
                (and (not (or (track-ended? track) (has-moved? round track))) (track-player track)))
              (round-tracks round)))

(define (take-turn! round)
  "Return ROUND's next turn, which awaits nobody, as a list of (PLAYER . MOVE)."
  (let ((moves (filter-map (lambda (track)
                             (and (has-moved? round track)
                                  (cons (track-player track) (move-at track (round-turn round)))))
                           (round-tracks round))))
    (set-round-turn! round (+ (round-turn round) 1))
    moves))


;;; Trading

(define reasons (%link-reasons))

(define (reason? object)
  "Return true if OBJECT is a reason for which a link can end."
  (and (memq object reasons) #t))

(define (move-of? player sender move)
  (define (unit? number) (and (finite-real? number) (<= -2 number 2)))
  (match move
    (((or #f (? exact-integer?)) entries ...)
     (and (every (match-lambda
                   (((or 'press 'release) (? string?)) #t)
                   (('axis (? string?) (? unit?) (? unit?)) #t)
                   (('say _) #t)
                   (('stop) (zero? player))
                   (('leave (? reason?)) (and (zero? sender) (positive? player)))
                   (_ #f))
                 entries)
          (<= (bytevector-length (datum->packet move)) largest-move)))
    (_ #f)))

(define (turn? object) (and (exact-integer? object) (>= object 0)))

(define (hear-round! round sender datum)
  "Take in DATUM, a packet of ROUND's from the player SENDER.  Return false if it breaks the rules."
  (define partner (assv sender (round-partners round)))
  ;; What the host lets pass must pass with a guest too, who may be behind.
  (define horizon (+ (round-turn round) (* (if (zero? sender) 4 2) (round-delay round)) 1))
  (match datum
    (('moves _ player (? turn? first) moves ...)
     (let ((track (track-of round player)))
       (and partner track (not (eqv? player (round-player round)))
            (or (zero? sender) (eqv? player sender))
            (<= (+ first (length moves)) horizon)
            (every (lambda (move) (move-of? player sender move)) moves)
            (begin (for-each (lambda (turn move) (file-move! track turn move))
                             (iota (length moves) first) moves)
                   #t))))
    (('have _ (? turn? counts) ...)
     (and partner (= (length counts) (length (cdr partner)))
          (begin (set-cdr! partner (map max counts (cdr partner))) #t)))
    (_ #f)))

(define roomy 1200)                     ; bytes: a longer packet goes reliably in any case

(define* (speak-round! round send! #:key finally?)
  "Call SEND! with a player, a packet and whether that is reliable, for all that ROUND's partners
lack.  If FINALLY?, this is the last call, and nothing may be lost."
  (define (offer! partner track known)
    "Return how many of TRACK's moves PARTNER is sure to get."
    ;; Whoever has made a move has played the turn that is DELAY before it.
    (let* ((count (track-count track))
           (first (max known (- (track-count (track-of round partner)) (round-delay round)))))
      (if (and (< first count) (not (= partner (track-player track)))
               (or (positive? partner) (= (track-player track) (round-player round))))
          (let* ((packet (datum->packet
                          `(moves ,(round-number round) ,(track-player track) ,first
                                  ,@(map (lambda (turn) (move-at track turn))
                                         (iota (- count first) first)))))
                 (reliable? (or finally? (> (bytevector-length packet) roomy))))
            (send! partner packet reliable?)
            (if reliable? count first))
          first)))
  (let ((have (datum->packet
               `(have ,(round-number round) ,@(map track-count (round-tracks round))))))
    (for-each (match-lambda
                ((and entry (partner . counts))
                 (send! partner have #f)
                 (set-cdr! entry (map-in-order (lambda (track known) (offer! partner track known))
                                               (round-tracks round) counts))))
              (round-partners round))))
