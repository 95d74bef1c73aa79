;;; Playbacks: how far an animation has got.  They know sheets, but not nodes.
;;;
;;; A playback may have no sheet yet, and its sheet may be replaced, so it keeps what it was asked
;;; for by name.  What a sheet lacks is a warning, not an error: the next save may bring it.  Time
;;; is in whole nanoseconds, which neither drift nor make garbage.

(define-module (pipit sheet playback)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit documentation)
  #:use-module (pipit log)
  #:use-module (pipit record)
  #:use-module (pipit sheet core)
  #:use-module (pipit sheet slice)
  #:use-module (pipit sheet tag)
  #:export (make-playback playback-sheet playback-name playback-frame
                          playback-playing? playback-finished?
                          playback-speed set-playback-speed! playback-pivot set-playback-pivot!
                          set-playback-sheet! play! hold! stop! catch-up! pass-time!))

(define-record-type <playback>
  (make-playback-record name state speed position elapsed due)
  playback?
  (sheet playback-sheet set-sheet!)
  (name playback-name set-name!)
  (repeat asked-repeat set-asked-repeat!) ; #f leaves it to the tag
  (held held-frame set-held-frame!)       ; as it was asked for
  (state state set-state!)                ; playing, stopped or finished
  (speed playback-speed set-speed!)
  (pivot playback-pivot set-pivot!)
  (tag current-tag set-tag!)
  (steps steps set-steps!)              ; #f while it loops
  (position position set-position!)     ; in steps
  (frame shown-frame set-shown-frame!)
  (elapsed elapsed set-elapsed!)        ; in this step
  (due due set-due!)                    ; the length of this step
  (dt last-dt set-last-dt!)
  (stride stride set-stride!))          ; LAST-DT at this speed

(document
 (playback-sheet "Return the sheet that PLAYBACK goes through, or #f.")
 (playback-name "Return the name of PLAYBACK's animation, or #f for all its frames.")
 (playback-speed "Return the factor on PLAYBACK's time.")
 (playback-pivot "Return which pivot PLAYBACK's frames stand on, as find-pivot takes it, or #f."))

(set-record-type-printer! <playback>
  (lambda (playback port)
    (format port "#<playback ~a ~a>" (or (playback-name playback) "all") (state playback))))

(define (make-playback)
  "Return a playback that will play all the frames of its sheet."
  (make-playback-record #f 'playing 1 0 0 0))

(define (playback-playing? playback)
  "Return true if PLAYBACK has neither stopped nor finished."
  (eq? (state playback) 'playing))

(define (playback-finished? playback)
  "Return true if PLAYBACK has come to the end of its animation."
  (eq? (state playback) 'finished))

(define (playback-frame playback)
  "Return the number of PLAYBACK's frame, or without a sheet the frame that it was asked for."
  (or (shown-frame playback) (held-frame playback) 0))

(define (set-playback-speed! playback speed)
  "Make SPEED the factor on PLAYBACK's time."
  (set-speed! playback speed)
  (set-last-dt! playback #f))

(define warnings (make-weak-key-hash-table)) ; atlas -> what has been missed in it

(define (warn-once sheet kind name choices)
  (let* ((atlas (sheet-atlas sheet))
         (missed (hashq-ref warnings atlas '())))
    (unless (or (member (cons kind name) missed) (> (length missed) 20))
      (hashq-set! warnings atlas (acons kind name missed))
      (log-warn "~a has no ~a ~s; it has ~a" (sheet-name sheet) kind name choices))))

(define (last-frame sheet)
  (- (vector-length (sheet-cells sheet)) 1))

(define (show! playback frame)
  (set-shown-frame! playback frame)
  (set-due! playback (cell-nanoseconds (vector-ref (sheet-cells (playback-sheet playback)) frame))))

(define (go-to! playback step)
  (let* ((cycle (tag-cycle (current-tag playback)))
         (place (remainder step (vector-length cycle))))
    (set-position! playback (if (steps playback) step place))
    (show! playback (vector-ref cycle place))))

(define (choose-tag playback)
  (define sheet (playback-sheet playback))
  (define name (playback-name playback))
  (define (stand-in frames direction repeat)
    (warn-once sheet "animation" name (sheet-animation-names sheet))
    (make-tag name (map (lambda (frame) (min frame (last-frame sheet))) frames) direction repeat))
  (let ((old (current-tag playback)))
    (cond ((not name) (sheet-whole sheet))
          ((find-tag sheet name))
          ((and old (eq? (tag-name old) name))
           (stand-in (tag-frames old) (tag-direction old) (tag-repeat old)))
          (else (stand-in (list (or (shown-frame playback) 0)) 'forward #t)))))

(define (held-number playback)
  (let ((sheet (playback-sheet playback)) (frame (held-frame playback)))
    (or (find-frame sheet frame)
        (begin (warn-once sheet "frame" frame (format #f "0 to ~a" (last-frame sheet)))
               (if (number? frame) (last-frame sheet) 0)))))

(define (settle! playback)
  "Work out from the sheet, if there is one, what PLAYBACK shows."
  (when (playback-sheet playback)
    (let* ((tag (choose-tag playback))
           (repeat (or (asked-repeat playback) (tag-repeat tag)))
           (count (and (number? repeat) (tag-steps tag repeat)))
           (held (and (held-frame playback) (held-number playback))))
      (set-tag! playback tag)
      (set-steps! playback count)
      (when (and (playback-finished? playback) (not count)) (set-state! playback 'playing))
      (cond ((playback-finished? playback) (go-to! playback (- count 1)))
            ((not held)
             (go-to! playback (if count (min (position playback) (- count 1)) (position playback))))
            ((playback-playing? playback)
             (set-held-frame! playback #f)
             (go-to! playback (or (list-index (lambda (frame) (= frame held))
                                              (vector->list (tag-cycle tag)))
                                  0)))
            (else (show! playback held))))))

(define (check-slice playback)
  (let ((sheet (playback-sheet playback)) (pivot (playback-pivot playback)))
    (when (and sheet (symbol? pivot) (not (memq pivot (sheet-slice-names sheet))))
      (warn-once sheet "slice" pivot (sheet-slice-names sheet)))))

(define (set-playback-pivot! playback pivot)
  "Have PLAYBACK's frames stand on PIVOT, as find-pivot takes it, or on none if it is #f."
  (set-pivot! playback pivot)
  (check-slice playback))

(define (set-playback-sheet! playback sheet)
  "Have PLAYBACK go on in SHEET from where it is, or wait if that is #f."
  (unless (eq? sheet (playback-sheet playback))
    (set-sheet! playback sheet)
    (check-slice playback)
    (settle! playback)))

(define (play! playback name repeat restart?)
  "Have PLAYBACK play the animation NAME.  REPEAT is a count, #t, or #f for the animation's own.  If
it is the current one it goes on, unless RESTART?.  Return begun, changed, or #f for no change."
  (cond ((or restart? (not (eq? name (playback-name playback))))
         (when restart? (set-held-frame! playback #f))
         (set-name! playback name)
         (set-asked-repeat! playback repeat)
         (set-state! playback 'playing)
         (set-position! playback 0)
         (set-elapsed! playback 0)
         (settle! playback)
         'begun)
        ((or (eq? (state playback) 'stopped) (not (eqv? repeat (asked-repeat playback))))
         (set-asked-repeat! playback repeat)
         (set-state! playback 'playing)
         (settle! playback)
         'changed)
        (else #f)))

(define (stop! playback)
  "Keep PLAYBACK where it is."
  (when (playback-playing? playback) (set-state! playback 'stopped)))

(define (hold! playback frame)
  "Stop PLAYBACK on FRAME, a number or a name.  What is played next starts there, if it has FRAME."
  (set-state! playback 'stopped)
  (set-held-frame! playback frame)
  (set-elapsed! playback 0)
  (set-shown-frame! playback #f)
  (settle! playback))

(define (catch-up! playback)
  "Go on to the frame whose time has come.  Return #f if that is the same one, and otherwise moved,
looped or finished."
  (let loop ((news #f))
    (if (and (>= (elapsed playback) (due playback))
             (playback-sheet playback)
             (playback-playing? playback))
        (let ((next (+ (position playback) 1)))
          (set-elapsed! playback (- (elapsed playback) (due playback)))
          (cond ((eqv? next (steps playback))
                 (set-state! playback 'finished)
                 (set-elapsed! playback 0)
                 'finished)
                (else
                 (go-to! playback next)
                 (loop (if (zero? (position playback)) 'looped (or news 'moved))))))
        news)))

(define (pass-time! playback dt)
  "Count DT seconds towards PLAYBACK's next frame."
  (unless (eqv? dt (last-dt playback))
    (set-last-dt! playback dt)
    (set-stride! playback (inexact->exact (ceiling (* dt 1e9 (playback-speed playback))))))
  (when (and (playback-playing? playback) (playback-sheet playback))
    (set-elapsed! playback (+ (elapsed playback) (stride playback)))))
