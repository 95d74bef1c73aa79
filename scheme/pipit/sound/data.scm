;;; Sounds: the data of sound assets, and their files.
;;;
;;; A sound is plain data that never changes, and needs no device.  A short one holds its samples; a
;;; long one holds the bytes of its file, so saving over that file cannot disturb its playing.

(define-module (pipit sound data)
  #:use-module (ice-9 binary-ports)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-4)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit asset core)
  #:use-module (pipit asset loaders)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit math)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit state)
  #:export (sound? make-sound load-sound save-sound
                   sound-channels sound-sample-rate sound-duration sound-samples
                   ->sound sound-clip seconds->frame check-sound-format silence))

(define-record-type <sound>
  (make-sound-record bytes encoded? channels rate frames)
  sound?
  (bytes sound-bytes)
  (encoded? sound-encoded?)
  (channels channels-of)
  (rate rate-of)
  (frames sound-frames))

(timeless-types <sound>)

(document (sound? "Return true if OBJECT is the data of a sound."))

(set-record-type-printer! <sound>
  (lambda (sound port)
    (format port "#<sound ~a s>" (/ (round (* 100 (sound-duration sound))) 100))))

(define most-frames (expt 2 24))        ; of samples that are held at once
(define longest-decoded-file (expt 2 19))

(define (->sound who object)
  "Return OBJECT, a sound or its asset, as a sound.  An error names the procedure WHO."
  (if (asset? object)
      (let ((data (asset-ref object)))
        (if (sound? data) data (wrong-argument who "the asset of a sound" object)))
      (check-argument who "a sound or its asset" sound? object)))

(define (sound-clip sound)
  "Return SOUND as the primitives take it."
  (list (sound-bytes sound) (sound-encoded? sound) (channels-of sound) (rate-of sound)
        (sound-frames sound)))

(define (sound-channels sound)
  "Return 1 if SOUND, an asset or its data, is mono, and 2 if it is stereo."
  (channels-of (->sound 'sound-channels sound)))

(define (sound-sample-rate sound)
  "Return how many samples a second each channel of SOUND, an asset or its data, has."
  (rate-of (->sound 'sound-sample-rate sound)))

(define (sound-duration sound)
  "Return how many seconds SOUND, an asset or its data, lasts."
  (let ((sound (->sound 'sound-duration sound)))
    (/ (exact->inexact (sound-frames sound)) (rate-of sound))))

(define (seconds->frame sound seconds)
  "Return the number of SOUND's frame at SECONDS, or of its last if it is shorter."
  (inexact->exact (clamp (round (* seconds (rate-of sound))) 0 (- (sound-frames sound) 1))))

(define (check-length who frames)
  (unless (<= 1 frames most-frames)
    (misuse who "a channel may have from 1 to ~a samples here, not ~a" most-frames frames)))

(define (check-sound-format who channels sample-rate frames)
  "Raise an error from WHO unless a sound can be made of CHANNELS at SAMPLE-RATE, with as many
frames as the thunk FRAMES returns."
  (choice-index who '(1 2) channels)
  (check-argument who "a whole sample rate from 1000 to 384000"
                  (lambda (it) (and (exact-integer? it) (<= 1000 it 384000))) sample-rate)
  (check-length who (frames)))

(define* (make-sound samples #:key (channels 1) (sample-rate 44100))
  "Return a sound of SAMPLES: a list, vector or f32vector of numbers from -1 to 1.  CHANNELS is by
default 1; with 2 they are left and right by turns.  SAMPLE-RATE is by default 44100 a second."
  (let* ((floats (match samples
                   ((? f32vector?) (bytevector-copy samples))
                   ((or (? list? items) (? vector? (= vector->list items)))
                    (for-each (lambda (it) (check-argument 'make-sound "a number" real? it)) items)
                    (list->f32vector items))
                   (_ (wrong-argument 'make-sound "a list, vector or f32vector" samples))))
         (count (/ (bytevector-length floats) 4)))
    (check-sound-format 'make-sound channels sample-rate (lambda () (/ count channels)))
    (unless (zero? (modulo count channels))
      (misuse 'make-sound "stereo takes an even number of samples, not ~a" count))
    (make-sound-record floats #f channels sample-rate (/ count channels))))

(define (read-samples who sound)
  (check-length who (sound-frames sound))
  (match (%clip-samples (sound-clip sound) 0 (sound-frames sound))
    ((? string? cause) (misuse who "~a" cause))
    (samples samples)))

(define (sound-samples sound)
  "Return a new f32vector of the samples of SOUND, an asset or its data: in stereo, left and right
by turns."
  (read-samples 'sound-samples (->sound 'sound-samples sound)))

(define (load-sound file)
  "Return the sound in FILE: a WAV, Ogg Vorbis, Opus, FLAC or MP3."
  (define (checked result)
    (if (string? result) (raise-load-error file result) result))
  (match (checked (%inspect-sound (read-file file 256)))
    ((and clip (bytes _ channels rate frames))
     (if (> frames longest-decoded-file)
         (make-sound-record bytes #t channels rate frames)
         (make-sound-record (checked (%clip-samples clip 0 frames)) #f channels rate frames)))))

(define (wav-header channels rate size)
  (define (numbers width . values) (uint-list->bytevector values (endianness little) width))
  (list (string->utf8 "RIFF") (numbers 4 (+ 36 size)) (string->utf8 "WAVEfmt ") (numbers 4 16)
        (numbers 2 1 channels) (numbers 4 rate (* rate channels 2)) (numbers 2 (* channels 2) 16)
        (string->utf8 "data") (numbers 4 size)))

(define (save-sound sound file)
  "Write SOUND, an asset or its data, to FILE as a WAV of 16 bits."
  (let* ((sound (->sound 'save-sound sound))
         (samples (read-samples 'save-sound sound))
         (body (make-bytevector (* 2 (f32vector-length samples)))))
    (do ((i 0 (+ i 1))) ((= i (f32vector-length samples)))
      (bytevector-s16-set! body (* 2 i)
                           (clamp (inexact->exact (round (* 32768 (f32vector-ref samples i))))
                                  -32768 32767)
                           (endianness little)))
    (write-file file
                (call-with-output-bytevector
                 (lambda (port)
                   (for-each (lambda (bytes) (put-bytevector port bytes))
                             (wav-header (channels-of sound) (rate-of sound)
                                         (bytevector-length body)))
                   (put-bytevector port body)))))
  *unspecified*)

(define (silence)
  "Return a tenth of a second of silence, to stand for a sound that cannot be played."
  (make-sound (make-f32vector 800 0) #:sample-rate 8000))

(add-asset-loader! '("wav" "ogg" "oga" "opus" "flac" "mp3") load-sound #:placeholder silence)
