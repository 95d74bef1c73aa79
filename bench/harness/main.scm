;;; The command line of bench/run, and the order in which things are run and printed.

(define-module (harness main)
  #:use-module (ice-9 format)
  #:use-module (ice-9 getopt-long)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (texinfo string-utils)
  #:use-module (harness engines)
  #:use-module (harness process)
  #:use-module (harness report)
  #:use-module (harness rows)
  #:use-module (harness smoothness)
  #:export (main))

(define row-names `(,@(map car (append engine-rows scaling-rows smoothness-rows)) garbage))

(define (usage port status)
  (format port "Usage: bench/run [ROW...] [OPTION...]
  --rounds N          How often each side of a comparison runs; by default 3 to 9, as time allows
  --scale FACTOR      Multiply the counts by this, for a quick try
  --screenshots DIR   Measure nothing, but save the last frame of each side there
~a~%" (fill-string (format #f "Rows, all by default:~{ ~a~}" row-names)))
  (exit status))

(define (refuse template . arguments)
  (apply note template arguments)
  (usage (current-error-port) 2))

(define (trials-of row)
  (filter engine-ready?
          (delete-duplicates
           (append-map (lambda (comparison)
                         (list (comparison-ours comparison) (comparison-theirs comparison)))
                       (cdr row)))))

(define (enough? done wanted elapsed-ms)
  (if wanted
      (= done wanted)
      (or (= done 9) (and (>= done 3) (> elapsed-ms 6000)))))

(define (measure-row row wanted scale)
  "Return WANTED rounds of ROW's trials; or if that is #f, as many as there is time for.  The trials
take turns, and every other round goes backwards."
  (let ((trials (trials-of row)))
    (note "~a" (car row))
    (for-each warm-up! (delete-duplicates (filter cached? trials) same-scene?))
    (let loop ((rounds '()) (order trials) (start (milliseconds)))
      (if (enough? (length rounds) wanted (- (milliseconds) start))
          rounds
          (loop (cons (map-in-order (lambda (trial) (cons trial (run-trial trial scale))) order)
                      rounds)
                (reverse order) start)))))

(define (cached? trial)
  (or (eq? (trial-engine trial) 'pipit) (trial-drawn? trial)))

(define (same-scene? a b)
  (and (eq? (trial-engine a) (trial-engine b)) (eq? (trial-scene a) (trial-scene b))))

(define (print-comparisons title rows count scale)
  "Measure ROWS and print their table.  Return the rounds of each."
  (let ((results (map-in-order (lambda (row) (measure-row row count scale)) rows)))
    (print-table
     title
     "The median of the rounds, with the least and the most.  A time is a run's median frame, with
`GALLIUM_NOOP=1`, unless noted.  Ratios are taken within each round."
     '("Scene" "Count" "Pipit" "Against" "Its figure" "Ratio" "Must" "Aim" "Rounds")
     (append-map (lambda (row rounds)
                   (map (lambda (comparison) (comparison-cells comparison rounds scale)) (cdr row)))
                 rows results))
    results))

(define (print-counts rows results scale)
  (print-table
   "Counts" "In the runs above.  Bytes are the mean of all frames but the first."
   '("Scene" "Count" "Bytes a frame" "Draw calls")
   (delete-duplicates
    (append-map (lambda (row rounds)
                  (filter-map (lambda (trial)
                                (and (eq? (trial-engine trial) 'pipit) (trial-count trial)
                                     (counts-cells trial rounds scale)))
                              (trials-of row)))
                rows results)
    (lambda (a b) (equal? (take a 2) (take b 2))))))

(define (print-garbage scale)
  (define (steady-bytes scene count)
    (define (total frames)
      (and=> (run-trial (trial 'pipit scene count #:frames frames) scale)
             (lambda (figures) (* (assq-ref figures 'bytes_per_frame) (- frames 1)))))
    (warm-up! (trial 'pipit scene count))
    (let ((short (total 60)) (long (total 360)))
      (and short long (max 0 (round (/ (- long short) 300))))))
  (note "garbage")
  (print-table
   "Garbage in a steady frame" "From the difference between runs of 60 and of 360 frames."
   '("Scene" "Count" "Bytes" "Must be under")
   (map-in-order (match-lambda
                   ((scene count limit)
                    (garbage-cells (trial 'pipit scene count) (steady-bytes scene count)
                                   limit scale)))
                 garbage-limits)))

(define (print-smoothness rows scale)
  (print-table
   "Smoothness"
   "One run in real time, from its third second, with `GALLIUM_NOOP=1` and a redefinition through
the REPL every second.  A frame's time is its work and any delay by a collection, without the
limiter's sleep."
   '("Game; what is redefined" "Frames" "Redefinitions" "Median" "99th percentile" "Worst"
     "Over 16.7 ms")
   (map-in-order (match-lambda ((name . play) (note "~a" name) (play scale))) rows)))

(define (save-screenshots rows folder scale)
  (define (save row trial index)
    (let ((file (format #f "~a/~a-~a-~a.png" (canonicalize-path folder) (car row) index
                        (trial-engine trial))))
      (and=> (run-trial trial scale #:screenshot file)
             (lambda (figures)
               (format #t "~a~@[ (~a touches)~]~%" file (assq-ref figures 'touches))))))
  (unless (file-exists? folder) (mkdir folder))
  (every identity
         (append-map (lambda (row)
                       (let ((trials (trials-of row)))
                         (map (lambda (trial index) (save row trial index))
                              trials (iota (length trials) 1))))
                     rows)))

(define (main)
  "Do what the command line says, and exit: with 1 if something failed, but not if it was slow."
  (define options
    (getopt-long (cons "bench" (cdr (command-line)))
                 '((rounds (value #t)) (scale (value #t)) (screenshots (value #t)) (help))))
  (define (number-option name valid?)
    (and=> (option-ref options name #f)
           (lambda (text)
             (let ((value (string->number text)))
               (unless (and (valid? value) (< 0 value 1e6)) (refuse "--~a cannot be ~a" name text))
               value))))
  (define names (map string->symbol (option-ref options '() '())))
  (define (chosen rows)
    (filter (lambda (row) (or (null? names) (memq (car row) names))) rows))
  (define count (number-option 'rounds exact-integer?))
  (define scale (or (number-option 'scale real?) 1))
  (when (option-ref options 'help #f) (usage (current-output-port) 0))
  (for-each (lambda (name) (unless (memq name row-names) (refuse "there is no row ~a" name))) names)
  (unless (installed? "pipit") (refuse "pipit is not on PATH; try _build/pre-inst-env bench/run"))
  (sigaction SIGPIPE noop)              ; A game may end while its REPL is being written to.
  (match (option-ref options 'screenshots #f)
    (#f (let ((rows (chosen engine-rows)))
          (print-counts rows (print-comparisons "Against other engines" rows count scale) scale))
        (print-comparisons "Scaling" (chosen scaling-rows) count scale)
        (unless (null? (chosen '((garbage)))) (print-garbage scale))
        (print-smoothness (chosen smoothness-rows) scale)
        (exit (not (incomplete?))))
    (folder (exit (save-screenshots (chosen (append engine-rows scaling-rows)) folder scale)))))
