;;; Where the REPL listens.  It runs any code, so only its owner may reach it by default.

(define-module (pipit live listen)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:export (listen-on-port listen-on-path listen-privately))

(define longest-path 103)               ; bytes in a socket's name, on every system

(define (listening family bind!)
  (let ((server (socket family SOCK_STREAM 0)))
    (fcntl server F_SETFD FD_CLOEXEC)
    (with-exception-handler
        (lambda (exception) (close-port server) (raise-exception exception))
      (lambda () (bind! server) (listen server 16) server)
      #:unwind? #t)))

(define (listen-on-port port)
  "Return a socket that listens on PORT of the loopback interface, and its address as text."
  (let ((server (call-with-file-errors (format #f "port ~a" port)
                  (lambda ()
                    (listening PF_INET
                               (lambda (server)
                                 (setsockopt server SOL_SOCKET SO_REUSEADDR 1)
                                 (bind server AF_INET INADDR_LOOPBACK port)))))))
    (values server (format #f "127.0.0.1:~a" (sockaddr:port (getsockname server))))))

(define (answers? path)
  (let* ((probe (socket PF_UNIX SOCK_STREAM 0))
         (answered? (catch 'system-error
                      (lambda () (connect probe AF_UNIX path) #t)
                      (lambda error (not (= (system-error-errno error) ECONNREFUSED))))))
    (close-port probe)
    answered?))

(define (obstacle path)
  "Return why PATH cannot be listened on, or #f.  Clear away a socket that a dead game left there."
  (let ((info (false-if-exception (lstat path))))
    (cond ((> (string-utf8-length path) longest-path)
           (format #f "a socket's name can have only ~a bytes" longest-path))
          ((not info) #f)
          ((not (eq? (stat:type info) 'socket)) "this exists and is not a socket")
          ((answers? path) "another program is listening here")
          (else (delete-file path) #f))))

(define (listen-on-path path)
  "Return a Unix socket that listens at PATH and that only this user can connect to, and PATH."
  (call-with-file-errors path
    (lambda ()
      (and=> (obstacle path) (lambda (cause) (raise-load-error path cause)))
      ;; Nobody can connect before listen is called, so this is in time.
      (values (listening PF_UNIX (lambda (server) (bind server AF_UNIX path) (chmod path #o600)))
              path))))

(define (claim-directory name)
  (false-if-exception (mkdir name #o700))
  (let ((info (false-if-exception (lstat name))))
    (and info
         (eq? (stat:type info) 'directory)
         (= (stat:uid info) (getuid))
         (begin (chmod name #o700) name))))

(define (private-directory)
  (define (in-variable variable)
    (let ((base (getenv variable)))
      (and base (absolute-file-name? base) (< (string-utf8-length base) 64) (in-base base))))
  (define (in-base base)
    (or (claim-directory (in-vicinity base "pipit"))
        (claim-directory (in-vicinity base (format #f "pipit-~a" (getuid))))))
  (or (in-variable "XDG_RUNTIME_DIR")
      (in-variable "TMPDIR")
      (in-base "/tmp")
      (raise-load-error "/tmp/pipit" "cannot make a private directory for the REPL's socket")))

(define (listen-privately name)
  "Return a Unix socket in a private directory, called after NAME and not yet taken, and its path."
  (define plain (char-set-adjoin (char-set-intersection char-set:ascii char-set:letter+digit) #\_))
  (define stem (string-map (lambda (char) (if (char-set-contains? plain char) char #\-))
                           (string-take name (min 16 (string-length name)))))
  (define directory (private-directory))
  (let try ((number 1))
    (let ((path (in-vicinity directory
                             (if (= number 1)
                                 (format #f "~a.sock" stem)
                                 (format #f "~a-~a.sock" stem number)))))
      ;; Another game may be starting at this very moment, so there is no use in looking first.
      (with-exception-handler
          (lambda (exception) (if (< number 100) (try (+ number 1)) (raise-exception exception)))
        (lambda () (listen-on-path path))
        #:unwind? #t))))
