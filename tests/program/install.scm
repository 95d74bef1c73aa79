;;; make install of this build, and what works afterwards.  build-aux/check-install does the slow
;;; rest: builds from a tarball and a clone, and Debian's packages.

(use-modules (ice-9 match) (ice-9 regex) (srfi srfi-1)
             ((support bundle) #:select (run-patiently)) (support check) (support program))

(define build (getcwd))

(define (shell script . arguments)
  "Run SCRIPT with ARGUMENTS, expect it to succeed, and return its output."
  (match (apply run "sh" "-ec" script "sh" arguments)
    ((status output log)
     (expect (list status (if (eqv? status 0) "" log)) '(0 ""))
     output)))

(define (lines text) (delete "" (string-split text #\newline)))

(define (make . arguments)
  (apply shell "unset MAKEFLAGS MAKELEVEL; ${MAKE:-make} -s \"$@\"" "-C" build arguments))

(define (files-in folder)
  (sort (lines (shell "cd \"$1\"; find . ! -type d | cut -c 3-" folder)) string<?))

(define (installed name)
  "Return the file in the scratch directory whose path ends with NAME."
  (match (lines (shell "find \"$1\" -path \"*/$2\"" (scratch) name))
    ((file) file)
    (found (error "not installed once:" name found))))

(define (install)
  "Install under an awkward name, and copy that to another with each object older than its source."
  (unless (string-contains (read-text "generated/pipit.pc") "pcfiledir")
    (skip "this build is not relocatable"))
  (make "install" (string-append "DESTDIR=" (scratch "d'étape 1")))
  (shell "cp -RP d\\'*1 \"$1\"; rm -r d\\'*1
          find \"$1\" -name '*.go' -exec touch -t 200001010000 {} +"
         "déjà vu"))

(define (pkg-config . arguments)
  (string-trim-right
   (apply shell "export PKG_CONFIG_LIBDIR=\"$1\"; shift; pkg-config \"$@\" pipit"
          (dirname (installed "pipit.pc")) arguments)))

(define (bare-run . command)
  "Run COMMAND, which may begin with settings, with no other variable."
  (apply run "env" "-i" command))

(define report-origins "
(use-modules (pipit) (system vm program))
(write (list (cadr (program-source frame-count 0)) (%search-load-path \"pipit.scm\")))")

(test "a moved copy makes and runs a game, from its own compiled modules, with no variable set"
  (install)
  (let ((pipit (installed "bin/pipit")))
    (symlink pipit (scratch "link"))
    (expect (exit-status (bare-run "./link" "new" "game")) 0)
    (expect (bare-run pipit "run" "game" "--headless" "--no-repl" "--frames" "5"
                      "--screenshot" "shot.png")
            '(0 "" ""))
    (expect-text (output-of (bare-run pipit "info" "shot.png")) "\"image\"")
    (match (bare-run pipit "run" (write-text "origins.scm" report-origins)
                     "--headless" "--no-repl" "--frames" "1")
      ((_ output log)
       (expect log "")
       (match (call-with-input-string output read)
         ((code source)
          (expect-that (string-prefix? "pipit/" code))
          (expect source (installed "pipit.scm"))))))))

(test "Emacs finds the reference of a moved copy, by C-h S and by C-h i"
  (need-program "emacs")
  (need-program "makeinfo")
  (install)
  (let ((log (log-of (run "emacs" "--batch" "-L" (dirname (installed "pipit.el"))
                          "-l" (source-file "tests/support/pipit-tests.el") "--eval"
                          "(ert-run-tests-batch-and-exit 'pipit-looks-up-the-reference)"))))
    (when (string-contains log "No such file or directory, geiser")
      (skip "Geiser is not installed"))
    (expect-text log "Ran 1 tests, 1 results as expected")))

(test "a moved copy bundles a game, which then needs no installation"
  (install)
  (let ((pipit (installed "bin/pipit")))
    (expect (exit-status (bare-run pipit "new" "game")) 0)
    (expect (exit-status (run-patiently "env" "-i" (string-append "PATH=" (getenv "PATH"))
                                        pipit "bundle" "game" "-o" "out"))
            0)
    (shell "rm -r game \"$1\"" "déjà vu")
    (expect (bare-run "out/play" "--headless" "--frames" "5") '(0 "" ""))))

(define host "
#include <pipit.h>
#include <stdio.h>

int main(int argc, char **argv) {
  pipit_engine *engine;
  int status = 1;
  if (pipit_create(NULL, &engine) != PIPIT_OK ||
      pipit_run_command(engine, argc - 1, (const char *const *)argv + 1, &status) != PIPIT_OK)
    fputs(pipit_last_error(), stderr);
  else
    pipit_destroy(engine);
  return status;
}")

(test "a host builds from the installed pipit.pc alone, and runs"
  (install)
  (expect (string-append "pipit " (pkg-config "--modversion") "\n")
          (output-of (run "pipit" "--version")))
  (write-text "host.c" host)
  ;; pkg-config escapes its answer for a shell to read, as the shell of a makefile's recipe does.
  (shell "export PKG_CONFIG_LIBDIR=\"$1\"
          eval cc -std=c99 -Wall -Werror host.c -o host \"$(pkg-config --cflags --libs pipit)\""
         (dirname (installed "pipit.pc")))
  (write-text "main.scm" "(use-modules (pipit)) (display (frame-count))")
  (expect (bare-run "./host" "run" "main.scm" "--headless" "--no-repl" "--frames" "1") '(0 "0" "")))

(test "plain guile imports (pipit), given two variables"
  (install)
  (define (setting variable name)
    (string-append variable "=" (string-delete #\\ (pkg-config "--variable" name))))
  (expect (bare-run "LC_ALL=C.UTF-8"
                    (setting "GUILE_LOAD_COMPILED_PATH" "siteccachedir")
                    (setting "GUILE_EXTENSIONS_PATH" "extensiondir")
                    (search-path (parse-path (getenv "PATH")) "guile")
                    "-c" "(use-modules (pipit)) (display (position-x (make <node> #:x 3)))")
          '(0 "3.0" "")))

(test "all is installed, and make uninstall leaves nothing but what was there"
  (let ((destination (string-append "DESTDIR=" (scratch "où ça"))))
    (make "install" destination)
    (for-each (lambda (name) (expect-that (file-exists? (installed name))))
              '("man1/pipit.1" "site-lisp/pipit.el" "completions/pipit" "_pipit" "pipit.fish"
                "include/pipit.h" "docs/tutorial.md"))
    (expect (files-in (installed "pipit/examples"))
            (cons ".dir-locals.el"
                  (remove (lambda (file) (string-match "~$|(^|/)[.#]" file))
                          (files-in (source-file "examples")))))
    (let ((bin (dirname (installed "bin/pipit"))))
      (call-with-output-file (in-vicinity bin "other") newline)
      (make "uninstall" destination)
      (expect (lines (shell "find \"$1\" -mindepth 1 | sort" (dirname bin)))
              (list bin (in-vicinity bin "other"))))))
