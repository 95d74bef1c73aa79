;;; (pipit physics) from outside: the same in every process, loaded only if imported, and optional.

(use-modules (ice-9 regex) (srfi srfi-1) (pipit primitives optional)
             (support bundle) (support check) (support program))

(define heap "
(use-modules (pipit) (pipit physics) (system foreign) (system foreign-library))

(define malloc (foreign-library-function #f \"malloc\" #:return-type '* #:arg-types (list size_t)))
(define free (foreign-library-function #f \"free\" #:arg-types '(*)))
(define clutter (seed->random-state (or (getenv \"CLUTTER\") 0)))
(define kept '())

(define (perturb!)
  (let ((blocks (map (lambda (_) (malloc (random 2000 clutter))) (iota 20))))
    (for-each (lambda (block) (when (zero? (random 2 clutter)) (free block))) blocks)
    (set! kept (cons (make-list (random 9 clutter) (make-string (random 600 clutter))) kept))
    (when (zero? (random 30 clutter)) (set! kept '()) (gc))))

(define touches 0)
(define-method (on-touch (a <rigid-body>) b)
  (set! touches (modulo (+ (* touches 31) (node-name a)) 1000003)))

(define-method (on-start (scene <scene>))
  (attach! scene (make <solid> #:hitbox '(line (0 0) (20 200) (120 200) (140 0))))
  (run-script scene
    (let drop ((i 0) (previous #f))
      (perturb!)
      (let ((body (make <rigid-body> #:name i #:x (+ 30 (modulo (* i 37) 80)) #:y 100 #:spin 3
                        #:hitbox (if (odd? i) '(circle 0 0 6) '(-7 -4 14 8)))))
        (attach! scene body)
        (when (= (modulo i 3) 1) (attach! body (make <rope-joint> #:to previous)))
        (when (= (modulo i 7) 6) (detach! previous))
        (wait-ticks 2)
        (when (< i 60) (drop (+ i 1) body))))
    (write (cons touches (map position (children scene))))))
")

(define (play-heap . settings)
  (need-part 'physics)
  (apply run `(,@settings "pipit" "run" ,(write-text "game/main.scm" heap) "--headless" "--no-repl"
                          "--frames=130")))

(test "a heap falls the same way to the last bit, wherever its memory is"
  (let ((first (play-heap)))
    (expect-that (< 50 (occurrences (output-of first) "vec2")))
    (expect first (list 0 (output-of first) ""))
    (expect (play-heap "CLUTTER=1" "MALLOC_PERTURB_=165" "MALLOC_MMAP_THRESHOLD_=512") first)))

(test "a bundle takes Chipmunk and its notice along, and plays the same"
  (let ((output (output-of (play-heap))))
    (expect-bundled "game" "-o" "out")
    (expect (play-bundle "out" "--frames=130") (list 0 output ""))
    (expect-text (shell "ldd out/runtime/lib/libpipit-physics.so") "out/runtime/lib/libchipmunk")
    (when (file-exists? "/usr/share/doc/libchipmunk7/copyright")
      (expect-that (file-exists? (scratch "out/licenses/libchipmunk7.txt"))))))

(test "a game that does not import it loads none of it"
  (let ((game (write-text "main.scm" "(use-modules (pipit) (ice-9 textual-ports))
(display (call-with-input-file \"/proc/self/maps\" get-string-all))")))
    (unless (file-exists? "/proc/self/maps") (skip "/proc is absent"))
    (let ((maps (output-of (run "pipit" "run" game "--headless" "--no-repl" "--frames=1"))))
      (expect-text maps "libpipit.so")
      (expect (string-match "chipmunk|libpipit-physics|pipit/physics\\.go" maps) #f))))

(test "where its library is missing, each attempt to import it says what to install"
  (shell "mkdir lib; cp \"$1\"/.libs/libpipit.so lib" (getcwd))
  (let ((result (run (string-append "GUILE_EXTENSIONS_PATH=" (scratch "lib")) "guile" "-c" "
(use-modules (pipit) (pipit error))
(for-each (lambda (_)
            (with-exception-handler (compose display describe-exception)
              (lambda () (resolve-interface '(pipit physics)))
              #:unwind? #t))
          '(1 2))")))
    (expect (occurrences (output-of result) "(pipit physics) was left out of this build of Pipit; \
install Chipmunk2D 7 (Debian: libchipmunk-dev)")
            2)))
