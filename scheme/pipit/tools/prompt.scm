;;; Prompts: the game's own text editing, with a history and completion.

(define-module (pipit tools prompt)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit abbreviate)
  #:use-module (pipit documentation)
  #:use-module (pipit tools panel)
  #:use-module (pipit ui buffer)
  #:use-module (pipit ui caret)
  #:use-module (pipit ui editing)
  #:use-module ((pipit ui hooks) #:select (on-submit))
  #:export (<prompt> submit completions lines-around draw-input))

(define-minor-mode <prompt> (<panel-mode> <text-editing>)
  "Edit a text.  Return submits it, tab completes it, and up and down go through the history."
  (newlines? #t)
  (age 0))                              ; of the text from the history; 0 for a new one

(define-generic submit)
(define-generic completions)

(document
 (submit "(submit MODE TEXT) acts on a line, and returns false if more of it is to be typed.")
 (completions "(completions MODE PREFIX) lists the words that PREFIX may become."))

(define lines-kept 200)
(define histories (make-object-property))

(define (history-of mode)
  (or (histories (class-of mode)) '()))

(define (recall! mode step)
  (set! (age mode) (clamp (+ (age mode) step) 0 (length (history-of mode))))
  (set! (edited-text mode) (list-ref (cons "" (history-of mode)) (age mode))))

(define (previous-line mode) (recall! mode 1))
(define (next-line mode) (recall! mode -1))

(define-method (on-submit (mode <prompt>) text)
  (if (submit mode text)
      (let ((others (delete text (history-of mode))))
        (unless (string-null? text)
          (set! (histories (class-of mode)) (cons text (at-most lines-kept others))))
        (set! (age mode) 0)
        (set! (edited-text mode) ""))
      (insert-text! mode "\n")))

(define (complete mode)
  (let* ((text (edited-text mode))
         (cursor (buffer-cursor (mode-buffer mode)))
         (start (+ (or (string-rindex text (string->char-set " \n()'`,\"") 0 cursor) -1) 1))
         (words (completions mode (substring text start cursor))))
    (unless (null? words)
      (move-in! mode start cursor)
      (insert-text! mode
                    (reduce (lambda (a b) (string-take a (string-prefix-length a b))) "" words)))))

(define (dismiss mode)
  (disable-mode! (mode-scene mode) (class-of mode)))

(bind-keys <prompt>
  (beginning-of-line (a control))
  (previous-line (up) (p alt) (p control))
  (next-line (down) (n alt) (n control))
  (complete (tab))
  (dismiss (escape) (g control)))

(define (lines-around mode)
  "Return two lists: the lines of MODE's text before the one with the cursor, and those after it."
  (let ((buffer (mode-buffer mode)))
    (values (drop-right (string-split (string-take (buffer-text buffer) (line-start buffer))
                                      #\newline)
                        1)
            (cdr (string-split (string-drop (buffer-text buffer) (line-end buffer)) #\newline)))))

(define (draw-input mode prompt row width)
  "Draw PROMPT and the line of MODE's text that has the cursor, as line ROW of a panel of WIDTH."
  (let* ((prompt (if (zero? (line-start (mode-buffer mode))) prompt "... "))
         (indent (* (column-width) (string-length prompt))))
    (draw-row prompt row #:color accent)
    (paint-edited mode panel-style indent (* row line-height) (max 0 (- width indent)) #t)))
