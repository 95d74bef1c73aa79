;;; Network games as real processes on loopback, through relays that drop, delay and reorder.
;;; PIPIT_NET_TICKS makes the first one longer, and adds a whole game of examples/duel.

(use-modules (ice-9 match) (ice-9 receive) (ice-9 regex) (srfi srfi-1)
             (pipit primitives optional) (support check) (support program) (support relay))

(need-part 'net)

(define relays '())
(define loss 0.2)

(define-syntax-rule (relay-until condition)
  (let ((deadline (+ (current-time) 60 (quotient ticks 10))))
    (let retry ()
      (let ((value condition))
        (cond ((or value (> (current-time) deadline)) (expect-that (identity value)) value)
              (else (do ((i 0 (+ i 1))) ((= i 10))
                      (for-each (lambda (relay!) (relay! 0)) relays)
                      (usleep 3000))
                    (retry)))))))

(define ticks (string->number (or (getenv "PIPIT_NET_TICKS") "120")))

(define (printed program pattern)
  (let ((line (string-append pattern "\n")))
    (match:substring (relay-until (string-match line (program-output program))) 1)))

(define* (brawl settings #:rest options)
  (unless (file-exists? (scratch "main.scm"))
    (write-text "main.scm" (read-text (source-file "tests/data/net/brawl.scm"))))
  (launch `(,@(map (match-lambda ((name value) (format #f "~a=~a" name value))) settings)
            "GALLIUM_NOOP=1" "pipit" "run" "main.scm" "--headless" ,@options)))

(define (port-of program) (string->number (printed program "port ([0-9]+)")))

(define (relayed host seed)
  "Return a port that leads to HOST, and a thunk that tells what the relay has done."
  (receive (port relay! tally) (make-relay (port-of host) #:seed seed #:loss (lambda () loss))
    (set! relays (cons relay! relays))
    (after-test (lambda () (set! relays '()) (set! loss 0.2)))
    (values port tally)))

(define (ending program) (printed program "end ([^\n]*)"))

(test "three players stay in step through bad networks, and a recording plays with none"
  (let* ((common `((PLAYERS 3) (TICKS ,ticks)))
         (host (brawl common "--no-repl")))
    (receive (port tally) (relayed host 1)
      (let* ((settings `((HOST_PORT ,port) (WHIMS 1) ,@common))
             (first (brawl settings "--no-repl" "--record=game.rec"))
             (second (brawl `((HOST_PORT ,(relayed host 2)) (WHIMS 2) ,@common) "--no-repl"))
             (all (list host first second))
             (end (ending host)))
        (expect (map ending all) (list end end end))
        (expect (length (delete-duplicates (call-with-input-string end read))) 3)
        (for-each (lambda (program)
                    (printed program "(heard all)")
                    (expect (string-match "desync|left" (program-output program)) #f)
                    (expect (string-match "warn|error" (program-log program)) #f))
                  all)
        (expect-that (every (lambda (count) (> count 20)) (tally)))
        (set! loss 0)                   ; An ending process cannot wait to repeat its goodbye.
        (kill (program-id first) SIGTERM)
        (expect (list (printed host "left [12] ([a-z]+)") (finish first)) '("left" 0))
        (let* ((before (tally))
               (again (brawl settings "--replay=game.rec" "--frames=1000000" "--log-level=warn")))
          (expect (list (finish again) (program-log again)) '(0 ""))
          (expect (program-output again) (program-output first))
          (expect (tally) before))))))

(test "both players name the tick of a desync"
  (let* ((host (brawl '((CHEAT 20)) "--no-repl"))
         (guest (brawl `((HOST_PORT ,(relayed host 3))) "--no-repl")))
    (expect (map (lambda (program) (printed program "desync ([0-9]+)")) (list host guest))
            '("20" "20"))))

(test "saving keeps the connection, and a wait for input stops neither frames nor the REPL"
  (let* ((host (brawl '((TICKS 100000) (TIMEOUT 3))))
         (port (port-of host))
         (guest (brawl `((HOST_PORT ,port) (TICKS 100000))))
         (repl (connect-repl host))
         (guest-repl (connect-repl guest)))
    (await (value-of repl '(lockstep-tick)))
    (edit repl "main.scm" "#:players 3" "#:players 4" "#:timeout 30)" "#:timeout 31)")
    (let ((before (value-of repl '(lockstep-tick))))
      (await (> (value-of repl '(lockstep-tick)) (+ before 20))))
    (expect (value-of repl '(list (network-port) (connected-players))) `(,port (0 1)))
    (expect (occurrences (program-log host) "hosting a game") 1)
    (expect-text (ask repl '(rewind! 0.1)) "a network game is connected")

    (ask guest-repl '(set! (game-paused?) #t))
    (await (equal? (value-of repl '(awaited-players)) '(1)))
    (expect-frames-advance repl)

    (kill (program-id guest) SIGKILL)
    (expect (printed host "left 1 ([a-z]+)") "lost")
    (let ((before (value-of repl '(lockstep-tick))))
      (await (> (value-of repl '(lockstep-tick)) (+ before 5))))
    (expect (string-match "desync" (program-output host)) #f)))

(test "examples/duel is played to its end on two machines"
  (define (duel . forms)
    (let ((folder (format #f "duel-~a" (length relays))))
      (system* "cp" "-R" (source-file "examples/duel") (scratch folder))
      (system* "chmod" "-R" "u+w" (scratch folder))
      (write-text (in-vicinity folder "main.scm")
                  (string-append (read-text (source-file "examples/duel/main.scm"))
                                 (read-text (source-file "tests/data/net/duellist.part"))
                                 (string-join (map object->string forms))))
      (launch `("GALLIUM_NOOP=1" "pipit" "run" ,folder "--headless" "--no-repl"))))
  (unless (getenv "PIPIT_NET_TICKS") (skip "PIPIT_NET_TICKS is not set"))
  (let* ((host (duel '(host-game! 0)))
         (guest (duel `(join-game! "127.0.0.1" ,(relayed host 4)))))
    (expect (ending host) (ending guest))
    (expect (string-match "warn|error" (string-append (program-log host) (program-log guest))) #f)))

(test "a game that does not import the network loads none of it"
  (write-text "main.scm" "(use-modules (pipit) (ice-9 textual-ports)) (define-game)
(display (string-contains (call-with-input-file \"/proc/self/maps\" get-string-all) \"enet\"))")
  (unless (file-exists? "/proc/self/maps") (skip "there is no /proc"))
  (expect (output-of (run "pipit" "run" "main.scm" "--headless" "--frames=1")) "#f"))
