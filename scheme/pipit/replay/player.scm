;;; Playing a recording: its input goes to each tick, and its marks are compared with the state.

(define-module (pipit replay player)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action outside)
  #:use-module (pipit action tape)
  #:use-module (pipit clock)
  #:use-module (pipit replay digest)
  #:use-module (pipit replay format)
  #:use-module (pipit replay read)
  #:use-module (pipit save medium)
  #:export (start-player! describe-divergence))

(define (tick-reader recording)
  "Return a procedure that gives the entries of a tick of RECORDING.  It is quick if ticks rise."
  (define lines (recording-input recording))
  (define standing '())                 ; (question . answer): one holds until there is another
  (define previous -1)
  (define (stand! entry)
    (match entry
      (('asked (and question (not (? about-saves?))) _ ... last)
       (set! standing (acons question last (alist-delete question standing))))
      (_ #f)))
  (lambda (tick)
    (when (<= tick previous)
      (set! lines (recording-input recording))
      (set! standing '()))
    (set! previous tick)
    (let loop ((found '()))
      (match lines
        ((((? (lambda (at) (<= at tick)) at) . entries) . later)
         (set! lines later)
         (for-each stand! entries)
         (loop (if (= at tick) (append-reverse entries found) found)))
        (_ (append-reverse! found (map (match-lambda ((question . last) `(asked ,question ,last)))
                                       standing)))))))

(define (mark-reader recording)
  "Return a procedure that gives RECORDING's mark for a tick, or #f.  Likewise."
  (define runs (recording-marks recording))
  (define previous 0)
  (define (mark-at tick)
    (when (< tick previous) (set! runs (recording-marks recording)))
    (set! previous tick)
    (match runs
      (() #f)
      (((first . text) . later)
       (let ((start (* mark-length (- tick first))))
         (cond ((negative? start) #f)
               ((< start (string-length text)) (substring text start (+ start mark-length)))
               (else (set! runs later) (mark-at tick)))))))
  mark-at)

(define* (start-player! recording #:key on-divergence (on-end noop))
  "Play RECORDING into a game with its seed that is about to be loaded, and keep that game's saves
in memory.  Return a thunk to call once it has started.  Unless it is #f, ON-DIVERGENCE is called
in the first tick whose state differs, with the last that was seen to agree, or #f.  The thunk
ON-END is called after the last tick, when live input has resumed."
  (define entries-of (tick-reader recording))
  (define mark-of (mark-reader recording))
  (define agreed #f)
  (define (compare!)
    (match (and on-divergence (mark-of (tick-count)))
      (#f #f)
      (mark (if (string=? mark (digest->mark (state-digest)))
                (set! agreed (tick-count))
                (let ((tell on-divergence))
                  (set! on-divergence #f)
                  (tell agreed))))))
  (define (after-tick)
    (compare!)
    (when (>= (tick-count) (recording-length recording))
      (unwatch-ticks! recording)
      ;; These came after the last tick, and only a listener can have heard them.
      (for-each replay-event! (remove answer? (entries-of (+ (tick-count) 1))))
      (lock-tape! #f)
      (resume-live-input!)
      (on-end)))
  (keep-saves-in-memory!)
  (play-input! '())
  (lock-tape! #t)
  (give-answers! (filter answer? (entries-of 0)))
  (lambda ()
    (watch-ticks! recording #:after after-tick
                  #:before (lambda () (play-input! (entries-of (+ (tick-count) 1)))))
    (after-tick)))

;; Failing an earlier one, a later one: an edit that was saved is in this game from its start.
(define (nearest-note notes)
  (or (find (lambda (note) (<= (car note) (tick-count))) (reverse notes))
      (and (pair? notes) (car notes))))

(define (describe-divergence recording agreed)
  "Return in words that the game has just diverged from RECORDING, and last AGREED at that tick."
  (format #f "~a: the game diverges from the recording ~a~a" (recording-file recording)
          (cond ((zero? (tick-count)) "at tick 0, as it starts")
                ((eqv? agreed (- (tick-count) 1)) (format #f "at tick ~a" (tick-count)))
                (else (format #f "between ticks ~a and ~a" (+ (or agreed 0) 1) (tick-count))))
          (match (nearest-note (recording-notes recording))
            (#f "")
            ((tick . text) (format #f "; as it was recorded, ~a after tick ~a" text tick)))))
