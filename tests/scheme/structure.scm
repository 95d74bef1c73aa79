;;; The shape of the project: which way includes and imports point, and that all is documented.

(use-modules (ice-9 documentation) (ice-9 ftw) (ice-9 match) (ice-9 regex) (srfi srfi-1)
             (build-aux imports) (pipit primitives optional) (support check))

(define (files-under directory . suffixes)
  (let ((found '()) (root (source-file directory)))
    (ftw root (lambda (file . _)
                (when (any (lambda (suffix) (string-suffix? suffix file)) suffixes)
                  (set! found (cons (substring file (+ (string-length root) 1)) found)))
                #t))
    (sort found string<?)))

;; What each folder of src may include, besides its own headers and the system's.
(define c-layers
  '(("." )
    ("base" "pipit.h")
    ("journal" "base")
    ("platform" "base" "SDL")
    ("gfx" "base" "glad" "stb")
    ("format" "base")
    ("sheet" "base" "format" "gfx" "stb")
    ("text" "base" "format" "gfx" "sheet" "ft2build" "hb" "fribidi")
    ("shape" "base" "gfx" "ft2build")
    ("map" "base" "format" "gfx")
    ("audio" "base")
    ("world" "base" "gfx")
    ("light" "base" "gfx" "map" "glad")
    ("collision" "base" "gfx" "map" "world")
    ("physics" "base" "collision" "gfx" "map" "world")
    ("net" "base")
    ("bind" "base" "platform" "gfx" "format" "sheet" "text" "shape" "map" "audio" "world"
     "collision" "journal" "light" "physics" "net" "libguile" "pipit.h")
    ("embed" "base" "bind" "libguile")
    ("player" "pipit.h" "SDL")
    ("cli" "pipit.h")))

(define (included-parts file)
  (filter-map (lambda (found)
                (let ((name (match:substring found 2)))
                  (if (string=? (match:substring found 1) "\"")
                      (car (string-split name #\/))
                      (find (lambda (library) (string-prefix? library name))
                            '("SDL" "glad" "stb" "ft2build" "hb" "fribidi" "libguile")))))
              (list-matches "#include ([\"<])([^\">]*)"
                            (read-text (source-file (in-vicinity "src" file))))))

(test "includes point one way"
  (for-each (lambda (file)
              (expect (cons file (lset-difference string=? (included-parts file)
                                                  (assoc (dirname file) c-layers)))
                      (list file)))
            (files-under "src" ".c" ".h")))

(test "input knows neither the window nor SDL"
  (for-each (lambda (file)
              (expect (string-match "#include.*(window|SDL)" (read-text (source-file file))) #f))
            '("src/platform/input.c" "src/platform/input.h" "src/platform/event.h")))

;; Lowest first.  A module imports from its own layer and those before it; a symbol stands for a
;; family.
(define scheme-layers
  '((abbreviate class color copy documentation easing error file hooks likeness math record
                rect revision vec2)
    (primitives)
    (action backtrace bitmap button clock collector define-class event guard head-start input log
            ownership pause place report reset save state trigger watchdog window worker)
    (asset sheet)
    (node script mode camera shape)
    (scene map)
    (collision route)
    (region view)
    (sound ui)
    (frame game render replay tick transition visit)
    (light)
    (live rewind)
    (#f)                                ; the facade
    (tools physics net)
    (host)
    (bundle test)
    (command)))

(define (family name)
  (match name (('pipit) #f) (('pipit family . _) family)))

(define (layer name)
  (list-index (lambda (families) (memq (family name) families)) scheme-layers))

(define modules
  (map (lambda (file) (map string->symbol (string-split (string-drop-right file 4) #\/)))
       (files-under "scheme" ".scm")))

(define (imports-of name)
  (module-imports (source-file (format #f "scheme/~a.scm" (module-stem name)))))

(test "imports point one way"
  (for-each (lambda (name)
              (expect (cons name (filter (lambda (other) (> (layer other) (layer name)))
                                         (imports-of name)))
                      (list name)))
            modules))

;; A module that stands alone at the bottom may be left to an ellipsis.
(test "the page on architecture has each folder, in the order of the layers"
  (define page (read-text (source-file "docs/architecture.md")))
  (define (row-of folder)
    (and=> (string-match (format #f "\n\\| [^|\n]*`~a`" folder) page) match:start))
  (define folders
    (sort (delete-duplicates (filter (lambda (name) (= (length name) 3)) modules)
                             (lambda (a b) (eq? (family a) (family b))))
          (lambda (a b) (> (layer a) (layer b)))))
  (expect (remove row-of (delete "." (delete-duplicates (map dirname (files-under "src" ".c")))))
          '())
  (let ((rows (map (lambda (name) (row-of (format #f "~a/" (family name)))) folders)))
    (expect (list-index not rows) #f)
    (expect rows (sort rows <))))

(test "nodes and modes do not know each other"
  (for-each (lambda (name)
              (match (family name)
                ('mode (expect (lset-intersection eq? '(node script) (map family (imports-of name)))
                               '()))
                ((or 'node 'script) (expect (memq 'mode (map family (imports-of name))) #f))
                (_ #f)))
            modules))

(test "imports have no cycle"
  (let peel ((left (map (lambda (name) (cons name (imports-of name))) modules)))
    (let ((rest (filter (lambda (entry) (any (lambda (name) (assoc name left)) (cdr entry))) left)))
      (if (= (length rest) (length left)) (expect (map car rest) '()) (peel rest)))))

(define (from-goops? symbol variable)
  (eq? variable (module-variable (resolve-interface '(oop goops)) symbol)))

(define (left-out? name)
  (and (memq (family name) (optional-parts)) (not (part-file (family name)))))

(test "every export has a docstring"
  (expect (append-map (lambda (name)
                        (filter identity
                                (module-map (lambda (symbol variable)
                                              (and (not (from-goops? symbol variable))
                                                   (not
                                                    (object-documentation (variable-ref variable)))
                                                   (list name symbol)))
                                            (resolve-interface name))))
                      (remove left-out? modules))
          '()))

(test "no public name hides one of Guile's, of its usual libraries, or of another public module"
  (let* ((ours (remove left-out? '((pipit) (pipit light) (pipit net) (pipit physics) (pipit test))))
         (others (map resolve-interface
                      `((guile) (oop goops) (ice-9 match) (ice-9 threads) (ice-9 format)
                        (ice-9 control) (ice-9 rdelim) (ice-9 textual-ports) (rnrs bytevectors)
                        (srfi srfi-1) (srfi srfi-9) (srfi srfi-11) (srfi srfi-26) (srfi srfi-43)
                        (srfi srfi-64) ,@ours))))
    (define (hides? symbol variable)
      (and (not (from-goops? symbol variable))
           (any (lambda (other) (not (memq (module-variable other symbol) (list #f variable))))
                others)
           symbol))
    (expect (append-map (lambda (name)
                          (filter identity (module-map hides? (resolve-interface name))))
                        ours)
            '())))
