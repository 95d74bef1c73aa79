;;; An X server of a test's own.

(define-module (support x)
  #:use-module (rnrs bytevectors)
  #:use-module (support check)
  #:use-module (support program)
  #:export (start-x launch-on xdotool find-window screen-color))

(define (start-x)
  "Start Xvfb, and return the setting of DISPLAY that reaches it."
  (need-program "Xvfb")
  (need-program "xdotool")
  (let ((server (launch `("Xvfb" "-displayfd" "1" "-screen" "0" "1024x768x24" "-noreset"
                          "-nolisten" "tcp" "-fbdir" ,(scratch)))))
    (await (string-suffix? "\n" (program-output server)))
    (string-append "DISPLAY=:" (string-trim-right (program-output server)))))

(define (launch-on x . command)
  "Start COMMAND on the server X."
  (launch (cons x command)))

(define (xdotool x . arguments)
  "Run xdotool with ARGUMENTS on the server X."
  (expect (exit-status (apply run x "xdotool" arguments)) 0))

(define (find-window x title)
  "Wait for a window called TITLE on the server X, and return its id."
  (string-trim-right
   (output-of (run x "xdotool" "search" "--sync" "--onlyvisible" "--name" title))))

(define (screen-color x column row)
  "Return #xRRGGBB at COLUMN and ROW of the server X's screen, which Xvfb keeps in an XWD file."
  (let* ((dump (read-bytes (scratch "Xvfb_screen0")))
         (header (lambda (index) (bytevector-u32-ref dump (* index 4) (endianness big)))))
    (logand (bytevector-u32-native-ref
             dump (+ (header 0) (* 12 (header 19)) (* row (header 12)) (* column 4)))
            #xffffff)))
