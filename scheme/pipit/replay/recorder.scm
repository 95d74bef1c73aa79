;;; Writing a recording while the game plays.
;;;
;;; A tick's events are flushed before it runs, and the rest each second, so that whatever ends the
;;; process, the file leads up to it.  Nothing that goes wrong here stops the game.

(define-module (pipit replay recorder)
  #:use-module (ice-9 binary-ports)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action tape)
  #:use-module (pipit clock)
  #:use-module (pipit error)
  #:use-module (pipit event)
  #:use-module (pipit log)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:autoload (pipit replay digest) (state-digest digest-effort)
  #:use-module (pipit replay format)
  #:use-module (pipit revision)
  #:use-module (pipit save writer)
  #:export (start-recorder! begin-recorded-play! flush-recorder! stop-recorder!
                            recorder-contents recorder-notes))

(define flush-interval 60)              ; in ticks
(define effort-per-tick 20000)          ; a larger state is marked less often

(define-record-type <recorder>
  (make-recorder port name marks? room tick flushed-at marks next-mark answers notes)
  recorder?
  (port recorder-port)
  (name recorder-name)
  (marks? recorder-marks?)
  (room room set-room!)                 ; in bytes; #f once it has stopped
  (tick last-tick set-last-tick!)
  (flushed-at flushed-at set-flushed-at!)
  (marks marks set-marks!)              ; yet to be written, newest first
  (marked-at marked-at set-marked-at!)  ; the tick of the newest
  (next-mark next-mark set-next-mark!)
  (answers answers)                     ; the last for each question
  (revision revision set-revision!)
  (notes notes set-notes!))             ; (tick . text), newest first

(define (recorder-notes recorder)
  "Return (TICK . TEXT) for each redefinition, reload and rewind that RECORDER saw, oldest first."
  (reverse (notes recorder)))

(define (give-up! recorder cause)
  (set-room! recorder #f)
  (when (recorder-name recorder)
    (log-warn "~a: ~a; the recording ends at tick ~a" (recorder-name recorder) cause (tick-count))))

(define (line->bytes datum)
  (string->utf8 (string-append (datum->text #f datum) "\n")))

(define (put-line! recorder datum)
  (let ((bytes (line->bytes datum)))
    (if (> (bytevector-length bytes) (room recorder))
        (give-up! recorder (format #f "this has reached the limit of ~a MiB" limit-in-mib))
        (begin (set-room! recorder (- (room recorder) (bytevector-length bytes)))
               (put-bytevector (recorder-port recorder) bytes)))))

(define (put! recorder datum)
  (when (room recorder)
    (with-exception-handler (lambda (error) (give-up! recorder (describe-exception error)))
      (lambda () (put-line! recorder datum))
      #:unwind? #t)))

(define (put-entries! recorder tick entries)
  (unless (null? entries) (put! recorder (cons tick entries))))

(define (put-marks! recorder)
  (unless (null? (marks recorder))
    (put! recorder (list 'state (- (marked-at recorder) (length (marks recorder)) -1)
                         (string-concatenate-reverse (marks recorder))))
    (set-marks! recorder '())))

(define (mark! recorder)
  (when (and (recorder-marks? recorder) (room recorder) (>= (tick-count) (next-mark recorder)))
    (unless (eqv? (marked-at recorder) (- (tick-count) 1)) (put-marks! recorder))
    (set-marks! recorder (cons (digest->mark (state-digest)) (marks recorder)))
    (set-marked-at! recorder (tick-count))
    (set-next-mark! recorder (+ (tick-count) 1 (quotient (digest-effort) effort-per-tick)))))

(define (flush-recorder! recorder)
  "Write all that RECORDER knows of the ticks so far."
  (unless (eqv? (flushed-at recorder) (last-tick recorder))
    (if (null? (marks recorder))
        (put! recorder (list (last-tick recorder)))
        (put-marks! recorder))
    (set-flushed-at! recorder (last-tick recorder))))

(define (remember! recorder text)
  "Keep the note TEXT for this tick.  Return false if it is there already, as it is in a loop."
  (let ((note (cons (tick-count) text)))
    (and (not (member note (notes recorder)))
         (begin (set-notes! recorder (cons note (notes recorder))) #t))))

(define (note! recorder text)
  (when (remember! recorder text) (put! recorder (list 'note (tick-count) text))))

(define (news? recorder entry)
  "Return true if ENTRY is an answer that the file does not imply already, and remember it."
  (match entry
    (('asked question . given)
     (let ((implied (hash-ref (answers recorder) question)))
       (hash-set! (answers recorder) question (last-pair given))
       (not (equal? given implied))))
    (_ #f)))

(define (put-answers! recorder entries)
  (unless (null? entries)
    (put-entries! recorder (tick-count) (filter (lambda (entry) (news? recorder entry)) entries))))

;; Only once a tick follows: until then the author may come forward again.
(define (follow-rewind! recorder)
  (unless (= (tick-count) (last-tick recorder))
    (put-marks! recorder)
    (put! recorder (list 'rewind (tick-count)))
    (hash-clear! (answers recorder))
    (remember! recorder "time was rewound")
    (set-last-tick! recorder (tick-count))
    (set-flushed-at! recorder (tick-count))
    (set-next-mark! recorder 0)))

(define (begin-tick! recorder)
  (follow-rewind! recorder)
  (unless (eqv? (revision recorder) (code-revision))
    (note! recorder "code was redefined"))
  (put-entries! recorder (+ (tick-count) 1) (coming-events)))

(define (end-tick! recorder entries)
  (set-last-tick! recorder (tick-count))
  (set-revision! recorder (code-revision))
  (put-answers! recorder entries)
  (mark! recorder)
  (when (>= (tick-count) (+ (flushed-at recorder) flush-interval)) (flush-recorder! recorder)))

(define* (start-recorder! port seed #:key name marks?)
  "Return a recorder that writes to PORT, for a game with SEED that is about to be loaded.  NAME is
for warnings, or #f for none.  If MARKS?, each tick's state is marked, for a replay to compare."
  (let ((recorder (make-recorder port name marks? (* limit-in-mib 1024 1024) 0 0 '() 0
                                 (make-hash-table) '())))
    (setvbuf port 'none)
    (start-taping!)
    (put! recorder `(pipit-recording (format ,format-version) (seed ,seed) (digest ,digest-version)
                                     (pipit ,(%version))))
    recorder))

(define (begin-recorded-play! recorder answers)
  "Have RECORDER follow the game, which has just started, and was given ANSWERS meanwhile."
  (end-tick! recorder answers)
  (add-tool-listener! 'asset-reloaded (lambda (asset) (note! recorder "an asset was reloaded")))
  (watch-ticks! recorder
                #:fed (lambda () (begin-tick! recorder))
                #:after (lambda () (end-tick! recorder (tick-input)))))

(define (ending recorder)
  `(,@(if (= (tick-count) (last-tick recorder)) '() `((rewind ,(tick-count))))
    ;; A listener may have heard events that no tick will.
    ,@(match (coming-events) (() '()) (events (list (cons (+ (tick-count) 1) events))))
    (end ,(tick-count))))

(define (recorder-contents recorder)
  "Return the bytes of a whole recording up to now.  RECORDER's port must be for reading too."
  (flush-recorder! recorder)
  (unless (room recorder) (misuse #f "the game has run too long to record, or the disk is full"))
  (call-with-output-bytevector
   (lambda (out)
     (seek (recorder-port recorder) 0 SEEK_SET)
     (put-bytevector out (get-bytevector-n (recorder-port recorder)
                                           (- (* limit-in-mib 1024 1024) (room recorder))))
     (for-each (lambda (datum) (put-bytevector out (line->bytes datum))) (ending recorder)))))

(define (stop-recorder! recorder)
  "End RECORDER's file, and close it."
  (unwatch-ticks! recorder)
  (put-marks! recorder)
  (for-each (lambda (datum) (put! recorder datum)) (ending recorder))
  (set-room! recorder #f)
  (false-if-exception (close-port (recorder-port recorder))))
