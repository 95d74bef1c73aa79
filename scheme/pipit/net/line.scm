;;; A line: one process's end of a network game.  It greets, relays and drops peers between ticks,
;;; by the real clock, and keeps what it has heard as news, which is plain data:
;;;
;;;   (connected PLAYER PORT PLAYER ...)   (joined PLAYER)   (left PLAYER REASON)
;;;   (say PLAYER DATA)   (copy PLAYER DATA)   (start DELAY SEED INTERVAL SETTINGS)
;;;   (turn (PLAYER . MOVE) ...)   (disconnected REASON)
;;;
;;; The host is player 0, and guests have a link only to it.  A guest sends (hello GAME), and is
;;; sent (welcome PLAYER PLAYER ...), joined, left and (start ROUND PLAYERS DELAY ...).  Both send
;;; the packets of (pipit net round), and say and copy: to the host with a receiver or -1 for all,
;;; and from it with the sender.  Anything else ends the link that it came by.

(define-module (pipit net line)
  #:use-module (ice-9 match)
  #:use-module (ice-9 q)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action player)
  #:use-module (pipit net packet)
  #:use-module (pipit net primitives)
  #:use-module (pipit net round)
  #:use-module (pipit record)
  #:export (host-line join-line serve-line! flush-line! hang-up! close-line!
                      line-say! line-drop! line-start! line-move! line-round-trip
                      line-awaits take-news!))

(define most-packets 512)               ; in one serving; the rest wait in the socket
(define most-bytes (* 256 1024))
(define most-unread (* 2 1024 1024))    ; bytes of one player's news, while no tick takes them
(define least-cost 256)
(define speaking-interval 0.004)

(define-record-type <peer>
  (make-peer link since)
  peer?
  (link peer-link)
  (since peer-since)
  (player peer-player set-peer-player!)) ; #f until it has been welcomed

(define-record-type <line>
  (make-line endpoint game capacity timeout patience player peers news unread rounds starts
             departed)
  line?
  (endpoint line-endpoint)
  (game line-game)
  (capacity line-capacity)              ; #f for a guest
  (timeout line-timeout)
  (patience line-patience)
  (player line-player set-line-player!)
  (peers line-peers set-line-peers!)
  (news line-news)
  (unread line-unread)                  ; by player
  (rounds line-rounds set-line-rounds!) ; oldest first: a guest may hear of the next one early
  (playing? line-playing? set-line-playing!) ; whether the first round's start has been taken
  (starts line-starts set-line-starts!)
  (departed line-departed set-line-departed!) ; news to be told when the round is over
  (spoke-at line-spoke-at set-line-spoke-at!)
  (stalled-at line-stalled-at set-line-stalled-at!)
  (ended? line-ended? set-line-ended!))

(define (new-line endpoint game capacity timeout patience)
  (make-line endpoint game capacity timeout patience (and capacity 0) '() (make-q)
             (make-vector (length all-players) 0) '() 0 '()))

(define* (host-line game address port #:key (players 2) (timeout 10) patience)
  "Return a line that listens at ADDRESS and PORT for guests who play GAME, which is plain data."
  (let ((line (new-line (%host-endpoint address port timeout) game players timeout patience)))
    (tell! line `(connected 0 ,(%endpoint-port (line-endpoint line)) 0))
    line))

(define* (join-line game name port #:key (timeout 10) patience)
  "Return a line that calls the host NAME at PORT, to play GAME."
  (new-line (%join-endpoint name port timeout) game #f timeout patience))

(define (host? line) (line-capacity line))
(define (tell! line news) (enq! (line-news line) news))
(define (message? kind) (memq kind '(say copy)))
(define (player? object) (memv object all-players))
(define (players-of line) (sort (cons 0 (filter-map peer-player (line-peers line))) <))

(define (peer-for line player)
  (find (lambda (peer) (eqv? (peer-player peer) player)) (line-peers line)))

(define (send! line peer packet reliable?)
  (when peer (%send-packet! (line-endpoint line) (peer-link peer) packet reliable?)))

(define* (send-all! line packet #:key except (reliable? #t))
  (for-each (lambda (peer)
              (when (and (peer-player peer) (not (eqv? (peer-player peer) except)))
                (send! line peer packet reliable?)))
            (line-peers line)))

(define (announce! line news)
  (tell! line news)
  (send-all! line (datum->packet news)))


;;; Parting

(define (part! line peer reason)
  (let ((player (and peer (peer-player peer))))
    (set-line-peers! line (delq peer (line-peers line)))
    (cond ((not (host? line))
           (set-line-ended! line #t)
           (tell! line `(disconnected ,reason)))
          ((not player) #f)
          ((null? (line-rounds line)) (announce! line `(left ,player ,reason)))
          ;; The others learn of it by a turn, unless the round ends before that one.
          (else (end-moves! (car (line-rounds line)) player reason)
                (set-line-departed! line (cons `(left ,player ,reason) (line-departed line)))))))

(define (drop! line peer reason)
  (when (memq peer (line-peers line))
    (%drop-link! (line-endpoint line) (peer-link peer) reason)
    (part! line peer reason)))

(define (line-drop! line player)
  "As the host of LINE, send PLAYER away."
  (drop! line (peer-for line player) 'kicked))

(define (hang-up! line now seconds)
  "End LINE's links.  Return true if the peers have heard all that was sent, within SECONDS."
  (while (pair? (line-rounds line)) (finish-round! line))
  (%linger! (line-endpoint line) now seconds))

(define (close-line! line)
  "Close LINE's socket."
  (%close-endpoint! (line-endpoint line)))


;;; Hearing.  Each of these returns false for a packet that breaks the rules.

(define (welcome! line peer game)
  (let ((players (players-of line)))
    (cond ((not (equal? game (line-game line))) (drop! line peer 'other-game))
          ((>= (length players) (line-capacity line)) (drop! line peer 'full))
          ((pair? (line-rounds line)) (drop! line peer 'playing))
          (else (let ((player (find (lambda (number) (not (memv number players))) all-players)))
                  (announce! line `(joined ,player))
                  (set-peer-player! peer player)
                  (send! line peer (datum->packet `(welcome ,player ,@(players-of line))) #t))))
    #t))

(define (keep! line peer sender news size reliable?)
  (let ((unread (+ (vector-ref (line-unread line) sender) (max size least-cost))))
    ;; What may be lost leaves room for what may not.
    (cond ((<= unread (if reliable? most-unread (/ most-unread 2)))
           (vector-set! (line-unread line) sender unread)
           (tell! line news))
          (reliable? (drop! line peer 'too-fast)))
    #t))

(define (pass-on! line receiver message reliable?)
  (let ((packet (datum->packet message)))
    (if (negative? receiver)
        (send-all! line packet #:except (cadr message) #:reliable? reliable?)
        (send! line (peer-for line receiver) packet reliable?))))

(define (hear-about-round! line peer datum)
  (match datum
    (((or 'moves 'have) number . _)
     (match (find (lambda (round) (eqv? (round-number round) number)) (line-rounds line))
       (#f #t)                          ; late, or early and so to be sent again
       (round (hear-round! round (peer-player peer) datum))))
    (_ #f)))

(define (hear-guest! line peer datum size reliable?)
  (match (cons (peer-player peer) datum)
    ((#f 'hello game) (welcome! line peer game))
    ((#f . _) #f)
    ((sender (? message? kind) (and receiver (or -1 (? player?))) data)
     (when (<= receiver 0) (keep! line peer sender (list kind sender data) size reliable?))
     (when (and (not (zero? receiver)) (memq peer (line-peers line)))
       (pass-on! line receiver (list kind sender data) reliable?))
     #t)
    (_ (hear-about-round! line peer datum))))

(define (hear-host! line peer datum size reliable?)
  (define (guest? object) (and (player? object) (positive? object)))
  (define (roster? player players)
    (and (memv 0 players) (memv player players) (apply < players)))
  (define (heard news) (keep! line peer 0 news size #t))
  (match (cons (line-player line) datum)
    ((#f 'welcome (? guest? player) (? player? players) ...)
     (and (roster? player players)
          (begin (set-line-player! line player)
                 (set-peer-player! peer 0)
                 (heard `(connected ,player ,(%endpoint-port (line-endpoint line)) ,@players)))))
    ((#f . _) (not reliable?))          ; which may overtake the welcome
    ((_ 'joined (? guest?)) (heard datum))
    ((_ 'left (? guest?) (? reason?)) (heard datum))
    ((_ (? message?) (? player? sender) _) (keep! line peer sender datum size reliable?))
    ((player 'start number ((? player? players) ...) delay seed interval settings)
     (and (every exact-integer? (list number delay seed interval))
          (<= 1 delay longest-delay) (roster? player players)
          (< (length (line-rounds line)) 2)
          (begin (add-round! line (new-round number player players delay))
                 (heard `(start ,delay ,seed ,interval ,settings)))))
    (_ (hear-about-round! line peer datum))))

(define (handle! line now event)
  (define peer (find (lambda (peer) (= (peer-link peer) (car event))) (line-peers line)))
  (match event
    ((link)
     (let ((peer (make-peer link now)))
       (set-line-peers! line (append (line-peers line) (list peer)))
       (unless (host? line) (send! line peer (datum->packet `(hello ,(line-game line))) #t))))
    ((_ reason) (part! line peer reason))
    ((_ packet reliable?)
     (unless ((if (host? line) hear-guest! hear-host!)
              line peer (packet->datum packet) (bytevector-length packet) reliable?)
       (drop! line peer 'malformed)))))

(define (drop-laggards! line now)
  (for-each (lambda (peer)
              (when (and (not (peer-player peer)) (> (- now (peer-since peer)) (line-timeout line)))
                (drop! line peer 'no-answer)))
            (line-peers line))
  (match (and (line-patience line) (line-awaits line))
    ((or #f ()) (set-line-stalled-at! line #f))
    (players
     (unless (line-stalled-at line) (set-line-stalled-at! line now))
     ;; A guest cannot tell whom the host is waiting for, so it lets the host act first.
     (when (> (- now (line-stalled-at line)) (* (line-patience line) (if (host? line) 1 2)))
       (for-each (lambda (player) (drop! line (peer-for line player) 'too-slow))
                 (if (host? line) players '(0)))))))

(define (serve-line! line now)
  "Send what LINE has queued, and take in what has come, up to a limit.  NOW is in seconds."
  (let loop ((packets 0) (bytes 0))
    (match (and (< packets most-packets) (< bytes most-bytes)
                (%poll-endpoint! (line-endpoint line) now))
      (#f (drop-laggards! line now))
      (event (handle! line now event)
             (loop (+ packets 1)
                   (match event ((_ packet _) (+ bytes (bytevector-length packet))) (_ bytes)))))))


;;; Speaking

(define (line-say! line kind receiver data reliable?)
  "Send DATA on LINE as a message of KIND, say or copy, to the player RECEIVER, or to all for -1."
  (if (host? line)
      (pass-on! line receiver (list kind 0 data) reliable?)
      (send-all! line (datum->packet (list kind receiver data)) #:reliable? reliable?)))

(define* (speak! line round #:key finally?)
  (speak-round! round
                (lambda (player packet reliable?)
                  (send! line (peer-for line player) packet reliable?))
                #:finally? finally?))

(define (flush-line! line now)
  "Send the moves that LINE's peers lack, unless that has just been done, and serve LINE."
  (when (> (- now (or (line-spoke-at line) -1)) speaking-interval)
    (set-line-spoke-at! line now)
    (for-each (lambda (round) (speak! line round)) (line-rounds line)))
  (serve-line! line now))

(define (line-round-trip line player)
  "Return the seconds of a round trip on the link by which LINE reaches PLAYER, or #f."
  (and=> (peer-for line (if (host? line) player 0))
         (lambda (peer) (%round-trip (line-endpoint line) (peer-link peer)))))


;;; Rounds

(define (add-round! line round)
  (set-line-rounds! line (append (line-rounds line) (list round))))

(define (line-start! line delay seed interval settings)
  "As the host of LINE, start a round with DELAY, SEED, INTERVAL and SETTINGS."
  (let ((number (+ (line-starts line) 1))
        (players (players-of line)))
    (set-line-starts! line number)
    (add-round! line (new-round number 0 players delay))
    (send-all! line (datum->packet `(start ,number ,players ,delay ,seed ,interval ,settings)))
    (tell! line `(start ,delay ,seed ,interval ,settings))))

(define (finish-round! line)
  (speak! line (car (line-rounds line)) #:finally? #t)
  (set-line-rounds! line (cdr (line-rounds line)))
  (set-line-playing! line #f)
  (for-each (lambda (news) (announce! line news)) (reverse (line-departed line)))
  (set-line-departed! line '()))

(define (line-move! line move)
  "Make MOVE, in the round that LINE is playing, if that is not over."
  (when (line-playing? line) (add-move! (car (line-rounds line)) move)))

(define (line-awaits line)
  "Return the players without whose moves take-news! must not be called on LINE."
  (if (and (line-playing? line) (not (line-ended? line)))
      (round-awaits (car (line-rounds line)))
      '()))

(define (take-news! line)
  "Return LINE's news for one tick.  In a round that ends with a turn, and all else but messages
waits for the round's end."
  (define queue (line-news line))
  (define (take-while! wanted?)
    (if (and (not (q-empty? queue)) (wanted? (car (q-front queue))))
        (let ((news (deq! queue))) (cons news (take-while! wanted?)))
        '()))
  (define (turn!)
    (let ((moves (take-turn! (car (line-rounds line)))))
      (set-line-stalled-at! line #f)
      (when (assq 'stop (cdr (assv-ref moves 0))) (finish-round! line))
      `(turn ,@moves)))
  (define (start!)
    (set-line-playing! line #t)
    (deq! queue))
  (when (and (line-playing? line) (pair? (round-awaits (car (line-rounds line)))))
    (finish-round! line))
  (let* ((playing? (line-playing? line))
         (news (take-while! (lambda (kind)
                              (if playing? (message? kind) (not (eq? kind 'start))))))
         (drained? (q-empty? queue)))
    (when drained? (vector-fill! (line-unread line) 0))
    (append! news (cond (playing? (list (turn!))) (drained? '()) (else (list (start!)))))))
