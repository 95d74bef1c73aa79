;;; The command view: a small game that shows one asset, or a picture of it.

(define-module (pipit command view)
  #:use-module (ice-9 match)
  #:use-module (pipit)
  #:use-module (pipit command exhibit)
  #:use-module (pipit command facts)
  #:use-module (pipit command options)
  #:use-module (pipit command play)
  #:use-module (pipit command viewer)
  #:use-module (pipit file)
  #:use-module (pipit sound waveform)
  #:export (view-main))

(define largest-side 16384)

(define (lift-budget!)
  ;; No code of a game runs here, and a driver may take seconds over its first shader.
  (set! (time-budget) #f))

(define (show file)
  (play "view"
        (lambda ()
          (lift-budget!)
          (define-game #:title (basename file) #:size '(800 600) #:background "#404040"
            #:scene (make-viewer (make-asset file)))
          #f)
        #:no-repl? #t))

(define (photograph file frame output)
  (define (set-up)
    (lift-budget!)
    (let* ((asset (make-asset file))
           (size (exhibit-size asset))
           (scene (make <scene>)))
      (when (> (apply max size) largest-side)
        (raise-load-error file (format #f "its picture would be ~a by ~a; the limit is ~a a side"
                                       (car size) (cadr size) largest-side)))
      (attach! scene (make-exhibit asset))
      (define-game #:size size #:window-size '(64 64) #:background 'transparent #:scene scene)
      #f))
  (play "view" set-up #:no-repl? #t #:headless? #t #:frames (+ frame 1) #:screenshot output
        #:log-level 'warn))

(define* (view file #:key screenshot (frame 0))
  (define data (load-any file))
  (define kind (data-kind data))
  (unless (or (zero? frame) (memq kind '(sheet map shader)))
    (usage-error "--frame: this ~a has only frame 0" kind))
  (when (and screenshot (same-file? file screenshot))
    (usage-error "--screenshot would overwrite the file that it is a picture of"))
  (match (and screenshot kind)
    (#f (show file))
    ((or 'image 'sheet) (save-image (sheet-frame-image data frame) screenshot) 0)
    ('sound (save-image (sound-waveform data) screenshot) 0)
    (_ (photograph file frame screenshot))))

(define (view-main arguments)
  "Do what pipit view ARGUMENTS asks, and return the exit status."
  (define-values (operands options)
    (parse-options arguments `((#:screenshot ,(picture-output file-name))
                               (#:frame ,(whole-number 0 1000000)))))
  (match operands
    ((name) (apply view (resolve-file-name name) options))
    (_ (usage-error "view takes one file"))))
