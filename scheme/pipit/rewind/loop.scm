;;; Loops: a stretch of the past that plays again and again with the same input, and from its start
;;; whenever the game is edited.  A ghost is the path that one node took when the loop was marked.

(define-module (pipit rewind loop)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset reload)
  #:use-module (pipit camera)
  #:use-module (pipit clock)
  #:use-module (pipit error)
  #:use-module (pipit live history)
  #:use-module (pipit log)
  #:use-module (pipit node layout)
  #:use-module (pipit node tree)
  #:use-module (pipit pause)
  #:use-module (pipit record)
  #:use-module (pipit region)
  #:use-module (pipit reset)
  #:use-module (pipit rewind past)
  #:use-module (pipit rewind travel)
  #:use-module (pipit state)
  #:export (start-loop! stop-loop! play-on! loop-range ghost-node ghost-paths describe-time
                        wrap-loop! trace-ghost! follow-loop-edits!))

(define-record-type <loop>
  (make-loop from to node old new)
  loop?
  (from loop-from)
  (to loop-to)
  (node loop-node)
  (old loop-old)                        ; for each tick, the node's place in the world or #f
  (new loop-new))

(define usual-length (seconds->ticks #f 3))
(define quiet-frames 6)                 ; after an edit, so that a slider's drag counts as one

(define current #f)
(define followed-edits #f)
(define restart-frame #f)

(on-reset
 (set! current #f)
 (set! restart-frame #f))

(define (loop-range)
  "Return the first and the last tick of the loop that is playing, as a list; or #f."
  (and current (list (loop-from current) (loop-to current))))

(define (describe-time)
  "Return, in words, how the game's time is passing."
  (cond ((game-paused?) "Paused")
        (current "Looping")
        ((repeating-input?) "Repeating the input")
        (else "Live")))

(define (ghost-node)
  "Return the node whose path the loop follows, or #f."
  (and current (loop-node current)))

(define (ghost-paths)
  "Return the ghost's path as it was when the loop was marked, and as it has been since the last
edit.  Each is a list that has, for each tick, a point of the world or #f."
  (if current
      (map vector->list (list (loop-old current) (loop-new current)))
      '(() ())))

(define (place-of node)
  (and node (node-ref node stage) (world-position node)))

(define (usual-ghost)
  (find (lambda (node) (and node (parent node)))
        (cons (picked-node) (map (compose camera-target region-camera) (shown-regions)))))

(define (edits)
  (+ (edit-count) (asset-reload-count)))

(define* (start-loop! #:key from to (ghost #t))
  "Play the ticks after FROM up to TO again and again, and from the start after each edit.  Unless
given, TO is the newest tick, and FROM is where the game has been rewound to, or three seconds
before TO.  The old and new paths of the node GHOST are drawn: by default the picked node, or else
the one that a camera follows."
  (define who 'start-loop!)
  (define (check-tick tick) (check-argument who "the number of a tick" exact-integer? tick))
  (match-let* (((oldest newest) (need-range who))
               (to (check-tick (or to newest)))
               (from (check-tick (or from (if (< (tick-count) to)
                                              (tick-count)
                                              (max oldest (- to usual-length))))))
               (node (if (eq? ghost #t) (usual-ghost) (and ghost (check-node who ghost)))))
    (unless (and (<= oldest from) (< from to) (<= to newest))
      (misuse who "the ticks from ~a to ~a are no stretch of the past, which is from ~a to ~a"
              from to oldest newest))
    (let ((old (make-vector (+ (- to from) 1) #f)))
      (travel! who (lambda (go!)
                     (do ((tick to (- tick 1))) ((< tick from))
                       (go! tick)
                       (vector-set! old (- tick from) (place-of node)))))
      (set! current (make-loop from to node old (make-vector (vector-length old) #f))))
    (set! restart-frame #f)
    (trace-ghost!)
    (set! (game-paused?) #f)))

(define (stop-loop!)
  "End the loop, if there is one.  The game goes on from where it is."
  (set! current #f)
  (set! restart-frame #f))

(define (play-on!)
  "End any loop or pause, forget the input that came next, and let the player go on from here."
  (stop-loop!)
  (take-over!)
  (set! (game-paused?) #f))

(define (restart!)
  (match (and (not (rewind-obstacle)) (rewind-range))
    (((? (lambda (oldest) (<= oldest (loop-from current)))) _)
     (travel! 'start-loop! (lambda (go!) (go! (loop-from current))))
     (trace-ghost!))
    (_ (stop-loop!)
       (log-warn "the loop has ended, as its start is no longer kept"))))

(define (wrap-loop!)
  "Call this before each tick."
  (cond ((not current) #f)
        ((not (repeating-input?)) (stop-loop!))
        ((not (<= (loop-from current) (tick-count) (- (loop-to current) 1))) (restart!))))

(define (trace-ghost!)
  "Call this after each tick."
  (when current
    (set! followed-edits (edits))       ; what the game does to itself is no edit
    (when (<= (loop-from current) (tick-count) (loop-to current))
      (vector-set! (loop-new current) (- (tick-count) (loop-from current))
                   (place-of (loop-node current))))))

(define (follow-loop-edits!)
  "Call this in each frame, after any edits and before its ticks."
  (cond ((not current) #f)
        ((not (eqv? followed-edits (edits)))
         (set! followed-edits (edits))
         (set! restart-frame (+ (frame-count) quiet-frames)))
        ((and restart-frame (>= (frame-count) restart-frame))
         (set! restart-frame #f)
         (vector-fill! (loop-new current) #f)
         (restart!))))
