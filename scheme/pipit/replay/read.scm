;;; Reading a recording.  All of it is checked before any is played.

(define-module (pipit replay read)
  #:use-module (ice-9 iconv)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit abbreviate)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit event)
  #:use-module (pipit file)
  #:use-module (pipit record)
  #:use-module (pipit replay format)
  #:use-module (pipit save reader)
  #:export (read-recording recording-file recording-seed recording-length recording-input
                           recording-marks recording-marked? recording-notes))

(define-record-type <recording>
  (make-recording file seed length input marks notes)
  recording?
  (file recording-file)
  (seed seed-of)
  (length length-of)
  (input recording-input)
  (marks recording-marks)
  (notes recording-notes))

(document
 (recording-file "Return the name of RECORDING's file.")
 (recording-input "Return RECORDING's lines of (TICK ENTRY ...), in order.  Tick 0 is the start.")
 (recording-marks "Return RECORDING's runs of marks as (FIRST-TICK . STRING), in order.")
 (recording-notes "Return (TICK . TEXT) for what happened that RECORDING does not hold, in order."))

;; Procedures, as an autoload cannot give what is inlined.
(define (recording-seed recording)
  "Return the seed that RECORDING's game had."
  (seed-of recording))

(define (recording-length recording)
  "Return how many ticks RECORDING lasts."
  (length-of recording))

(define (recording-marked? recording)
  "Return true if RECORDING has marks that this release can compare."
  (pair? (recording-marks recording)))

;; Events are flushed at once, so a file that was cut short had none for up to a second more.
(define ticks-unflushed 60)

(define (tick? object) (and (exact-integer? object) (<= 0 object last-possible-tick)))

(define beyond-ascii (ucs-range->char-set 128 256))

(define (own-bytes bytes)
  "Return BYTES, with blank lines for the crash report that they may start with, and without a last
character that may have been cut in two."
  (let* ((text (string-trim-right (bytevector->string bytes "ISO-8859-1") beyond-ascii))
         (heading "\n(pipit-recording ")
         ;; The last, since the log before it can say anything.
         (start (let search ((found #f))
                  (match (string-contains text heading (if found (+ found 1) 0))
                    (#f found)
                    (next (search next))))))
    (string->bytevector (string-append (make-string (string-count text #\newline 0 (or start 0))
                                                    #\newline)
                                       (substring text (or start 0)))
                        "ISO-8859-1")))

(define (check-answer question given)
  (define (fits? value)
    (match (cons question value)
      (((or 'frame-count 'window-flags) . value) (and (exact-integer? value) (>= value 0)))
      (((or 'real-time 'frame-delta 'frame-rate) . value) (real? value))
      (((or 'window-size 'window-pixel-size) . value)
       (match value (((? exact-integer?) (? exact-integer?)) #t) (_ #f)))
      (('clipboard . value) (string? value))
      (('saves . value) (and (list? value) (every string? value)))
      (_ #t)))
  (match given
    (((? fits?)) #t)
    (((? fits?) (? exact-integer? (? positive?)) . later) (check-answer question later))
    (_ (misuse #f "a bad answer"))))

(define (check-entry entry)
  (match entry
    (('asked question . given) (check-answer question given))
    (((? symbol?) _ ...) (check-event entry))
    (_ (misuse #f "expected an event"))))

(define (after-rewind-to tick lines)
  "Return LINES, of input or marks and newest first, without what they say of the time after TICK."
  (match (drop-while (lambda (line) (> (car line) tick)) lines)
    (((first . (? string? marks)) . earlier)
     (acons first (substring/shared marks 0 (min (string-length marks)
                                                 (* mark-length (- tick first -1))))
            earlier))
    (kept kept)))

(define (last-marked first marks)
  (+ first (quotient (string-length marks) mark-length) -1))

(define (marks? object)
  (and (string? object) (not (string-null? object))
       (zero? (remainder (string-length object) mark-length))))

(define (read-header next fail)
  "Return the seed, and whether this release computes the same marks."
  (match (next)
    (('pipit-recording ('format (? exact-integer? (? positive? version))) . fields)
     (when (> version format-version)
       (fail (format #f "recorded by a newer Pipit, in format ~a; this one knows ~a"
                     version format-version)))
     (match fields
       ((('seed (? exact-integer? seed)) ('digest digest) . _)
        (values seed (eqv? digest digest-version)))
       (_ (fail "expected (seed NUMBER) (digest NUMBER) after the format"))))
    ((? eof-object?) (fail "the file is empty, or cut short"))
    (_ (fail "this is not a recording"))))

(define (read-recording file)
  "Return the recording in FILE, which may be a bundle's crash report, or raise a load error."
  (define-values (next current-line)
    (make-save-reader file (own-bytes (read-file file (+ limit-in-mib 1))) #:torn? #t))
  (define (fail cause) (raise-load-error file cause #:line (current-line)))
  (define (refuse datum cause)
    (fail (format #f "~a, in ~a" cause (abbreviate 60 (lambda (port) (write datum port))))))
  (define (check! entry)
    (with-exception-handler (lambda (error) (refuse entry (describe-exception error)))
      (lambda () (check-entry entry))
      #:unwind? #t))
  (define-values (seed comparable?) (read-header next fail))
  (let loop ((input '()) (marks '()) (notes '()) (reached 0))
    (define (finish length)
      (make-recording file seed length (reverse! input) (if comparable? (reverse! marks) '())
                      (reverse! notes)))
    (define (in-order! line tick latest)
      (when (< tick latest) (refuse line "the ticks are out of order")))
    (match (next)
      ((? eof-object?) (finish (+ reached ticks-unflushed)))
      ((and line ((? tick? tick) entries ...))
       (in-order! line tick (if (null? input) 0 (caar input)))
       (for-each check! entries)
       (loop (cons line input) marks notes (max reached tick)))
      ((and line ('state (? tick? tick) (? marks? text)))
       (in-order! line tick
                  (match marks (() 0) (((first . old) . _) (+ (last-marked first old) 1))))
       (loop input (acons tick text marks) notes (max reached (last-marked tick text))))
      (('note (? tick? tick) (? string? text)) (loop input marks (acons tick text notes) reached))
      (('rewind (? tick? tick))
       (loop (after-rewind-to tick input) (after-rewind-to tick marks)
             (acons tick "time was rewound" notes) tick))
      (('end (? tick? tick))
       (if (eof-object? (next)) (finish tick) (fail "there is more after the end")))
      (line (refuse line "expected a tick, state, note, rewind or end")))))
