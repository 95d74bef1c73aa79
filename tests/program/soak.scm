;;; A seeded afternoon with the example game: edits, mistakes, saves and play, in any order.

(use-modules (ice-9 match) (ice-9 string-fun) (srfi srfi-1) (support check) (support program))

(define original (read-text (source-file "examples/meadow/main.scm")))

(define edits
  '(("walking-speed 80" "walking-speed 150")
    ("(hearts 3)" "(hearts 3) (mood (list 'calm))")
    ("(image crow-art)" "(image seed-art)")
    ("(define (steering)" "(define (steering) (random 2)")
    ("(near? crow (the-pipit) 9)" "(neer? crow)")
    ("(wait (+ 0.6 (random 1.0)))" "(wait 'long)")
    ("(wait-until (near? seed pipit 11))" "(wait-until (car seed))")
    ("(draw-rect 0 0 320 180" "(draw-rect 0 0 'wide 180")
    ("(define (dash mode)" "(define (dash mode) (dash mode)")
    ("(define (random-spot)" "(define (random-spot) (+ 1 (random-spot))")
    ("(define-method (update (bird <bird>) dt)" "#;(define-method (update (bird <bird>) dt)")
    ("(define-method (on-start (crow <crow>))" "(define-method (on-start (crow <crwo>))")
    ("(bind-input <playing> (key-press 'p)" "#;(bind-input <playing> (key-press 'p)")
    ("(define-node <crow> (<bird>)" "(define-node <crow> (<sprite>)")
    ("(define-node <hud> (<scene>)" "(define-node <hud> ()")
    ("(attach! meadow pipit)" "(attach! meadow pipit meadow)")
    ("\"seed.png\"" "\"missing.png\"")
    ("(define seed-count 12)" "(define seed-count 12")
    (";;; Birds" "\n\n\n")))

(define requests
  '("(tap-key! 'space)" "(tap-key! 'p)" "(dispatch-event! 'press 'key 'left)"
    "(dispatch-event! 'focus-lost)"
    "(switch-scene! <meadow>)" "(more-crows 2)" "(car 1)" "(while #t)" "\"\\.\"" "(exit)" "(gc)"
    "(detach! (car (children (current-scene))))" "(rerun-error)" ",bt" "(step-game! 30)"
    "(tap-key! 'f8)" "(tap-key! 'f9)" "(tap-key! 'f10)" "(tap-key! 'f5)"
    "(begin (dispatch-event! 'press 'mouse 'left) (dispatch-event! 'release 'mouse 'left))"
    "(define-node <seed> (<sprite>) (image seed-art) (origin 'center) (ripe? (oops)))"
    "(define (near? a b distance) (vector-ref a 99))"))

(test "the game survives, and is whole again once its source is"
  (define state (seed->random-state (string->number (or (getenv "PIPIT_SEED") "2024"))))
  (define (pick choices) (list-ref choices (random (length choices) state)))
  (run "sh" "-c" "cp \"$0\"/*.png . && chmod u+w *.png" (source-file "examples/meadow"))
  (call-with-values (lambda () (play original "--seed=1"))
    (lambda (program repl)
      (ask repl '(set! (time-budget) 0.25))
      (do ((round 0 (+ round 1))) ((= round 250))
        (match (random 5 state)
          ((or 0 1) (save repl "main.scm"
                          (fold (lambda (change text) (apply string-replace-substring text change))
                                original
                                (delete-duplicates (list-tabulate (random 3 state)
                                                                  (lambda (_) (pick edits)))))))
          (2 (copy-file (source-file (pick '("README" "examples/meadow/crow.png")))
                        (scratch "crow.png")))
          (_ (ask repl (pick requests))))
        (expect-frames-advance repl))

      (copy-file (source-file "examples/meadow/crow.png") (scratch "crow.png"))
      (save repl "main.scm" original)
      (ask repl "(set! (time-budget) 10) (set! (game-paused?) #f) (dispatch-event! 'focus-lost)")
      (expect-text (ask repl (format #f ",geiser-load-file ~s" (scratch "main.scm"))) "((result")
      (ask repl '(begin (switch-scene! <meadow>) (set! (safe? (the-pipit)) #t)))
      (expect-frames-advance repl)
      (let ((failures (value-of repl '((@ (pipit report) failure-count)))))
        (ask repl '(dispatch-event! 'press 'key 'right))
        (await (> (value-of repl '(position-x (the-pipit))) 380))
        (expect (value-of repl '((@ (pipit report) failure-count))) failures))
      ;; These would be faults of the engine's own.
      (for-each (lambda (context) (expect (filter (lambda (line) (string-contains line context))
                                                  (string-split (program-log program) #\newline))
                                          '()))
                '("in a frame:" "in a region:" "in a camera:" "in a listener" "<inspector>"
                  "<graph>"
                  "<banner>")))))
