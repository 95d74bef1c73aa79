;;; pipit run --record and --replay, and the tests that a session writes.

(use-modules (ice-9 match) (ice-9 regex) (ice-9 string-fun)
             (support check) (support program) (support x))

(define walker (read-text (source-file "tests/data/replay/walker.scm")))
(define sample (source-file "tests/data/replay/version-1.recording"))

(define (write-walker . change)
  (write-text "main.scm" (if (null? change) walker (apply string-replace-substring walker change))))

(define (replay file . options)
  (apply run "pipit" "run" "." "--replay" file "--fast" options))

(define (until-ticks port count)
  (let ((end (+ (value-of port '(tick-count)) count)))
    (await (>= (value-of port '(tick-count)) end))))

;; If only its marks fail, the digest has changed: raise digest-version in (pipit replay format).
(test "a recording of version 1 plays, with its own saves and bindings, and writes none"
  (write-walker)
  (write-text ".data/pipit/walker/best.save" "the player's own")
  (match (replay sample)
    ((status output log)
     (expect (list status output)
             '(0 "(70 10.0 ((13 655) (20 #<vec2 4.5 2.0>) (30 -0.75) \
(40 \"café\") (50 194) (50 42)))"))
     (expect-text log "the replay has ended after 70 ticks")))
  (expect (read-text (scratch ".data/pipit/walker/best.save")) "the player's own"))

(test "a session replays after SIGKILL, and a changed game diverges at the tick that it should"
  (define-values (program port) (play walker "--record=a.recording"))
  (ask port '(tap-key! 'space))
  (until-ticks port 2)
  (let ((tick (value-of port '(begin (dispatch-event! 'press 'key 'right) (+ (tick-count) 1)))))
    (until-ticks port 61)
    (let ((heard (value-of port '(heard (find-node (current-scene) 'walker)))))
      (kill (program-id program) SIGKILL)
      (finish program)
      (match (replay "a.recording")
        ((status output log)
         (expect status 0)
         (expect-text output (object->string heard))
         (expect-text log "as it was recorded"))))
    (write-walker "'right) speed" "'right) 61")
    (expect (log-of (replay "a.recording"))
            (format #f "error: a.recording: the game diverges from the recording at tick ~a~%"
                    tick))
    (expect (exit-status (run "pipit" "run" "." "--replay=a.recording" "--headless")) 1)))

(test "a session that was rewound replays as it went on"
  (define-values (program port) (play walker "--record=a.recording"))
  (until-ticks port 3)
  (let ((tick (value-of port '(begin (dispatch-event! 'press 'key 'right) (tick-count)))))
    (until-ticks port 10)
    (ask port `(rewind-to! ,(- tick 2)))
    (ask port `(begin (rewind-to! ,(+ tick 4)) (set! (game-paused?) #f) (tap-key! 'space))))
  (until-ticks port 3)
  (tell port "(tap-key! 'q)")
  (finish program)
  (expect-text (read-text (scratch "a.recording")) "(rewind ")
  (expect (list-head (replay "a.recording") 2) (list 0 (program-output program))))

(test "a replay can be rewound, and goes on as it was recorded"
  (define-values (program port)
    (play (string-append walker "(run-script (current-scene) (wait-ticks 8) (car 0))")
          "--pause-on-error" "--replay"
          (write-text "a" "(pipit-recording (format 1) (seed 1) (digest 1))
                           (3 (press key right)) (end 20)")))
  (await (value-of port '(game-paused?)))
  (ask port '(begin (rewind-to! 5) (step-game! 15)))
  (expect (finish program) 0)
  (expect (program-output program) "(20 18.0 ())"))

(test "a replay goes through a pause that only a listener ends"
  (write-walker "(define speed 60)" "(define speed 60)
    (run-script (current-scene) (wait-ticks 2) (set! (game-paused?) #t))
    (add-listener! 'press (lambda _ (set! (game-paused?) #f)))")
  (expect-text (output-of (replay (write-text "a" "(pipit-recording (format 1) (seed 1) (digest 1))
                                                   (3 (press key right)) (end 5)")))
               "(5 3.0"))

(test "wrong options and files are refused"
  (write-walker)
  (write-text "a" (read-text sample))
  (for-each (match-lambda
              ((status text . options)
               (let ((result (apply run "pipit" "run" "." "--frames=1" "--headless" options)))
                 (expect (exit-status result) status)
                 (expect-text (log-of result) text))))
            '((2 "--fast needs --replay" "--fast")
              (2 "contradict" "--replay=a" "--seed=1")
              (2 "would overwrite" "--replay=a" "--record=./a")
              (2 "overwrite main.scm, which is not a recording" "--record=main.scm")
              (2 "overwrite main.scm, which is not a PNG" "--screenshot=main.scm")
              (1 "main.scm:3: this is not a recording" "--replay=main.scm")
              (1 "no/a: No such file" "--record=no/a"))))

(test "a recording or a picture replaces one of its own kind, but not the picture that it is of"
  (write-walker)
  (do ((round 0 (+ round 1))) ((= round 2))
    (expect (exit-status (run "pipit" "run" "." "--frames=1" "--headless" "--record=a"
                              "--screenshot=a.png"))
            0))
  (expect-text (log-of (run "pipit" "view" "a.png" "--screenshot=./a.png")) "would overwrite"))

(test "a divergence mentions an edit that was saved later in the session"
  (write-walker)
  (expect-text (log-of (replay (write-text "a" "(pipit-recording (format 1) (seed 1) (digest 1))
(state 0 \"000\")
(note 9 \"code was redefined\")
(end 20)")))
               "as it starts; as it was recorded, code was redefined after tick 9"))

(define (written-test program)
  (match:substring (await (string-match "now a test: pipit test \"(.*)\"\n" (program-log program)))
                   1))

(test "an error leaves a test outside the game's folder, which fails until it is mended"
  (define-values (program port) (play walker))
  (ask port '(car 1))
  (ask port '(define speed 70))
  (until-ticks port 2)
  (expect (occurrences (program-log program) "now a test") 0)
  (ask port '(tap-key! 'x))
  (let ((file (written-test program)))
    (expect-text file ".cache/pipit/")
    (expect-text (read-text file) ";;;   code was redefined after tick")
    (match (run "pipit" "test" file)
      ((status output _)
       (expect status 1)
       (expect-text output "main.scm:22: in update of <walker>")))
    (write-walker "(vector-ref (vector) (tick-count))" "#t")
    (expect (exit-status (run "pipit" "test" file)) 0)))

(test "an error as the first scene starts leaves a test too"
  (define-values (program port)
    (play "(use-modules (pipit)) (define-method (on-start (scene <scene>)) (car 1))"))
  (expect-text (output-of (run "pipit" "test" (written-test program))) "in on-start of <scene>"))

(test "a test that is written during a transition passes"
  (define-values (program port)
    (play "(use-modules (pipit))
(define-game #:size '(64 32) #:window-size '(192 96))
(attach! (current-scene) (make <label> #:text \"One\"))
(run-script (current-scene)
  (wait-ticks 5)
  (switch-scene! <scene> #:transition 'cross-fade #:duration 1000))"))
  (await (value-of port '(in-transition?)))
  (ask port '((@ (pipit replay request) write-test!)))
  (expect (exit-status (run "pipit" "test" (written-test program))) 0))

(test "F2 writes what real keys did as a test, which notices a change"
  (write-walker "'(32 16)" "'(320 16) #:title \"Walker\"")
  (let* ((x (start-x))
         (program (launch-on x "pipit" "run" "." "--no-repl")))
    (xdotool x "windowfocus" "--sync" (find-window x "Walker"))
    (xdotool x "keydown" "Right" "sleep" "0.3" "key" "F2" "keyup" "Right")
    (expect (written-test program) (scratch "tests/recorded-1.scm"))
    (await (file-exists? (scratch "tests/recorded-1.png")))
    (expect (exit-status (run "pipit" "test" ".")) 0)
    (write-walker "'(32 16)" "'(320 16) #:background 'red")
    (expect-text (output-of (run "pipit" "test" ".")) "pixels differ")))
