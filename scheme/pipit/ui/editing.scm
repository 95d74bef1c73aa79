;;; The minor mode that edits a text.  It draws nothing: text fields and the console show it.

(define-module (pipit ui editing)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit abbreviate)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit input)
  #:use-module (pipit mode)
  #:use-module (pipit trigger)
  #:use-module (pipit ui buffer)
  #:use-module (pipit ui hooks)
  #:use-module (pipit window)
  #:export (<text-editing> edited-text insert-text! check-line check-max-length
                           mode-buffer move-in! composition beginning-of-line bind-keys))

(define undos-kept 100)

(define (check-line who text)
  "Return TEXT if it is a string that can be edited.  An error names WHO."
  (check-argument who (format #f "a string of up to ~a characters" longest-text)
                  (lambda (it) (and (string? it) (<= (string-length it) longest-text))) text))

(define (check-max-length who limit)
  "Return LIMIT if it is #f or a number of characters.  An error names WHO."
  (check-argument who "a number of characters or #f"
                  (lambda (it) (or (not it) (and (exact-integer? it) (>= it 0)))) limit))

(define (start-afresh! mode text)
  (slot-set! mode '%buffer (string->buffer (check-line 'edited-text text)))
  (for-each (lambda (slot) (slot-set! mode slot '())) '(%undos %redos))
  (slot-set! mode '%typing? #f)
  (slot-set! mode '%marking? #f))

(define-class <text-editing> (<minor-mode>)
  (text #:allocation #:virtual #:init-keyword #:text
        #:slot-ref (lambda (mode) (buffer-text (mode-buffer mode))) #:slot-set! start-afresh!)
  (max-length #:init-value #f #:init-keyword #:max-length
              #:convert (lambda (limit) (check-max-length 'max-length limit)))
  (newlines? #:init-value #f #:init-keyword #:newlines? #:convert (lambda (on?) (and on? #t)))
  (on-change #:init-value #f #:init-keyword #:on-change
             #:convert (lambda (handler) (check-handler 'on-change handler)))
  (on-submit #:init-value #f #:init-keyword #:on-submit
             #:convert (lambda (handler) (check-handler 'on-submit handler)))
  (%buffer #:init-form (string->buffer "") #:getter mode-buffer)
  (%composition #:init-value #f #:getter composition)
  (%undos #:init-value '())
  (%redos #:init-value '())
  (%typing? #:init-value #f)            ; so that the next letter is undone with the last
  (%marking? #:init-value #f)           ; so that motions select, as after Emacs's C-SPC
  (%scroll #:init-value 0))             ; for whoever shows it

(define (check-editing who object)
  (check-argument who "a <text-editing> mode" (lambda (it) (is-a? it <text-editing>)) object))

(define edited-text
  (make-procedure-with-setter
   (lambda (mode) (slot-ref (check-editing 'edited-text mode) 'text))
   (lambda (mode text) (start-afresh! (check-editing 'edited-text mode) text) *unspecified*)))

(document
 (<text-editing> "A minor mode that takes typing and the keys that edit it, and calls on-change and
on-submit with itself and its text.  It draws nothing.  Keywords: #:text (\"\"); #:max-length (#f);
#:newlines? (#f), to keep those that are pasted or inserted; and #:on-change and #:on-submit, for
procedures as a <widget> takes them.")
 (edited-text "(edited-text MODE) is the string in a <text-editing> mode.  Settable, which forgets
what could be undone and does not call on-change.")
 (mode-buffer "(mode-buffer MODE) is the buffer that it edits.")
 (composition "(composition MODE) is the (TEXT . CURSOR) that an input method has so far, or #f."))

(define (move-in! mode mark cursor)
  "Select from MARK to CURSOR in MODE's text."
  (slot-set! mode '%typing? #f)
  (slot-set! mode '%buffer (with-selection (mode-buffer mode) mark cursor)))

(define (show! mode buffer)
  (let ((old (edited-text mode)))
    (slot-set! mode '%buffer buffer)
    (slot-set! mode '%marking? #f)
    (unless (string=? old (buffer-text buffer)) (notify! on-change mode (buffer-text buffer)))))

(define* (change! mode buffer #:key typing?)
  (unless (or (and typing? (slot-ref mode '%typing?))
              (string=? (buffer-text buffer) (edited-text mode)))
    (slot-set! mode '%undos (at-most undos-kept (cons (mode-buffer mode) (slot-ref mode '%undos))))
    (slot-set! mode '%redos '()))
  (slot-set! mode '%typing? typing?)
  (show! mode buffer))

(define (tidy text newlines?)
  (string-filter (lambda (char)
                   (or (eqv? char #\newline) (not (eq? (char-general-category char) 'Cc))))
                 (string-map (lambda (char)
                               (cond ((memv char '(#\newline #\x2028 #\x2029))
                                      (if newlines? #\newline #\space))
                                     ((eqv? char #\tab) #\space)
                                     (else char)))
                             (string-take text (min (string-length text) (* 2 longest-text))))))

(define (with-text mode text)
  (replace-selection (mode-buffer mode) (tidy text (slot-ref mode 'newlines?))
                     (slot-ref mode 'max-length)))

(define (insert-text! mode text)
  "Put TEXT in place of the selection of MODE, a <text-editing> mode, as pasting does."
  (change! mode (with-text (check-editing 'insert-text! mode)
                           (check-argument 'insert-text! "a string" string? text))))


;;; Commands

(define (selection? buffer)
  (< (selection-start buffer) (selection-end buffer)))

(define* (moving goal #:optional side)
  "Return a command that moves to GOAL, or selects up to it.  Given a SIDE, it leaves a selection by
that."
  (lambda (mode)
    (let ((buffer (mode-buffer mode)))
      (if (or (slot-ref mode '%marking?) (memq 'shift (input-modifiers (current-input))))
          (move-in! mode (buffer-mark buffer) (goal buffer))
          (let ((index ((if (and side (selection? buffer)) side goal) buffer)))
            (move-in! mode index index))))))

(define (up-to goal buffer)
  (if (selection? buffer) buffer (with-selection buffer (buffer-cursor buffer) (goal buffer))))

(define (deleting goal)
  (lambda (mode) (change! mode (replace-selection (up-to goal (mode-buffer mode)) ""))))

(define (copy-from! buffer)
  (when (selection? buffer) (set! (clipboard-text) (selected-text buffer))))

(define (killing goal)
  (lambda (mode)
    (copy-from! (up-to goal (mode-buffer mode)))
    ((deleting goal) mode)))

(define (travelling from to)
  (lambda (mode)
    (match (slot-ref mode from)
      (() #f)
      ((buffer . rest)
       (slot-set! mode from rest)
       (slot-set! mode to (cons (mode-buffer mode) (slot-ref mode to)))
       (slot-set! mode '%typing? #f)
       (show! mode buffer)))))

(define (beginning-of-line mode)
  "Move MODE's cursor to the start of its line."
  ((moving line-start) mode))

(define (select-all mode)
  (move-in! mode 0 (string-length (edited-text mode))))

(define (set-mark mode)
  (let ((cursor (buffer-cursor (mode-buffer mode))))
    (move-in! mode cursor cursor)
    (slot-set! mode '%marking? (not (slot-ref mode '%marking?)))))

(define (copy mode)
  (copy-from! (mode-buffer mode))
  (slot-set! mode '%marking? #f))

(define (paste mode)
  (insert-text! mode (if (slot-ref mode 'newlines?)
                         (clipboard-text)
                         (string-trim-right (clipboard-text) (char-set #\newline #\return)))))

(define (submit mode)
  (notify! on-submit mode (edited-text mode)))

(define (self-insert mode)
  (let* ((text (input-text (current-input)))
         (modifiers (delq 'shift (input-modifiers (current-input)))))
    (slot-set! mode '%composition #f)
    ;; Some systems send the letter of a command as text too.  With AltGr it is another character.
    (unless (and (pair? modifiers) (string-every command-letters text))
      (change! mode (with-text mode text) #:typing? (not (string=? text " "))))))

(define command-letters
  (char-set-adjoin (char-set-intersection char-set:ascii char-set:letter) #\space #\/))

(define (compose-text mode)
  (let ((text (input-text (current-input))))
    (slot-set! mode '%composition
               (and (not (string-null? text)) (cons text (input-cursor (current-input)))))))

(define (swallow mode)
  ;; A key that types is not for the game too.
  (let ((key (input-button (current-input))))
    (when (or (any (lambda (modifier) (memq modifier '(control super)))
                   (input-modifiers (current-input)))
              (memq key '(escape tab up down page-up page-down))
              (and (symbol? key) (string-prefix? "f" (symbol->string key))
                   (string->number (string-drop (symbol->string key) 1))))
      (pass-input!))))

(define-syntax-rule (bind-keys class (command . keys) ...)
  "In the mode CLASS, bind each COMMAND to its KEYS, which are lists (KEY MODIFIER ...) and repeat."
  (begin
    (for-each (lambda (key) (bind-input class (apply key-repeat key) command)) 'keys)
    ...))

(define (meta command)
  ;; The right alt key types characters in many layouts.
  (lambda (mode) (unless (key-held? 'right-alt) (command mode))))

(bind-keys <text-editing>
  (swallow (any))
  ((moving previous-cluster selection-start) (left) (b control))
  ((moving next-cluster selection-end) (right) (f control))
  ((moving previous-word) (left control) (left alt))
  ((meta (moving previous-word)) (b alt))
  ((moving next-word) (right control) (right alt))
  ((meta (moving next-word)) (f alt))
  (beginning-of-line (home))
  ((moving line-end) (end) (e control))
  ((deleting previous-cluster) (backspace))
  ((deleting next-cluster) (delete) (d control))
  ((deleting previous-word) (backspace control))
  ((deleting next-word) (delete control))
  ((killing previous-word) (backspace alt))
  ((meta (killing next-word)) (d alt))
  ((killing line-end) (k control))
  ((killing buffer-cursor) (x control) (x super) (w control) (delete shift))
  (copy (c control) (c super) (insert control))
  ((meta copy) (w alt))
  (paste (v control) (v super) (y control) (insert shift))
  (select-all (a control) (a super))
  (set-mark (space control))
  ((travelling '%undos '%redos) (z control) (z super) (slash control))
  ((travelling '%redos '%undos) (z control shift) (z super shift)))

(bind-input <text-editing> (key-press 'return) submit)
(bind-input <text-editing> (key-press 'keypad-enter) submit)
(bind-input <text-editing> (text-typed) self-insert)
(bind-input <text-editing> (text-composed) compose-text)
