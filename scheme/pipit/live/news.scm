;;; News for editors: errors, picked nodes and dragged values, as a stream of lists that Emacs can
;;; read.

(define-module (pipit live news)
  #:use-module (srfi srfi-1)
  #:use-module (pipit abbreviate)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:export (publish! publish-errors! send-news write-for-emacs))

(define items-kept 100)

;; (number . item), newest first.  It is replaced, never changed, so other threads need no lock.
(define items '())
(define last-incident 0)

(on-reset
 (set! items '())
 (set! last-incident 0))

(define (publish! . item)
  "Tell the editors that listen about ITEM: symbols, numbers, strings and lists."
  (set! items (acons (if (null? items) 1 (+ (caar items) 1)) item
                     (at-most (- items-kept 1) items))))

(define (publish-errors!)
  "Publish the errors that are new since the last call."
  (unless (or (null? (incidents)) (= (incident-number (car (incidents))) last-incident))
    (for-each (lambda (incident)
                (when (> (incident-number incident) last-incident)
                  (set! last-incident (incident-number incident))
                  (publish! 'error (getcwd) (incident-text incident))))
              (reverse (incidents)))))

(define (write-for-emacs datum port)
  "Write DATUM on PORT, on one line, in the syntax of Emacs Lisp."
  (cond ((pair? datum)
         (display "(" port)
         (for-each (lambda (part) (write-for-emacs part port) (display " " port)) datum)
         (display ")" port))
        ((string? datum)
         (display "\"" port)
         (string-for-each (lambda (char)
                            (display (case char
                                       ((#\" #\\) (string #\\ char))
                                       ((#\newline) "\\n")
                                       (else char))
                                     port))
                          datum)
         (display "\"" port))
        ((or (not datum) (null? datum)) (display "nil" port))
        ((eq? datum #t) (display "t" port))
        (else (display datum port))))

(define (send-news in out)
  "Write the errors so far to the port OUT, and then all news as it comes, until IN ends."
  (let loop ((sent 0) (first? #t))
    (let ((all items))
      (for-each (lambda (item)
                  (when (or (not first?) (eq? (cadr item) 'error))
                    (newline out)
                    (write-for-emacs (cdr item) out)
                    (newline out)))
                (reverse (take-while (lambda (item) (> (car item) sent)) all)))
      (force-output out)
      (usleep 30000)
      (unless (and (char-ready? in) (eof-object? (read-char in)))
        (loop (if (null? all) 0 (caar all)) #f)))))
