;;; Other programs, and the figures that they print as NAME=NUMBER.

(define-module (harness process)
  #:use-module (ice-9 match)
  #:use-module (ice-9 popen)
  #:use-module (ice-9 rdelim)
  #:use-module (ice-9 textual-ports)
  #:use-module (srfi srfi-1)
  #:export (source scratch read-text installed? note milliseconds run-program))

(define (source name)
  "Return the absolute name of NAME in bench/."
  (in-vicinity (getenv "BENCH_SOURCE") name))

(define (scratch name)
  "Return the absolute name of NAME in a folder that is deleted at the end."
  (in-vicinity (getenv "BENCH_SCRATCH") name))

(define (read-text file)
  "Return the contents of FILE."
  (call-with-input-file file get-string-all))

(define (installed? program)
  "Return true if PROGRAM is on PATH."
  (search-path (parse-path (getenv "PATH")) program))

(define (note template . arguments)
  "Print a line on standard error, which keeps it out of the report."
  (format (current-error-port) "bench: ~a~%" (apply format #f template arguments))
  (force-output (current-error-port)))

(define (milliseconds)
  "Return the real time."
  (/ (get-internal-real-time) internal-time-units-per-second 1e-3))

(define (figures-in line)
  (filter-map (lambda (word)
                (match (string-split word #\=)
                  ((name (= string->number (? number? value))) (cons (string->symbol name) value))
                  (_ #f)))
              (string-tokenize line)))

(define* (run-program command #:key (meanwhile noop))
  "Run COMMAND, a list that may begin with settings such as \"A=1\", in bench/scenes, and call the
thunk MEANWHILE.  Return its figures as an alist; or if it fails, show its log and return #f.  The
line \"shown\" gives the figure shown_ms: how long after the start it came."
  (let* ((start (milliseconds))
         (output (apply open-pipe* OPEN_READ
                        "sh" "-c" "cd \"$1\"; exec 2>\"$2\"; shift 2; exec \"$@\"" "sh"
                        (source "scenes") (scratch "log")
                        "timeout" "--foreground" "--kill-after=5" "600" "env" command)))
    (meanwhile)
    (let loop ((figures '()))
      (match (read-line output)
        ("shown" (loop (acons 'shown_ms (- (milliseconds) start) figures)))
        ((? string? line) (loop (append (figures-in line) figures)))
        (_ (cond ((zero? (close-pipe output)) figures)
                 (else (note "failed: ~a~%~a" (string-join command) (read-text (scratch "log")))
                       #f)))))))
