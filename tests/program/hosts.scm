;;; C programs that host the engine: the examples, the manual's, and some that watch their process.

(use-modules (ice-9 match) (ice-9 regex) (srfi srfi-1)
             (support check) (support host) (support manual) (support program) (support x))

(define (build-example name script . options)
  (write-text script (read-text (source-file (in-vicinity "examples/hosts" script))))
  (apply build-host (source-file (format #f "examples/hosts/~a.c" name)) name options))

(test "the header stands alone, as C99 and as C++"
  (need-program "c++")
  (write-text "host.c" "
#include <pipit.h>
int main(void) {
  pipit_engine *engine;
  pipit_value value = pipit_integer(-3);
  return pipit_create(NULL, &engine) || pipit_call(engine, \"abs\", 1, &value, &value) ||
         pipit_destroy(engine) || value.as.integer != 3;
}\n")
  (build-host "host.c" "in-c" "-Wconversion" "-Wshadow")
  (expect (run "./in-c") '(0 "" ""))
  (expect (run "c++" "-x" "c++" "-std=c++11" "-pedantic" "-Wall" "-Wextra" "-Wold-style-cast"
               "-Werror" "-Iinclude" "host.c" "-o" "in-c++" "-L" library-directory "-lpipit")
          '(0 "" ""))
  (expect (run (string-append "LD_LIBRARY_PATH=" library-directory) "./in-c++") '(0 "" ""))
  (expect (map (lambda (found) (match:substring found 1))
               (list-matches "#include (.[a-z.]*.)" (read-text (source-file "src/pipit.h"))))
          '("<stdbool.h>" "<stddef.h>" "<stdint.h>" "<string.h>")))

(define (public-functions)
  (map (lambda (found) (match:substring found 1))
       (list-matches "PIPIT_API [a-z_ *]*[ *](pipit_[a-z_]*)\\("
                     (read-text (source-file "src/pipit.h")))))

(test "the library exports what the header declares, and the entry of its Guile extension"
  (need-glibc)
  (need-program "nm")
  (expect (lset-xor string=? (public-functions)
                    (string-tokenize
                     (output-of (run "nm" "-D" "--defined-only" "--format=just-symbols"
                                     (in-vicinity library-directory "libpipit.so")))))
          '("pipit_init_primitives")))

(test "the minimal host has a REPL, reloads, and ends with the game's status"
  (build-example "minimal" "greeting.scm")
  (let* ((program (launch '("./minimal")))
         (repl (connect-repl program)))
    (expect (value-of repl '(greet "you")) "Hello from C, you!")
    (expect-text (ask repl ",describe greet") "Return a greeting for a name.")
    (expect-text (ask repl '(greet 1)) "greet: expected a string, got 1")
    (edit repl "greeting.scm" "(define-game" "(define added (greet \"again\")) (define-game")
    (expect (value-of repl 'added) "Hello from C, again!")
    (expect-frames-advance repl)
    (tell repl "(quit-game 5)")
    (expect (finish program) 5)
    (expect (occurrences (program-log program) "error") 0)))

(test "the server needs no display, OpenGL or sound"
  (build-example "server" "harbour.scm")
  (expect (run "SDL_VIDEODRIVER=absent" "./server")
          '(0 "\
[harbour] Avocet is 30.0 out
[harbour] Dunlin is 12.0 out
[harbour] Curlew is 21.0 out
Dunlin docked after 3.2 s
Curlew docked after 4.1 s
Avocet docked after 5.0 s
" "")))

(test "a window that cannot be opened is an error"
  (build-example "minimal" "greeting.scm")
  (let ((result (run "SDL_VIDEODRIVER=absent" "./minimal")))
    (expect (exit-status result) 1)
    (expect-text (log-of result) "cannot start video")))

(test "the GLFW host draws its cube under a live HUD"
  (need-program "pkg-config")
  (match (run "pkg-config" "--cflags" "--libs" "glfw3" "gl")
    ((0 flags _) (apply build-example "glfw" "hud.scm" (string-tokenize flags)))
    (_ (skip "GLFW is not installed")))
  (let* ((x (start-x))
         (program (launch-on x "./glfw"))
         (repl (connect-repl program))
         (window (find-window x "Cube")))
    (define (shows? column row color) (= (screen-color x column row) color))
    (define (cube?) (> (screen-color x 320 180) #x400000))
    (define (point-at! name across)
      (match (value-of repl `(let* ((widget (find-node (current-scene) ',name)))
                               (list (+ (world-x widget) (* ,across (widget-width widget)))
                                     (+ (world-y widget) (/ (widget-height widget) 2)))))
        ((column row)
         (apply xdotool x "mousemove" "--window" window
                (map (compose number->string inexact->exact round) (list column row))))))
    (xdotool x "windowmove" window "0" "0" "windowfocus" window)
    (await (and (cube?) (shows? 620 340 #x003366) (shows? 580 60 #xffcc33)))

    (point-at! 'speed 0.1)
    (xdotool x "click" "1")
    (await (negative? (value-of repl '(cube-angle))))
    (xdotool x "keydown" "a")
    (await (value-of repl '(key-held? 'a)))
    (xdotool x "keyup" "a")

    (edit repl "hud.scm" "(cube-angle)" "(cube-angel)")
    (await (string-contains (program-log program) "unbound variable cube-angel"))
    (expect-frames-advance repl)
    (edit repl "hud.scm" "(cube-angel)" "(cube-angle)" "#:fill \"#ffcc33" "#:fill \"#00ff00")
    (await (and (cube?) (shows? 580 60 #x00ff00)))

    (point-at! 'quit 0.5)
    (xdotool x "click" "1")
    (expect (finish program) 0)))

(test "the manual's host compiles and does what the manual says"
  (write-text "main.scm" (code-blocks "docs/embedding.md" "lisp"))
  (build-host (write-text "manual.c" (code-blocks "docs/embedding.md" "c")) "manual")
  (match (run "./manual")
    ((status output log)
     (expect (list status log) '(0 ""))
     (expect (string-trim-both output)
             (string-trim-both (code-blocks "docs/embedding.md" "text")))))
  (let ((page (read-text (source-file "docs/embedding.md"))))
    (expect (remove (lambda (name) (string-contains page name)) (public-functions)) '())))

(define (expect-manners locale half . settings)
  (define round
    (format #f "function: ~a\nlog: ~a\n0.5 0.25 déjà\nstack-overflow\nbetween calls: ~a\n"
            half half half))
  (need-glibc)
  (build-host (source-file "tests/data/hosts/manners.c") "manners")
  (write-text "été/lu à.txt" "déjà")
  (write-text "été/carte é.tmx"
              "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>
               <objectgroup><object id='1' name='it' x='0.25' y='0'/></objectgroup></map>")
  (write-text "été/main.scm" "
(use-modules (pipit) (host) (ice-9 rdelim))
(define-asset words \"lu à.txt\" #:loader (lambda (file) (call-with-input-file file read-line)))
(define-asset level \"carte é.tmx\")
(define-game #:scene (make <scene>))
(attach! (current-scene) (make <tile-map> #:map level))
(define (report)
  (half)
  (log-warn \"log\")
  (format #f \"~a ~a ~a\" 0.5 (position-x (find-node (current-scene) 'it)) (asset-ref words)))")
  (expect (apply run `(,@settings "./manners" ,locale "été"))
          (list 0 (format #f "~a~alocale: ~a\nsignals caught: 0\nhandlers replaced: XCPU PWR\n"
                          round round locale)
                "")))

(test "a host keeps the C locale, its signals and its small stack"
  (expect-manners "C" "0.5" "LC_ALL=C"))

(test "a host keeps its decimal comma"
  (need-program "localedef")
  (unless (zero? (exit-status (run "localedef" "-i" "de_DE" "-f" "ISO-8859-1" "./de_DE")))
    (skip "the sources of locales are not installed"))
  (expect-manners "de_DE" "0,5" (string-append "LOCPATH=" (scratch) ":/usr/lib/locale")))
