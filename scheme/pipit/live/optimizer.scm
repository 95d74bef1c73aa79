;;; Bringing interpreted procedures to compiled speed, on another thread.
;;;
;;; That thread gets code whose macros are expanded, so none of the game runs there.  The compiled code
;;; is then put into the very closure that was interpreted: no definition is evaluated twice, and one
;;; that has been replaced meanwhile does not come back.

(define-module (pipit live optimizer)
  #:use-module (ice-9 match)
  #:use-module (ice-9 threads)
  #:use-module (language tree-il)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9)
  #:use-module (system vm loader)
  #:autoload (system base compile) (compile)
  #:use-module (pipit class)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit live inline)
  #:use-module (pipit log)
  #:use-module (pipit primitives)
  #:export (optimize-later! refresh-later! poll-optimizer! optimize-now! optimizing?))

;; The collector aborts the process at about 1,900 loaded code images, and none is ever unloaded.
(define image-limit 1500)

(define-record-type <job>
  (make-job closure tree module)
  job?
  (closure job-closure)
  (tree job-tree)
  (module job-module))

(define waiting '())
(define generics '())
(define worker #f)
(define exhausted? #f)

(define (optimize-later! closure tree)
  "Have the interpreted CLOSURE compiled.  TREE is its Tree-IL, a lambda with no free variables."
  (unless exhausted?
    (set! waiting (cons (make-job closure tree (current-module)) waiting))))

(define (refresh-later! generic)
  "Have GENERIC combine its methods anew once they are compiled.  Return it."
  (set! generics (lset-adjoin eq? generics generic))
  generic)

(define (optimizing?)
  "Return true if some procedures are still to be compiled."
  (or (pair? waiting) (and worker #t)))

(define (compile-together jobs)
  "Return a list of (JOBS . BYTECODE) that covers those of JOBS, all of one module, that compile."
  (define module (job-module (car jobs)))
  (with-exception-handler
      (lambda (exception)
        (match jobs
          ((_) (log-debug "a procedure stays interpreted: ~a" (describe-exception exception)) '())
          (_ (call-with-values (lambda () (split-at jobs (quotient (length jobs) 2)))
               (lambda halves (append-map compile-together halves))))))
    (lambda ()
      (let ((tree (inline-fields (make-primcall #f 'vector (map job-tree jobs)) module)))
        (acons jobs
               (compile tree #:from 'tree-il #:to 'bytecode #:env module
                        #:optimization-level 2 #:warning-level 0)
               '())))
    #:unwind? #t))

(define (compile-jobs jobs)
  (append-map (lambda (module)
                (compile-together (filter (lambda (job) (eq? (job-module job) module)) jobs)))
              (delete-duplicates (map job-module jobs) eq?)))

(define (install-image! jobs bytecode)
  (for-each (lambda (job compiled) (%replace-code! (job-closure job) compiled))
            jobs
            (vector->list (save-module-excursion
                           (lambda ()
                             (set-current-module (job-module (car jobs)))
                             ((load-thunk-from-memory bytecode)))))))

(define (install! images)
  (for-each (match-lambda
              ((jobs . bytecode)
               (cond ((< (length (all-mapped-elf-images)) image-limit) (install-image! jobs bytecode))
                     ((not exhausted?)
                      (set! exhausted? #t)
                      (log-warn "Guile can load no more compiled code; new definitions are interpreted")))))
            images)
  (for-each invalidate-generic! generics)
  (when (null? waiting) (set! generics '()))
  (forget-hook-procedures!))

(define (take-waiting!)
  (let ((jobs (reverse! waiting)))
    (set! waiting '())
    jobs))

(define (finish-worker!)
  (let ((images (join-thread worker)))
    (set! worker #f)
    (install! images)))

(define (poll-optimizer!)
  "Install the code that has been compiled, and start on what is waiting.  Never blocks."
  (when (and worker (thread-exited? worker))
    (finish-worker!))
  (when (and (not worker) (pair? waiting))
    (let ((jobs (take-waiting!)))
      (set! worker (call-with-new-thread (lambda () (compile-jobs jobs)))))))

(define (optimize-now!)
  "Compile and install all that is waiting, however long that takes."
  (when worker (finish-worker!))
  (when (pair? waiting) (install! (compile-jobs (take-waiting!)))))
