;;; Telling the author about a failure: where, what, and only once.

(define-module (pipit report)
  #:use-module (ice-9 exceptions)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:autoload (system vm program) (program? program-source)
  #:use-module (pipit error)
  #:use-module (pipit guard)
  #:use-module (pipit hooks)
  #:use-module (pipit log)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:export (describe-failure
            report-failure!
            report-hook-failure!
            call-reporting
            call-hook
            first-failure))

(define frames-searched 200)
(define places-shown 8)

;; Pipit's and Guile's own files are named relative to the load path.
(define (source->place source)
  (match source
    ((_ (? string? file) line . _)
     (cond ((absolute-file-name? file) (cons file (+ line 1)))
           (else (and (string=? file "ice-9/eval.scm") 'interpreted))))
    (_ #f)))

(define (stack-places stack)
  (let loop ((frame (and stack (stack-ref stack 0))) (left frames-searched))
    (if (and frame (positive? left))
        (match (source->place (frame-source frame))
          (#f (loop (frame-previous frame) (- left 1)))
          (place (cons place (loop (frame-previous frame) (- left 1)))))
        '())))

(define (syntax-error-place exception)
  (match (cons (exception-kind exception) (exception-args exception))
    (('syntax-error _ _ (? list? source) . _)
     (source->place (list #f (assq-ref source 'filename) (assq-ref source 'line))))
    (_ #f)))

(define (origin-place origin)
  (cond ((pair? origin) origin)
        ((and origin (program? origin)) (source->place (program-source origin 0)))
        (else #f)))

(define (failure-places failure origin)
  "Return the game's own places in FAILURE, innermost first.  A tail call leaves no frame, so the
last resort is ORIGIN, where the code was defined."
  (let* ((frames (stack-places (failure-stack failure)))
         (places (filter pair? (cons* (syntax-error-place (failure-exception failure))
                                      (and (not (and (pair? frames) (pair? (car frames))))
                                           (failure-site failure))
                                      frames))))
    (delete-duplicates (if (null? places) (filter pair? (list (origin-place origin))) places))))

(define* (describe-failure failure #:key context origin outcome)
  "Return FAILURE in words, with its place and backtrace.  CONTEXT says what was running, and OUTCOME
what comes of it.  ORIGIN, a procedure or (FILE . LINE), is where that code is."
  (define place->string (match-lambda ((file . line) (describe-place file line))))
  (let ((places (failure-places failure origin)))
    (string-concatenate
     `(,@(match places
           (() '())
           ((place . _) (list (place->string place) ": ")))
       ,@(if context (list "in " context ": ") '())
       ,(describe-exception (failure-exception failure))
       ,@(if outcome (list "; " outcome) '())
       ,@(map (lambda (place) (string-append "\n  " (place->string place) ": called from here"))
              (if (null? places) '() (cdr (take places (min places-shown (length places))))))))))

(define reported '())
(define reported-revision #f)
(define earliest #f)

(on-reset
 (set! reported '())
 (set! earliest #f))

(define (first-failure)
  "Return the first failure that was reported, or #f."
  earliest)

(define (likeness exception)
  "Return what EXCEPTION has in common with others from the same mistake."
  (match (cons (exception-kind exception) (exception-args exception))
    (((or 'unbound-variable 'misc-error 'syntax-error) _ template ((? (negate struct?) first) . _) _)
     (list template (and (or (symbol? first) (string? first)) first)))
    ((kind who (? string? template) . _) (list kind who template))
    (('%exception (? load-error?)) (list (load-error-file exception) (exception-message exception)))
    (('%exception (? exception-with-message?)) (exception-message exception))
    ((kind . _) kind)))

(define* (report-failure! failure #:key context origin outcome repeat?)
  "Log FAILURE as describe-failure words it.  Unless REPEAT?, keep quiet about one that is like a
failure reported since the code last changed."
  (unless (eq? reported-revision (code-revision))
    (set! reported '())
    (set! reported-revision (code-revision)))
  (unless earliest (set! earliest failure))
  (let ((key (list context (likeness (failure-exception failure)))))
    (when (or repeat? (not (member key reported)))
      (unless repeat? (set! reported (cons key reported)))
      (log-error (describe-failure failure #:context context #:origin origin #:outcome outcome)))))

(define* (report-hook-failure! failure hook instance #:optional outcome)
  "Report FAILURE as one of HOOK's method for INSTANCE, with the text OUTCOME."
  (report-failure! failure
                   #:context (format #f "~a of ~a"
                                     (generic-function-name hook) (class-name (class-of instance)))
                   #:origin (hook-procedure hook (class-of instance))
                   #:outcome outcome))

(define (call-reporting context who thunk)
  "Call THUNK as the code of WHO, and report a failure as one in CONTEXT.  Return true if none."
  (match (call-guarded who thunk)
    (#f #t)
    (failure (report-failure! failure #:context context) #f)))

(define (call-hook hook instance)
  "Call HOOK on INSTANCE, and report a failure."
  (let ((procedure (hook-procedure hook (class-of instance))))
    (when procedure
      (and=> (call-guarded instance (lambda () (procedure instance)))
             (lambda (failure) (report-hook-failure! failure hook instance))))))
