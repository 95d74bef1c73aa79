;;; The same code, seed and input give the same state at every tick.  PIPIT_SOAK=N tries N seeds,
;;; for longer.

(use-modules (pipit) (pipit action outside) (pipit replay player)
             (pipit replay read) (pipit replay recorder)
             (support check) (support examples) (support replay) (support state))

(define ticks (if soak-seeds 2400 240))

(define (record main seed file)
  "Return the state of the game MAIN after random play, which is recorded in FILE."
  (define recorder #f)
  (call-with-game main seed
                  (lambda ()
                    (begin-recorded-play! recorder (take-answers!))
                    (play-at-random seed ticks)
                    (stop-recorder! recorder)
                    (look-at-state))
                  #:prepare (lambda ()
                              (set! recorder (start-recorder! (open-file file "wb") seed
                                                              #:name file #:marks? #t)))))

(define (replay main file)
  "Return the tick at which a replay of FILE diverges, or #f, paired with the last state."
  (define recording (read-recording file))
  (define started #f)
  (define diverged #f)
  (define (diverge agreed) (set! diverged (tick-count)))
  (call-with-game main (recording-seed recording)
                  (lambda ()
                    (started)
                    (play-evenly (recording-length recording))
                    (cons diverged (look-at-state)))
                  #:graphics? #f
                  #:prepare (lambda ()
                              (set! started (start-player! recording #:on-divergence diverge)))))

(define (expect-same-after-replay main seed)
  (let* ((first (record main seed (scratch "recording")))
         (second (replay main (scratch "recording"))))
    (expect (list seed (car second) (changes-between first (cdr second))) (list seed #f '()))))

(setenv "GALLIUM_NOOP" "1")

(for-each (lambda (example)
            (test (format #f "~a plays the same in a replay" (basename example))
              (need-parts-of example)
              (for-each (lambda (seed)
                          (expect-same-after-replay (in-vicinity example "main.scm") seed))
                        (iota (or soak-seeds 1) 1))))
          (example-folders))

(test "so does a game that tempts fate"
  (for-each (lambda (seed)
              (expect-same-after-replay (source-file "tests/data/replay/tempting.scm") seed))
            (iota (or soak-seeds 1) 1)))
