;;; The game's one connection, as its ticks see it.
;;;
;;; All that the game can learn of the network is news that a tick takes from the line and puts on
;;; the tape.  A socket too is opened only by a tick.  So a replay needs no line, and opens none.
;;; A command or the REPL can connect or leave too, and a replay runs neither, so that is taped.

(define-module (pipit net connection)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action feed)
  #:use-module (pipit action outside)
  #:use-module (pipit action player)
  #:use-module (pipit action tape)
  #:use-module (pipit error)
  #:use-module (pipit log)
  #:use-module (pipit math)
  #:use-module (pipit net hooks)
  #:use-module (pipit net line)
  #:use-module (pipit net packet)
  #:use-module (pipit pause)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:use-module (pipit save folder)
  #:use-module (pipit save medium)
  #:use-module (pipit state)
  #:export (host-game! join-game! leave-game! kick-player!
                       network-state network-port local-player connected-players round-trip-time
                       awaited-players
                       current-line post! hear-news! hear-news-of))

(define state 'offline)
(define place #f)                       ; as asked for: (host ADDRESS PORT) or (join NAME PORT)
(define opener #f)                      ; a thunk that makes the line, until a tick calls it
(define own #f)
(define players '())
(define port #f)

(define line #f)
(define leaving '())                    ; lines whose peers have yet to hear their last packets
(define awaited '())
(define awaited-since 0)
(define hearers '())                    ; (kind of news . procedure)

(define farewell-seconds 0.25)

(define (now) (/ (get-internal-real-time) (exact->inexact internal-time-units-per-second)))

(define (close-leaving!)
  (for-each close-line! leaving)
  (set! leaving '()))

(define (go-offline!)
  (when line
    (hang-up! line (now) 0)
    (set! leaving (cons line leaving)))
  (set! line #f)
  (set! state 'offline)
  (set! place #f)
  (set! opener #f)
  (set! own #f)
  (set! players '())
  (set! port #f)
  (set! awaited '()))

(define (say-farewell!)
  (go-offline!)
  (for-each (lambda (line) (hang-up! line (now) farewell-seconds)) leaving)
  (close-leaving!))

(on-forget (say-farewell!))
(on-reset (say-farewell!))


;;; Between ticks

(define (closed-when-heard? line)
  (and (hang-up! line (now) 0) (begin (close-line! line) #t)))

(define (end-repetition!)
  (when (and (playing-input?) (not (saves-in-memory?))) ; after a rewind, and not in a replay
    (log-info "the old input ends here, as a network game is starting")
    ;; An import would put rewinding in every bundle that has the network.
    ((module-ref (resolve-interface '(pipit rewind loop)) 'play-on!))))

(define (allow-tick? wanted?)
  (when (and opener wanted?) (end-repetition!))
  (set! leaving (remove closed-when-heard? leaving))
  (when (and (eq? state 'offline) (null? leaving)) (set-tick-gate! #f))
  (when (and line wanted?) (serve-line! line (now)))
  (let ((missing (if line (line-awaits line) '())))
    (when wanted?
      (when (null? awaited) (set! awaited-since (now)))
      (set! awaited missing))
    (unless (null? awaited) (%hold-clock!))
    (or (and wanted? (null? missing))
        (begin (when line (flush-line! line (now))) #f))))


;;; In a tick

(define (hear-news-of kind procedure)
  "Call PROCEDURE for each piece of news of KIND, with what offers an input to the modes, and its
parts.  The news (offline) comes when the connection has ended, by whatever cause."
  (set! hearers (acons kind procedure hearers)))

(define (open-line! open)
  (close-leaving!)                      ; One may have the port.
  (with-exception-handler (lambda (exception)
                            (log-warn "~a" (describe-exception exception))
                            '((disconnected cannot-listen)))
    (lambda () (set! line (open)) (take-news! line))
    #:unwind? #t))

(define (fresh-news open)
  (cond ((and open (saves-in-memory?))  ; as in a game test
         `((disconnected ,(if (eq? (car place) 'host) 'cannot-listen 'no-answer))))
        ((playing-input?) (set! opener open) '()) ; Old input can end only between ticks.
        (open (open-line! open))
        (line (take-news! line))
        ((eq? state 'offline) '())
        (else '((disconnected lost))))) ; A replay has run out.

(define (tick-news)
  (let ((open opener))
    (set! opener #f)
    (from-outside 'net (fresh-news open))))

(define (pass-news offer news)
  (for-each (match-lambda
              ((kind . procedure) (when (eq? kind (car news)) (apply procedure offer (cdr news)))))
            hearers))

(define visits 0)                       ; tells each connection from the next
(define visit-heard 0)

(define (hear-offline! offer)
  (unless (= visit-heard visits)
    (set! visit-heard visits)
    (pass-news offer '(offline))))

(define (hear-news! offer news)
  "Take in one piece of NEWS.  OFFER gives an input to the modes."
  (match news
    (('connected player number . everybody)
     (set! state (if (zero? player) 'hosting 'joined))
     (set! own player)
     (set! port number)
     (set! players everybody)
     (when (and line (zero? player)) (log-info "hosting a game on port ~a" port))
     (tell-modes on-connect)
     (for-each (lambda (other) (when (memv other players) (tell-modes on-join other)))
               (delv player everybody)))
    (('joined player)
     (unless (memv player players)
       (set! players (merge (list player) players <))
       (tell-modes on-join player)))
    (('left player reason)
     (when (and (memv player players) (not (eqv? player own)))
       (set! players (delv player players))
       (tell-modes on-leave player reason)))
    ;; A copy, since the tape has the original.
    (('say player data)
     (when (memv player players) (tell-modes on-message player (copy-datum data))))
    (('disconnected reason)
     (leave-game!)
     (hear-offline! offer)
     (tell-modes on-disconnect reason))
    (_ (pass-news offer news))))

(define (follow-news! offer)
  (hear-offline! offer)
  (let ((visit visits))
    (for-each (lambda (news) (when (= visit visits) (hear-news! offer news))) (tick-news)))
  (when (eq? state 'offline)
    (hear-offline! offer)
    (when (eq? state 'offline)          ; still, after the modes have heard
      (set! (rewind-obstacle) #f)
      (set-input-sequel! #f))))


;;; What the game asks for

(define (end-visit!)
  (set! visits (+ visits 1))
  (go-offline!))

(define (begin-visit! new-place open)
  (end-visit!)
  (set! state 'connecting)
  (set! place new-place)
  (set! opener open)
  (set! (rewind-obstacle) "a network game is connected")
  (set-tick-gate! allow-tick?)
  (set-input-sequel! follow-news!))

;; The tape has what came of each, so nothing is to be opened.
(play-calls-with! '%net
                  (match-lambda*
                   (('leave) (end-visit!))
                   ((and taped ((or 'host 'join) _ _)) (begin-visit! taped #f))
                   (other (log-warn "a recording has a bad entry: ~s" (cons '%net other)))))

(define (leave-game!)
  "Stop hosting, or leave the host, with no call of on-disconnect.  What has been sent reliably
still arrives."
  (%check-thread)
  (unless (eq? state 'offline) (tape-call! '%net 'leave))
  (end-visit!))

(define (connect! who new-place version timeout patience open)
  (define (seconds? it) (and (finite-real? it) (<= 0.1 it 3600)))
  (check-argument who "an address as a string"
                  (lambda (it) (and (string? it) (not (string-index it #\nul))))
                  (second new-place))
  (check-argument who "a port from 0 to 65535"
                  (lambda (it) (and (exact-integer? it) (<= 0 it 65535))) (third new-place))
  (check-argument who "a #:timeout from 0.1 to 3600 seconds" seconds? timeout)
  (check-argument who "#f or a #:patience from 0.1 to 3600 seconds"
                  (lambda (it) (or (not it) (seconds? it))) patience)
  (datum->packet `(hello ((,version))) who)
  (%check-thread)
  (unless (equal? place new-place)
    (unless (inside?)
      (end-repetition!)
      (when (playing-input?) (misuse who "a recording is being played, so there is no network")))
    (apply tape-call! '%net new-place)
    (begin-visit! new-place (lambda () (open (list (game-id) version))))))

(define* (host-game! port #:key (address "127.0.0.1") (players 2) version (timeout 10)
                     (patience 60))
  "From the next tick, let guests join at PORT, or at any free one for 0, up to so many PLAYERS in
all.  ADDRESS is where to listen: by default for this machine alone, and with \"0.0.0.0\" for any.
Guests need an equal VERSION.  One is dropped after TIMEOUT seconds of silence, or for holding up
lockstep for PATIENCE seconds.  With the same ADDRESS and PORT again, this changes nothing."
  (check-argument 'host-game! "from 1 to 16 #:players"
                  (lambda (it) (and (exact-integer? it) (<= 1 it (length all-players)))) players)
  (connect! 'host-game! `(host ,address ,port) version timeout patience
            (lambda (game)
              (host-line game address port
                         #:players players #:timeout timeout #:patience patience))))

(define* (join-game! name port #:key version (timeout 10) (patience 60))
  "From the next tick, call the host NAME, a name or an IPv4 address, at PORT.  The host needs an
equal VERSION.  It is given up after TIMEOUT seconds of silence, or once it has held up lockstep for
twice PATIENCE seconds.  With the same NAME and PORT again, this changes nothing."
  (connect! 'join-game! `(join ,name ,port) version timeout patience
            (lambda (game) (join-line game name port #:timeout timeout #:patience patience))))

(define (check-other who player)
  (check-argument who "another player, from 0 to 15"
                  (lambda (it) (and (memv it all-players) (not (eqv? it own)))) player))

(define (kick-player! player)
  "As the host, send the guest PLAYER away."
  (check-other 'kick-player! player)
  (unless (eq? state 'hosting) (misuse 'kick-player! "only the host can do this"))
  (%check-thread)
  (when line (line-drop! line player))
  *unspecified*)

(define (post! who kind data receiver reliable?)
  "Send DATA as news of KIND to the player RECEIVER, or to all for #f.  An error names WHO."
  (datum->packet (list kind 0 data) who)
  (when receiver (check-other who receiver))
  (%check-thread)
  (when (and line own) (line-say! line kind (or receiver -1) data reliable?)))

(define (current-line)
  "Return the connection's line, or #f if there is none, as in a replay."
  line)

(define (network-state)
  "Return the symbol offline, connecting, hosting or joined."
  state)

(define (network-port)
  "Return the number of this game's own port, or #f unless it is connected."
  port)

(define (local-player)
  "Return the number of this machine's player, which is 0 for the host; or #f unless connected."
  own)

(define (connected-players)
  "Return the numbers of the players in the network game, this machine's too, in order."
  (list-copy players))

(define* (round-trip-time #:optional (player 0))
  "Return the seconds that a packet takes to the host and back, or from the host to PLAYER and back;
or #f if there is no such link."
  (check-player 'round-trip-time player)
  (%check-thread)
  (from-outside `(round-trip ,player) (and line own (line-round-trip line player))))

(define* (awaited-players #:key (after 0))
  "Return the players for whose input lockstep is holding back a tick, AFTER it has done so for so
many seconds.  This is for draw methods and the REPL: in a tick it is always empty."
  (check-argument 'awaited-players "a number of seconds" real? after)
  (if (>= (- (now) awaited-since) after) (list-copy awaited) '()))
