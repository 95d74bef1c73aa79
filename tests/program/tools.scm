;;; The tools in the game's window, with real keys and clicks.

(use-modules (srfi srfi-1) (support check) (support program) (support x))

(define game "(use-modules (pipit))
(define-tunable gravity 900.0 #:range '(0 2000))
(define-asset dot #:loader (lambda () (make-image 1 1 #vu8(0 255 0 255))))
(define keys '())
(define-node <blob> (<sprite>) (image dot) (scale 20) (junk '()))
(define-method (update (blob <blob>) dt) (set! (junk blob) (iota 2000)))
(define-command (say-hello #:optional (times 1)) \"Greet.\" (set! keys (cons times keys)))
(define-major-mode <keys> ())
(bind-input <keys> (key-press 'k) (lambda (mode) (set! keys (cons 'k keys))))
(bind-input <keys> (key-press 'f7) (lambda (mode) (set! keys (cons 'f7 keys))))
(define-game #:title \"Tools\" #:size '(320 240) #:window-size '(640 480) #:background 'blue)
(switch-mode! (current-scene) <keys>)
(attach! (current-scene) (make <blob> #:name 'under #:x 100 #:y 150) (make <blob> #:name 'over #:x 110 #:y 150))
")

(define-syntax-rule (test-tools name (x repl) body ...)
  (test name
    (define x (start-x))
    (define program (launch-on x "pipit" "run" (write-text "main.scm" game)))
    (define repl (connect-repl program))
    (let ((window (find-window x "Tools")))
      (xdotool x "windowmove" window "0" "0" "windowfocus" "--sync" window))
    (await (value-of repl '(window-flag? 'focused)))
    body ...
    (expect (occurrences (program-log program) "error") 0)
    (expect-frames-advance repl)))

(define (press x repl . keys)
  (apply xdotool x "key" keys)
  (expect-frames-advance repl))

(define (type-lines x . lines)
  (for-each (lambda (line) (xdotool x "type" line) (xdotool x "key" "Return")) lines))

(define (transcript repl)
  (value-of repl '((@ (pipit tools console) console-transcript))))

(test-tools "the console evaluates, completes, remembers, and keeps keys from the game" (x repl)
  (press x repl "F12")
  (await (not (= (screen-color x 600 100) #x0000ff)))
  (type-lines x "(list 'k grav\t" "\"X\")" "(car 1)")
  (press x repl "Up" "Up" "Left" "Left" "BackSpace" "ctrl+k")
  (type-lines x "y\")")
  (await (= (length (transcript repl)) 8))
  (expect (map (lambda (line)
                 (if (string-prefix? "$" line) (substring line (string-index line #\=)) line))
               (transcript repl))
          '("> (list 'k gravity" "\"X\")" "= (k 900.0 \"X\")"
            "> (car 1)" "error: car: Wrong type (expecting pair): 1"
            "> (list 'k gravity" "\"y\")" "= (k 900.0 \"y\")"))
  (press x repl "Escape" "k")
  (await (= (screen-color x 600 100) #x0000ff))
  (expect (value-of repl 'keys) '(k)))

(test-tools "what is typed in the same frame as the key that opens a prompt is kept" (x repl)
  (define (in-one-frame . keys)
    (let ((pid (value-of repl '(getpid))))
      (kill pid SIGSTOP)
      (dynamic-wind noop (lambda () (apply xdotool x "key" keys)) (lambda () (kill pid SIGCONT)))))
  (in-one-frame "F12" "4" "2" "Return")
  (await (member "> 42" (transcript repl)))
  (press x repl "Escape")
  (in-one-frame "alt+x" "h" "e" "l" "l" "o" "space" "7" "Return")
  (await (equal? (value-of repl 'keys) '(7))))

(test-tools "the console has the game's text editing" (x repl)
  (press x repl "F12")
  (xdotool x "type" "1 23")
  (press x repl "ctrl+shift+Left" "ctrl+x" "ctrl+a" "ctrl+v" "ctrl+k" "ctrl+z" "Return")
  (await (member "> 231 " (transcript repl))))

(test-tools "M-x runs a command by part of its name, with arguments" (x repl)
  (press x repl "alt+x")
  (type-lines x "hello 3")
  (await (equal? (value-of repl 'keys) '(3))))

(test-tools "the game pauses, steps and slows, and its own keys come first" (x repl)
  (press x repl "F5")
  (let ((ticks (value-of repl '(tick-count))))
    (press x repl "F6" "F6")
    (await (= (value-of repl '(tick-count)) (+ ticks 2))))
  (press x repl "F5" "F7")
  (await (equal? (value-of repl '(list keys (time-scale))) '((f7) 1.0)))
  (ask repl '(unbind-input <keys> (key-press 'f7)))
  (press x repl "F7")
  (await (= (value-of repl '(time-scale)) 0.25)))

(test-tools "the inspector picks the top node, and then the one under it" (x repl)
  (press x repl "F9")
  (xdotool x "mousemove" "230" "320" "click" "1")
  (await (eq? (value-of repl '(and $node (node-name $node))) 'over))
  (xdotool x "click" "1")
  (await (eq? (value-of repl '(node-name $node)) 'under))
  (await (= (screen-color x 199 320) #xffd84a)))

(test-tools "a slider is dragged" (x repl)
  (press x repl "F10")
  (xdotool x "mousemove" "20" "12" "mousedown" "1" "mousemove" "66" "300" "mouseup" "1")
  (await (equal? (value-of repl 'gravity) 500.0)))

(test-tools "the graph shows draw calls, and the garbage of each class" (x repl)
  (press x repl "F8")
  (let ((lines (await (let ((lines (value-of repl '((@ (pipit tools graph) graph-lines)
                                                    (car
                                                     (last-pair
                                                      (children
                                                       ((@ (pipit region) overlay-scene)))))))))
                        (and (> (length lines) 2) lines)))))
    (expect-text (second lines) "1 draws")
    (expect-text (third lines) "<blob>")
    (expect-that (< 50 (string->number (second (reverse (string-tokenize (third lines))))) 500))))

(test-tools "C-g interrupts code that has no budget" (x repl)
  (tell repl "(with-time-budget #f (call-with-output-file \"busy\" noop) (while #t))")
  (await (file-exists? (scratch "busy")))
  (xdotool x "key" "ctrl+g")
  (expect-text (reply repl) "interrupted"))

(test "the banner drops an asset's error as soon as the asset is mended"
  (define repl
    (connect-repl (launch (list "pipit" "run" "--headless" (write-text "main.scm" game)))))
  (value-of repl '(begin (define ok? #t)
                         (define fickle
                           (make-asset #:loader (lambda () (or ok? (error "torn")))))
                         (define (banner-shown?)
                           (visible? (car (children ((@ (pipit region) overlay-scene))))))
                         (asset-ref fickle)))
  (for-each (lambda (mended?)
              (value-of repl `(begin (set! ok? ,mended?) (reload-asset! fickle) #t))
              (expect-frames-advance repl)
              (expect (value-of repl '(banner-shown?)) (not mended?)))
            '(#f #t)))
