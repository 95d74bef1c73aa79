;;; Voices: sounds that are playing, as the game sees them.
;;;
;;; Here time is ticks, and there is no device.  Nothing that a game can learn of a voice comes from
;;; anywhere else, so it plays out the same with speakers, without, and at any speed.  The device
;;; keeps real time, and so may still be playing a voice that has finished here: such a voice stays
;;; listed, for the sake of its dials, until (pipit sound output) is done with it.

(define-module (pipit sound voice)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit asset core)
  #:use-module (pipit clock)
  #:use-module (pipit documentation)
  #:use-module (pipit math)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit sound anchor)
  #:use-module (pipit sound bus)
  #:use-module (pipit sound data)
  #:use-module (pipit sound ramp)
  #:use-module (pipit state)
  #:export (make-voice voice? voice-source voice-sound voice-bus voice-dials voice-music?
                       voice-anchor voice-loop-start voice-position voice-cue voice-stopping?
                       voice-output set-voice-output!
                       voice-playing? voice-silenced? voice-paused? voice-gain voice-pitch voice-pan
                       listed-voices playing-voices keep-voices! admit-voice! make-room!
                       stop-voice! swell-voice! seek-voice! advance-voices!))

(define-record-type <voice>
  (make-voice-record source sound bus dials chain loop-from priority anchor music?
                     envelope position cue)
  voice?
  (source voice-source)
  (sound voice-sound set-voice-sound!)
  (bus voice-bus)
  (dials voice-dials)
  (chain voice-chain)                   ; its own dials, and its buses'
  (loop-from voice-loop-from)
  (priority voice-priority)
  (anchor voice-anchor)
  (music? voice-music?)
  (envelope voice-envelope set-voice-envelope!) ; for fading in and out, apart from its volume
  (position voice-position set-voice-position!)
  (cue voice-cue set-voice-cue!)
  (stopping? voice-stopping? set-voice-stopping!)
  (finished? voice-finished? set-voice-finished!)
  (output voice-output set-voice-output!))

(document
 (voice? "Return true if OBJECT is a voice, which play-sound! and play-music! return.")
 (voice-source "Return the asset or sound that VOICE was asked to play.")
 (voice-sound "Return the data that VOICE is playing.")
 (voice-bus "Return the name of VOICE's bus.")
 (voice-dials "Return VOICE's own dials.")
 (voice-music? "Return true if play-music! started VOICE.")
 (voice-anchor "Return VOICE's anchor, or #f.")
 (voice-position "Return how many seconds into its sound VOICE is.")
 (voice-cue "Return a list, new for each seek, of the second at which VOICE was last put.")
 (voice-stopping? "Return true if VOICE has been stopped, or is fading to a stop.")
 (voice-output "Return what (pipit sound output) keeps for VOICE, or #f.")
 (set-voice-output! "Record what (pipit sound output) keeps for VOICE."))

(set-record-type-printer! <voice>
  (lambda (voice port)
    (let ((source (voice-source voice)))
      (format port "#<voice of ~a, ~a>" (if (asset? source) (asset-name source) source)
              (cond ((not (voice-playing? voice)) 'ended)
                    ((voice-paused? voice) 'paused)
                    (else 'playing))))))

(define voices '())

(game-state voices)

(on-reset
 (for-each (lambda (voice) (set-voice-finished! voice #t)) voices)
 (set! voices '()))

(define* (make-voice source sound bus dials #:key loop-from (priority 0) anchor music?)
  "Return a voice, not yet admitted, of the data SOUND from SOURCE.  Unless LOOP-FROM is #f, it goes
back to that second at each end."
  (make-voice-record source sound bus dials (cons dials (bus-chain bus)) loop-from priority anchor
                     music? (steady 1.0) 0.0 (list 0.0)))

(define (voice-silenced? voice)
  "Return true if VOICE has been stopped, and has faded out."
  (and (voice-stopping? voice) (ramp-done? (voice-envelope voice))))

(define (voice-playing? voice)
  "Return true until VOICE has finished or been silenced."
  (not (or (voice-finished? voice) (voice-silenced? voice))))

(define (voice-paused? voice)
  "Return true if VOICE, one of its buses or its node is paused."
  (or (any dials-paused? (voice-chain voice))
      (and=> (voice-anchor voice) anchor-paused?)))

(define (voice-gain voice)
  "Return VOICE's volume, with its buses' and its fading."
  ;; Along a sine, two voices that cross keep their power between them.
  (fold (lambda (dials gain) (* gain (ramp-value (dials-volume dials))))
        (sin (* pi 0.5 (ramp-value (voice-envelope voice))))
        (voice-chain voice)))

(define (voice-pitch voice)
  "Return VOICE's pitch, with its buses'."
  (->pitch #f (fold (lambda (dials pitch) (* pitch (dials-pitch dials))) 1 (voice-chain voice))))

(define (voice-pan voice)
  "Return the sum of VOICE's pan and its buses'."
  (fold (lambda (dials pan) (+ pan (dials-pan dials))) 0 (voice-chain voice)))

(define (voice-loop-start voice)
  "Return the second to which VOICE goes back at its end, or #f.  A reload may have shortened it."
  (let ((start (voice-loop-from voice)))
    (and start (if (< start (sound-duration (voice-sound voice))) start 0.0))))

(define (listed-voices)
  "Return the voices that are playing or may still be heard, newest first."
  voices)

(define (playing-voices)
  "Return the voices that are playing, newest first."
  (filter voice-playing? voices))

(define (keep-voices! keep?)
  "Call KEEP? with each listed voice, newest first.  Forget those that it refuses, if they have
ended."
  (set! voices (filter (lambda (voice) (or (keep? voice) (voice-playing? voice))) voices)))

(define (admit-voice! voice)
  "Have VOICE play."
  (set! voices (cons voice voices)))

(define (stop-voice! voice ticks)
  "End VOICE after fading out for TICKS, unless it is to end sooner."
  (unless (and (voice-stopping? voice) (<= (ramp-ticks-left (voice-envelope voice)) ticks))
    (set-voice-stopping! voice #t)
    (set-voice-envelope! voice (ramp-to (voice-envelope voice) 0.0 ticks))))

(define* (swell-voice! voice ticks #:key from-silence?)
  "Have VOICE fade in for TICKS, even if it was fading to a stop."
  (set-voice-stopping! voice #f)
  (set-voice-envelope! voice
                       (ramp-to (if from-silence? (steady 0.0) (voice-envelope voice)) 1.0 ticks)))

(define (matters-less? a b)
  (cond ((not (eq? (voice-stopping? a) (voice-stopping? b))) (voice-stopping? a))
        ((not (= (voice-priority a) (voice-priority b))) (< (voice-priority a) (voice-priority b)))
        (else (and (voice-loop-from b) (not (voice-loop-from a))))))

(define (make-room! limit rival?)
  "Stop playing voices that are RIVAL? until LIMIT are left: first those that are fading out, then
by priority, then those that do not loop, then the oldest."
  (let* ((rivals (filter rival? (playing-voices)))
         (excess (- (length rivals) limit)))
    (when (positive? excess)
      (for-each (lambda (voice) (stop-voice! voice 0))
                (take (stable-sort (reverse rivals) matters-less?) excess)))))

(define (place! voice seconds)
  (let* ((duration (sound-duration (voice-sound voice)))
         (start (voice-loop-start voice))
         ;; With the allowance a sound ends in the tick in which a wait of its length does.
         (over? (> seconds (- duration 1e-8))))
    (set-voice-position!
     voice
     (cond ((not over?) seconds)
           (start (+ start (floor-remainder (max 0.0 (- seconds duration)) (- duration start))))
           (else (set-voice-finished! voice #t) duration)))))

(define (seek-voice! voice seconds)
  "Have VOICE, if it is playing, go on from SECONDS into its sound."
  (when (voice-playing? voice)
    (place! voice (max 0.0 (min seconds 1e9)))
    (set-voice-cue! voice (list (voice-position voice)))))

(define (follow-reload! voice)
  (let ((source (voice-source voice)))
    (when (and (asset? source) (asset-loaded? source) (sound? (asset-ref source)))
      (set-voice-sound! voice (asset-ref source)))))

(define (advance-voice! voice)
  (when (or (voice-loop-from voice) (voice-music? voice)) (follow-reload! voice))
  (if (and (voice-loop-from voice) (and=> (voice-anchor voice) anchor-lost?))
      (stop-voice! voice 0)
      (place! voice (+ (voice-position voice)
                       (if (voice-paused? voice) 0 (* (tick-delta) (voice-pitch voice)))))))

(define (advance-voices!)
  "Move the voices on by a tick."
  (for-each (lambda (voice)
              (if (voice-playing? voice) (advance-voice! voice) (set-voice-finished! voice #t)))
            voices))
