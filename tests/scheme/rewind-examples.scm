;;; Each example, under seeded random input, is the same after a rewind, and after running on from
;;; there.  PIPIT_SOAK=N tries N seeds, for longer.

(use-modules (pipit) (pipit action tape) (pipit frame) (pipit replay digest) (pipit rewind keeper)
             (pipit rewind roots) (support check) (support examples) (support replay))

(define soak (and=> (getenv "PIPIT_SOAK") string->number))
(define ticks (if soak 1500 150))
(define stride (if soak 50 10))

;; A description says what differs, but is slow.
(define look (if soak state-description state-digest))

(define (expect-state states)
  (let ((then (assv-ref states (tick-count))) (now (look)))
    (expect (cons (tick-count)
                  (cond (soak (state-differences then now))
                        ((= then now) '())
                        (else 'differs)))
            (list (tick-count)))))

(define (try seed)
  (define random-state (seed->random-state seed))
  (define states '())
  (define (rewind-anywhere!)
    (rewind-to! (* stride (+ 1 (random (quotient (cadr (rewind-range)) stride) random-state)))))
  (watch-ticks! 'test
                #:after (lambda ()
                          (when (zero? (remainder (tick-count) stride))
                            (set! states (acons (tick-count) (look) states)))))
  (play-at-random seed ticks)
  (unwatch-ticks! 'test)
  (expect (describe-strangers) '())
  (do ((round 0 (+ round 1))) ((= round (if soak 4 1)))
    (do ((hop 0 (+ hop 1))) ((= hop 3))
      (rewind-anywhere!)
      (render-frame!)
      (expect-state states))
    (while (< (tick-count) ticks)
      (play-evenly stride)
      (expect-state states))))

(for-each (lambda (example)
            (test (format #f "~a is the same after a rewind and a re-run" (basename example))
              (need-parts-of example)
              (for-each (lambda (seed)
                          (call-with-game (in-vicinity example "main.scm") seed
                                          (lambda () (try seed))
                                          #:prepare keep-past!))
                        (iota (or soak 1) 1))))
          (example-folders))
