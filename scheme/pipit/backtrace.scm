;;; A failure in words: its places in the game's own code, and their frames' variables.

(define-module (pipit backtrace)
  #:use-module (ice-9 exceptions)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:autoload (system vm frame) (frame-bindings binding-name binding-ref)
  #:autoload (system vm program) (program? program-code program-source)
  #:use-module (pipit abbreviate)
  #:use-module (pipit error)
  #:use-module (pipit guard)
  #:use-module (pipit place)
  #:export (failure-trail failure-fingerprint frame-variables describe-failure
                          describe-guardedly))

(define frames-searched 200)
(define places-shown 8)

(define (source-place address source)
  (match source
    ((_ "ice-9/eval.scm" . _) 'interpreted)
    ((_ (? string? file) line . _) (address->place address file (+ line 1)))
    (_ #f)))

(define (stack-trail stack)
  (let loop ((frame (and stack (stack-ref stack 0))) (left frames-searched))
    (if (and frame (positive? left))
        (let ((rest (loop (frame-previous frame) (- left 1))))
          (match (source-place (frame-instruction-pointer frame) (frame-source frame))
            (#f rest)
            (place (acons place frame rest))))
        '())))

(define (syntax-error-place exception)
  (match (cons (exception-kind exception) (exception-args exception))
    (('syntax-error _ _ (? list? source) . _)
     (let ((file (assq-ref source 'filename)))
       (and (string? file) (absolute-file-name? file)
            (make-place file (+ (assq-ref source 'line) 1)))))
    (_ #f)))

(define (origin-place origin)
  (if (and (procedure? origin) (program? origin))
      (source-place (program-code origin) (program-source origin 0))
      origin))

(define* (failure-trail failure #:optional origin)
  "Return the game's own places in FAILURE, innermost first, each as (PLACE . FRAME), where FRAME
may be #f.  A tail call leaves no frame, so the last resort is ORIGIN: a place, or the procedure
that ran."
  (define (known trail) (filter (compose place? car) trail))
  (let* ((frames (stack-trail (failure-stack failure)))
         (compiled-innermost? (and (pair? frames) (place? (caar frames))))
         (trail (known `((,(syntax-error-place (failure-exception failure)) . #f)
                         (,(and (not compiled-innermost?) (failure-site failure)) . #f)
                         ,@frames))))
    (if (null? trail) (known `((,(origin-place origin) . #f))) trail)))

(define (frame-variables frame)
  "Return the local variables that FRAME still has, as (NAME . VALUE)."
  (filter-map (lambda (binding)
                (let ((name (binding-name binding)))
                  (and (symbol? name)
                       (not (memq name '(closure tmp t _)))
                       (false-if-exception (cons name (binding-ref binding))))))
              (if frame (frame-bindings frame) '())))

(define (describe-guardedly exception)
  "Return EXCEPTION in words.  Printing its values runs the game's write methods, under a guard."
  (let ((text (format #f "~a, with a value that cannot be printed" (exception-kind exception))))
    (call-guarded #f (lambda () (set! text (describe-exception exception))))
    text))

(define (failure-fingerprint failure)
  "Return what is equal for failures at the same point of the same code, without looking up any
line."
  (let loop ((frame (and (failure-stack failure) (stack-ref (failure-stack failure) 0))) (left 10))
    (if (and frame (positive? left))
        (cons (frame-instruction-pointer frame) (loop (frame-previous frame) (- left 1)))
        (list (exception-kind (failure-exception failure))
              (and=> (failure-site failure) object-address)))))

(define* (describe-failure failure #:key context origin outcome)
  "Return FAILURE in words, with its place and backtrace.  CONTEXT says what was running, and
OUTCOME what comes of it.  ORIGIN is as for failure-trail."
  (let ((places (delete-duplicates (map (compose place->string car)
                                        (failure-trail failure origin)))))
    (string-concatenate
     `(,@(if (null? places) '() (list (car places) ": "))
       ,@(if context (list "in " context ": ") '())
       ,(describe-guardedly (failure-exception failure))
       ,@(if outcome (list "; " outcome) '())
       ,@(map (lambda (place) (string-append "\n  " place ": called from here"))
              (if (null? places) '() (cdr (at-most places-shown places))))))))
