;;; Sound in the pipit program, with OpenAL Soft writing to a file in place of a sound card.

(use-modules (rnrs bytevectors) (srfi srfi-1)
             (pipit) (support check) (support program) (support x))

(define (device . lines)
  "Return the settings that leave OpenAL Soft only the driver that LINES describe."
  (list "ALSOFT_DRIVERS=wave"
        (string-append "ALSOFT_CONF=" (write-text "alsoft.conf" (string-join lines "\n" 'suffix)))))

(define (recorder)
  (device "channels=stereo" "sample-type=float32" "frequency=22050" "output-limiter=false"
          "[wave]" (string-append "file=" (scratch "heard.wav"))))

(define (run-game settings source . options)
  (write-text "main.scm"
              (string-join (map object->string `((use-modules (pipit)) (define-game #:size '(8 8))
                                                 ,@source))))
  (apply run `(,@settings "pipit" "run" "main.scm" "--no-repl" ,@options)))

(define (recording)
  (let ((bytes (read-bytes (scratch "heard.wav"))))
    (map (lambda (at) (bytevector-ieee-single-ref bytes at (endianness little)))
         (iota (quotient (- (bytevector-length bytes) 68) 8) 68 8))))

(test "music goes on through a frame of seconds that is full of collections"
  (save-sound (compute-sound 0.1 (lambda (time) (+ 0.25 (* 2 time))) #:sample-rate 22050)
              (scratch "theme.wav"))
  (let ((result (run-game (cons (start-x) (recorder))
                          '((define-asset theme "theme.wav")
                            (play-music! theme)
                            (run-script (current-scene)
                              (wait-ticks 2)
                              (with-time-budget #f
                                (while (< (if (file-exists? "heard.wav")
                                              (stat:size (stat "heard.wav"))
                                              0)
                                          (* 8 22050 2))
                                  (gc)
                                  (usleep 10000)))))
                          "--frames" "3")))
    (expect (list (exit-status result) (log-of result)) '(0 ""))
    (let ((samples (drop-while zero? (recording))))
      (expect-that (> (length samples) 22050))
      (expect (count (lambda (sample i)
                       (> (abs (- sample 0.25 (* 2 (/ (modulo i 2205) 22050)))) 1e-4))
                     samples (iota 22050))
              0))))

(define beeps
  '((run-script (current-scene)
      (wait-for-sound (play-sound! (make-bleep 'blip)))
      (wait-for-sound (play-sound! (make-bleep 'blip)))
      (display (tick-count)))))

(test "without a device there is one warning, and the game goes as it does with one"
  (let ((x (start-x)))
    (expect (run-game (cons x (recorder)) beeps "--frames" "20") '(0 "10" ""))
    (let ((result (run-game (cons x (device)) beeps "--frames" "20")))
      (expect (take result 2) '(0 "10"))
      (expect (occurrences (log-of result) "\n") 1)
      (expect-text (log-of result) "there is no sound device"))))

(test "a headless game opens no device, nor does a silent one"
  (expect (run-game (recorder) beeps "--frames" "20" "--headless") '(0 "10" ""))
  (expect (run-game (cons (start-x) (recorder)) '() "--frames" "5") '(0 "" ""))
  (expect (file-exists? (scratch "heard.wav")) #f))

(test "a saved file and a changed loader reach the voices that loop"
  (define (source seconds)
    (format #f "(use-modules (pipit))
                (define-asset theme \"theme.wav\")
                (define-asset hum #:loader (lambda () (compute-sound ~a sin #:sample-rate 1000)))
                (play-music! theme)
                (define voice (play-sound! hum #:loop? #t))"
            seconds))
  (define (playing port voice)
    (value-of port `(sound-duration ((@ (pipit sound voice) voice-sound) ,voice))))
  (save-sound (compute-sound 1 sin #:sample-rate 1000) (scratch "theme.wav"))
  (call-with-values (lambda () (play (source 1)))
    (lambda (game port)
      (expect (playing port '(current-music)) 1.0)
      (save-sound (compute-sound 2 sin #:sample-rate 1000) (scratch "theme.wav"))
      (await (= (playing port '(current-music)) 2))
      (save port "main.scm" (source 3))
      (await (= (playing port 'voice) 3)))))
