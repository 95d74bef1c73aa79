;;; The game of version-1.recording.  It prints what has reached it as it ends.

(use-modules (pipit))

(define-game #:id 'walker #:size '(32 16))
(define-action jump (key 'space))
(define best (read-save 'best #:default 0))
(define speed 60)

(define-node <walker> (<rectangle>) (width 4) (height 4) (fill 'white) (heard '()))

(define (hear! walker thing)
  (set! (heard walker) (cons (list (tick-count) thing) (heard walker))))

(define-method (update (walker <walker>) dt)
  (set! (velocity-x walker) (if (key-held? 'right) speed 0))
  (when (take-press! jump) (hear! walker (random 1000)))
  (when (mouse-pressed? 'left) (hear! walker (mouse-position)))
  (when (pad-pressed? 'left-stick-up) (hear! walker (pad-axis 'left-y)))
  (when (key-pressed? 'v) (hear! walker (clipboard-text)))
  (when (key-pressed? 's) (write-save! 'best (+ best 1)) (hear! walker (read-save 'best)))
  (when (key-pressed? 'x) (vector-ref (vector) (tick-count)))
  (when (key-pressed? 'q) (quit-game)))

(define-method (on-exit (walker <walker>))
  (write (list (tick-count) (round (position-x walker)) (reverse (heard walker)))))

(attach! (current-scene) (make <walker> #:name 'walker))
