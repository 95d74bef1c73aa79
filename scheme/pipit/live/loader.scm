;;; Loading a game's source files, form by form, and remembering each form for (pipit live reload).
;;;
;;; Guile would load the game's own modules behind our back, and never compile or watch them.  So
;;; each form is searched for the modules that it imports, and those that are the game's are loaded
;;; first.

(define-module (pipit live loader)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset define)
  #:use-module (pipit documentation)
  #:use-module (pipit file)
  #:use-module (pipit guard)
  #:use-module (pipit live entry)
  #:use-module (pipit live evaluate)
  #:use-module (pipit live source)
  #:use-module (pipit ownership)
  #:use-module (pipit place)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit revision)
  #:use-module (pipit watchdog)
  #:export (load-source load-game-module! evaluate-from-repl repl-owner
                        failure-handler form-evaluator evaluate-entry! find-entry
                        current-definition forget-definition!
                        loaded-files source-name source-module source-entries set-source-entries!))

(define-record-type <source>
  (make-source name module entries)
  source?
  (name source-name)
  (module source-module)
  (entries source-entries set-source-entries!))

(define sources '())
(define definitions (make-hash-table))  ; (module . key) -> the datum that was last evaluated
(define unfiled (make-hash-table))      ; (module . key) -> thunks that undo a form of no file
(define failure-handler (make-parameter #f))
(define form-evaluator (make-parameter evaluate))

(document
 (source-name "Return the absolute name of SOURCE's file.")
 (source-module "Return the module that SOURCE's first form is evaluated in.")
 (source-entries "Return the entries of SOURCE's forms, in order.")
 (set-source-entries! "Record the entries of SOURCE's forms.")
 (form-evaluator "A parameter: the procedure that is called as evaluate is, for each form.")
 (failure-handler "A parameter: the procedure that gets each form's failure and place, after which
loading goes on; or #f to have errors raised."))

(on-reset
 (set! sources '())
 (hash-clear! definitions)
 (hash-clear! unfiled))

(on-forget
 (for-each (lambda (undo!) (call-guarded #f undo!))
           (append (append-map take-belongings! (append-map source-entries sources))
                   (concatenate (hash-map->list (lambda (_ thunks) thunks) unfiled))))
 (hash-clear! unfiled))

(define (loaded-files)
  "Return the records of the game's files, each after those that it imports."
  (reverse sources))

(define (find-entry wanted?)
  "Return the last entry of any file that is WANTED?, or #f."
  (any (lambda (source) (find wanted? (reverse (source-entries source)))) sources))

(define (current-definition module key)
  "Return the datum that last defined KEY in MODULE, or #f."
  (hash-ref definitions (cons (module-name module) key)))

(define (forget-definition! module key)
  "Say that what last defined KEY in MODULE is no longer in effect."
  (hash-remove! definitions (cons (module-name module) key)))


;;; Imports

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
    (when (and stem (not file))         ; It may be yet to be written.
      (%watch-file! (in-vicinity (game-directory) (string-append stem ".scm"))))
    (and file
         (name-within (game-directory) file)
         (not (search-path %load-compiled-path (string-append stem ".go")))
         file)))

(define (load-game-module! name)
  "Load the module NAME, if it is one of the game's and is not loaded yet."
  (unless (and=> (resolve-module name #f #:ensure #f) module-public-interface)
    (and=> (game-module-file name) (lambda (file) (load-file! file (make-fresh-user-module))))))

(define (load-imports! datum)
  (match datum
    ;; An import that leads back here must find this module, not load it again.
    (('define-module ((? symbol? name) ..1) . _) (beautify-user-module! (resolve-module name #f)))
    (_ #f))
  (for-each load-game-module! (imported-names datum)))


;;; Forms

(define (evaluate-form form datum owner lasting?)
  (define module (current-module))
  (define key (definition-key datum))
  (define belongings '())
  (define (keep! undo!)
    (if owner (adopt! owner undo!) (set! belongings (cons undo! belongings))))
  (define (run)
    ((form-evaluator) form #:anchor (and owner (entry-anchor owner)) #:key key #:lasting? lasting?))
  (match datum
    (('load (? string? name))
     (load-file! (resolve-file-name name (if owner
                                             (dirname (car (entry-anchor owner)))
                                             (game-directory)))
                 module)
     *unspecified*)
    (_ (load-imports! datum)
       (when (pair? (imported-names datum)) (note-redefinition!))
       (call-with-values (lambda () (call-with-owner #f (and (or owner key) keep!) run))
         (lambda results
           (when key
             (hash-set! definitions (cons (module-name module) key) datum)
             (unless owner (hash-set! unfiled (cons (module-name module) key) belongings)))
           (unless (eq? module (current-module)) (note-game-module! (current-module)))
           (apply values results))))))

(define (repl-owner datum)
  "Return the entry that DATUM would redefine in the current module, or #f."
  (and=> (definition-key datum)
         (lambda (key)
           (find-entry (lambda (entry)
                         (and (eq? (entry-module entry) (current-module))
                              (equal? (entry-key entry) key)))))))

(define (evaluate-from-repl form)
  "Evaluate FORM in the current module.  If it redefines a form of a file, it counts as that form."
  (define datum (form->datum form))
  (match datum
    ;; This is how Geiser sends a region or a buffer.
    (('begin _ ..1)
     (let ((parts (form-parts form)))
       (for-each evaluate-from-repl (drop-right (cdr parts) 1))
       (evaluate-from-repl (last parts))))
    (_ (match (repl-owner datum)
         (#f (evaluate-form form datum #f #f))
         (owner (call-replacing-belongings owner
                                           (lambda () (evaluate-form form datum owner #f))))))))

(define (call-replacing-belongings entry thunk)
  "Return the values of THUNK.  If it returns, undo what ENTRY owned before."
  (let ((old (take-belongings! entry)))
    (dynamic-wind
      noop
      (lambda ()
        (call-with-values thunk
          (lambda results
            (for-each (lambda (undo!) (undo!)) old)
            (set! old '())
            (apply values results))))
      (lambda () (for-each (lambda (undo!) (adopt! entry undo!)) old)))))

(define (evaluate-entry! entry)
  "Evaluate ENTRY in the current module, and tell failure-handler if it fails."
  (define (run)
    (evaluate-form (entry-form entry) (entry-datum entry) entry #t)
    (set-entry-failed-at! entry #f))
  (set-entry-module! entry (current-module))
  (set-entry-failed-at! entry (code-revision))
  (note-game-module! (current-module))
  (let ((failure (if (failure-handler) (call-guarded #f run) (begin (run) #f))))
    (match (and failure (entry-datum entry))
      ;; Or a slip in the header would have the whole file evaluated in another module.
      (('define-module ((? symbol? name) ..1) . _) (set-current-module (resolve-module name #f)))
      (_ #f))
    (set-entry-next-module! entry (current-module))
    (set-entry-reflowed! entry #f)
    (note-meanings! entry)
    (when failure
      (set-entry-failed-at! entry (code-revision))
      ((failure-handler) failure
       (make-place (car (entry-anchor entry)) (cdr (entry-anchor entry)))))))

(define (load-file! file module)
  (define old (find (lambda (source) (string=? (source-name source) file)) sources))
  (define source (make-source file module (if old (source-entries old) '())))
  (define (register!)
    (set! sources
          (cons source (remove (lambda (other) (string=? (source-name other) file)) sources))))
  (%watch-file! file)
  (register!)                           ; even if it does not parse, since saving it may mend that
  (let ((entries (map make-entry (read-source file)))
        (old-belongings (append-map take-belongings! (source-entries source))))
    (set-source-entries! source entries)
    (save-module-excursion
     (lambda ()
       (set-current-module module)
       (for-each (lambda (entry) (with-loading-budget (evaluate-entry! entry))) entries)
       (for-each note-meanings! entries)
       (register!)
       (for-each (lambda (undo!) (undo!)) old-belongings)
       (current-module)))))

(define* (load-source file module #:key on-failure)
  "Evaluate the forms of FILE, starting in MODULE, and return the module that they end in.  Nothing
is evaluated unless all of FILE parses.  ON-FAILURE is the failure-handler."
  (let ((file (resolve-file-name file)))
    (parameterize ((failure-handler on-failure))
      (load-file! (in-vicinity (call-with-file-errors file
                                 (lambda () (canonicalize-path (dirname file))))
                               (basename file))
                  module))))
