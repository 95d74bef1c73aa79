;;; The class <widget>: a node with a box, a theme and procedures given by keyword.
;;;
;;; A widget's slots are virtual, so that a store can mark its layout as stale.

(define-module (pipit ui widget)
  #:use-module (oop goops)
  #:use-module (pipit copy)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit node fields)
  #:use-module (pipit node layer)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node outline)
  #:use-module (pipit node picture)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit state)
  #:use-module (pipit ui clickable)
  #:use-module (pipit ui hooks)
  #:use-module (pipit ui roster)
  #:use-module (pipit ui theme)
  #:export (<widget> widget-slot widget-class new-default check-widget check-count optional
                     define-widget-property widget-text widget-value widget-enabled?
                     widget-anchor widget-theme theme-ref
                     box-of box-width box-height set-box-size! box-record set-box-record!
                     style-of enabled? enlist-widget! running-widgets claimants anchors
                     make-essential!))

(define-record-type <box>
  (make-box settings width height record style)
  box?
  (settings box-settings set-box-settings!) ; (name . value) for each slot that has been stored to
  (width box-width set-box-width!)
  (height box-height set-box-height!)
  (record box-record set-box-record!)
  (style box-style set-box-style!))     ; the last that its own theme gave

(document
 (box-width "Return the width that BOX was last laid out to.")
 (box-height "Return the height that BOX was last laid out to.")
 (box-record "Return what BOX's last layout went by, or #f if one of its slots has changed since.")
 (set-box-record! "Store what BOX's layout went by."))

(define (set-box-size! box width height)
  "Make BOX WIDTH by HEIGHT."
  (set-box-width! box width)
  (set-box-height! box height))

(define-method (box-of (node <top>)) #f)

(document (box-of "(box-of NODE) is the box of a widget, and #f for anything else."))

(define (setting box name default)
  (let ((entry (assq name (box-settings box))))
    (if entry (cdr entry) default)))

(define* (widget-slot name default check #:key (layout? #t) (after noop) sieve)
  "Return the specification of the slot NAME.  CHECK takes a name and a value, and returns what to
store.  A change lays the widget out again if LAYOUT?, and then calls AFTER with the widget.
SIEVE takes the widget and what is stored, and returns what is read."
  (define keyword (symbol->keyword name))
  (define (get widget)
    (setting (box-of widget) name default))
  (define (store! widget given)
    (let* ((box (box-of widget))
           (value (check name given))
           (same? (if (or (string? value) (number? value)) equal? eq?)))
      (unless (same? value (get widget))
        (set-box-settings! box (assq-set! (box-settings box) name value))
        (when layout? (set-box-record! box #f))
        (after widget))))
  (list name #:allocation #:virtual #:init-keyword keyword #:slot-set! store!
        #:slot-ref (if sieve (lambda (widget) (sieve widget (get widget))) get)))

(define (new-default name value)
  "Return the specification that gives the inherited slot NAME the default VALUE."
  (list name #:init-form value #:init-thunk (const value)))

(define (check-count who count)
  "Return COUNT if it is a sensible number of rows or columns.  An error names WHO."
  (check-argument who "a whole number from 1 to 1000"
                  (lambda (it) (and (exact-integer? it) (<= 1 it 1000))) count))

(define (optional check)
  "Return a check, for widget-slot, that takes #f and what CHECK takes."
  (lambda (who value) (and value (check who value))))

(define (check-extent who extent)
  (if (memq extent '(#f fill)) extent (check-distance who extent)))

(define anchors '(top-left top top-right left center right bottom-left bottom bottom-right))

(document (anchors "The names of the nine anchors, in reading order."))

(define widgets (make-roster))
(define claiming (make-roster))

(game-state widgets claiming)

(define (enlist-widget! node)
  "Have NODE laid out and given the focus as it asks, if it is a running widget."
  (when (box-of node)
    (enlist! widgets node)
    (when (slot-ref node 'focus?) (enlist! claiming node))))

(define (running-widgets)
  "Return the widgets that are running, newest first."
  (roster-nodes widgets))

(define (claimants)
  "Return the running widgets that have, or have had, #:focus?, newest first."
  (roster-nodes claiming))

(define (handler-slot hook)
  (let ((name (generic-function-name hook)))
    (widget-slot name #f check-handler #:layout? #f
                 #:after (lambda (widget) (set-wanted! widget hook (slot-ref widget name))))))

(define <widget>
  (make-class (list <layer> <unpausable>)
              (cons* (list '%box #:init-thunk (lambda () (make-box '() 0 0 #f #f)) #:getter box-of)
                     (widget-slot 'width #f check-extent)
                     (widget-slot 'height #f check-extent)
                     (widget-slot 'anchor #f (optional (apply one-of anchors)))
                     (widget-slot 'anchor-to #f (optional (one-of 'region 'parent)))
                     (widget-slot 'margin #f (optional check-distance))
                     (widget-slot 'theme #f check-theme)
                     (widget-slot 'enabled? #t check-boolean)
                     (widget-slot 'focus? #f check-boolean #:layout? #f #:after enlist-widget!)
                     (map handler-slot
                          (list on-hover on-hover-end on-press on-press-end on-click on-drag
                                on-drag-end on-focus on-focus-end on-change on-submit on-cancel)))
              #:name '<widget>
              #:essential? #t))

(document
 (<widget> "The parent of the widgets: a node with a box, and no picture.  Keywords, besides
<layer>'s:
#:width and #:height, in pixels, 'fill for a share of the spare room, or by default #f for what it
needs; #:anchor (#f), as for widget-anchor; #:anchor-to, 'region or 'parent, by default a parent
that has a picture or else the region; #:margin, from the edge of that; #:theme (#f);
#:enabled? (#t); and #:focus? (#f), to take the focus when it appears and keep it within.
Each of on-hover, on-press, on-drag, on-focus, their -end kin, on-click, on-change, on-submit and
on-cancel has a keyword too, for a procedure that gets as many of the hook's last arguments as it
requires."))

(add-node-preparer! enlist-widget! (lambda (class) (memq <widget> (class-precedence-list class))))

(define-syntax-rule (widget-class name (parent ...) text slot ...)
  "Define the class NAME with the docstring TEXT.  Each SLOT is an expression for a specification."
  (begin
    (define name (make-class (list parent ...) (list slot ...) #:name 'name))
    (document (name text))))

(define (make-essential! class)
  "Refuse to redefine a subclass of CLASS as something else, since its instances hold state."
  (slot-set! class 'essential? #t))

(define-method (node-bounds (widget <widget>))
  (rect 0 0 (box-width (box-of widget)) (box-height (box-of widget))))

(define (check-widget who object)
  "Return OBJECT if it is a widget, or else raise an error from WHO."
  (check-argument who "a widget" box-of object))

(define-syntax-rule (define-widget-property name slot text)
  "Define NAME, with the docstring TEXT, to get and set the SLOT of those widgets that have it."
  (define-property (name widget) text
    (copy-lists (slot-ref (check-slot 'name widget 'slot) 'slot))
    (value) (slot-set! (check-slot 'name widget 'slot) 'slot value)))

(define (check-slot who widget slot)
  (unless (slot-exists? (check-widget who widget) slot)
    (misuse who "a ~a has no ~a" (class-name (class-of widget)) slot))
  widget)

(define-widget-property widget-text text
  "(widget-text WIDGET) is the text of a caption, a button, a checkbox or a text field.  Settable.")
(define-widget-property widget-value value
  "(widget-value WIDGET) is the number of a slider or a progress bar, the boolean of a checkbox, or
the index that is selected in a list box.  Settable, which does not call on-change.")
(define-widget-property widget-enabled? enabled?
  "(widget-enabled? WIDGET) is false if WIDGET, with all in it, is dimmed and takes no input.
Settable.")
(define-widget-property widget-anchor anchor
  "(widget-anchor WIDGET) is where it lies in its parent or region: top-left, top, top-right, left,
center, right, bottom-left, bottom or bottom-right; or #f, for its position or its place in a
layout.  Settable.")
(define-widget-property widget-theme theme
  "(widget-theme WIDGET) is the theme that it adds to those above it, or #f.  Settable, to a list of
keywords and values too.")

(define (style-of node)
  "Return the style that NODE, which may be #f, has from the themes at and above it."
  (if node
      (let* ((box (box-of node))
             (theme (and box (setting box 'theme #f)))
             (outer (style-of (node-ref node parent))))
        (if theme
            (let ((style (extend-style outer theme (box-style box))))
              (set-box-style! box style)
              style)
            outer))
      (base-style)))

(define (theme-ref node key)
  "Return the value that NODE inherits from themes for KEY, a symbol such as 'accent.  See
define-theme for the keys."
  (choice-index 'theme-ref theme-keys key)
  (copy-lists (style-ref (style-of (check-node 'theme-ref node)) key)))

(define (enabled? node)
  "Return true unless NODE, or a widget above it, is disabled."
  (or (not node)
      (let ((box (box-of node)))
        (and (or (not box) (setting box 'enabled? #t)) (enabled? (node-ref node parent))))))
