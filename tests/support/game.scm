;;; Games that run inside the test's own process, one frame at a time, through real OpenGL.

(define-module (support game)
  #:use-module (ice-9 match)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit asset reload)
  #:use-module (pipit frame)
  #:use-module (pipit game)
  #:use-module (pipit primitives)
  #:use-module (pipit reset)
  #:use-module (support check)
  #:export (test-game step logged note notes xy picture drawn pixel draw-image-file art
                      paint! sprite near-bytes? reload))

(define log-file #f)
(define noted '())

(define (note . things)
  "Remember THINGS, for notes."
  (set! noted (append-reverse things noted)))

(define (notes)
  "Return what has been noted since the last call."
  (let ((all (reverse noted)))
    (set! noted '())
    all))

(define (capture-log!)
  (let ((saved (dup 2))
        (port (open-file (scratch "log") "a")))
    (set! log-file (scratch "log"))
    (dup2 (fileno port) 2)
    (close-port port)
    (after-test (lambda ()
                  (dup2 saved 2)
                  (close-fdes saved)
                  (display (logged))))))

(define (logged)
  "Return what has been logged since the last call."
  (let ((text (read-text log-file)))
    (truncate-file log-file 0)
    text))

(define (start! options)
  (notes)
  (capture-log!)
  (after-test reset-engine!)
  (apply define-game #:size '(8 4) options)
  (start-game! #:headless? #t)
  (current-scene))

(define-syntax-rule (test-game name (scene option ...) body ...)
  "Run BODY as the test NAME, in a game of 8 by 4 pixels with these OPTIONs that shows SCENE.  It
must leave no error in the log unread."
  (test name
    (let ((scene (start! (list option ...))))
      body ...
      (when (string-contains (read-text log-file) "error:") (error "an error was logged")))))

(define* (step #:optional (frames 1))
  "Run FRAMES frames of one tick."
  (do ((i 0 (+ i 1))) ((= i frames))
    (run-frame! #:fixed? #t)))

(define (xy point)
  "Return the vec2 POINT as a list."
  (list (vec2-x point) (vec2-y point)))

(define palette
  '((#\. 0 0 0 255) (#\r 255 0 0 255) (#\g 0 255 0 255) (#\b 0 0 255 255) (#\w 255 255 255 255)
    (#\y 255 255 0 255) (#\m 255 0 255 255) (#\space 0 0 0 0)))

(define* (pixel x y #:optional (image (screenshot)))
  "Return the red, green, blue and alpha at X and Y of IMAGE, or of the last frame."
  (map (lambda (channel)
         (bytevector-u8-ref (image-pixels image) (+ channel (* 4 (+ x (* y (image-width image)))))))
       (iota 4)))

(define* (picture #:optional (image (screenshot)))
  "Return IMAGE, or the last frame, as a string for each row: a letter of the palette for each
pixel."
  (map (lambda (y)
         (string-tabulate (lambda (x)
                            (match (find (lambda (entry) (equal? (cdr entry) (pixel x y image)))
                                         palette)
                              ((letter . _) letter)
                              (#f #\?)))
                          (image-width image)))
       (iota (image-height image))))

(define (drawn)
  "Run a frame and return its picture."
  (step)
  (picture))

(define (rows->image rows)
  (make-image (string-length (car rows)) (length rows)
              (u8-list->bytevector (append-map (lambda (letter) (assv-ref palette letter))
                                               (string->list (string-concatenate rows))))))

(define (draw-image-file name . rows)
  "Write the picture ROWS to the scratch file NAME, and return its absolute name."
  (save-image (rows->image rows) (scratch name))
  (scratch name))

(define (art . rows)
  "Return an asset with the picture ROWS."
  (make-asset #:loader (lambda () (rows->image rows))))

(define (sprite parent rows . options)
  "Attach a <sprite> with the picture ROWS and OPTIONS to PARENT, and return it."
  (let ((node (apply make <sprite> #:image (apply art rows) options)))
    (attach! parent node)
    node))

(define-node <painter> (<node>) (strokes #f))
(define-method (draw (painter <painter>)) ((strokes painter)))

(define-syntax-rule (paint! parent body ...)
  "Attach to PARENT a node whose draw method is BODY, and return it."
  (attach-painter! parent (lambda () body ...)))

(define (attach-painter! parent thunk)
  (let ((node (make <painter> #:strokes thunk)))
    (attach! parent node)
    node))

(define (near-bytes? actual expected)
  "Return true if each of the numbers ACTUAL is within 2 of its match in EXPECTED."
  (every (lambda (a b) (<= (abs (- a b)) 2)) actual expected))

(define (reload)
  "Wait for a file to be saved, and reload it."
  (reload-files! (await (let ((files (%changed-files!))) (and (pair? files) files)))))
