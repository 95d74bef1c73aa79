;;; Bindings: what can press an action, from a key to a combo.
;;;
;;; Inside each is its form, which is plain data, and is what the file of a player's bindings holds:
;;;
;;;   (key NAME MODIFIER ...)   (key-at NAME)   (mouse-button NAME MODIFIER ...)
;;;   (pad-button NAME)   (touch-area X Y WIDTH HEIGHT)   (action NAME)   (toward AXIS DIRECTION)
;;;   (chord SECONDS-OR-#f FORM ...)   (combo SECONDS FORM ...)   (double-tap SECONDS FORM)
;;;   (long-press SECONDS FORM)   (key-sequence (NAME MODIFIER ...) ...)
;;;
;;; Only the source has (for-player NUMBER FORM ...), and never within another form.

(define-module (pipit action binding)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit action player)
  #:use-module (pipit action table)
  #:use-module (pipit button)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit trigger)
  #:export (key key-at mouse-button pad-button touch-area for-player
                chord double-tap long-press key-sequence
                binding? form->binding ->form ->declared-form check-form check-seconds
                form-leaves form-group groups directions direction-name modifier-prefixes))

(define-record-type <binding>
  (form->binding form)
  binding?
  (form binding-form))

(set-record-type-printer! <binding>
  (lambda (binding port) (format port "#<binding ~s>" (binding-form binding))))

(document
 (binding? "Return true if OBJECT is a binding, such as key, pad-button and chord return.")
 (form->binding "Return the binding whose form is FORM."))

(define (->declared-form who object)
  "Return the form of OBJECT, a binding or an action.  An error names the procedure WHO."
  (match object
    ((? binding?) (binding-form object))
    ((? action?) `(action ,(action-name object)))
    (_ (wrong-argument who "an action, or a binding such as (key 'space)" object))))

(define (->form who object)
  "Return the form of OBJECT as ->declared-form does, unless it is from for-player."
  (match (->declared-form who object)
    (('for-player . _) (misuse who "for-player belongs directly in define-action or define-axis"))
    (form form)))

(define (check-seconds who seconds)
  "Return SECONDS if it is a time that a gesture can take, or raise an error from WHO."
  (check-argument who "a number of seconds" (lambda (it) (and (finite-real? it) (>= it 0)))
                  seconds))


;;; Buttons

(define (usual-name who device name)
  (let* ((code (button-code who device name))
         (usual (button-name device code)))
    (if (eq? usual 'unknown) (wrong-argument who "a button that has a name" name) usual)))

(define (modified who device name modifiers)
  (cons (usual-name who device name) (sort-modifiers who modifiers)))

(define (key name . modifiers)
  "Return the binding to the key that types NAME, such as 'a or 'space, in the player's layout.  The
MODIFIERS, of 'control, 'alt, 'shift and 'super, must be held; others are no obstacle."
  (form->binding `(key ,@(modified 'key keyboard name modifiers))))

(define (key-at name)
  "Return the binding to the key that is where a US keyboard has NAME, such as 'w, whatever it types
in the player's layout."
  (form->binding `(key-at ,(button-name keyboard (key-place 'key-at name)))))

(define (mouse-button name . modifiers)
  "Return the binding to the mouse's button NAME: 'left, 'middle, 'right, 'back, 'forward, 'wheel-up
or 'wheel-down.  The MODIFIERS, as for key, must be held."
  (form->binding `(mouse-button ,@(modified 'mouse-button mouse name modifiers))))

(define (pad-button name)
  "Return the binding to the button NAME, such as 'a, 'start or 'dpad-up, of each player's gamepad.
Triggers, and directions such as 'left-stick-up, are buttons too."
  (form->binding `(pad-button ,(usual-name 'pad-button gamepad name))))

(define (touch-area x y width height)
  "Return the binding to a finger in the rectangle of the game's screen that has its top left at X
and Y, and is WIDTH by HEIGHT.  The finger may slide in and out."
  (form->binding `(touch-area ,@(rect->list (rect x y width height)))))

(define (for-player number . bindings)
  "Return a binding that gives BINDINGS to the player NUMBER alone, from 0 to 15.  It belongs
directly in define-action.  Without it keys, the mouse and the screen are player 0's."
  (check-player 'for-player (or number 'none))
  (form->binding `(for-player ,number ,@(map (lambda (it) (->form 'for-player it)) bindings))))


;;; Gestures

(define (chord . arguments)
  "(chord BINDING ... [#:within SECONDS])
Return the binding that is down while all the BINDINGs, which may be actions, are.  If SECONDS is
given, they must have gone down within that time of each other."
  (define-values (bindings options) (break keyword? arguments))
  (when (null? bindings) (misuse 'chord "a chord needs bindings"))
  (apply (lambda* (#:key within)
           (form->binding `(chord ,(and within (check-seconds 'chord within))
                                  ,@(map (lambda (it) (->form 'chord it)) bindings))))
         options))

(define* (double-tap binding #:key (within 0.3))
  "Return the binding that goes down when BINDING, which may be an action, has gone down twice
WITHIN so many seconds, by default 0.3.  It goes up when BINDING does."
  (form->binding `(double-tap ,(check-seconds 'double-tap within) ,(->form 'double-tap binding))))

(define* (long-press binding #:optional (seconds 0.5))
  "Return the binding that goes down once BINDING, which may be an action, has been held for
SECONDS, by default 0.5.  It goes up when BINDING does."
  (form->binding `(long-press ,(check-seconds 'long-press seconds) ,(->form 'long-press binding))))

(define modifier-prefixes '((control . "C-") (alt . "M-") (shift . "S-") (super . "s-")))

(define emacs-names
  '(("RET" . return) ("SPC" . space) ("TAB" . tab) ("ESC" . escape) ("DEL" . backspace)
    ("<prior>" . page-up) ("<next>" . page-down)))

(define (parse-stroke word modifiers)
  (match (find (lambda (prefix) (and (string-prefix? (cdr prefix) word) (> (string-length word) 2)))
               modifier-prefixes)
    ((modifier . _) (parse-stroke (substring word 2) (cons modifier modifiers)))
    (#f (let ((letter? (= (string-length word) 1)))
          (modified 'key-sequence keyboard
                    (or (assoc-ref emacs-names word)
                        (string->symbol (if letter?
                                            (string-downcase word)
                                            (string-trim-both word (char-set #\< #\>)))))
                    (if (and letter? (char-upper-case? (string-ref word 0)))
                        (cons 'shift modifiers)
                        modifiers))))))

(define (key-sequence text)
  "Return the binding that goes down at the last of the keys that TEXT spells as Emacs does, such as
\"C-x C-s\".  They must come in a row and with exactly those modifiers, but may take any time."
  (match (string-tokenize (check-argument 'key-sequence "a string" string? text))
    (() (wrong-argument 'key-sequence "keys such as \"C-x C-s\"" text))
    (words (form->binding `(key-sequence ,@(map (lambda (word) (parse-stroke word '())) words))))))


;;; Forms

(define directions
  '((neutral 0 0) (up 0 -1) (down 0 1)
    (left -1 0) (up-left -1 -1) (down-left -1 1) (right 1 0) (up-right 1 -1) (down-right 1 1)
    (back back 0) (up-back back -1) (down-back back 1)
    (forward forward 0) (up-forward forward -1) (down-forward forward 1)))

(define groups '(keys pad touch other))

(document
 (modifier-prefixes "Each modifier, with how Emacs spells it.")
 (directions "Each direction of a combo, with its x, which may be forward or back, and its y.")
 (groups "The kinds of binding that are rebound apart.  The mouse is among the keys."))

(define (direction-name axis side)
  "Return the name of the action that is the SIDE, such as left, of the axis named AXIS."
  (symbol-append axis '/ side))

(define (check-form who form)
  "Return FORM, which may be any data, as the procedures above would make it, or raise an error."
  (define (checked forms) (map (lambda (form) (check-form who form)) forms))
  (match form
    (('key name modifiers ...) (binding-form (apply key name modifiers)))
    (('key-at name) (binding-form (key-at name)))
    (('mouse-button name modifiers ...) (binding-form (apply mouse-button name modifiers)))
    (('pad-button name) (binding-form (pad-button name)))
    (('touch-area x y width height) (binding-form (touch-area x y width height)))
    ((or ('action (? symbol?)) ('toward (? symbol?) (? (lambda (it) (assq it directions))))) form)
    (('chord #f forms ..1) `(chord #f ,@(checked forms)))
    (((and kind (or 'chord 'combo)) seconds forms ..1)
     `(,kind ,(check-seconds who seconds) ,@(checked forms)))
    (((and kind (or 'double-tap 'long-press)) seconds form)
     (list kind (check-seconds who seconds) (check-form who form)))
    (('key-sequence (names modifiers ...) ..1)
     `(key-sequence ,@(map (lambda (name modifiers) (modified who keyboard name modifiers))
                           names modifiers)))
    (_ (wrong-argument who "a binding" form))))

(define (form-leaves form)
  "Return the buttons, areas and actions that FORM is made of, as forms."
  (match form
    (((or 'chord 'combo 'double-tap 'long-press 'for-player) _ . parts)
     (append-map form-leaves parts))
    (('toward axis _)
     (map (lambda (side) `(action ,(direction-name axis side))) '(left right up down)))
    (_ (list form))))

(define (form-group form)
  "Return which of groups FORM is in."
  (let ((found (map (match-lambda
                      (('action . _) 'other)
                      (('pad-button . _) 'pad)
                      (('touch-area . _) 'touch)
                      (_ 'keys))
                    (form-leaves form))))
    (find (lambda (group) (memq group found)) groups)))
