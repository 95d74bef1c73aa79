;;; The helper: a Guile process that compiles for the game.
;;;
;;; In the game's own process the compiler would make each collection half as long again, and its
;;; garbage would bring on several for each definition.  The helper starts at the first need and is
;;; sent its code, so it has no use for Pipit's paths or its library.  It ends when its socket does,
;;; however the game has ended.

(define-module (pipit live helper)
  #:use-module (ice-9 binary-ports)
  #:use-module (ice-9 match)
  #:use-module (ice-9 threads)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit live bytecode)
  #:use-module (pipit live wire)
  #:use-module (pipit log)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:export (make-helper helper-compile close-helper!))

(define failures-forgiven 2)

(define-record-type <helper>
  (%make-helper lock failures)
  helper?
  (lock helper-lock)
  (failures helper-failures set-helper-failures!)
  (port helper-port set-helper-port!)
  (process helper-process set-helper-process!)
  (closed? helper-closed? set-helper-closed!))

(define (make-helper)
  "Return a helper, which has no process yet."
  (%make-helper (make-mutex) 0))

(define (guile-program)
  (or (getenv "PIPIT_GUILE")
      (find file-exists?
            (map (lambda (name) (in-vicinity (assq-ref %guile-build-info 'bindir) name))
                 (list (string-append "guile-" (effective-version)) "guile")))
      (error "Guile's own program is not installed")))

(define (object-code name)
  (call-with-input-file (search-path %load-compiled-path name) get-bytevector-all #:binary #t))

(define (opening-words sizes)
  `(let ((port (fdopen 0 "r+b")))
     (for-each (lambda (size)
                 (((@ (system vm loader) load-thunk-from-memory)
                   ((@ (ice-9 binary-ports) get-bytevector-n) port size))))
               ',sizes)
     ((module-ref (current-module) 'serve-compiler) port)))

(define (environment)
  ;; Marking in parallel would take the game's core too.
  (cons* "GC_MARKERS=1" "GC_INITIAL_HEAP_SIZE=16M"
         (remove (lambda (setting) (string-prefix? "GC_" setting)) (environ))))

(define (send! helper bytes)
  (%send-all (fileno (helper-port helper)) bytes))

(define (start! helper)
  (define code (map object-code '("pipit/live/wire.go" "pipit/live/bytecode.go")))
  (match (%spawn (list (guile-program) "--no-auto-compile" "-c"
                       (object->string (opening-words (map bytevector-length code))))
                 (environment))
    ((process . descriptor)
     (set-helper-process! helper process)
     (set-helper-port! helper (fdopen descriptor "rb"))))
  (for-each (lambda (bytes) (send! helper bytes)) code)
  (unless (equal? (utf8->string (get-chunk (helper-port helper))) (version))
    (error "Guile's program and its library differ in version")))

(define (stop! helper)
  (let ((process (helper-process helper)))
    (when process
      (set-helper-process! helper #f)
      (and=> (helper-port helper) close-port)
      (set-helper-port! helper #f)
      ;; A host may have waited for it already, and then its number is no longer ours.
      (when (equal? (false-if-exception (car (waitpid process WNOHANG))) 0)
        (kill process SIGKILL)
        (false-if-exception (waitpid process))))))

(define (exchange! helper request)
  (define-values (port contents) (open-bytevector-output-port))
  (define reply #f)
  (put-chunk port request)
  (dynamic-wind
    noop
    (lambda ()
      (unless (helper-process helper) (start! helper))
      (send! helper (contents))
      (set! reply (get-chunk (helper-port helper)))
      reply)
    (lambda () (unless reply (call-with-blocked-asyncs (lambda () (stop! helper)))))))

(define (ask helper request)
  "Return HELPER's reply to REQUEST, or #f if it is closed or keeps failing."
  (define (note-failure! exception)
    (set-helper-failures! helper (+ (helper-failures helper) 1))
    (when (and (> (helper-failures helper) failures-forgiven) (not (helper-closed? helper)))
      (log-warn "compiling inside the game, which may stutter, as ~a does not run"
                (or (false-if-exception (guile-program)) "guile")))
    #f)
  (and (not (helper-closed? helper))
       (<= (helper-failures helper) failures-forgiven)
       (match (with-exception-handler note-failure! (lambda () (exchange! helper request))
                                      #:unwind? #t)
         (#f (ask helper request))
         (reply (set-helper-failures! helper 0) reply))))

(define (helper-compile helper tree level)
  "Return what compile-image would for TREE and LEVEL, but have HELPER do the work if it can."
  (let* ((request (encode (cons tree level)))
         (reply (with-mutex (helper-lock helper) (ask helper request))))
    (cond ((helper-closed? helper) (error "the game has ended"))
          ((not reply) (compile-image tree level))
          ((zero? (bytevector-length reply)) (error "the compiler refuses it"))
          (else reply))))

(define (close-helper! helper)
  "End HELPER's process for good, even if another thread is waiting for it."
  (set-helper-closed! helper #t)
  (false-if-exception (shutdown (helper-port helper) 2))
  (with-mutex (helper-lock helper) (stop! helper)))
