;;; Prints rules for make, so that a module is compiled after those that it imports, and again when
;;; their macros change.  Usage: scheme-deps.scm SOURCE-DIRECTORY scheme/FILE...

(use-modules (build-aux imports) (ice-9 match))

(match (command-line)
  ((_ root . files)
   (for-each (lambda (file)
               (for-each (lambda (name)
                           (format #t "~a.go: scheme/~a.go~%"
                                   (string-drop-right file 4) (module-stem name)))
                         (module-imports (in-vicinity root file))))
             files)))
