;;; The banner: the latest error, and whether the game is paused.

(define-module (pipit tools banner)
  #:use-module (ice-9 match)
  #:use-module (pipit)
  #:use-module (pipit report)
  #:use-module (pipit revision)
  #:use-module (pipit tools panel)
  #:use-module (pipit tools timeline)
  #:export (<banner> refresh-banner! forgive-asset!))

(define seconds-shown 8)                ; for an error that leaves nothing suspended

(define-node <banner> (<tool-panel>)
  "A line or two at the foot of the window."
  (lines '())                           ; (colour . text)
  (incident #f)
  (seen-at 0)
  (seen-revision #f))

(define (error-text banner)
  (let ((latest (and (pair? (incidents)) (car (incidents)))))
    (unless (eq? latest (incident banner))
      (set! (incident banner) latest)
      (set! (seen-at banner) (real-time))
      (set! (seen-revision banner) (code-revision)))
    (cond ((and latest (eq? (seen-revision banner) (code-revision))
                (< (real-time) (+ (seen-at banner) seconds-shown)))
           (incident-text latest))
          ((pair? (suspensions)) (incident-text (suspension-incident (car (suspensions)))))
          (else #f))))

(define (forgive-asset! banner asset)
  "Have BANNER stop showing an error of ASSET, which has been mended."
  (when (and (incident banner) (eq? (incident-culprit (incident banner)) asset))
    (set! (seen-revision banner) #f)))

(define (refresh-banner! banner)
  "Work out what BANNER has to say, and hide it if that is nothing."
  (let ((text (error-text banner)))
    (set! (lines banner)
          (append (if text `((,danger . ,(car (string-split text #\newline)))) '())
                  (if (and (game-paused?) (not (timeline-shown? (parent banner))))
                      `((,accent . "Paused.  F5 resumes, F6 steps, F3 rewinds."))
                      '()))))
  (unless (eq? (visible? banner) (pair? (lines banner)))
    (set! (visible? banner) (pair? (lines banner)))))

(define (wrapped banner)
  (map (match-lambda ((color . text) (list color (string-append text "\n")))) (lines banner)))

(define (text-options width)
  (list #:font 'mono #:size 13 #:width (max 1 width)))

(define-method (panel-area (banner <banner>))
  (let* ((size (apply measure-text (wrapped banner)
                      (text-options (- (window-width) margin margin))))
         (height (min (+ (- (vec2-y size) line-height -2) margin margin) (/ (window-height) 3))))
    (rect 0 (- (window-height) height (if (timeline-shown? (parent banner)) timeline-height 0))
          (window-width) height)))

(define-method (draw-contents (banner <banner>) (width <real>))
  (apply draw-text (wrapped banner) 0 0 (text-options width)))
