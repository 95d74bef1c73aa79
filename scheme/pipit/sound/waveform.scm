;;; A picture of a sound.

(define-module (pipit sound waveform)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-4)
  #:use-module (pipit bitmap)
  #:use-module (pipit math)
  #:use-module (pipit primitives)
  #:use-module (pipit sound data)
  #:use-module (pipit window)
  #:export (sound-waveform))

(define ink #x7fd6a0ff)

(define* (sound-waveform sound #:optional (width 640) (height 240))
  "Return an image of SOUND, an asset or its data, on transparent: a band for each channel."
  (check-size 'sound-waveform (list width height))
  (let* ((sound (->sound 'sound-waveform sound))
         (channels (sound-channels sound))
         (peaks (%clip-peaks (sound-clip sound) width))
         (pixels (make-bytevector (* width height 4) 0)))
    (define (row x channel side)
      (let ((sample (clamp (f32vector-ref peaks (+ side (* 2 (+ channel (* x channels))))) -1 1)))
        (inexact->exact (floor (* (/ height channels) (+ channel 0.5 (* -0.499 sample)))))))
    (do ((x 0 (+ x 1))) ((= x width) (make-image width height pixels))
      (do ((channel 0 (+ channel 1))) ((= channel channels))
        (do ((bottom (row x channel 0)) (y (row x channel 1) (+ y 1))) ((> y bottom))
          (bytevector-u32-set! pixels (* 4 (+ x (* y width))) ink (endianness big)))))))
