;;; A bundle on a player's computer: where it starts, what it loads, and what a crash leaves.
;;; tests/bare-root is the whole check, on a system that really has no Guile.

(use-modules (ice-9 match) (ice-9 regex) (srfi srfi-1)
             (support bundle) (support check) (support program) (support x))

(define game "(use-modules (pipit) (ice-9 textual-ports) (system foreign))
(define-node <play> (<scene>))
(define (misbehave how)
  (cond ((equal? how \"error\") (vector-ref (vector) (frame-count)) (display 'after))
        ((equal? how \"signal\") (pointer->string (make-pointer 8)))
        ((equal? how \"loop\") (with-time-budget 0.1 (let loop () (loop))))
        ((equal? how \"maps\")
         (display (call-with-input-file \"/proc/self/maps\" get-string-all)))))
(define-method (update (scene <play>) dt)
  (when (zero? (frame-count)) (log-info \"playing\"))
  (when (key-pressed? 'space) (misbehave \"error\"))
  (misbehave (getenv \"DO\"))
  *unspecified*)
(define-method (on-exit (scene <play>)) (log-info \"bye\"))
(define-method (draw (scene <play>)) (draw-text \"é\" 0 0))
(define-game #:title \"Été\" #:id 'summer #:scene <play> #:background 'red)")

(define (make-bundle)
  (for-each (lambda (name) (write-text name game))
            '("game/main.scm" "game/test.scm" "game/tests/a.scm"))
  (expect-bundled "game" "-o" "out")
  (expect (files-in "out/game") '())
  (shell "rm -r game"))

(define (play-doing what . options)
  (apply run `(,@(bare-environment) ,(string-append "DO=" what) "out/play" "--headless" ,@options)))

(define played '(0 "" "info: playing\ninfo: bye\n"))

(test "it starts from anywhere, whatever the variables and timestamps, and writes nothing"
  (define folder "mes jeux: l'été ~a")
  (define (state) (shell "find \"$1\" -printf '%p %s %T@\\n' | sort" folder))
  (make-bundle)
  (shell "mv out \"$1\"; mkdir -p bin trap/ice-9; ln -s \"../$1/play\" bin/summer
echo '(exit 9)' | tee trap/ice-9/boot-9.scm trap/ice-9/boot-9.go trap/pipit.scm >trap/init.scm
n=0; find \"$1\" | while read -r file; do
  n=$(( (n * 7919 + 104729) % 2000003 )); touch -d \"@${n}000\" \"$file\"; done
chmod -R a-w \"$1\"" folder)
  (after-test (lambda () (system* "chmod" "-R" "u+w" (scratch))))
  (let ((before (state)))
    (expect (apply run `(,@(bare-environment) "LC_ALL=C" "MESA_SHADER_CACHE_DISABLE=true"
                         ,@(map (lambda (name) (format #f "GUILE_~a=~a" name (scratch "trap")))
                                '(LOAD_PATH LOAD_COMPILED_PATH SYSTEM_PATH SYSTEM_COMPILED_PATH))
                         "GUILE_AUTO_COMPILE=fresh" "GUILE_JIT_LOG=2" "GC_MAXIMUM_HEAP_SIZE=1"
                         "bin/summer" "--headless" "--frames" "2" "--screenshot" "é.png"))
            played)
    (expect-that (file-exists? (scratch "é.png")))
    (expect (state) before)
    (expect (file-exists? (scratch "home")) #f)))

(test "its archives unpack to it, under a name with spaces and accents"
  (need-program "zip")
  (need-program "unzip")
  (write-text "game/main.scm" game)
  (expect-bundled "game" "-o" "./-l'été [1]" "--archive=zip" "--archive=tar.gz")
  (shell "mkdir z t; cd z; unzip -q ../*.zip; cd ../t; tar -xzf ../*.tar.gz")
  (for-each (lambda (folder) (expect (play-bundle folder "--frames=1") played))
            '("z/-l'été [1]" "t/-l'été [1]")))

(define (mapped-files text)
  (delete-duplicates (map match:substring (list-matches "/[^\n]*" text))))

(test "it takes no Guile, SDL or OpenAL from the system, and no spare where there is one"
  (define (bundled? file) (string-prefix? (scratch "out/") file))
  (define (files-of pattern result)
    (filter (lambda (file) (string-match pattern file)) (mapped-files (output-of result))))
  (make-bundle)
  (let* ((result (play-doing "maps" "--frames=1"))
         (ours (files-of "guile|libpipit|libSDL|libopenal|libsndfile|\\.go$" result)))
    (expect-that (> (length ours) 50))
    (expect (remove bundled? ours) '())
    (expect (map bundled? (files-of "/lib(png16|freetype)\\.so" result)) '(#f #f)))
  (let ((result (apply run `(,@(bare-environment) "PIPIT_BUNDLED_LIBRARIES=1" "DO=maps"
                             "out/play" "--headless" "--frames=1")))
        (spares (map (lambda (found) (regexp-quote (match:substring found 1)))
                     (list-matches "\n([^ .]*\\.)[^ ]* spare"
                                   (read-text (scratch "out/runtime/contents"))))))
    (expect-that (> (length spares) 10))
    ;; The system's X11 brings the last two with it.
    (expect (remove (lambda (file) (or (bundled? file) (string-match "/lib(bsd|md)\\." file)))
                    (files-of (format #f "/(~a)" (string-join spares "|")) result))
            '()))
  (expect-text (output-of (play-doing "" "--help")) "Usage: play")
  (expect-text (output-of (play-doing "" "--frames=2" "--stats")) "frames=2 ")
  (expect (play-doing "" "--repl=0") '(2 "" "error: unknown option --repl; see play --help\n"))
  (let ((program (launch `(,@(bare-environment) "out/play" "--headless"))))
    (await (string-contains (program-log program) "playing"))
    (expect (string-match "socket|inotify" (shell "ls -l /proc/$1/fd"
                                                  (number->string (program-id program))))
            #f)
    (kill (program-id program) SIGTERM)
    (expect (list (finish program) (program-output program) (program-log program)) played)))

(define (report-of log)
  (match (string-match "send its author this report:\n([^\n]*)\n" log)
    (#f (error "no report in" log))
    (found (match:substring found 1))))

(test "an error or a fatal signal leaves a report, and says where"
  (define (expect-report result status . texts)
    (expect (exit-status result) status)
    (let ((report (read-text (report-of (log-of result)))))
      (for-each (lambda (text) (expect-text report text))
                (cons* "Game: summer\n" "glibc" texts))))
  (make-bundle)
  (let ((result (play-doing "error")))
    (expect-report result 1 "info: playing\nerror: main.scm:4: in update of <play>: "
                   "main.scm:12: called from here")
    (expect (dirname (report-of (log-of result)))
            (scratch "home/.local/share/pipit/summer/crashes")))
  (expect-report (play-doing "loop") 1 "still running after")
  (let ((result (play-doing "signal")))
    (expect-report result #f "Cause: SIGSEGV" "info: playing" "libguile")
    (expect-report (play-doing "signal" "--fast" "--replay" (report-of (log-of result)))
                   #f "Cause: SIGSEGV"))
  (shell "rm -r home; touch home")
  (expect (dirname (report-of (log-of (play-doing "error")))) (scratch))
  (shell "echo '(pipit' >out/runtime/manifest")
  (expect-report (play-doing "") 1 "manifest: this is damaged")
  (shell "rm out/runtime/lib/libstb*")
  (expect-report (play-doing "") 1 "a library could not be loaded" "libstb")
  (shell "cp out/play .")
  (expect-text (log-of (run "./play")) "keep play in its folder"))

(test "in a window it takes keys, and shows a crash to someone with no terminal"
  (define x (start-x))
  (make-bundle)
  (let* ((program (launch `(,@(bare-environment) ,x "ALSOFT_DRIVERS=null" "out/play")))
         (window (find-window x "t")))
    (await (= (screen-color x 512 384) #xff0000))
    (xdotool x "windowfocus" "--sync" window "key" "space")
    (expect (finish program) 1)
    (expect-text (log-of (play-doing "" "--fast" "--replay" (report-of (program-log program))))
                 (match:substring (string-match "error: [^\n]*" (program-log program))))
    (xdotool x "windowfocus" "--sync" (find-window x "summer") "key" "Return")))
