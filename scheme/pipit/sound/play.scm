;;; Starting sounds and music.

(define-module (pipit sound play)
  #:use-module (srfi srfi-1)
  #:use-module (pipit asset core)
  #:use-module (pipit clock)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit ownership)
  #:use-module (pipit primitives)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit sound anchor)
  #:use-module (pipit sound bus)
  #:use-module (pipit sound data)
  #:use-module (pipit sound ramp)
  #:use-module (pipit sound voice)
  #:use-module (pipit state)
  #:export (play-sound! voice-limit play-music! stop-music! current-music))

(define usual-limit 32)
(define most-pieces 4)                  ; of music that are heard at once
(define usual-fade 1)
(define limit usual-limit)
(define latest-request #f)

(game-state limit)

(on-reset
 (set! limit usual-limit)
 (set! latest-request #f))

(define (check-limit who count)
  (check-argument who "a number of voices from 1 to 128"
                  (lambda (it) (and (exact-integer? it) (<= 1 it 128))) count))

(define (enforce-limit!)
  (make-room! limit (negate voice-music?)))

(define voice-limit
  (make-procedure-with-setter (lambda () limit)
                              (lambda (count)
                                (set! limit (check-limit 'voice-limit count))
                                (enforce-limit!)
                                *unspecified*)))

(document
 (voice-limit "(voice-limit) is how many sounds may play at once, besides music.  It starts as 32.
Settable, from 1 to 128."))

(define (playable who source)
  "Return the data of SOURCE.  An asset that cannot load is reported and is silence, since that is
no fault of the node that plays it."
  (if (or (not (asset? source))
          (asset-loaded? source)
          (call-reporting (format #f "the asset ~a" (asset-name source)) source
                          (lambda () (asset-ref source))))
      (->sound who source)
      (silence)))

(define (check-seconds who seconds)
  (exact->inexact (check-argument who "a number of seconds that is not negative"
                                  (lambda (it) (and (finite-real? it) (<= 0 it 1e9))) seconds)))

(define (start-voice! who source bus volume pitch pan start fade-in loop-from . options)
  (%check-thread)
  (let* ((dials (make-dials (steady (->volume who volume)) (->pitch who pitch) (->pan who pan) #f))
         (voice (apply make-voice source (playable who source)
                       (check-argument who "a symbol as the bus" symbol? bus) dials
                       #:loop-from (and loop-from (check-seconds who loop-from)) options)))
    (swell-voice! voice (seconds->ticks who fade-in) #:from-silence? #t)
    (seek-voice! voice (check-seconds who start))
    (when (voice-playing? voice) (admit-voice! voice))
    voice))

(define* (play-sound! sound #:key (volume 1) (pitch 1) (pan 0) loop-from (loop? loop-from)
                      (start 0) (fade-in 0) (bus 'effects) at reach (priority 0) limit)
  "Play SOUND, an asset or its data, on the BUS, by default 'effects, and return its voice.
VOLUME and PITCH, a factor of speed, are by default 1.  PAN goes from -1, the left, to 1, and is by
default 0.  It begins at the second START and fades in for FADE-IN seconds, both by default 0.  It
repeats if LOOP?, or if LOOP-FROM gives the second to go back to.
With AT, a node or a point, it is heard from there, as far away as REACH, by default one and a half
widths of the view.  More voices than voice-limit, or than LIMIT of this sound, end the one of the
lowest PRIORITY, which is by default 0."
  (define who 'play-sound!)
  (when limit (check-limit who limit))
  (let ((voice (start-voice! who sound bus volume pitch pan start fade-in
                             (and loop? (or loop-from 0))
                             #:priority (check-argument who "a number as the priority"
                                                        finite-real? priority)
                             #:anchor (and at (make-anchor who at reach)))))
    (when limit
      (make-room! limit
                  (lambda (other)
                    (and (eq? (voice-source other) sound) (not (voice-music? other))))))
    (enforce-limit!)
    (when loop? (on-retraction (stop-voice! voice 0)))
    voice))

(define (current-music)
  "Return the voice of the music that is playing and not fading out, or #f."
  (find (lambda (voice) (and (voice-music? voice) (not (voice-stopping? voice)))) (playing-voices)))

(define (fade-out-music! kept ticks)
  (for-each (lambda (voice)
              (when (and (voice-music? voice) (not (eq? voice kept))) (stop-voice! voice ticks)))
            (listed-voices)))

(define* (stop-music! #:key (fade-out usual-fade))
  "End the music, after it has faded for FADE-OUT seconds, by default 1."
  (fade-out-music! #f (seconds->ticks 'stop-music! fade-out)))

(define (resume-music! voice volume pitch ticks)
  (let ((dials (voice-dials voice)))
    (when volume
      (set-dials-volume! dials (ramp-to (dials-volume dials) (->volume 'play-music! volume) ticks)))
    (when pitch (set-dials-pitch! dials (->pitch 'play-music! pitch))))
  (when (voice-stopping? voice) (swell-voice! voice ticks))
  voice)

(define* (play-music! music #:key fade-in volume pitch (loop? #t) (loop-from 0) (start 0))
  "Make MUSIC, an asset or its data, the one piece that plays on the bus 'music, and return its
voice.  It fades in for FADE-IN seconds while the last fades out: by default for 1, or at once if
there was none.  VOLUME and PITCH are by default 1.  It begins at the second START, and unless LOOP?
is #f repeats from the second LOOP-FROM, both by default 0.  If MUSIC is playing already it goes on,
and takes only a VOLUME or PITCH that is given."
  (define who 'play-music!)
  (let* ((pieces (filter voice-music? (playing-voices)))
         (seconds (or fade-in (if (null? pieces) 0 usual-fade)))
         (ticks (seconds->ticks who seconds))
         (same (find (lambda (voice) (eq? (voice-source voice) music)) pieces))
         (voice (if same
                    (resume-music! same volume pitch ticks)
                    (start-voice! who music 'music (or volume 1) (or pitch 1) 0 start seconds
                                  (and loop? loop-from) #:music? #t)))
         (request (list voice)))
    (fade-out-music! voice ticks)
    (make-room! most-pieces voice-music?)
    (set! latest-request request)
    (on-retraction (when (eq? latest-request request) (stop-music!)))
    voice))
