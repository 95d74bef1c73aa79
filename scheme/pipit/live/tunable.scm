;;; Tunables: numbers that the author drags in the game's window, and that Emacs writes back.

(define-module (pipit live tunable)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit live news)
  #:use-module (pipit math)
  #:use-module (pipit ownership)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:export (define-tunable tunables tunable-name tunable-value tunable-fraction tune!
             tuning-count publish-tunable!))

(define-record-type <tunable>
  (make-tunable name module file low high whole?)
  tunable?
  (name tunable-name)
  (module tunable-module)
  (file tunable-file)
  (low tunable-low)
  (high tunable-high)
  (whole? tunable-whole?))

(document (tunable-name "Return the name of TUNABLE's variable."))

(define all '())

(define tunings 0)

(on-reset (set! all '()))

(define (tuning-count)
  "Return how often tune! has been called."
  tunings)

(define (tunables)
  "Return the tunables, in the order in which they were first defined."
  all)

(define* (declare-tunable file name value #:key range)
  (check-argument 'define-tunable "a number" finite-real? value)
  (match (or range (if (zero? value) '(-1 1) (sort (list 0 (* 2 value)) <)))
    (((? finite-real? low) (? (lambda (high) (and (finite-real? high) (> high low))) high))
     (let* ((same? (lambda (old) (and (eq? (tunable-name old) name)
                                      (eq? (tunable-module old) (current-module)))))
            (old (find same? all))
            (new (make-tunable name (current-module) (or file (and=> old tunable-file)) low high
                               (and (exact-integer? value) (exact-integer? low)
                                    (exact-integer? high)))))
       (set! all (if old
                     (map (lambda (other) (if (same? other) new other)) all)
                     (append all (list new))))
       (on-retraction (set! all (delq new all)))
       value))
    (_ (wrong-argument 'define-tunable "a #:range of (low high)" range))))

(define-syntax define-tunable
  (lambda (form)
    "(define-tunable NAME NUMBER [#:range '(LOW HIGH)])
Define NAME as an ordinary variable that holds NUMBER, with a slider in the game's window.  It stays
whole if NUMBER and its range are exact integers.  The range is by default from 0 to twice NUMBER,
or for 0 from -1 to 1."
    (syntax-case form ()
      ((_ name value option ...)
       (identifier? #'name)
       (let ((file (assq-ref (or (syntax-source form) '()) 'filename)))
         #`(define name
             (declare-tunable #,(and (string? file) (absolute-file-name? file) file)
                              'name value option ...)))))))

(define (tunable-value tunable)
  "Return the value of TUNABLE's variable."
  (module-ref (tunable-module tunable) (tunable-name tunable)))

(define (tunable-fraction tunable)
  "Return how far along its range TUNABLE is, from 0 to 1."
  (let ((value (tunable-value tunable)))
    (if (finite-real? value)
        (clamp (/ (- value (tunable-low tunable)) (- (tunable-high tunable) (tunable-low tunable)))
               0 1)
        0)))

(define (tune! tunable fraction)
  "Set TUNABLE to FRACTION of the way along its range, rounded to a number that is short to write."
  (let* ((low (tunable-low tunable))
         (high (tunable-high tunable))
         (digit (expt 10 (- (inexact->exact (floor (log10 (- high low)))) 2)))
         (step (if (tunable-whole? tunable) (max 1 digit) digit))
         (value (* step (round (/ (inexact->exact (lerp low high (clamp fraction 0 1))) step)))))
    (set! tunings (+ tunings 1))
    (module-set! (tunable-module tunable) (tunable-name tunable)
                 (if (tunable-whole? tunable)
                     (clamp value low high)
                     (clamp (exact->inexact value) low high)))))

(define (publish-tunable! tunable)
  "Have editors write TUNABLE's value into its definition."
  (publish! 'tuned (tunable-file tunable) (symbol->string (tunable-name tunable))
            (object->string (tunable-value tunable))))
