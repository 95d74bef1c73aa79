;;; Other programs, above all pipit itself, run as a user would run them.

(define-module (support program)
  #:use-module (ice-9 match)
  #:use-module (ice-9 popen)
  #:use-module (ice-9 regex)
  #:use-module (ice-9 string-fun)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9)
  #:use-module (support check)
  #:export (need-program launch finish run program-id program-output program-log
                         exit-status output-of log-of
                         play connect-repl tell reply ask value-of expect-frames-advance compiled?
                         save edit))

(define (need-program name)
  "Skip this test unless the program NAME is installed."
  (unless (search-path (parse-path (getenv "PATH")) name)
    (skip (string-append name " is not installed"))))

(define-record-type <program>
  (make-program id output-file log-file status)
  program?
  (id program-id)
  (output-file program-output-file)
  (log-file program-log-file)
  (status program-status set-program-status!))

(define launches 0)

(define (ended? program)
  (or (program-status program)
      (match (waitpid (program-id program) WNOHANG)
        ((0 . _) #f)
        ((_ . status) (set-program-status! program status) #t))))

(define* (launch command #:key (input ""))
  "Start COMMAND, a list that may begin with settings such as \"A=1\", in the scratch directory."
  (set! launches (+ launches 1))
  (let* ((file (lambda (kind text) (write-text (format #f ".~a-~a" kind launches) text)))
         (output (file "output" ""))
         (log (file "log" "")))
    ;; Only Guile's pipes start a program safely when there are threads, and tell its id.
    (call-with-values
        (lambda ()
          (pipeline
           `(("sh" "-c" "cd \"$1\"; exec <\"$2\" >\"$3\" 2>\"$4\"; shift 4; exec env \"$@\"" "sh"
              ,(scratch) ,(file "input" input) ,output ,log
              ,(string-append "XDG_RUNTIME_DIR=" (scratch))
              ,(string-append "XDG_CACHE_HOME=" (scratch ".cache"))
              ,(string-append "XDG_DATA_HOME=" (scratch ".data"))
              ,@command))))
      (lambda (from to ids)
        (close-port from)
        (close-port to)
        (let ((program (make-program (car ids) output log #f)))
          (after-test (lambda ()
                        (unless (ended? program)
                          (kill (program-id program) SIGTERM)
                          (unless (any (lambda (_) (usleep 20000) (ended? program)) (iota 100))
                            (kill (program-id program) SIGKILL)
                            (waitpid (program-id program))))
                        (let ((text (program-log program)))
                          (display (string-take-right text (min 4000 (string-length text)))))))
          program)))))

(define (program-output program)
  "Return what PROGRAM has written to standard output."
  (read-text (program-output-file program)))

(define (program-log program)
  "Return what PROGRAM has written to standard error."
  (read-text (program-log-file program)))

(define (finish program)
  "Wait for PROGRAM to end, and return its exit status."
  (await (ended? program))
  (status:exit-val (program-status program)))

(define (run . command)
  "Run COMMAND to its end, and return (EXIT-STATUS OUTPUT LOG)."
  (let* ((program (launch command))
         (status (finish program)))
    (list status (program-output program) (program-log program))))

(define exit-status first)
(define output-of second)
(define log-of third)

(define (repl-address program)
  (match:substring (await (string-match "REPL listening on ([^\n]*)\n" (program-log program))) 1))

(define (connect-repl program)
  "Return a port that is connected to PROGRAM's REPL, and has read the first prompt."
  (let* ((address (repl-address program))
         (tcp? (string-prefix? "127.0.0.1:" address))
         (port (socket (if tcp? PF_INET PF_UNIX) SOCK_STREAM 0)))
    (fcntl port F_SETFD FD_CLOEXEC)
    (if tcp?
        (connect port AF_INET INADDR_LOOPBACK (string->number (substring address 10)))
        (connect port AF_UNIX address))
    (setvbuf port 'block)
    (set-port-encoding! port "UTF-8")
    (after-test (lambda () (false-if-exception (close-port port))))
    (reply port)
    port))

(define (play source . options)
  "Run SOURCE as main.scm, headless.  Return the program and a connection to its REPL."
  (let ((program (launch `("pipit" "run" ,(write-text "main.scm" source) "--headless" ,@options))))
    (values program (connect-repl program))))

(define (tell port text)
  "Send TEXT, and a newline, to the REPL at PORT."
  (display (string-append text "\n") port)
  (force-output port))

(define (reply port)
  "Return what the REPL at PORT says before its next prompt, or before it hangs up."
  (let loop ((lines '()) (line '()))
    (unless (or (char-ready? port) (any (lambda (_) (pair? (car (select (list port) '() '() 1))))
                                        (iota 60)))
      (error "the REPL does not answer"))
    (let ((char (read-char port)))
      (cond ((or (eof-object? char)
                 (and (eqv? char #\space) (pair? line) (eqv? (car line) #\>)
                      (string-prefix? "scheme@" (reverse-list->string line))))
             (string-join (reverse lines) "\n"))
            ((eqv? char #\newline) (loop (cons (reverse-list->string line) lines) '()))
            (else (loop lines (cons char line)))))))

(define (ask port request)
  "Send REQUEST, a string or a form, to the REPL at PORT and return the reply."
  (tell port (if (string? request) request (object->string request)))
  (reply port))

(define (value-of port form)
  "Return the value of FORM in the REPL at PORT."
  (let* ((text (ask port form))
         (found (string-match "^\\$[0-9]+ = " text)))
    (unless found (error "no value:" text))
    (call-with-input-string (match:suffix found) read)))

(define (expect-frames-advance port)
  "Expect the game at PORT to go on drawing frames."
  (let ((before (value-of port '((@ (pipit) frame-count)))))
    (await (> (value-of port '((@ (pipit) frame-count))) (+ before 2)))))

(define (compiled? port name)
  "Return true if the procedure NAME, in the game at PORT, has compiled code."
  (value-of port `(not (equal? (cadr ((@ (system vm program) program-source) ,name 0))
                               "ice-9/eval.scm"))))

(define (save port name text)
  "Save TEXT as the scratch file NAME, as editors do, and wait until the game at PORT has reloaded
it."
  (let* ((count '((@ (pipit live reload) reload-count)))
         (before (value-of port count)))
    (rename-file (write-text (string-append name ".new") text) (scratch name))
    (await (> (value-of port count) before))))

(define (edit port name . changes)
  "Save the scratch file NAME with CHANGES, which are an old text, a new one, and so on."
  (save port name
        (let loop ((text (read-text (scratch name))) (changes changes))
          (match changes
            (() text)
            ((old new . rest)
             (expect-text text old)
             (loop (string-replace-substring text old new) rest))))))
