;;; A lit game as a program: bundled, and what its frames allocate.

(use-modules (ice-9 regex) (support bundle) (support check) (support program))

(test "the dungeon's bundle shows what pipit run does"
  (define game (source-file "examples/dungeon"))
  (define options '("--frames=10" "--seed=1" "--screenshot"))
  (expect-bundled game "-o" "out")
  (expect (exit-status (apply run `("pipit" "run" ,game "--headless" ,@options "run.png"))) 0)
  (expect (apply play-bundle `("out" ,@options "play.png")) '(0 "" ""))
  (expect-that (equal? (read-bytes (scratch "play.png")) (read-bytes (scratch "run.png")))))

(define (garbage count frames)
  (let ((result (run (format #f "COUNT=~a" count) "GALLIUM_NOOP=1"
                     "pipit" "run" "main.scm" "--headless" "--stats"
                     (format #f "--frames=~a" frames))))
    (* (- frames 1)
       (string->number
        (match:substring (string-match "bytes_per_frame=([0-9]+)" (output-of result)) 1)))))

(test "lights and occluders that only move make no garbage of their own"
  (write-text "main.scm" "(use-modules (pipit) (pipit light))
(define-node <ball> (<circle> <occluder>) (visible? #f))
(define-method (on-start (scene <scene>))
  (for-each (lambda (i)
              (attach! scene (make <point-light> #:x (* 30 i) #:velocity-y 1)
                       (make <occluder> #:y (* 30 i)) (make <ball>)))
            (iota (string->number (getenv \"COUNT\")))))")
  (garbage 1 2)
  (let ((steady (lambda (count) (/ (- (garbage count 400) (garbage count 100)) 300))))
    (expect-that (< (- (steady 100) (steady 1)) 800))))
