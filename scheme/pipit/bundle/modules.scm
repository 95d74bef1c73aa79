;;; The modules of Guile, of Pipit and of any other library that a bundled game can come to load.

(define-module (pipit bundle modules)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset define)
  #:use-module (pipit file)
  #:export (needed-modules modules-named-in module-file module-source))

;; What src/embed and src/player ask for by name, and what the player's options load.
(define player
  '((pipit command) (pipit command player) (pipit command stats) (pipit host forget) (pipit reset)
    (pipit replay digest) (pipit replay read) (pipit replay player)))

;; What Guile's boot code and its C library load by name, most of it on first use.
(define guile-itself
  '((ice-9 deprecated) (ice-9 exceptions) (ice-9 ports) (ice-9 threads) (srfi srfi-4) (ice-9 arrays)
    (ice-9 copy-tree) (srfi srfi-4 gnu) (system base message) (system foreign-library)
    (system syntax) (system vm frame) (system vm program)))

(define boot-files
  '((ice-9 boot-9) (ice-9 eval) (ice-9 networking) (ice-9 posix) (ice-9 psyntax-pp)))

;; These are large, so they go only with a game that has the name of a procedure that loads them.
(define (loaded-by name)
  (match name
    ('eval-string '((ice-9 eval-string) (language scheme spec)))
    ((or 'backtrace 'display-backtrace) '((system repl debug)))
    ((or 'compile 'compile-file 'read-and-compile 'compile-and-load)
     (cons '(system base compile)
           (append-map (lambda (language) (modules-below (list 'language language)))
                       '(scheme tree-il cps bytecode value))))
    (_ '())))

(define (for-development? name)
  (match name
    ((or ('pipit (or 'command 'live 'tools 'test) . _) ('system 'repl . _) ('system 'base 'compile))
     #t)
    (_ #f)))

(define (stem name)
  (string-join (map symbol->string name) "/"))

(define (module-source name)
  "Return the source file of the module NAME, or #f."
  (search-path (delete (game-directory) %load-path) (string-append (stem name) ".scm")))

(define (module-file name)
  "Return the file that the module NAME is loaded from, and its name under the load path; or #f if
it has none, or is the game's own."
  (let ((object (string-append (stem name) ".go")))
    (cond ((search-path %load-compiled-path object) => (lambda (file) (cons file object)))
          ((module-source name) => (lambda (file) (cons file (string-append (stem name) ".scm"))))
          (else #f))))

(define (modules-named-in datum)
  "Return the modules that DATUM names or would load, other than the tools of development."
  (match datum
    ((and ((? symbol?) ..1) (? module-file)) (if (for-development? datum) '() (list datum)))
    ((? list?) (append-map modules-named-in datum))
    (_ (loaded-by datum))))

(define (modules-below name)
  (append-map (lambda (root)
                (let ((folder (in-vicinity root (stem name))))
                  (map (lambda (file) (append name (list (string->symbol (basename file ".go")))))
                       (filter (lambda (file) (string-suffix? ".go" file))
                               (if (file-exists? folder) (directory-entries folder) '())))))
              %load-compiled-path))

(define (autoloads? module name)
  ;; Only the source can tell: once it has been used, an autoload looks like any import.
  (let search ((header (and=> (module-source (module-name module))
                              (lambda (file) (call-with-input-file file read #:encoding "UTF-8")))))
    (match header
      ((#:autoload other . rest) (or (equal? other name) (search rest)))
      ((_ . rest) (search rest))
      (_ #f))))

(define (imports module)
  (filter-map (lambda (interface)
                (let ((name (module-name interface)))
                  (and (not (and (for-development? name)
                                 (or (eq? (module-kind interface) 'autoload)
                                     (autoloads? module name))))
                       name)))
              (module-uses module)))

(define (needed-modules game-modules names)
  "Return the names of the modules with files that the player needs, for a game that consists of
GAME-MODULES and refers to those called NAMES."
  (define seen (make-hash-table))
  (define (visit name)
    (cond ((or (hash-ref seen name) (not (module-file name))) '())
          (else (hash-set! seen name #t)
                (cons name (if (member name boot-files)
                               '()
                               (append-map visit (imports (resolve-module name))))))))
  (append-map visit
              (append boot-files guile-itself player (append-map imports game-modules) names)))
