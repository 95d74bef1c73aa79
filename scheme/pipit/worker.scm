;;; The engine's own threads.  None outlives a reset, and none takes a signal meant for the host.

(define-module (pipit worker)
  #:use-module (ice-9 threads)
  #:use-module (srfi srfi-1)
  #:use-module (pipit collector)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:export (start-worker ended-within? seconds-from-now))

(define patience 10)                    ; seconds, for a thread that is loading a module
(define lock (make-mutex))
(define workers '())
(define tag (make-prompt-tag "worker"))
(define working? (make-thread-local-fluid #f))

(define (start-worker thunk)
  "Return a thread that calls THUNK.  A reset abandons THUNK, and the thread's value is then #f."
  (define (work)
    (%adopt-thread!)
    (reserve-stack!)
    (call-with-prompt tag
      (lambda () (with-fluids ((working? #t)) (thunk)))
      (const #f)))
  (let ((thread (call-with-new-thread work)))
    (with-mutex lock (set! workers (cons thread (remove thread-exited? workers))))
    thread))

(define (seconds-from-now seconds)
  "Return the moment that is SECONDS away, as Guile's timed waits take it."
  (let ((now (gettimeofday)))
    (+ (car now) (/ (cdr now) 1e6) seconds)))

(define (ended-within? thread seconds)
  "Return true if THREAD ends within SECONDS.  Guile's join-thread keeps a lock when it times out."
  (let ((deadline (seconds-from-now seconds)))
    (let wait ()
      (or (thread-exited? thread)
          (and (< (seconds-from-now 0) deadline)
               (begin (usleep 200) (wait)))))))

;; Guile takes its module lock to load a module, and also at the first use of any imported name.  An
;; abort there can leave the module half loaded, or the lock held, for the life of the process.
(let ((locked (@ (guile) call-with-module-autoload-lock))
      (with-fluid* with-fluid*)         ; Looked up inside, these would come back here for ever.
      (working? working?))
  (set! (@ (guile) call-with-module-autoload-lock)
        (lambda (thunk) (with-fluid* working? #f (lambda () (locked thunk))))))

(define (abandon-work)
  (when (fluid-ref working?) (abort-to-prompt tag)))

(define (stop-worker! thread)
  (let ((deadline (seconds-from-now patience)))
    (let insist ()
      (unless (or (thread-exited? thread) (> (seconds-from-now 0) deadline))
        (system-async-mark abandon-work thread)
        (ended-within? thread 0.005)
        (insist)))))

(on-reset
 (for-each stop-worker! (with-mutex lock (let ((all workers)) (set! workers '()) all))))
