;;; A minor mode that edits a line of text, with Emacs's keys, history and completion.

(define-module (pipit tools editing)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit abbreviate)
  #:use-module (pipit documentation)
  #:use-module (pipit tools panel)
  #:export (<editing> typed-text insert-text! submit completions history-of draw-input))

(define-minor-mode <editing> (<panel-mode>)
  "Edit a line of text.  Return submits it, tab completes it, and up and down go through the
history."
  (before "")                           ; the cursor
  (after "")
  (age 0))                              ; of the line from the history; 0 for a new one

(define-generic submit)
(define-generic completions)

(document
 (submit "(submit MODE TEXT) acts on a line, and returns false if more of it is to be typed.")
 (completions "(completions MODE PREFIX) lists the words that PREFIX may become."))

(define lines-kept 200)
(define histories (make-object-property))

(define (history-of mode)
  "Return the lines that modes of MODE's class have submitted, newest first."
  (or (histories (class-of mode)) '()))

(define (typed-text mode)
  "Return the text that MODE is editing."
  (string-append (before mode) (after mode)))

(define (insert-text! mode text)
  "Insert TEXT at MODE's cursor."
  (set! (before mode) (string-append (before mode) text)))

(define (move-to! mode index)
  (let* ((text (typed-text mode))
         (index (clamp index 0 (string-length text))))
    (set! (before mode) (string-take text index))
    (set! (after mode) (string-drop text index))))

(define (replace-text! mode text)
  (set! (before mode) text)
  (set! (after mode) ""))

(define (cursor mode) (string-length (before mode)))
(define (backward-char mode) (move-to! mode (- (cursor mode) 1)))
(define (forward-char mode) (move-to! mode (+ (cursor mode) 1)))
(define (beginning-of-line mode) (move-to! mode 0))
(define (end-of-line mode) (replace-text! mode (typed-text mode)))
(define (kill-line mode) (set! (after mode) ""))

(define (delete-char mode)
  (set! (after mode) (string-drop (after mode) (min 1 (string-length (after mode))))))

(define (delete-backward-char mode)
  (set! (before mode) (string-drop-right (before mode) (min 1 (cursor mode)))))

(define (recall! mode step)
  (set! (age mode) (clamp (+ (age mode) step) 0 (length (history-of mode))))
  (replace-text! mode (list-ref (cons "" (history-of mode)) (age mode))))

(define (previous-line mode) (recall! mode 1))
(define (next-line mode) (recall! mode -1))

(define (accept-line mode)
  (let ((text (typed-text mode)))
    (if (submit mode text)
        (let ((others (delete text (history-of mode))))
          (unless (string-null? text)
            (set! (histories (class-of mode))
                  (cons text (at-most lines-kept others))))
          (set! (age mode) 0)
          (replace-text! mode ""))
        (insert-text! mode "\n"))))

(define (complete mode)
  (let* ((start (match (string-rindex (before mode) (string->char-set " \n()'`,\""))
                  (#f 0)
                  (index (+ index 1))))
         (words (completions mode (string-drop (before mode) start))))
    (unless (null? words)
      (set! (before mode)
            (string-append (string-take (before mode) start)
                           (reduce (lambda (a b) (string-take a (string-prefix-length a b))) ""
                                   words))))))

(define (dismiss mode)
  (disable-mode! (mode-scene mode) (class-of mode)))

(define-syntax-rule (bind-keys (handler . keys) ...)
  (begin (for-each (lambda (key) (bind-input <editing> (apply key-press key) handler)) 'keys) ...))

(bind-keys (backward-char (left) (b control))
           (forward-char (right) (f control))
           (beginning-of-line (home) (a control))
           (end-of-line (end) (e control))
           (kill-line (k control))
           (delete-char (delete) (d control))
           (delete-backward-char (backspace))
           (previous-line (up) (p alt) (p control))
           (next-line (down) (n alt) (n control))
           (accept-line (return) (keypad-enter))
           (complete (tab))
           (dismiss (escape) (g control)))

(define (draw-input mode prompt row width)
  "Draw PROMPT and the line of MODE's text that has the cursor, as line ROW of a panel of WIDTH."
  (let* ((left (last (string-split (before mode) #\newline)))
         (prompt (if (string=? left (before mode)) prompt "... "))
         (room (max 1 (- (inexact->exact (floor (/ width (column-width)))) (string-length prompt)
                         1)))
         (shown (string-take-right left (min room (string-length left)))))
    (draw-row `((,accent ,prompt)
                ,(fit-line (string-append shown (after mode)) (* (+ room 1) (column-width))))
              row)
    (draw-rect (* (column-width) (+ (string-length prompt) (string-length shown)))
               (* row line-height)
               1 (- line-height 2) accent)))
