;;; Changing what is playing.  A target is a voice, or the name of a bus.

(define-module (pipit sound control)
  #:use-module (srfi srfi-1)
  #:use-module (pipit clock)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit script scheduler)
  #:use-module (pipit sound bus)
  #:use-module (pipit sound ramp)
  #:use-module (pipit sound voice)
  #:export (sound-volume sound-pitch sound-pan sound-paused? sound-position sound-playing?
                         fade-sound! pause-sound! resume-sound! stop-sound! wait-for-sound))

(define (check-target who target)
  (check-argument who "a voice, or the name of a bus such as 'music"
                  (lambda (it) (or (voice? it) (symbol? it))) target))

(define (dials-of who target)
  (if (voice? (check-target who target)) (voice-dials target) (bus-dials target)))

(define (voices-of who target)
  (if (voice? (check-target who target))
      (list target)
      (filter (lambda (voice) (memq target (list 'master (voice-bus voice)))) (listed-voices))))

(define-syntax-rule (define-dial name text get store! convert)
  (begin
    (define name
      (make-procedure-with-setter
       (let ((name (lambda (target) (get (dials-of 'name target))))) name)
       (let ((name (lambda (target value)
                     (store! (dials-of 'name target) (convert 'name value))
                     *unspecified*)))
         name)))
    (document (name text))))

(define-dial sound-volume
  "(sound-volume TARGET) is the volume of TARGET, a voice or the name of a bus such as 'master,
'music or 'effects: a factor from 0 to 16.  Settable."
  (compose ramp-value dials-volume) set-dials-volume! (compose steady ->volume))

(define-dial sound-pitch
  "(sound-pitch TARGET) is the speed of TARGET, a voice or the name of a bus: a factor from 1/16 to
16, where 2 is an octave up.  Settable."
  dials-pitch set-dials-pitch! ->pitch)

(define-dial sound-pan
  "(sound-pan TARGET) is where TARGET, a voice or the name of a bus, is heard: from -1, the left, to
1.  Settable."
  dials-pan set-dials-pan! ->pan)

(define-dial sound-paused?
  "(sound-paused? TARGET) is true if TARGET, a voice or the name of a bus, has itself been paused.
Settable."
  dials-paused? set-dials-paused! (lambda (who on?) (and on? #t)))

(define (check-voice voice)
  (check-argument 'sound-position "a voice" voice? voice))

(define sound-position
  (make-procedure-with-setter
   (lambda (voice) (voice-position (check-voice voice)))
   (lambda (voice seconds)
     (seek-voice! (check-voice voice)
                  (check-argument 'sound-position "a number of seconds" finite-real? seconds))
     *unspecified*)))

(document
 (sound-position "(sound-position VOICE) is how many seconds into its sound VOICE is, by the game's
ticks.  Settable."))

(define (sound-playing? target)
  "Return true if TARGET is a voice that has not ended, or names a bus that has one.  The voice may
be paused."
  (any voice-playing? (voices-of 'sound-playing? target)))

(define (fade-sound! target volume seconds)
  "Move the volume of TARGET, a voice or the name of a bus, to VOLUME over SECONDS.  This does not
wait."
  (let ((dials (dials-of 'fade-sound! target)))
    (set-dials-volume! dials (ramp-to (dials-volume dials) (->volume 'fade-sound! volume)
                                      (seconds->ticks 'fade-sound! seconds)))
    *unspecified*))

(define (pause-sound! target)
  "Hold TARGET until resume-sound!: a voice, or all that are and will be on the bus of that name."
  (set-dials-paused! (dials-of 'pause-sound! target) #t)
  *unspecified*)

(define (resume-sound! target)
  "Let TARGET, a voice or the name of a bus, go on after pause-sound!."
  (set-dials-paused! (dials-of 'resume-sound! target) #f)
  *unspecified*)

(define* (stop-sound! target #:key (fade-out 0))
  "End TARGET, a voice or all on the bus of that name, after fading for FADE-OUT seconds, by default
0.  A TARGET of #f is ignored."
  (let ((ticks (seconds->ticks 'stop-sound! fade-out)))
    (when target
      (for-each (lambda (voice) (stop-voice! voice ticks)) (voices-of 'stop-sound! target)))))

(define (wait-for-sound target)
  "Suspend this script until TARGET has ended: a voice, or all on the bus of that name."
  (let ((script (current-script 'wait-for-sound))
        (ended? (lambda () (not (any voice-playing? (voices-of 'wait-for-sound target))))))
    (unless (ended?) (suspend! script 1 #:ready? ended?))
    *unspecified*))
