;;; Loading a game's source files, form by form.
;;;
;;; Guile would load the game's own modules behind our back, and never compile them.  So each form is
;;; searched for the modules that it imports, and those that are the game's are loaded first.

(define-module (pipit live loader)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset define)
  #:use-module (pipit file)
  #:use-module (pipit guard)
  #:use-module (pipit live evaluate)
  #:use-module (pipit live source)
  #:use-module (pipit watchdog)
  #:export (load-source evaluate-with-imports load-game-module!))

(define form-budget-in-seconds 20)

;; Called with each failure and its place, after which loading goes on.  If #f, errors are raised.
(define failure-handler (make-parameter #f))

(define (imported-names datum)
  (define (name-of specification)
    (match specification
      (((? list? name) . _) (list name))
      (((? symbol?) ..1) (list specification))
      (_ '())))
  (match datum
    (('use-modules specifications ...) (append-map name-of specifications))
    (('define-module _ options ...)
     (let loop ((options options))
       (match options
         (((or #:use-module #:autoload) specification . rest)
          (append (name-of specification) (loop rest)))
         ((_ . rest) (loop rest))
         (() '()))))
    (('begin forms ...) (append-map imported-names forms))
    (_ '())))

(define (game-module-file name)
  (let* ((stem (and (every symbol? name) (string-join (map symbol->string name) "/")))
         (file (and stem (and=> (%search-load-path stem) resolve-file-name))))
    (and file
         (string-prefix? (in-vicinity (game-directory) "") file)
         (not (search-path %load-compiled-path (string-append stem ".go")))
         file)))

(define (load-game-module! name)
  "Load the module NAME, if it is one of the game's and is not loaded yet."
  (unless (and=> (resolve-module name #f #:ensure #f) module-public-interface)
    (let ((file (game-module-file name)))
      (when file
        (load-forms (read-source file) (make-fresh-user-module))))))

(define (attempt form thunk)
  (if (failure-handler)
      (and=> (with-time-budget form-budget-in-seconds (call-guarded #f thunk))
             (lambda (failure) ((failure-handler) failure (form-place form))))
      (with-time-budget form-budget-in-seconds (thunk))))

(define (load-imports! datum)
  (match datum
    ;; An import that leads back here must find this module, not load it again.
    (('define-module ((? symbol? name) ..1) . _) (beautify-user-module! (resolve-module name #f)))
    (_ #f))
  (for-each load-game-module! (imported-names datum)))

(define* (evaluate-with-imports form #:key lasting?)
  "Evaluate FORM as evaluate does, having loaded the game's modules and files that it asks for."
  (match (syntax->datum form)
    (('load (? string? name))
     (load-forms (read-source (resolve-file-name name (match (form-place form)
                                                        ((#f . _) (game-directory))
                                                        ((file . _) (dirname file)))))
                 (current-module))
     *unspecified*)
    (datum (load-imports! datum)
           (evaluate form #:lasting? lasting?))))

(define (load-forms forms module)
  (save-module-excursion
   (lambda ()
     (set-current-module module)
     (for-each (lambda (form) (attempt form (lambda () (evaluate-with-imports form #:lasting? #t))))
               forms)
     (current-module))))

(define* (load-source file module #:key on-failure)
  "Evaluate the forms of FILE, starting in MODULE, and return the module that they end in.  Nothing is
evaluated unless all of FILE parses.  An error in a form is raised; or ON-FAILURE is called with it
and its place, and loading goes on."
  (parameterize ((failure-handler on-failure))
    (load-forms (read-source (resolve-file-name file)) module)))
