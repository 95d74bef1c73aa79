;;; A conversation with one REPL client, on a thread of its own, in the dialect that Geiser expects.
;;;
;;; This thread does all the reading and writing, so a slow, silent or vanished client costs the
;;; game nothing.  It runs none of the game's code.

(define-module (pipit live repl)
  #:use-module (ice-9 match)
  #:use-module (ice-9 rdelim)
  #:use-module (srfi srfi-1)
  #:autoload (ice-9 documentation) (object-documentation)
  #:autoload (system repl command) (meta-command)
  #:autoload (system repl common) (make-repl)
  #:use-module (pipit error)
  #:use-module (pipit live ahead)
  #:use-module (pipit live command)
  #:use-module (pipit live history)
  #:use-module (pipit live inspect)
  #:use-module (pipit live jobs)
  #:use-module (pipit live loader)
  #:use-module (pipit live news)
  #:use-module (pipit live optimizer)
  #:autoload (pipit live profile) (start-profile! end-profile! profile-form)
  #:use-module (pipit live request)
  #:use-module (pipit live source)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit watchdog)
  #:use-module (pipit worker)
  #:export (serve-repl))

(define usual-profile-seconds 3)
(define longest-profile-seconds 600)

(define-record-type <client>
  (make-client in out queue module terminal?)
  client?
  (in client-in)
  (out client-out)
  (queue client-queue)
  (terminal? client-terminal?)
  (module client-module-thunk set-client-module-thunk!))

(define (client-module client)
  ((client-module-thunk client)))

(define (ask client thunk)
  (or (call-on-main-thread (client-queue client)
                           (lambda () (run-request (client-module client) thunk)))
      (failed-reply 'quit "the game has ended")))

(define (await-compilation client form enter-module)
  (define ready? (const #t))
  (when (worth-holding? form)
    (ask client (lambda () (enter-module) (set! ready? (hold-request form))))
    (while (not (ready?)) (usleep 4000))))


;;; Answers

(define (answer-plainly client thunk)
  (define names '())
  (define (run)
    (call-with-values thunk
      (lambda results
        (let ((shown (remove unspecified? results)))
          (set! names (map-in-order remember-result! shown))
          (apply values shown)))))
  (let ((reply (ask client run)))
    (and=> (reply-module reply) (lambda (module) (set-client-module-thunk! client (const module))))
    (if (and (client-terminal? client) (eq? (reply-error reply) 'quit))
        'leave
        (print-reply client reply names))))

(define (print-reply client reply names)
  (let ((out (client-out client)) (output (reply-output reply)))
    (display output out)
    (unless (or (string-null? output) (string-suffix? "\n" output)) (newline out))
    (for-each (lambda (name result) (format out "~a = ~a~%" name (cdr result)))
              names (reply-results reply))))

(define (print-retort client reply)
  (write `(,(match (reply-error reply)
              (#f `(result ,@(map cdr (reply-results reply))))
              ('%exception '(error (key . error)))
              (kind `(error (key . ,kind))))
           (output . ,(reply-output reply)))
         (client-out client))
  (newline (client-out client)))


;;; Geiser's commands

(define (enter-module! name)
  (match name
    (((? symbol?) ..1)
     (load-game-module! name)
     (and=> (resolve-module name #:ensure #f) set-current-module))
    (_ #f)))

(define (await-optimizer)
  ;; Only compiled procedures know their files and their arguments' names.
  (let wait ((naps 300))
    (when (and (optimizing?) (positive? naps))
      (usleep 10000)
      (wait (- naps 1)))))

(define (geiser-eval client)
  (let* ((in (client-in client))
         (module (read in))
         (form (read-bounded in))
         (arguments (read in)))
    (read-line in)
    (if (null? arguments)
        (await-compilation client form (lambda () (enter-module! module)))
        (await-optimizer))
    (ask client
         (lambda ()
           (enter-module! module)
           (if (null? arguments)
               (evaluate-from-repl form)
               (primitive-eval `(',(eval (syntax->datum form) (resolve-module '(geiser emacs)))
                                 ,@arguments)))))))

(define (geiser-load-file client)
  (let ((file (read (client-in client))))
    (ask client (lambda () (load-source file (resolve-module '(guile-user))) file))))


;;; Guile's commands

(define (read-rest-of-line port)
  (match (read-line port)
    ((? eof-object?) "")
    (line line)))

(define (import-modules client specifications)
  ;; Geiser's own take a while to load, and do not touch the game.
  (for-each (match-lambda
              ((and ('geiser . _) name) (resolve-interface name))
              (_ #f))
            specifications)
  (answer-plainly client
                  (lambda ()
                    (evaluate-from-repl (datum->syntax #f `(use-modules ,@specifications))))))

(define (run-guile-command client name line)
  (answer-plainly client
                  (lambda ()
                    (when (memq name '(m module in)) (enter-known-module! line))
                    (with-input-from-string (format #f "~a ~a~%" name line)
                      (lambda () (meta-command (make-repl 'scheme))))
                    (values))))

(define (enter-known-module! line)
  (match (false-if-exception (call-with-input-string line read))
    (((? symbol? name) ..1) (load-game-module! name))
    (_ #f)))

(define (profile-frames client seconds)
  (let ((reply (ask client start-profile!)))
    (cond ((reply-error reply) (print-reply client reply '()))
          (else (let ((deadline (seconds-from-now seconds)))
                  (while (< (seconds-from-now 0) deadline) (usleep 20000)))
                (answer-plainly client end-profile!)))))

(define (profile client arguments)
  (resolve-interface '(pipit live profile)) ; on this thread
  (match arguments
    (() (profile-frames client usual-profile-seconds))
    (((? real? seconds)) (profile-frames client (min seconds longest-profile-seconds)))
    ((form . options) (answer-plainly client (lambda () (profile-form form options))))))

;; Guile's own evaluates the name, which fails for a macro.
(define (describe client line)
  (match (read-all line)
    (((? symbol? name))
     (answer-plainly client
                     (lambda ()
                       (display (or (object-documentation
                                     (if (defined? name)
                                         (module-ref (current-module) name)
                                         (primitive-eval name)))
                                    "It has no docstring."))
                       (values))))
    (_ (run-guile-command client 'describe line))))

(define (answer-editor client question)
  (let* ((answer #f)
         (reply (ask client
                     (lambda ()
                       (set! answer (apply (module-ref (resolve-interface '(pipit live editor))
                                                       (car question))
                                           (cdr question)))))))
    (newline (client-out client))
    (write-for-emacs (if (reply-error reply)
                         (list 'failure (reply-output reply))
                         (list 'answer answer))
                     (client-out client))
    (newline (client-out client))
    #f))

(define (unreadable exception)
  (failed-reply 'read-error (describe-exception exception)))

(define (discard-input! port)
  (when (and (char-ready? port) (char? (read-char port)))
    (discard-input! port)))

(define (call-reading client print thunk)
  "Call THUNK.  If it cannot read its request, drop what has arrived and answer with PRINT."
  (with-exception-handler
      (lambda (exception)
        (when (eq? (exception-kind exception) 'system-error) (raise-exception exception))
        (discard-input! (client-in client))
        (print (unreadable exception))
        #f)
    thunk
    #:unwind? #t))

(define (run-command client)
  (define (retort command)
    (define (print reply) (print-retort client reply))
    (call-reading client print (lambda () (print (command client))))
    #f)
  (match (read (client-in client))
    ('geiser-eval (retort geiser-eval))
    ('geiser-load-file (retort geiser-load-file))
    ('geiser-no-values #f)
    ('geiser-newline (newline (client-out client)) #f)
    ('interrupt (format (client-out client) "~a~%" (if (request-interrupt!) "interrupted" "idle"))
                #f)
    ('pipit (answer-editor client (read-all (read-rest-of-line (client-in client)))))
    ('pipit-news (send-news (client-in client) (client-out client)) 'leave)
    ((or 'bt 'backtrace 'locals 'frame 'error)
     (read-rest-of-line (client-in client))
     (answer-plainly client (lambda () (show-error) (values))))
    ((or 'profile 'pr) (profile client (read-all (read-rest-of-line (client-in client)))))
    ((or 'd 'describe) (describe client (read-rest-of-line (client-in client))))
    ((or 'q 'quit) 'leave)
    (name (let ((line (read-rest-of-line (client-in client))))
            (match (and (memq name '(use import)) (read-all line))
              ((or #f ()) (run-guile-command client name line))
              (specifications (import-modules client specifications)))))))

(define (serve-request client)
  "Read and answer one request.  Return leave if it ends the conversation."
  (call-reading client (lambda (reply) (print-reply client reply '()))
                (lambda ()
                  (if (eqv? (peek-char (client-in client)) #\,)
                      (begin (read-char (client-in client)) (run-command client))
                      (match (read-bounded (client-in client))
                        ((? eof-object?) 'leave)
                        (form (await-compilation client form noop)
                              (answer-plainly client (lambda () (evaluate-from-repl form)))))))))

(define* (serve-repl in out queue module #:key (welcome? (const #t)) terminal?)
  "Serve a REPL on the ports IN and OUT, starting in the module that the thunk MODULE gives and
evaluating through the job QUEUE, until the client leaves.  Serve nothing unless (WELCOME? IN).  At
a TERMINAL?, exit is a way to leave too."
  (define client (make-client in out queue module terminal?))
  (define (prompt)
    (format out "scheme@~a> " (module-name (client-module client)))
    (force-output out))
  (define (await-request)
    (when (and terminal? (eqv? (peek-char in) #\newline))
      (read-char in)
      (prompt)
      (await-request))
    (skip-blanks in)
    (char? (peek-char in)))
  (format out "Pipit ~a on GNU Guile ~a~%" (%version) (version))
  (prompt)
  (when (welcome? in)
    (let loop ()
      (when (and (await-request)
                 (not (eq? (serve-request client) 'leave)))
        ;; Geiser sends two forms as one request, and takes a prompt for the end of the reply.
        (skip-blanks in char-ready?)
        (if (char-ready? in) (force-output out) (prompt))
        (loop))))
  (force-output out))
