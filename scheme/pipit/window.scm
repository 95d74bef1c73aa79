;;; The game's window.

(define-module (pipit window)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action outside)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit primitives)
  #:use-module (pipit rect)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:export (window-title window-size window-pixel-size window-flags window-flag?
                         clipboard-text start-text-input! stop-text-input! text-input?
                         follow-typists! check-size flags->bits))

;; In the order of their bits.
(define flag-names
  '(resizable focused minimized maximized fullscreen borderless hidden-cursor vsync))

(define (flags->bits who flags)
  "Return the list of symbols FLAGS as C's bits.  An error names the procedure WHO."
  (fold (lambda (flag bits) (logior bits (ash 1 (choice-index who flag-names flag))))
        0
        (check-argument who "a list of flags" list? flags)))

(define (check-size who size)
  "Return SIZE if it is a list (WIDTH HEIGHT) that a picture can have, or raise an error from WHO."
  (define (side? side) (and (exact-integer? side) (<= 1 side 16384)))
  (match size
    (((? side?) (? side?)) size)
    (_ (wrong-argument who "a list (width height) of whole numbers from 1 to 16384" size))))

(define window-title (make-procedure-with-setter %window-title %set-window-title!))

(define window-size
  (make-procedure-with-setter
   (lambda () (from-outside 'window-size (%window-size)))
   (lambda (size) (apply %set-window-size! (check-size 'window-size size)))))

(define (window-pixel-size)
  "Return the window's (WIDTH HEIGHT) in pixels: more than window-size on a high-DPI display."
  (from-outside 'window-pixel-size (%window-pixel-size)))

(define window-flag?
  (make-procedure-with-setter
   (lambda (flag)
     (logtest (from-outside 'window-flags (%window-flags)) (flags->bits 'window-flag? (list flag))))
   (lambda (flag on?)
     (let ((bit (flags->bits 'window-flag? (list flag))))
       (%set-window-flags! (logior (logand (%window-flags) (lognot bit)) (if on? bit 0)))))))

(define window-flags
  (make-procedure-with-setter
   (lambda () (filter window-flag? flag-names))
   (lambda (flags) (%set-window-flags! (flags->bits 'window-flags flags)))))

(define clipboard-text
  (make-procedure-with-setter
   (lambda () (from-outside 'clipboard (%clipboard)))
   (lambda (text) (%set-clipboard! (check-argument 'clipboard-text "a string" string? text)))))

(document
 (clipboard-text "(clipboard-text) is the text on the system's clipboard, or \"\".  Settable.")
 (window-title "(window-title) is the text in the title bar.  Settable.")
 (window-size "(window-size) is the window's (WIDTH HEIGHT) in the system's units.  Settable.")
 (window-flag? "(window-flag? FLAG) is true if FLAG is among (window-flags).  Settable.")
 (window-flags "(window-flags) lists which of these hold: resizable, focused, minimized, maximized,
fullscreen, borderless, hidden-cursor, vsync.  Settable, as far as the window manager allows."))


;;; Typing

(define typists '())                    ; (owner . area or #f), newest first
(define allowed? #f)

(game-state typists)

(on-reset
 (set! typists '())
 (set! allowed? #f))

(define (text-input?)
  "Return true if typing gives text."
  (pair? typists))

(define (follow-typists!)
  "Tell the window, if it is open, whether and where text is typed."
  (when (%window-open?)
    (match typists
      (((_ . (? rect? area)) . _) (apply %place-text! (rect->list area)))
      (_ #f))
    (unless (eq? allowed? (text-input?))
      (set! allowed? (text-input?))
      (%allow-text! allowed?))))

(define* (start-text-input! owner #:optional area)
  "Have typing give text until stop-text-input! is called for OWNER, which is any object.  An input
method shows its candidates next to AREA, a rect of the game's screen.  Call this again to move it."
  (set! typists (acons owner (and area (->rect 'start-text-input! area))
                       (alist-delete owner typists eq?)))
  (follow-typists!))

(define (stop-text-input! owner)
  "Undo start-text-input! for OWNER.  Typing gives text for as long as any owner is left."
  (set! typists (alist-delete owner typists eq?))
  (follow-typists!))
