;;; Themes, and the styles that they add up to.
;;;
;;; A theme names only what it changes.  A style is all that a widget inherits, with the gaps
;;; filled: distances follow from the size of the text, and that from the size of the game.  Styles
;;; are immutable, so whoever keeps one can tell by eq? that it still holds.

(define-module (pipit ui theme)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit asset core)
  #:use-module (pipit asset font)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit node picture)
  #:use-module (pipit record)
  #:use-module (pipit region)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:export (define-theme game-theme check-theme check-distance
                         base-style extend-style style-ref theme-keys light?))

(define (check-distance who distance)
  "Return DISTANCE if it is a sensible number of pixels.  An error names WHO."
  (check-argument who "a distance from 0 to 1e6" (lambda (it) (and (real? it) (<= 0 it 1e6)))
                  distance))

(define (check-size who size)
  (check-argument who "a size from 1 to 4096" (lambda (it) (and (real? it) (<= 1 it 4096))) size))

(define patch-options?
  (match-lambda
    (((or #:slice #:source-rect #:center #:tile?) _ . rest) (patch-options? rest))
    (other (null? other))))

(define (check-skin who skin)
  (match skin
    ((? asset? image) (list image))
    (((? asset?) . (? patch-options?)) skin)
    ((or (? color?) (? string?) (? symbol?)) (->color skin))
    (_ (wrong-argument who
                       "a colour, an image asset, or a list of one and draw-nine-patch's keywords"
                       skin))))

(define (em fraction least)
  (lambda (ref) (max least (round (* fraction (ref 'size))))))

(define (shade key towards fraction)
  (lambda (ref)
    (let ((skin (ref key)))
      (if (color? skin) (color-lerp skin towards fraction) skin))))

(define (light? skin)
  "Return true if SKIN is a colour on which black shows better than white."
  (and (color? skin) (> (+ (color-red skin) (* 2 (color-green skin)) (color-blue skin)) 2)))

(define (default-well ref)
  (let ((panel (ref 'panel)))
    (cond ((light? panel) (color-lerp panel 'white 0.6))
          ((color? panel) (color-lerp panel 'black 0.45))
          ((light? (ref 'ink)) "#10131d")
          (else 'white))))

(define (like key)
  (lambda (ref) (ref key)))

;; (key check default) ...  A default that is a procedure looks up the keys before it.
(define keys
  `((font ,check-font sans)
    (size ,check-size ,(lambda (ref) (min 4096 (round (+ 5 (/ (apply min (screen-size)) 36))))))
    (crisp? ,check-boolean #f)
    (padding ,check-distance ,(em 0.7 1))
    (gap ,check-distance ,(em 0.4 1))
    (radius ,check-distance ,(em 0.25 0))
    (line-width ,check-distance ,(em 0.07 1))
    (ink ,check-color "#eef0f5")
    (faint ,check-color ,(lambda (ref) (color-lerp (ref 'ink) 'gray 0.7)))
    (accent ,check-color "#f5b942")
    (edge ,check-color ,(lambda (ref) (if (light? (ref 'ink)) "#ffffff24" "#00000050")))
    (ring ,check-color ,(like 'accent))
    (backdrop ,check-color "#00000080")
    (panel ,check-skin "#1e2333")
    (well ,check-skin ,default-well)
    (fill ,check-skin ,(like 'accent))
    (knob ,check-skin ,(like 'ink))
    (button ,check-skin "#3a4562")
    (button-hovered ,check-skin ,(shade 'button 'white 0.14))
    (button-pressed ,check-skin ,(shade 'button 'black 0.25))))

(define theme-keys (map first keys))

(document (theme-keys "The symbols that a style has values for."))

(define-record-type <theme>
  (make-theme name entries)
  theme?
  (name theme-name)
  (entries theme-entries set-theme-entries!))

(set-record-type-printer! <theme>
  (lambda (theme port) (format port "#<theme ~a>" (or (theme-name theme) (theme-entries theme)))))

(define (parse-entries who options)
  (match options
    (() '())
    (((? keyword? keyword) value . rest)
     (match (assq (keyword->symbol keyword) keys)
       ((key check _) (acons key (check who value) (parse-entries who rest)))
       (#f (misuse who "a theme has no ~s; it has ~s" keyword (map symbol->keyword theme-keys)))))
    (_ (wrong-argument who "keywords, each with a value" options))))

(define (check-theme who theme)
  "Return THEME, which may be #f or a list of keywords and values, as #f or a theme.  An error names
WHO."
  (cond ((or (not theme) (theme? theme)) theme)
        ((list? theme) (make-theme #f (parse-entries who theme)))
        (else (wrong-argument who "a theme, a list of keywords and values, or #f" theme))))

(define (revise-theme name options)
  (let* ((entries (parse-entries 'define-theme options))
         (variable (module-local-variable (current-module) name))
         (old (and variable (variable-bound? variable) (variable-ref variable))))
    (if (and (theme? old) (eq? (theme-name old) name))
        (begin (set-theme-entries! old entries) old)
        (make-theme name entries))))

(define-syntax-rule (define-theme name option ...)
  "(define-theme NAME #:KEY VALUE ...)
Define NAME as a theme, for a widget's #:theme or for game-theme.  It names only what it changes.
Evaluated again, this changes the widgets that have it.
The keys are font, size and crisp?, as a label's; padding, gap, radius and line-width, in pixels;
the colours ink, faint, accent, edge, ring and backdrop; and panel, well, fill, knob, button,
button-hovered and button-pressed, each a colour, an image asset for a nine-patch, or a list of one
and draw-nine-patch's keywords."
  (define name (revise-theme 'name (list option ...))))

(define whole-game #f)

(define game-theme
  (let ((holder (module-variable (current-module) 'whole-game)))
    (make-procedure-with-setter (lambda () whole-game)
                                (lambda (theme)
                                  (set! whole-game (check-theme 'game-theme theme))
                                  (note-setting! holder)))))

(document (game-theme "(game-theme) is the theme that all widgets inherit, or #f.  Settable, to a
list of keywords and values too."))

(define-record-type <style>
  (make-style outer entries given resolved)
  style?
  (outer style-outer)                   ; a style, or for the first the game's size
  (entries style-entries)               ; those of its own theme
  (given style-given)                   ; those of all themes, innermost first
  (resolved style-resolved))

(timeless-types <theme> <style>)

(define (resolve given)
  (fold (match-lambda*
         (((key check default) found)
          (acons key
                 (match (assq key given)
                   ((_ . value) value)
                   (#f (check key (if (procedure? default)
                                      (default (lambda (other) (assq-ref found other)))
                                      default))))
                 found)))
        '() keys))

(define (extend-style outer theme old)
  "Return the style OUTER as THEME changes it.  That is OLD, the last result, if nothing is new."
  (let ((entries (if theme (theme-entries theme) '())))
    (if (and old (eq? (style-outer old) outer) (eq? (style-entries old) entries))
        old
        (let ((given (append entries (if (style? outer) (style-given outer) '()))))
          (make-style outer entries given (resolve given))))))

(define base #f)

(game-state whole-game)

(on-reset (set! whole-game #f))

(define (base-style)
  "Return the style of a widget that has no theme of its own, and none above it."
  (set! base (extend-style (screen-size) whole-game base))
  base)

(define (style-ref style key)
  "Return STYLE's value for KEY, one of theme-keys."
  (assq-ref (style-resolved style) key))
