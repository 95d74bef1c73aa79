;;; The REPL server: a thread that accepts clients, and one for each of them.

(define-module (pipit live server)
  #:use-module (ice-9 match)
  #:use-module (ice-9 rdelim)
  #:use-module (ice-9 threads)
  #:use-module (pipit error)
  #:use-module (pipit live repl)
  #:use-module (pipit log)
  #:use-module (pipit worker)
  #:export (start-server))

(define (http-request? port)
  "Return true if PORT opens as a browser's request would, which any web page can have sent here."
  (match (peek-char port)
    ((and (? char?) (? char-upper-case?))
     (let ((line (read-line port)))
       (unread-string (string-append line "\n") port)
       (string-contains line " HTTP/")))
    (_ #f)))

(define (welcome? port)
  (or (not (http-request? port))
      (begin (log-warn "the REPL dropped an HTTP request") #f)))

(define (converse port queue module)
  (setvbuf port 'block)
  (set-port-encoding! port "UTF-8")
  (set-port-filename! port "REPL")
  (with-exception-handler
      (lambda (exception) (log-debug "a REPL client is gone: ~a" (describe-exception exception)))
    (lambda () (serve-repl port port queue module #:welcome? welcome?))
    #:unwind? #t))

(define (close-quietly port)
  ;; Closing flushes first; if that fails it has emptied the buffer, and the next try goes through.
  (or (false-if-exception (close-port port)) (false-if-exception (close-port port))))

(define (start-server socket queue module)
  "Serve REPLs to the clients of the listening SOCKET, with MODULE and QUEUE as for serve-repl.
Return a thunk that stops the server, to be called once QUEUE is closed."
  (define lock (make-mutex))
  (define clients '())                  ; (port . thread) ...
  (define open? #t)
  (define (serve port)
    (dynamic-wind
      noop
      (lambda () (converse port queue module))
      (lambda ()
        (with-mutex lock (set! clients (assq-remove! clients port)))
        (close-quietly port))))
  (define (admit port)
    (with-mutex lock (set! clients (acons port (start-worker (lambda () (serve port))) clients))))
  (define (accept-clients)
    (match (false-if-exception (and (pair? (car (select (list socket) '() '() 1)))
                                    (accept socket)))
      ((port . _)
       (fcntl port F_SETFD FD_CLOEXEC)  ; macOS has no SOCK_CLOEXEC.
       (admit port))
      (#f (when open? (usleep 10000))))
    (when open? (accept-clients)))
  (define (hang-up! directions)
    (for-each (lambda (thread) (ended-within? thread 0.2))
              (with-mutex lock
                (map (match-lambda
                       ((port . thread) (false-if-exception (shutdown port directions)) thread))
                     clients))))
  (define acceptor (start-worker (lambda () (dynamic-wind noop accept-clients
                                                          (lambda () (close-port socket))))))
  (lambda ()
    (set! open? #f)
    (false-if-exception (shutdown socket 2))
    (ended-within? acceptor 0.2)
    ;; A client that asked the game to quit still gets its answer, if it is reading.
    (hang-up! 0)
    (hang-up! 2)))
