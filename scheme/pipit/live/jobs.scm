;;; Work that other threads have done on the main one, between frames.

(define-module (pipit live jobs)
  #:use-module (ice-9 match)
  #:use-module (ice-9 threads)
  #:use-module (pipit record)
  #:use-module (pipit worker)
  #:export (make-job-queue call-on-main-thread run-jobs! close-job-queue!))

(define-record-type <job-queue>
  (%make-job-queue lock changed jobs open?)
  job-queue?
  (lock queue-lock)
  (changed queue-changed)
  (jobs queue-jobs
        set-queue-jobs!)     ; (thunk . result in a list, once there is one), newest first
  (open? queue-open? set-queue-open!))

(define (make-job-queue)
  "Return an empty queue of jobs for the main thread."
  (%make-job-queue (make-mutex) (make-condition-variable) '() #t))

(define (call-on-main-thread queue thunk)
  "Have THUNK, which must not fail, called by run-jobs! on QUEUE, and wait for its value.
Return #f if QUEUE is closed first."
  (let ((job (list thunk)))
    (with-mutex (queue-lock queue)
      (set-queue-jobs! queue (cons job (queue-jobs queue)))
      (broadcast-condition-variable (queue-changed queue))
      (let wait ()
        (match job
          ((_ result) result)
          (_ (and (queue-open? queue)
                  (begin (wait-condition-variable (queue-changed queue) (queue-lock queue))
                         (wait)))))))))

(define-syntax-rule (changing queue body ...)
  (with-mutex (queue-lock queue)
    (broadcast-condition-variable (queue-changed queue))
    body ...))

(define (take-jobs! queue patience)
  (with-mutex (queue-lock queue)
    (when (and (null? (queue-jobs queue)) (positive? patience))
      (wait-condition-variable (queue-changed queue) (queue-lock queue)
                               (seconds-from-now patience)))
    (let ((jobs (reverse (queue-jobs queue))))
      (set-queue-jobs! queue '())
      jobs)))

(define (run-jobs! queue)
  "Run the jobs that are waiting in QUEUE, and for a few milliseconds those that follow at once, as
the forms of a pasted file do."
  (unless (null? (queue-jobs queue))
    (let ((deadline (seconds-from-now 0.006)))
      (let loop ((jobs (take-jobs! queue 0)))
        (for-each (lambda (job)
                    (let ((result ((car job))))
                      (changing queue (set-cdr! job (list result)))))
                  jobs)
        (when (and (pair? jobs) (< (seconds-from-now 0) deadline))
          (loop (take-jobs! queue 0.001)))))))

(define (close-job-queue! queue)
  "Tell the threads that wait on QUEUE, now or later, that their jobs will never run."
  (changing queue (set-queue-open! queue #f)))
