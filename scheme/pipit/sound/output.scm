;;; Making the device do what the voices say, once a frame.  Nothing flows back to the game.

(define-module (pipit sound output)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit pause)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit sound anchor)
  #:use-module (pipit sound data)
  #:use-module (pipit sound voice)
  #:use-module (pipit state)
  #:export (send-voices!))

;; A track of the mixer, and what it was started with.
(define-record-type <output>
  (make-output track sound cue)
  output?
  (track output-track)
  (sound output-sound)
  (cue output-cue))

(define most-tails 64)                  ; of voices that have finished, yet are still heard
(define frozen #f)                      ; while the game is paused, the voices from before that

(on-reset
 (set! frozen #f)
 (when (%mixer-open?) (%close-mixer!)))

(define (stop-output! voice)
  (and=> (voice-output voice) (lambda (output) (%stop-track! (output-track output))))
  (set-voice-output! voice #f))

(before-rewind (for-each stop-output! (listed-voices)))

(after-rewind
 (set! frozen #f)
 (for-each (lambda (voice)
             (set-voice-output! voice #f)
             (if (voice-playing? voice)
                 (seek-voice! voice (voice-position voice))
                 (stop-voice! voice 0)))
           (listed-voices)))

(define (start-output! voice seconds)
  (let* ((sound (voice-sound voice))
         (track (%play-track! (sound-clip sound) (seconds->frame sound seconds)
                              (and=> (voice-loop-start voice)
                                     (lambda (start) (seconds->frame sound start))))))
    (when track                         ; or else at the next frame
      (stop-output! voice)
      (set-voice-output! voice (make-output track sound (voice-cue voice))))))

(define (reached voice)
  "Return the second at which VOICE's new data takes over.  Long frames put the device ahead."
  (let* ((output (voice-output voice))
         (seconds (and=> (%track-position (output-track output))
                         (lambda (frame) (/ frame (sound-sample-rate (output-sound output)))))))
    (if (and seconds (< seconds (sound-duration (voice-sound voice))))
        seconds
        (voice-position voice))))

(define (send-voice! voice)
  "Return true if VOICE is still heard."
  (let ((output (voice-output voice)))
    (cond ((not (and output (eq? (output-cue output) (voice-cue voice))))
           (start-output! voice (first (voice-cue voice))))
          ((not (eq? (output-sound output) (voice-sound voice)))
           (start-output! voice (reached voice)))))
  (match (if (voice-anchor voice) (hear-anchor! (voice-anchor voice)) '(1 . 0))
    ((gain . pan)
     (and (voice-output voice)
          (%control-track! (output-track (voice-output voice))
                           (* gain (voice-gain voice)) (voice-pitch voice) (+ pan (voice-pan voice))
                           (or (voice-paused? voice) (and frozen (memq voice frozen))))))))

(define (send-all!)
  (define tails 0)
  (define (wanted? voice)
    (or (voice-playing? voice)
        (and (not (voice-silenced? voice))
             (begin (set! tails (+ tails 1)) (<= tails most-tails)))))
  (keep-voices! (lambda (voice)
                  (if (wanted? voice) (send-voice! voice) (begin (stop-output! voice) #f))))
  (%commit-tracks!))

(define (send-voices!)
  "Tell the device how the voices are to sound.  The first voice opens it, unless the game is
headless."
  (set! frozen (and (game-paused?) (or frozen (listed-voices))))
  (unless (null? (listed-voices))
    (call-surviving "sound"
                    (lambda ()
                      (unless (or (%mixer-open?) (%window-headless?)) (%open-mixer! 'real))
                      (if (%mixer-open?) (send-all!) (keep-voices! (const #f)))))))
