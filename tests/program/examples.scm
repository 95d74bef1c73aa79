;;; The examples, played by scripts.

(use-modules (support check) (support program))

(define (play example driver frames)
  (let ((main (in-vicinity example "main.scm")))
    (system* "cp" "-R" (source-file "examples/.") (scratch))
    (system* "chmod" "-R" "u+w" (scratch))
    (write-text main (string-append (read-text (scratch main)) driver))
    (run (string-append "XDG_DATA_HOME=" (scratch)) "GALLIUM_NOOP=1"
         "pipit" "run" example "--headless" "--log-level=warn" (format #f "--frames=~a" frames))))

(test "the platformer can be played to its end, with a save on the way"
  (expect (play "platformer" (read-text (source-file "tests/data/examples/homeward.part")) 6000)
          '(0 "(continued 760.0 #t)(home (best) #t)" "")))

(test "each page of the gallery draws"
  (expect (play "gallery"
                "(define-method (on-exit (page <page>)) (display (class-name (class-of page))))
                 (define-node <turner> (<scene>))
                 (define-method (update (turner <turner>) dt)
                   (when (zero? (modulo (tick-count) 40)) (tap-key! 'right)))
                 (set-regions! (car (regions)) (make <region> #:scene <turner>))"
                270)
          '(0 "<shapes><sheets><maps><layers><sparkles><shaders><shapes>" "")))
