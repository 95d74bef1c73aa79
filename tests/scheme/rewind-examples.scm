;;; Each example, under seeded random input, is the same after a rewind, and after running on from
;;; there.  PIPIT_SOAK=N tries N seeds, for longer.

(use-modules (pipit) (pipit action tape) (pipit frame) (pipit rewind keeper) (pipit rewind roots)
             (support check) (support examples) (support replay) (support state))

(define ticks (if soak-seeds 1500 150))
(define stride (if soak-seeds 50 10))

(define (expect-state states)
  (expect (cons (tick-count) (changes-between (assv-ref states (tick-count)) (look-at-state)))
          (list (tick-count))))

(define (keep-any-past!)
  (set! (rewind-memory) 1024)           ; or it would back off in a crowded game
  (keep-past!))

(define (try seed)
  (define random-state (seed->random-state seed))
  (define states '())
  (define (rewind-anywhere!)
    (rewind-to! (* stride (+ 1 (random (quotient (cadr (rewind-range)) stride) random-state)))))
  (watch-ticks! 'test
                #:after (lambda ()
                          (when (zero? (remainder (tick-count) stride))
                            (set! states (acons (tick-count) (look-at-state) states)))))
  (play-at-random seed ticks)
  (unwatch-ticks! 'test)
  (expect (describe-strangers) '())
  (do ((round 0 (+ round 1))) ((= round (if soak-seeds 4 1)))
    (do ((hop 0 (+ hop 1))) ((= hop 3))
      (rewind-anywhere!)
      (render-frame!)
      (expect-state states))
    (while (< (tick-count) ticks)
      (play-evenly stride)
      (expect-state states))))

(setenv "GALLIUM_NOOP" "1")

(for-each (lambda (example)
            (test (format #f "~a is the same after a rewind and a re-run" (basename example))
              (need-parts-of example)
              (for-each (lambda (seed)
                          (call-with-game (in-vicinity example "main.scm") seed
                                          (lambda () (try seed))
                                          #:prepare keep-any-past!))
                        (iota (or soak-seeds 1) 1))))
          (example-folders))
