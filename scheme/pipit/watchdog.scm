;;; The watchdog: a thread that interrupts the game's code when it has run for too long, or when
;;; asked.
;;;
;;; The main thread only numbers its jobs; it never reads a clock.  The watchdog counts the naps
;;; through which it sees the same job, so a suspended computer uses up nobody's time.  One long
;;; call into C, such as a driver's compiling of a shader, is no loop: it counts as loading does.

(define-module (pipit watchdog)
  #:use-module (ice-9 threads)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:use-module (pipit worker)
  #:export (begin-job! end-job! job-age reprieve-job! uninterrupted
                       time-budget with-time-budget with-loading-budget
                       request-interrupt! start-watchdog!))

(define nap 1/40)
(define loading-factor 10)
;; Seconds before the keyboard is looked at, which ends a sleep.
(define patience 1/2)
(define longest-silence 4)              ; naps, for which running Scheme may fail to answer

(define jobs 0)
(define job #f)                         ; the number of the job that is running
(define naps 0)
(define used 0)                         ; of its budget, which may change as it goes
(define unwanted-job #f)
(define usual-budget 2)
(define override '())                   ; (seconds), (#f) or (loading), within with-time-budget
(define override-before-job '())
(define shielded? #f)

(on-reset (set! usual-budget 2))

(define (begin-job!)
  "Start to time a piece of the game's code."
  (set! jobs (+ jobs 1))
  (set! naps 0)
  (set! used 0)
  (set! override-before-job override)
  (set! job jobs))

(define (job-age)
  "Return how many naps the job that is running has lasted."
  naps)

(define (reprieve-job!)
  "Say that a part of the job has been stopped, and give the rest half a budget."
  (set! unwanted-job #f)
  (set! used (min used 1/2)))

(define (end-job!)
  "Stop timing."
  ;; An overflow of the C stack can skip the exit of a with-time-budget.
  (when job (set! override override-before-job))
  (set! job #f)
  (set! shielded? #f))

(define (request-interrupt!)
  "Have the game's code interrupted, if it has been running for a while.  Return true if so.
Any thread may call this."
  (let ((current job))
    (and current (positive? naps) (begin (set! unwanted-job current) #t))))

(define (shield! on?)
  (let ((before shielded?))
    (set! shielded? on?)
    before))

(define-syntax-rule (uninterrupted body ...)
  "Run BODY, which must be the engine's own code and sure to end, with the watchdog held off."
  (let ((before (shield! #t)))
    body ...
    (shield! before)
    *unspecified*))

(define (check-budget who seconds)
  (check-argument who "a positive number of seconds or #f"
                  (lambda (it) (or (not it) (and (real? it) (positive? it)))) seconds))

(define time-budget
  (make-procedure-with-setter (lambda () usual-budget)
                              (lambda (seconds)
                                (set! usual-budget (check-budget 'time-budget seconds)))))

(document
 (time-budget "(time-budget) is how many seconds code may run before it counts as an endless loop,
or #f for any time.  Loading, and a scene's start, get ten times as much.  Settable."))

(define (current-budget)
  (let ((chosen override))
    (cond ((null? chosen) usual-budget)
          ((eq? (car chosen) 'loading) (and usual-budget (* loading-factor usual-budget)))
          (else (car chosen)))))

(define (call-with-budget budget thunk)
  (let ((other (list budget)))
    (define (swap!)
      (let ((current override))
        (set! override other)
        (set! other current)))
    (dynamic-wind swap! thunk swap!)))

(define-syntax-rule (with-time-budget seconds body ...)
  "Let BODY run for SECONDS, or for ever if that is #f, before it counts as an endless loop."
  (call-with-budget (check-budget 'with-time-budget seconds) (lambda () body ...)))

(define (call-with-loading-budget thunk)
  (if (null? override) (call-with-budget 'loading thunk) (thunk)))

(define-syntax-rule (with-loading-budget body ...)
  "Let BODY run for as long as loading may, unless the game has set a budget for it."
  (call-with-loading-budget (lambda () body ...)))

(define (start-watchdog! interrupt)
  "Until the engine is reset, whenever a job of this thread overruns or is unwanted, call INTERRUPT
inside it, with the reason."
  (define main-thread (current-thread))
  (define unanswered 0)
  (define (look-inside current)
    (set! unanswered 0)
    (when (eq? job current)
      (when (%interrupt-key-pressed!) (request-interrupt!))
      (cond (shielded? #f)
            ((eq? current unwanted-job) (interrupt "interrupted"))
            ((>= used 1)
             (interrupt
              (format #f "still running after ~a s; if that is meant, use with-time-budget"
                      (or (current-budget) usual-budget)))))))
  (define (watch seen)
    (usleep (* nap 1000000))
    (let ((current job))
      (when (and current (eq? current seen))
        (set! naps (+ naps 1))
        (set! used (+ used (/ nap (or (current-budget) +inf.0)
                              (if (> unanswered longest-silence) loading-factor 1))))
        ;; Again after each nap, since a handler on the way out may loop too.
        (when (or (>= used 1) (eq? current unwanted-job) (>= (* naps nap) patience))
          (set! unanswered (+ unanswered 1))
          (system-async-mark (lambda () (look-inside current)) main-thread)))
      (watch current)))
  (start-worker (lambda () (watch #f))))
