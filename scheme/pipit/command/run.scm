;;; The commands run and repl.

(define-module (pipit command run)
  #:use-module (ice-9 match)
  #:use-module (pipit asset define)
  #:use-module (pipit command options)
  #:use-module (pipit command play)
  #:use-module (pipit file)
  #:use-module (pipit game)
  #:use-module (pipit guard)
  #:use-module (pipit live loader)
  #:use-module (pipit live optimizer)
  #:use-module (pipit report)
  #:export (run-main repl-main))

(define (main-file name)
  (let ((file (resolve-file-name name)))
    (call-with-file-errors file
      (lambda ()
        (let ((main (if (file-is-directory? file) (in-vicinity file "main.scm") file)))
          (call-with-file-errors main (lambda () (stat main)))
          (in-vicinity (canonicalize-path (dirname main)) (basename main)))))))

(define (game-name file)
  (let ((name (basename file ".scm")))
    (if (string=? name "main") (basename (dirname file)) name)))

(define (cache-directory file)
  (define (setting name)
    (and=> (getenv name) (lambda (value) (and (absolute-file-name? value) value))))
  (and=> (or (setting "XDG_CACHE_HOME")
             (and=> (setting "HOME") (lambda (home) (in-vicinity home ".cache"))))
         (lambda (base) (format #f "~a/pipit/~a" base (number->string (string-hash file) 36)))))

(define (enter-directory! directory)
  (set-game-directory! directory)
  ;; Last, so that no file of the game hides a module of Guile's or ours.
  (set! %load-path (append %load-path (list directory))))

(define (load-main file)
  (define user-module (resolve-module '(guile-user)))
  (define module user-module)
  (define exit-tag (make-prompt-tag))
  (define (on-failure failure place)
    (let ((exception (failure-exception failure)))
      (if (eq? (exception-kind exception) 'quit)
          (abort-to-prompt exit-tag (exception-args exception))
          (report-failure! failure #:origin place #:repeat? #t))))
  (call-with-prompt exit-tag
    (lambda ()
      (with-exception-handler report-exception!
        (lambda () (set! module (load-source file user-module #:on-failure on-failure)))
        #:unwind? #t))
    (lambda (_ arguments)
      (quit-game (match arguments
                   (((? exact-integer? status)) (logand status 255))
                   ((#f) 1)
                   (_ 0)))))
  module)

(define (run-main arguments)
  "Do what pipit run ARGUMENTS asks, and return the exit status."
  (define-values (operands options) (parse-options arguments (play-options)))
  (match operands
    ((name)
     (let ((file (main-file name)))
       (enter-directory! (dirname file))
       (use-cache! (cache-directory file))
       (apply play (game-name file) (lambda () (load-main file)) options)))
    (_ (usage-error "run takes one file or folder"))))

(define (repl-main arguments)
  "Do what pipit repl ARGUMENTS asks, and return the exit status."
  (define-values (operands options) (parse-options arguments (play-options)))
  (unless (null? operands) (usage-error "repl takes no file; pipit run has a REPL too"))
  (enter-directory! (getcwd))
  (apply play "repl"
         (lambda ()
           (let ((module (resolve-module '(guile-user))))
             (module-use! module (resolve-interface '(pipit)))
             module))
         #:terminal? #t options))
