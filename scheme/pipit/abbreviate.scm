;;; Output and lists with a limit, for values and messages whose size is the user's to choose.

(define-module (pipit abbreviate)
  #:use-module (ice-9 binary-ports)
  #:use-module (ice-9 control)
  #:use-module (ice-9 iconv)
  #:export (open-limited-port
            abbreviate
            at-most))

(define* (open-limited-port limit #:optional (overflow noop))
  "Return a port that keeps its first LIMIT bytes, and a thunk that returns them as a string.
The thunk OVERFLOW is called at each write past them."
  (define-values (sink contents) (open-bytevector-output-port))
  (define written 0)
  (define (write! bytes start count)
    (when (< written limit)
      (put-bytevector sink bytes start (min count (- limit written))))
    (set! written (+ written count))
    (when (> written limit) (overflow))
    count)
  (let ((port (make-custom-binary-output-port "limited" write! #f #f #f)))
    (set-port-encoding! port "UTF-8")
    (setvbuf port 'none)
    (values port
            (lambda ()
              (string-append (bytevector->string (contents) "UTF-8" 'substitute)
                             (if (> written limit) "..." ""))))))

(define (abbreviate limit proc)
  "Return what PROC writes to the port it is given, stopping it after LIMIT bytes."
  (define text #f)
  (let/ec stop
    (define-values (port contents) (open-limited-port limit stop))
    (set! text contents)
    (proc port))
  (text))

(define (at-most limit items)
  "Return the first LIMIT of ITEMS, or all of them if there are no more."
  (list-head items (min limit (length items))))
