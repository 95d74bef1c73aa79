;;; What pipit bundle makes of a game: its code, its files and its runtime.

(use-modules (ice-9 regex) (srfi srfi-1) (support bundle) (support check) (support program))

(define (matching pattern names)
  (filter (lambda (name) (string-match pattern name)) names))

(define (expect-same-picture game folder)
  (expect (exit-status (run "pipit" "run" game "--headless" "--frames=30" "--seed=1"
                            "--screenshot=run.png"))
          0)
  (expect (play-bundle folder "--frames=30" "--seed=1" "--screenshot" "play.png") '(0 "" ""))
  (expect-that (equal? (read-bytes (scratch "play.png")) (read-bytes (scratch "run.png")))))

(test "the platformer's archive is small, whole, and plays as under pipit run"
  (define game (source-file "examples/platformer"))
  (define result (expect-bundled game "-o" "made/homeward" "--archive" "tar.gz"))
  (expect-text (log-of result) "compiling main.scm (part 1 of")
  (expect (string-contains (log-of result) "warn:") #f)
  (expect-that (< (stat:size (stat (scratch "made/homeward.tar.gz"))) 15000000))
  (shell "tar -xzf made/homeward.tar.gz")
  (let ((files (files-in "homeward")))
    (expect files (files-in "made/homeward"))
    (expect (matching "\\.scm$|/lib(c|m|stdc..|GL|EGL|drm|gbm|X11|readline)\\.|/ld-" files) '())
    (expect (matching (string-append "/pipit/(tools/|host/services|command/(run|play|bundle)\\.|"
                                     "live/(repl|server|listen|reload|loader|compiler))|"
                                     "system/repl|system/base/compile|language/(scheme|cps)|/web/")
                      files)
            '())
    (expect (lset-difference string=? '("licenses/pipit.txt" "licenses/README.txt") files) '())
    (when (file-exists? "/usr/share/doc/guile-3.0-libs/copyright")
      (expect (lset-difference string=? '("licenses/guile-3.0-libs.txt" "licenses/libopenal1.txt"
                                          "licenses/fonts-dejavu-core.txt"
                                          "licenses/common-licenses/LGPL")
                               files)
              '())))
  (expect-same-picture game "homeward")
  (when (string-prefix? "12." (or (false-if-exception (read-text "/etc/debian_version")) ""))
    (expect-text (read-text (source-file "docs/shipping.md"))
                 (match:substring (string-match "glibc [0-9.]+" (output-of result))))))

(test "the gallery brings the assets that are outside its folder"
  (expect-bundled (source-file "examples/gallery") "-o" "out")
  (expect (matching "platformer/" (files-in "out/game"))
          (map (lambda (name) (in-vicinity "platformer" name))
               '("clouds.png" "coin.aseprite" "hero.aseprite" "hills.png" "level.tmx" "tiles.png"
                 "tiles.tsx")))
  (expect-same-picture (source-file "examples/gallery") "out"))

(test "compiled modules do what their sources do"
  (write-text "game/cat.scm" "(define-module (cat) #:use-module (pipit) #:use-module (things dog)
  #:export (<cat> sound lives twice))
(define-syntax-rule (twice x) (list x x))
(define-node <cat> () (lives 9))
(define-method (sound (it <cat>)) (list 'mew (pitch)))")
  (write-text "game/things/dog.scm" "(define-module (things dog) #:use-module (pipit)
  #:use-module (cat) #:export (<dog> sound pitch raise-pitch! cat-lives))
(define-node <dog> ())
(define-method (sound (it <dog>)) 'woof)
(define (level) 1)
(define (pitch) (level))
(define (raise-pitch!) (module-set! (resolve-module '(things dog)) 'level (lambda () 2)))
(define (cat-lives) (lives (make <cat>)))")
  (write-text "game/extra.scm" "\ufeff(define greeting \"héllo\")\r\n" "UTF-16LE")
  (write-text "game/again.scm" "(set! loads (+ loads 1))")
  (write-text "game/late.scm" "(define-module (late) #:use-module (ice-9 q) #:export (one))
(define one (deq! (enq! (make-q) 1)))")
  (write-text "game/main.scm" "(use-modules (pipit) (cat) (things dog))
(define (show . all) (write all) (newline))
(load \"extra.scm\")
(define loads 0)
(load \"again.scm\")
(define (again) (load \"again.scm\"))
(define (answer) 1)
(define (ask) (answer))
(show (ask))
(define (answer) 2)
(define (length it) 'mine)
(define counts #(0 0))
(define name \"abc\")
(vector-set! counts 0 (+ (vector-ref counts 0) 1))
(string-set! name 0 #\\x)
(raise-pitch!)
(define-node <play> (<scene>))
(define-method (on-start (scene <play>))
  (again)
  (show (ask) (length '()) counts name loads (string-length greeting) (cat-lives)
        (sound (make <cat>)) (sound (make <dog>)) (eval '(twice 3) (resolve-module '(cat)))
        (module-ref (resolve-interface '(late)) 'one))
  (quit-game 7))
(define-game #:scene <play>)")
  (let ((expected "(1)\n(2 mine #(1 0) \"xbc\" 2 5 9 (mew 2) woof (3 3) 1)\n"))
    (expect (take (run "pipit" "run" "game" "--headless" "--frames=1") 2) (list 7 expected))
    (expect-text (output-of (expect-bundled "game" "-o" "out")) "Made out/play")
    (shell "rm -r game")
    (expect (play-bundle "out" "--frames=1") (list 7 expected ""))
    (expect (files-in "out/game") '("again.scm" "late.scm"))))

(test "fields are inlined, so moving a node makes no garbage"
  (write-text "main.scm" "(use-modules (pipit))
(define (allocated) (assq-ref (gc-stats) 'heap-total-allocated))
(define (walk! node)
  (do ((i 0 (+ i 1))) ((= i 100000)) (set! (position-x node) (+ (position-x node) 0.5))))
(let ((node (make <node>)) (before (allocated)))
  (walk! node)
  (write (list (position-x node) (< (- (allocated) before) 400000))))
(quit-game 2)
(exit 3)")
  (expect-bundled "main.scm" "-o" "out")
  (expect (play-bundle "out") '(3 "(50000.0 #t)" "")))

(test "what Guile loads only on demand is there"
  (write-text "main.scm" "(use-modules (pipit) (ice-9 iconv))
(define-node <play> (<scene>))
(define-method (on-start (scene <play>))
  (format #t \"~:d ~,2f ~y\" 1234 pi '(a b))
  (write (list (make-array 0 1 2) (eval-string \"(+ 1 2)\") (string->bytevector \"é\" \"UTF-16BE\")
               ((@ (srfi srfi-43) vector-index) odd? #(2 3)) (string-upcase \"é\")
               (procedure-name quit-game) (procedure-minimum-arity lerp)
               (string-prefix? \"#<procedure lerp (\" (object->string lerp))
               (positive? (vec2-x (measure-text \"a\" #:font 'mono))))))
(define-game #:scene <play>)")
  (expect-bundled "main.scm" "-o" "out")
  (expect (play-bundle "out" "--frames=1")
          (list 0 (output-of (run "pipit" "run" "main.scm" "--headless" "--frames=1")) "")))

(test "all the files that a game can open are shipped, and no litter"
  (shell "mkdir -p game/levels game/.git art/more far linked
cp \"$1\"/coin.png game/1.png
for name in art/late art/more/2 far/absolute linked/through; do cp game/1.png $name.png; done
cp \"$2\"/tiles.* art
ln -s ../linked game/link; ln -s . game/loop; ln -s nowhere game/dangling; mkfifo game/pipe
cd game; touch .git/HEAD main.scm~ '#main.scm#' a.bak notes.psd"
         (source-file "examples/starter") (source-file "examples/platformer"))
  (write-text "game/levels/1.tmx" "<map orientation=\"orthogonal\" width=\"1\" height=\"1\"
 tilewidth=\"16\" tileheight=\"16\"><tileset firstgid=\"1\" source=\"../../art/tiles.tsx\"/></map>")
  (write-text "game/levels/old.tmx" "<map")
  (write-text "game/dé jà.txt" "beside")
  (write-text "words.txt" "above")
  (write-text "game/main.scm"
              (format #f "(use-modules (pipit) (ice-9 rdelim))
(define-asset absolute ~s)
(define-asset inside ~s)
(define (line file) (call-with-input-file file read-line))
(define-node <play> (<scene>))
(define-method (on-start (scene <play>))
  (asset-ref (make-asset (format #f \"levels/~~a.tmx\" 1)))
  (write (list (apply = (map image-width
                             (list absolute inside (make-asset \"../art/late.png\")
                                   (make-asset (string-append \"link/through\" \".png\"))
                                   (make-asset (format #f \"../art/more/~~a.png\" 2)))))
               (line (in-vicinity (dirname (current-filename)) \"dé jà.txt\"))
               (line \"../words.txt\"))))
(define-game #:scene <play>)" (scratch "far/absolute.png") (scratch "game/1.png")))
  (for-each (lambda (_)                 ; The second time, there is a bundle among the game's files.
              (expect-text (log-of (expect-bundled "game" "-o" "game/out" "--include" "art/more"
                                                   "--exclude" "game/notes.psd"))
                           "the game will fail if it loads old.tmx")
              (write-text "game/out.zip" "an archive of it"))
            '(1 2))
  (shell "mv game/out moved; rm -r game art far linked words.txt")
  (expect (files-in "moved/game")
          '("art/late.png" "art/more/2.png" "art/tiles.png" "art/tiles.tsx" "game/1.png"
            "game/dé jà.txt" "game/levels/1.tmx" "game/levels/old.tmx" "game/link/through.png"
            "words.txt"))
  (expect (play-bundle "moved" "--frames=1") '(0 "(#t \"beside\" \"above\")" "")))

(define (expect-refusal arguments . causes)
  (let ((before (files-in (scratch)))
        (result (apply bundle arguments)))
    (expect (exit-status result) 1)
    (for-each (lambda (cause) (expect-text (log-of result) cause)) causes)
    (expect (matching "^[^.]|bundle" (files-in (scratch))) (matching "^[^.]|bundle" before))))

(test "it names every asset that is missing or broken, and keeps the last bundle"
  (write-text "game/main.scm" "(use-modules (pipit)) (display 'old)")
  (expect-bundled "game" "-o" "out")
  (write-text "game/cut.png" "\x89PNG")
  (write-text "game/typo.glsl" "vec4 shade(")
  (shell "cp \"$1\"/level.tmx game" (source-file "examples/platformer"))
  (write-text "game/main.scm" "(use-modules (pipit))
(define-asset gone \"gone.png\")
(define-asset cut \"cut.png\")
(define-asset typo \"typo.glsl\")
(define-asset level \"level.tmx\")
(define-asset text \"gone.txt\" #:loader (const 'fine))
(define (later) (make-asset \"later.ogg\"))")
  (expect-refusal '("game" "-o" "out") "gone.png: No such file" "cut.png: " "typo.glsl" "tiles.tsx"
                  "gone.txt: No such file" "later.ogg: No such file" "nothing was written")
  (write-text "game/main.scm" "(use-modules (pipit))\n(car '())")
  (expect-refusal '("game" "-o" "out") "main.scm:2: " "the game does not load")
  (write-text "game/main.scm" "(use-modules (pipit)")
  (expect-refusal '("game" "-o" "out") "main.scm:1: the form that starts here is never closed")
  (expect (play-bundle "out" "--frames=0") '(0 "old" "")))

(test "it replaces only a bundle's own parts, and leaves the author's saves alone"
  (write-text "game/main.scm" "(use-modules (pipit)) (define-game #:id 'a) (write-save! 'slot 1)")
  (write-text "game/stale.txt" "")
  (write-text "precious/play" "")
  (for-each (lambda (out) (expect-refusal `("game" "-o" ,out) "this exists and is not a bundle"))
            '("precious" "precious/play" "game" "."))
  (mkdir (scratch "out"))
  (expect-bundled "game" "-o" "out")
  (write-text "out/README" "mine")
  (delete-file (scratch "game/stale.txt"))
  (expect-bundled "game" "--output=out/")
  (expect (matching "^(README|game/)" (files-in "out")) '("README"))
  (expect (file-exists? (scratch ".data")) #f)
  (write-text "out/game/main.scm" "")
  (expect-refusal '("out/game" "-o" "out") "the game itself is in here"))

(test "it replaces only an archive that holds a bundle"
  (need-program "zip")
  (write-text "game/main.scm" "(use-modules (pipit))")
  (write-text "out/runtime/contents" "pipit-bundle 1")
  (write-text "text.zip" "mine")
  (shell "zip -qr mine.zip game; tar -czf mine.tar.gz game; mkdir folder.zip
          zip -qr out.zip out; tar -czf out.tar.gz out; rm -r out")
  (for-each (lambda (out kind)
              (expect-refusal `("game" "-o" ,out "--archive" ,kind) "is not a bundle's archive"))
            '("mine" "mine" "text" "folder") '("zip" "tar.gz" "zip" "zip"))
  (expect-bundled "game" "-o" "out" "--archive" "zip" "--archive" "tar.gz"))

(test "it ships no module that is under the GPL alone"
  (write-text "site/strict.scm" ";;; You can redistribute it under the terms of the GNU General
;;; Public License.\n(define-module (strict))")
  (write-text "game/main.scm" "(use-modules (strict))")
  (let ((result (run (format #f "GUILE_LOAD_PATH=~a:~a" (getenv "GUILE_LOAD_PATH") (scratch "site"))
                     "pipit" "bundle" "game" "-o" "out")))
    (expect (exit-status result) 1)
    (expect-text (log-of result) "strict.scm: this is under the GPL alone")))

(test "wrong usage"
  (for-each (lambda (arguments) (expect (exit-status (apply bundle arguments)) 2))
            '(() ("game") ("a" "b" "-o" "out") ("game" "-o") ("game" "-o" "out.zip")
              ("game" "-o" "out" "--archive" "rar")))
  (expect-refusal '("nowhere" "-o" "out") "nowhere: No such file"))
