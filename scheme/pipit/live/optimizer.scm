;;; Bringing interpreted procedures to compiled speed, in the background.
;;;
;;; A thread, and the helper process that it asks, get code whose macros are expanded, so that no
;;; game runs there.  The compiled code is then put into the very closure that was interpreted: no
;;; definition is evaluated twice, and one that has been replaced meanwhile does not come back.
;;;
;;; Each batch takes one of Guile's code images for good, and the collector aborts the process at
;;; about 1,900.  The first ones are spent freely.  After that a batch has to be earned by work that
;;; the interpreter does, and its price doubles as images run out, so they go to code that is hot.

(define-module (pipit live optimizer)
  #:use-module (ice-9 match)
  #:use-module (ice-9 threads)
  #:use-module (srfi srfi-1)
  #:use-module (system vm loader)
  #:autoload (system vm program) (program-code)
  #:use-module (pipit class)
  #:use-module (pipit collector)
  #:use-module (pipit guard)
  #:use-module (pipit hooks)
  #:autoload (pipit live compiler) (compile-procedures)
  #:use-module (pipit live helper)
  #:use-module (pipit live images)
  #:use-module (pipit log)
  #:use-module (pipit place)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit worker)
  #:export (optimize-later! supersede! refresh-later! use-cache!
                            poll-optimizer! optimize-now! optimizing? batch-price
                            deoptimize! waiting-spans hurry-optimizer!))

(define free-images 600)
(define image-limit 1500)
(define quiet-frames 3)                 ; to wait for more definitions, while nothing is hot
(define hot-steps 100000)

(define-record-type <job>
  (make-job closure tree module span)
  job?
  (closure job-closure)
  (tree job-tree)
  (module job-module)
  (span job-span)
  (optimized job-optimized set-job-optimized!))

(define waiting '())                    ; spans
(define latest (make-hash-table))       ; key -> the span that defines it
(define generics (make-weak-key-hash-table))
(define helper (make-helper))
(define worker #f)
(define in-flight '())
(define images #f)                      ; how many are loaded, as of the last batch
(define steps-at-last-batch 0)
(define frames-since-change 0)
(define cache #f)
(define deoptimized '())
(define deoptimized-revision #f)

(on-reset
 (set! waiting '())
 (hash-clear! latest)
 (close-helper! helper)
 (set! helper (make-helper))
 (set! worker #f)
 (set! in-flight '())
 (set! cache #f)
 (set! deoptimized '()))

(define (exhausted?)
  (and images (>= images image-limit)))

(define (optimize-later! closure tree span)
  "Have the interpreted CLOSURE, of SPAN, compiled.  TREE is its Tree-IL, a lambda with no free
variables."
  (set-span-procedures! span
                        (cons (make-job closure tree (current-module) span) (span-procedures span)))
  (set! frames-since-change 0)
  (unless (or (exhausted?) (memq span waiting))
    (set! waiting (cons span waiting))))

(define (supersede! key span)
  "Say that SPAN defines KEY now, so that an older definition need be neither compiled nor kept."
  (let ((old (hash-ref latest key)))
    (when old
      (set! waiting (delq! old waiting))
      (set-span-procedures! old '())))
  (hash-set! latest key span))

(define (refresh-later! generic)
  "Have GENERIC combine its methods anew whenever code is replaced."
  (hashq-set! generics generic #t))

(define (use-cache! directory)
  "Have the next batch, which is the game as it starts, go through the cache in DIRECTORY."
  (set! cache directory))

(define (batch-price loaded)
  "Return how many steps the interpreter must have taken to earn a batch, with LOADED images in
use."
  (if (< loaded free-images) 0 (round (* 2000 (expt 2 (/ (- loaded free-images) 60.0))))))

(define (earned-steps)
  (- (interpreted-steps) steps-at-last-batch))

(define (earned?)
  (and (pair? waiting) (>= (earned-steps) (batch-price (or images 0)))))

(define (optimizing?)
  "Return true if some procedures are about to be compiled.  Any thread may ask."
  (or (earned?) (pair? in-flight)))

(define* (compile-jobs jobs #:key (level 2) cache helper)
  (append-map (lambda (module)
                (let ((own (filter (lambda (job) (eq? (job-module job) module)) jobs)))
                  (compile-procedures (map job-tree own) own module #:level level #:helper helper
                                      #:cache (and cache (module-cache cache module)))))
              (delete-duplicates (map job-module jobs) eq?)))

(define (module-cache directory module)
  (in-vicinity directory (number->string (string-hash (object->string (module-name module))) 36)))

(define (load-image found bytecode)
  "Return (JOB . PROCEDURE) for each job that is FOUND in BYTECODE."
  (let* ((jobs (filter identity found))
         (procedures (vector->list (save-module-excursion
                                    (lambda ()
                                      (set-current-module (job-module (car jobs)))
                                      ((load-code bytecode)))))))
    (register-code! (program-code (car procedures)) (map job-span jobs))
    (filter car (map cons found procedures))))

(define (load-images results)
  (append-map (match-lambda
                ((found . bytecode)
                 (let ((was-exhausted? (exhausted?)))
                   (set! images (length (all-mapped-elf-images)))
                   (cond ((not (exhausted?)) (load-image found bytecode))
                         (was-exhausted? '())
                         (else
                          (log-warn "Guile can load no more code; new definitions stay interpreted")
                          (set! waiting '())
                          '())))))
              results))

(define (replace-code! pairs)
  (for-each (match-lambda ((job . procedure) (%replace-code! (job-closure job) procedure))) pairs)
  ;; A method that calls next-method is a closure made by the code that was replaced.
  (for-each invalidate-generic! (hash-map->list (lambda (generic _) generic) generics))
  (forget-hook-procedures!))

(define (install! results)
  (let ((pairs (load-images results)))
    (set! in-flight '())
    (for-each (match-lambda ((job . procedure) (set-job-optimized! job procedure))) pairs)
    (replace-code! (remove (lambda (pair) (memq (car pair) deoptimized)) pairs))))

(define (take-batch!)
  "Return a thunk that compiles all that is waiting."
  (let ((jobs (append-map (compose reverse span-procedures) (reverse waiting)))
        (directory cache)
        (helper helper))
    (set! in-flight waiting)
    (set! waiting '())
    (set! cache #f)
    (set! steps-at-last-batch (interpreted-steps))
    (lambda () (compile-jobs (remove job-optimized jobs) #:cache directory #:helper helper))))

(define (finish-worker!)
  (let ((results (join-thread worker)))
    (set! worker #f)
    (install! (or results '()))))

(define (waiting-spans)
  "Return the spans whose procedures are waiting to be compiled, or are being."
  (append waiting in-flight))

(define (deoptimize! spans)
  "Compile the procedures of SPANS at -O1, which keeps their variables, until the code next
changes."
  (let ((jobs (lset-difference eq? (append-map span-procedures (delete-duplicates spans eq?))
                               deoptimized)))
    (replace-code! (load-images (compile-jobs jobs #:level 1)))
    (set! deoptimized (append jobs deoptimized))
    (set! deoptimized-revision (code-revision))))

(define (reoptimize!)
  (replace-code! (filter cdr (map (lambda (job) (cons job (job-optimized job))) deoptimized)))
  (set! deoptimized '()))

(define (poll-optimizer!)
  "Call this in each frame: install the code that has been compiled, and start on what is waiting."
  (set! frames-since-change (+ frames-since-change 1))
  (when (and (pair? deoptimized) (not (eq? deoptimized-revision (code-revision))))
    (reoptimize!))
  (when (and worker (thread-exited? worker))
    (finish-worker!))
  (when (and (not worker) (earned?)
             (or (> frames-since-change quiet-frames) (> (earned-steps) hot-steps)))
    (set! worker (start-worker (take-batch!))))
  (when worker (note-busy-core!)))

(define (hurry-optimizer! steps)
  "Start on what is waiting as soon as may be, since it is about to take STEPS in the interpreter."
  (set! steps-at-last-batch (- steps-at-last-batch steps))
  (set! frames-since-change quiet-frames))

(define (optimize-now!)
  "Compile and install all that is waiting, however long that takes."
  (when worker (finish-worker!))
  (when (pair? waiting) (install! ((take-batch!)))))
