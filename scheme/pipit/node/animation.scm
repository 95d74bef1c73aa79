;;; Animated sprites, and drawing one frame of a sheet.
;;;
;;; To C an animated sprite is a plain one that shows a part of its sheet's atlas.  Its fields are
;;; written only when its frame changes.

(define-module (pipit node animation)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (rnrs bytevectors)
  #:use-module (pipit asset core)
  #:use-module (pipit asset reload)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit guard)
  #:use-module (pipit hooks)
  #:use-module (pipit node class)
  #:use-module (pipit node draw)
  #:use-module (pipit node fields)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node sprite)
  #:use-module (pipit node stage)
  #:use-module (pipit node tree)
  #:use-module (pipit rect)
  #:use-module (pipit script scheduler)
  #:use-module (pipit script signal)
  #:use-module (pipit script wait)
  #:use-module (pipit sheet core)
  #:use-module (pipit sheet loaders)    ; which registers them
  #:use-module (pipit sheet playback)
  #:use-module (pipit sheet slice)
  #:use-module (pipit vec2)
  #:export (<animated-sprite> play-animation! stop-animation! wait-for-animation
                              current-animation animation-playing? animation-speed
                              sprite-frame sprite-pivot draw-frame))

(define (playback-of who sprite)
  (if (is-a? sprite <animated-sprite>)
      (slot-ref sprite '%playback)
      (wrong-argument who "an animated sprite" sprite)))

;; A flip mirrors a picture in place, so it takes the pivot along.
(define-syntax-rule (mirrored place length flipped?)
  (if flipped? (- length place) place))

(define (stand-on-pivot! sprite point area)
  (set-flag! sprite centered #f)
  (field-set! sprite origin-x (mirrored (vec2-x point) (rect-width area) (flag? sprite flip-x)))
  (field-set! sprite origin-y (mirrored (vec2-y point) (rect-height area) (flag? sprite flip-y))))

(define (show-frame! sprite playback)
  (let ((sheet (playback-sheet playback)))
    (when sheet
      (let* ((frame (playback-frame playback))
             (area (cell-area (vector-ref (sheet-cells sheet) frame)))
             (point (and (playback-pivot playback)
                         (find-pivot sheet (playback-pivot playback) frame)))
             (block (touch! sprite)))
        ;; Setting source-rect would make garbage.
        (define-syntax-rule (store! offset part)
          (bytevector-ieee-single-native-set! block (+ (layout source) offset) (part area)))
        (store! 0 rect-x)
        (store! 4 rect-y)
        (store! 8 rect-width)
        (store! 12 rect-height)
        (when point (stand-on-pivot! sprite point area))))))

(define settled (make-symbol "settled")) ; the signal that wait-for-animation waits for

(define (release-waiters! sprite ended?)
  (when (pair? (node-extra sprite 'connections)) (emit! sprite settled ended?)))

(define* (play-animation! sprite name #:key repeat restart?)
  "Have SPRITE play its sheet's animation NAME, or all the frames if that is #f.  REPEAT is a number
of passes, or #t to loop; unless it is given, the sheet says.  The current animation goes on, or
stays at its end, unless RESTART?."
  (define who 'play-animation!)
  (unless (or (boolean? repeat) (and (exact-integer? repeat) (positive? repeat)))
    (wrong-argument who "a number of passes from 1, or #t" repeat))
  (let* ((playback (playback-of who sprite))
         (change (play! playback (and name (->name who name)) repeat restart?)))
    (when change (show-frame! sprite playback))
    (when (eq? change 'begun) (release-waiters! sprite #f))))

(define (stop-animation! sprite)
  "Keep SPRITE on its frame.  Playing the same animation again goes on from there."
  (stop! (playback-of 'stop-animation! sprite))
  (release-waiters! sprite #f))

(define (animation-playing? sprite)
  "Return true if SPRITE's animation has neither been stopped nor come to its end."
  (playback-playing? (playback-of 'animation-playing? sprite)))

(define (wait-for-animation sprite)
  "Suspend this script until SPRITE's animation ends, or if it loops until it begins again, and
return #t.  Return #f as soon as it is stopped or replaced, or SPRITE is detached."
  (define playback (playback-of 'wait-for-animation sprite))
  (current-script 'wait-for-animation)
  (if (playback-playing? playback)
      (race (wait-for-signal sprite settled)
            (begin (wait-ticks 1) (wait-until (not (running? sprite))) #f))
      (playback-finished? playback)))

(define-property (current-animation sprite)
  "(current-animation SPRITE) is the name of the animation that it last played, or #f for all the
frames.  Setting it plays one."
  (playback-name (playback-of 'current-animation sprite))
  (name) (play-animation! sprite name))

(define-property (sprite-frame sprite)
  "(sprite-frame SPRITE) is the number, from 0, of the frame of its sheet that it shows.  Setting
it, to a name too, stops SPRITE there."
  (playback-frame (playback-of 'sprite-frame sprite))
  (frame)
  (let ((playback (playback-of 'sprite-frame sprite)))
    (hold! playback (check-frame 'sprite-frame frame))
    (show-frame! sprite playback)
    (release-waiters! sprite #f)))

(define-property (animation-speed sprite)
  "(animation-speed SPRITE) is how many times faster than in its sheet SPRITE plays.  Settable."
  (playback-speed (playback-of 'animation-speed sprite))
  (speed)
  (set-playback-speed! (playback-of 'animation-speed sprite)
                       (check-argument 'animation-speed "a number from 0 to 1000"
                                       (lambda (it) (and (real? it) (<= 0 it 1000))) speed)))

(define-property (sprite-pivot sprite)
  "(sprite-pivot SPRITE) is #t if its origin follows the pivots of its frames, the name of a slice
if it follows that, or #f.  Settable."
  (playback-pivot (playback-of 'sprite-pivot sprite))
  (pivot)
  (let ((playback (playback-of 'sprite-pivot sprite)))
    (set-playback-pivot! playback (check-pivot 'sprite-pivot pivot))
    (show-frame! sprite playback)))

(define <animated-sprite>
  (make-class (list <sprite>)
              (cons (list '%playback #:init-thunk make-playback)
                    (property-slots (animation current-animation) (frame sprite-frame)
                                    (animation-speed animation-speed) (pivot sprite-pivot)))
              #:name '<animated-sprite>))

(document
 (<animated-sprite> "A sprite whose #:image is a sheet.  Keywords, besides <sprite>'s: #:animation,
#:frame, #:animation-speed and #:pivot.  It emits animation-finished, with the name."))

;; The frame changes before the tick's time is counted, so that one that was begun in this tick is
;; shown for its whole length.
(define-method (advance (sprite <animated-sprite>) dt)
  (let* ((playback (slot-ref sprite '%playback))
         (news (catch-up! playback)))
    (when news
      (show-frame! sprite playback)
      (match news
        ('moved #f)
        ('looped (release-waiters! sprite #t))
        ('finished (let ((name (playback-name playback)))
                     (release-waiters! sprite #t)
                     (emit! sprite 'animation-finished name)))))
    (pass-time! playback dt)))

(define (loaded-sheet asset)
  ;; A failure is reported when the asset's own texture is asked for.
  (let ((sheet #f))
    (call-guarded #f (lambda () (set! sheet (->sheet #f asset))))
    sheet))

(define-method (picture-asset (sprite <animated-sprite>))
  (let* ((playback (slot-ref sprite '%playback))
         (image (node-ref sprite image))
         (sheet (and image (loaded-sheet image))))
    (set-playback-sheet! playback sheet)
    (if sheet (show-frame! sprite playback) (set! (source-rect sprite) #f))
    (if sheet (sheet-atlas sheet) image)))

(follow-reloads!
 (lambda (asset)
   (for-each (lambda (stage)
               (for-each-top-down (lambda (node)
                                    (when (eq? (node-ref node image) asset) (bind-texture! node)))
                                  (stage-root stage)))
             (running-stages))))

(define* (draw-frame sheet frame x y #:key pivot (origin (vec2 0 0)) flip-x? flip-y?
                     (rotation 0) (scale 1) (tint 'white) (alpha 1) blend-mode)
  "Draw FRAME, a number or a name, of the asset SHEET at X and Y, as an <animated-sprite> with these
keywords is drawn.  Call it from a draw method."
  (define who 'draw-frame)
  (check-drawing who)
  (let* ((data (->sheet who (check-argument who "an asset" asset? sheet)))
         (number (if (sheet? (asset-ref sheet)) (frame-number who data frame) 0))
         (area (frame-rect data number))
         (point (and pivot (find-pivot data (check-pivot who pivot) number))))
    (draw-image (sheet-atlas data) x y #:source-rect area
                #:origin (if point
                             (vec2 (mirrored (vec2-x point) (rect-width area) flip-x?)
                                   (mirrored (vec2-y point) (rect-height area) flip-y?))
                             origin)
                #:flip-x? flip-x? #:flip-y? flip-y? #:rotation rotation #:scale scale #:tint tint
                #:alpha alpha #:blend-mode blend-mode)))
