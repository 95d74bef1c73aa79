;;; Tables in Markdown.  A round is an alist from trials to their figures, or to #f if they failed.

(define-module (harness report)
  #:use-module (ice-9 format)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (harness engines)
  #:use-module (harness rows)
  #:export (print-table comparison-cells counts-cells garbage-cells incomplete?))

(define failed? #f)

(define (incomplete?)
  "Return true if a figure that should have been measured was missing from a table."
  failed?)

(define (print-table title legend headings lines)
  "Print a section with a table of LINES, each a list of strings or #f for one that failed."
  (define (print-line cells)
    (unless (every identity cells) (set! failed? #t))
    (format #t "|~{ ~a |~}~%" (map (lambda (cell) (or cell "failed")) cells)))
  (unless (null? lines)
    (format #t "## ~a~%~%~a~%~%" title legend)
    (for-each print-line (cons* headings (map (const "---") headings) lines))
    (newline)
    (force-output)))

(define (median numbers)
  (let ((sorted (sort numbers <)) (count (length numbers)))
    (/ (+ (list-ref sorted (quotient count 2)) (list-ref sorted (quotient (- count 1) 2))) 2)))

(define (samples rounds trial figure)
  (let ((numbers (map (lambda (round) (assq-ref (or (assoc-ref round trial) '()) figure)) rounds)))
    (and (every identity numbers) numbers)))

(define (three-digits number)
  (cond ((>= number 100) (format #f "~:d" (inexact->exact (round number))))
        (else (format #f "~,vf" (cond ((>= number 10) 1) ((>= number 1) 2) (else 3)) number))))

(define* (spread numbers #:optional (unit "") (per 1))
  (define (text pick) (three-digits (/ (pick numbers) per)))
  (format #f "~a~a (~a–~a)" (text median) unit
          (text (lambda (all) (apply min all))) (text (lambda (all) (apply max all)))))

(define (count-cell trial scale)
  (if (trial-count trial) (format #f "~:d" (scale-count (trial-count trial) scale)) ""))

(define (comparison-cells comparison rounds scale)
  "Return the line of a table for COMPARISON in ROUNDS, whose counts were multiplied by SCALE."
  (let* ((figure (comparison-figure comparison))
         (trials (list (comparison-ours comparison) (comparison-theirs comparison)))
         (skipped? (not (every engine-ready? trials))))
    (define (figure-cell trial)
      (match (and (engine-ready? trial) (or (samples rounds trial figure) 'failed))
        (#f "skipped")
        ('failed #f)
        (numbers (if (eq? figure 'peak_kb) (spread numbers " MiB" 1024) (spread numbers " ms")))))
    (define ratios
      (match (map (lambda (trial) (samples rounds trial figure)) trials)
        (((? list? ours) (? list? theirs)) (map / ours theirs))
        (_ #f)))
    (define (target-cell target)
      (cond ((not target) "")
            ((not ratios) (number->string target))
            (else (format #f "~a ~:[missed~;met~]" target (<= (median ratios) target)))))
    (list (comparison-title comparison) (count-cell (first trials) scale)
          (figure-cell (first trials)) (comparison-against comparison) (figure-cell (second trials))
          (if skipped? "" (and ratios (spread ratios)))
          (target-cell (comparison-must comparison)) (target-cell (comparison-aim comparison))
          (number->string (length rounds)))))

(define (scene-cells trial scale)
  (list (format #f "`~a.scm`" (trial-scene trial)) (count-cell trial scale)))

(define (counts-cells trial rounds scale)
  "Return the line of a table for what the Pipit TRIAL allocated and drew in ROUNDS."
  (append (scene-cells trial scale)
          (map (lambda (figure)
                 (and=> (samples rounds trial figure)
                        (lambda (numbers) (format #f "~:d" (round (median numbers))))))
               '(bytes_per_frame draw_calls))))

(define (garbage-cells trial bytes limit scale)
  "Return the line of a table for TRIAL, which allocated BYTES a frame.  LIMIT may be #f."
  (append (scene-cells trial scale)
          (list (and bytes (format #f "~:d" bytes))
                (if (and bytes limit)
                    (format #f "~:d ~:[missed~;met~]" limit (< bytes limit))
                    ""))))
