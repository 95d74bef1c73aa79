;;; The command view: a small game that shows one asset.

(define-module (pipit command view)
  #:use-module (ice-9 match)
  #:use-module (pipit)
  #:use-module (pipit asset loaders)
  #:use-module (pipit command options)
  #:use-module (pipit command play)
  #:use-module (pipit file)
  #:export (view-main))

(define screen '(800 600))
(define square 16)

(define-node <viewer> (<scene>)
  (picture #f))

(define-major-mode <viewing> ())

(bind-input <viewing> (key-press 'escape) (lambda (mode) (quit-game)))
(bind-input <viewing> (key-press 'q) (lambda (mode) (quit-game)))

(define-method (on-start (viewer <viewer>))
  (switch-mode! viewer <viewing>))

(define (draw-chequerboard width height)
  (do ((y 0 (+ y square))) ((>= y height))
    (do ((x (modulo y (* 2 square)) (+ x square square))) ((>= x width))
      (draw-rect x y square square "#ffffff18"))))

(define-method (draw (viewer <viewer>))
  (match screen
    ((width height)
     (let* ((image (picture viewer))
            (fit (min (/ width (image-width image)) (/ height (image-height image)))))
       (draw-chequerboard width height)
       (draw-image image (/ width 2) (/ height 2) #:origin 'center
                   #:scale (if (> fit 1) (floor fit) fit))))))

(define* (view file #:key screenshot (frame 0))
  (define data ((file-loader file) file))
  (unless (zero? frame) (usage-error "--frame: an image has only frame 0"))
  (if screenshot
      (begin (save-image data screenshot) 0)
      (play "view"
            (lambda ()
              (define-game #:title (basename file) #:size screen #:background "#404040"
                #:scene (make <viewer> #:picture (make-asset file)))
              #f)
            #:no-repl? #t)))

(define (view-main arguments)
  "Do what pipit view ARGUMENTS asks, and return the exit status."
  (define-values (operands options)
    (parse-options arguments `((#:screenshot ,file-name) (#:frame ,(whole-number 0 1000000)))))
  (match operands
    ((name) (apply view (resolve-file-name name) options))
    (_ (usage-error "view takes one file"))))
