;;; The watchdog: a thread that interrupts the game's code when it has run for too long.
;;;
;;; The main thread only numbers its jobs; it never reads a clock.  The watchdog counts the naps
;;; through which it sees the same job, so a suspended computer uses up nobody's time.

(define-module (pipit watchdog)
  #:use-module (ice-9 threads)
  #:use-module (pipit error)
  #:export (begin-job!
            end-job!
            uninterrupted
            with-time-budget
            call-with-watchdog))

(define default-budget 2)
(define nap 1/40)

(define jobs 0)
(define job #f)                         ; the number of the job that is running
(define budget default-budget)
(define shielded? #f)

(define (begin-job!)
  "Start to time a piece of the game's code."
  (set! jobs (+ jobs 1))
  (set! job jobs))

(define (end-job!)
  "Stop timing."
  (set! job #f)
  (set! shielded? #f))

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

(define (call-with-time-budget seconds thunk)
  (check-argument 'with-time-budget "a positive number of seconds or #f"
                  (lambda (it) (or (not it) (and (real? it) (positive? it)))) seconds)
  (let ((other seconds))
    (define (swap!)
      (let ((current budget))
        (set! budget other)
        (set! other current)
        (when job (begin-job!))))
    (dynamic-wind swap! thunk swap!)))

(define-syntax-rule (with-time-budget seconds body ...)
  "Let BODY run for SECONDS, or for ever if that is #f, before it counts as an endless loop."
  (call-with-time-budget seconds (lambda () body ...)))

(define (call-with-watchdog interrupt thunk)
  "Call THUNK.  Whenever a job overruns, call INTERRUPT inside it, with the budget in seconds."
  (define main-thread (current-thread))
  (define running? #t)
  (define (watch seen spent)
    (usleep (* nap 1000000))
    (let ((current job) (allowed budget))
      (when (and current (eq? current seen) allowed (>= spent allowed))
        ;; Again after each nap, since a handler on the way out may loop too.
        (system-async-mark (lambda ()
                             (when (and (eq? job current) (not shielded?)) (interrupt allowed)))
                           main-thread))
      (when running?
        (watch current (if (eq? current seen) (+ spent nap) 0)))))
  (dynamic-wind
    (lambda () (call-with-new-thread (lambda () (watch #f 0))))
    thunk
    (lambda () (set! running? #f))))
