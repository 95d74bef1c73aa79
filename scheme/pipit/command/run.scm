;;; The commands run and repl.

(define-module (pipit command run)
  #:use-module (ice-9 control)
  #:use-module (ice-9 match)
  #:use-module (pipit command options)
  #:use-module (pipit command play)
  #:use-module (pipit host place)
  #:use-module (pipit host session)
  #:use-module (pipit live loader)
  #:use-module (pipit live optimizer)
  #:use-module (pipit report)
  #:export (run-main repl-main))

(define (load-main file)
  (define user-module (resolve-module '(guile-user)))
  (define module user-module)
  (let/ec stop
    (define (on-failure failure place)
      (if (quit-if-exit! failure)
          (stop)
          (report-failure! failure #:origin place #:repeat? #t)))
    (with-exception-handler report-exception!
      (lambda () (set! module (load-source file user-module #:on-failure on-failure)))
      #:unwind? #t))
  module)

(define (run-main arguments)
  "Do what pipit run ARGUMENTS asks, and return the exit status."
  (define-values (operands options) (parse-options arguments (play-options)))
  (match operands
    ((name)
     (let ((file (main-file name)))
       (enter-directory! (dirname file))
       (use-cache! (cache-directory file))
       (apply play (game-name file) (lambda () (load-main file)) #:file file options)))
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
