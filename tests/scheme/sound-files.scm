;;; Sounds as data: from files, from samples and from procedures.

(use-modules (ice-9 match) (srfi srfi-1) (srfi srfi-4)
             (pipit) (pipit asset reload) (pipit sound waveform)
             (support check) (support corpus) (support game) (support sound))

(define (samples-of sound)
  (f32vector->list (sound-samples sound)))

(define (peak samples)
  (worst-gap samples (circular-list 0)))

(define (rms samples)
  (sqrt (/ (fold (lambda (it sum) (+ sum (* it it))) 0 samples) (length samples))))

(test "the corpus agrees with its index"
  (for-each
   (match-lambda
     ((name codec . (= (lambda (texts) (map string->number texts))
                       (rate channels duration frames loudest power)))
      (let* ((sound (make-asset (corpus-file "audio" name)))
             (samples (samples-of sound))
             ;; The index's duration of an MP3 has the encoder's padding, and its frames of Vorbis
             ;; may lack a block.
             (expected (if (equal? codec "mp3") frames (inexact->exact (round (* duration rate))))))
        (expect (list name (sound-sample-rate sound) (sound-channels sound) (length samples))
                (list name rate channels (* channels expected)))
        (expect-near (list (sound-duration sound) (peak samples)
                           (* (rms samples) (sqrt (/ expected frames))))
                     (list (/ expected rate) loudest power)))))
   (corpus-rows "audio" 'path 'codec 'sample_rate 'channels 'duration_s 'decoded_frames 'peak
                'rms)))

(test "a saved sound loads again, under any name"
  (let ((sound (make-sound '(0 0.5 -0.25 2 -1 1/8) #:channels 2 #:sample-rate 8000)))
    (for-each (lambda (name)
                (save-sound sound (scratch name))
                (let ((asset (make-asset (scratch name))))
                  (expect (list (sound-channels asset) (sound-sample-rate asset)) '(2 8000))
                  (expect-near (samples-of asset) '(0 0.5 -0.25 1 -1 0.125))))
              '("a.wav" "Épée 100% ~a.WAV" "misnamed.ogg"))))

(test "a bad file is named, with the cause"
  (expect-error (load-sound (write-text "a.ogg" "")) "a.ogg: the file is empty")
  (expect-error (load-sound (write-text "b.mp3" "<html>Not found</html>"))
                "b.mp3: this is not a WAV")
  (expect-error (load-sound (write-text "c.wav" "version https://git-lfs.github.com/spec/v1\n"))
                "git lfs pull")
  (expect-error (load-sound (scratch "d.wav")) "d.wav: No such file"))

(test-game "a missing sound is silence, with a warning" (scene)
  (watch-assets!)
  (expect (peak (samples-of (make-asset (scratch "later.wav")))) 0.0)
  (expect-text (logged) "later.wav: no such file"))

(test "a sound has its own copy of its samples"
  (let* ((samples (f32vector 0.5 0.25)) (sound (make-sound samples)))
    (f32vector-set! samples 0 0)
    (f32vector-set! (sound-samples sound) 1 0)
    (expect (samples-of sound) '(0.5 0.25))
    (expect (samples-of (make-sound #(1 0))) '(1.0 0.0))))

(test "a procedure of time gives mono or stereo"
  (expect-near (samples-of (compute-sound 0.003 (lambda (time) (* 100 time)) #:sample-rate 1000))
               '(0 0.1 0.2))
  (expect-near (samples-of (compute-sound 0.002 (lambda (time) (values 1 (* 100 time)))
                                          #:channels 2 #:sample-rate 1000))
               '(1 0 1 0.1)))

(test "what makes no sound is refused at once"
  (expect-error (make-sound '()) "from 1 to 16777216 samples")
  (expect-error (make-sound '(1 2 3) #:channels 2) "an even number")
  (expect-error (make-sound '(a)) "expected a number")
  (expect-error (make-sound '(1) #:sample-rate 0) "sample rate")
  (expect-error (compute-sound 7000 sin) "from 1 to 16777216 samples")
  (expect-error (compute-sound 1 list) "a number as a sample")
  (expect-error (compute-sound 1 sin #:channels 2) "(values LEFT RIGHT)")
  (expect-error (make-bleep 'moo) "one of (blip coin")
  (expect-error (make-bleep #:decay -1) "#:decay from 0 to 10"))

(define (cycles samples)
  (count (lambda (a b) (and (< a 0) (>= b 0))) samples (cdr samples)))

(test "a bleep has the frequencies and the length that it is given"
  (for-each (match-lambda
              ((expected . options)
               (let ((sound (apply make-bleep #:frequency 400 #:attack 0 #:hold 0.2 #:decay 0.05
                                   options)))
                 (expect (sound-duration sound) 0.25)
                 (expect-that (<= (abs (- (cycles (samples-of sound)) expected)) 1)))))
            '((100) (100 #:wave saw) (100 #:wave triangle) (100 #:wave sine) (100 #:duty 0.1)
              (150 #:notes (0 12)) (144 #:slide 12))))

(test "a bleep makes little garbage, as it may be made within a frame"
  (let* ((allocated (@ (pipit primitives) %allocated-bytes))
         (before (allocated)))
    (make-bleep 'power-up)
    (expect-that (< (- (allocated) before) 2e6))))

(test "each preset is audible, dies away, is the same each time, and uses no random number"
  (let ((before (random-state->datum *random-state*)))
    (for-each (lambda (name)
                (let ((samples (samples-of (make-bleep name))))
                  (expect-that (< 0.2 (peak samples) 0.5))
                  (expect-near (list (first samples) (last samples)) '(0 0))
                  (expect (equal? samples (samples-of (make-bleep name))) #t)))
              '(blip coin jump laser hit explosion power-up))
    (expect (random-state->datum *random-state*) before)
    (expect (sound-duration (make-bleep 'coin #:attack 0 #:hold 0 #:decay 0.5)) 0.5)))

(test "a waveform has a band for each channel"
  (expect (picture (sound-waveform (make-sound '(1 0 0 0 0 -1 -1 0) #:channels 2) 4 6))
          '("?   " "????" "   ?" "    " "????" "  ? ")))
