;;; Where the UI meets the tick: it has the first look at each input, and keeps what it uses from
;;; the game's modes, actions and polling.

(define-module (pipit ui driver)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action axis)
  #:use-module (pipit action feed)
  #:use-module (pipit button)
  #:use-module (pipit input)
  #:use-module (pipit mode)
  #:use-module (pipit region)
  #:use-module (pipit report)
  #:use-module (pipit reset)
  #:use-module (pipit scene)
  #:use-module (pipit state)
  #:use-module (pipit trigger)
  #:use-module (pipit ui editing)
  #:use-module (pipit ui focus)
  #:use-module (pipit ui hit)
  #:use-module (pipit ui hooks)
  #:use-module (pipit ui menu)
  #:use-module (pipit ui navigation)
  #:use-module (pipit ui pointer)
  #:use-module (pipit ui widget)
  #:use-module (pipit vec2)
  #:use-module (pipit window)
  #:export (update-ui!))

(define (editor-among modes)
  (and (pair? modes)
       (if (is-a? (car modes) <text-editing>) (car modes) (editor-among (cdr modes)))))

(define (editor-in regions)
  (and (pair? regions)
       (or (editor-in (cdr regions))
           (editor-among (slot-ref (region-scene (car regions)) '%minor-modes)))))

(define (active-editor)
  "Return the newest <text-editing> mode of the topmost scene that has one, or #f."
  (editor-in (shown-regions)))

(define typist #f)

(game-state typist)

(on-reset (set! typist #f))

(define (follow-editor!)
  (let ((editor (active-editor)))
    (unless (eq? editor typist)
      (set! typist editor)
      (if editor
          (start-text-input! <text-editing> (false-if-exception (screen-bounds (current-focus))))
          (stop-text-input! <text-editing>)))))

(define (enter-by-tab! input)
  (let ((scenes (reverse (map region-scene (shown-regions)))))
    (and (pair? (running-widgets))
         (trigger-fit (key-press 'tab) input)
         (null? (input-modifiers input))
         (every (lambda (scene) (null? (matching-bindings (active-modes scene) input))) scenes)
         (and=> (any first-focusable scenes) focus!))))

(define (take-key! input)
  (or (and=> (active-editor) (lambda (editor) (offer-input (list editor) input)))
      (if (navigator) (offer-input (list (navigator)) input) (enter-by-tab! input))))

(define (take-pointer! input id)
  (match (cons (trigger-kind input) (if (eq? id 'mouse) (input-button input) 'left))
    (('motion . _) (move-pointer! id (input-point input)) #f)
    (('press . 'left) (press-pointer! id (input-point input)))
    (('release . 'left) (release-pointer! id (input-cancelled? input)) #f)
    (('wheel . _) (turn-wheel! (mouse-position) (- (vec2-y (input-point input)))))
    (('press . (or 'wheel-up 'wheel-down)) (and (scrolls-at? (mouse-position)) #t))
    (_ #f)))

(define (take! input)
  (follow-claims!)
  (or (match (device->name (trigger-device input))
        ('mouse (take-pointer! input 'mouse))
        ('touch (take-pointer! input (input-button input)))
        ((or 'key 'pad) (take-key! input))
        (_ #f))
      (take-for-menu! input)))

(add-input-filter! 'ui
                   (lambda (input)
                     (let ((taken? #f))
                       (call-surviving "the UI" (lambda () (set! taken? (take! input))))
                       taken?)))

;; A stick that is pushed less than half way presses nothing, so the filter above never sees it.
(set-stick-filter! (lambda (name)
                     (or (any-claimant modal?)
                         (and (navigator)
                              (memq name '(left-stick-left left-stick-right
                                                           left-stick-up left-stick-down))))))

(define (update-ui!)
  "Bring the focus, the pointers and typing up to date with what the game has done in this tick."
  (follow-claims!)
  (follow-pointers!)
  (follow-editor!))
