;;; Actions in lockstep: this machine's keys and pads become the entries of a move, and only the
;;; moves of a turn press actions.
;;;
;;; Bindings differ between machines, so they are read where the player is, as player 0's, and an
;;; entry names an action: (press NAME), (release NAME) or (axis NAME X Y).  A gesture that the
;;; source makes of actions alone is the same everywhere.  It is read from the turns, so it competes
;;; with its parts for the modes, and knows which way its player faces by then.

(define-module (pipit net hands)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action axis)
  #:use-module (pipit action binding)
  #:use-module (pipit action feed)
  #:use-module (pipit action gesture)
  #:use-module (pipit action player)
  #:use-module (pipit action rebind)
  #:use-module (pipit action route)
  #:use-module (pipit action table)
  #:use-module (pipit button)
  #:use-module (pipit trigger)
  #:use-module (pipit vec2)
  #:export (share-actions! unshare-actions! take-entries! play-entry! let-go!))

(define presses '())                    ; newest first
(define survey empty-survey)
(define set-axes '())                   ; (name . vec2), from set-axis!
(define told-actions '())               ; those that the entries so far leave down
(define told-axes '())
(define entries '())                    ; newest first

(define still (vec2 0 0))
(define reading-locally? (make-fluid #f))
(define shared-by-defaults (make-weak-key-hash-table))

(define (shared-forms action)
  (define (shared? form)
    (and (not (eq? (car form) 'for-player))
         (every (lambda (leaf) (eq? (car leaf) 'action)) (form-leaves form))))
  (match (action-defaults action)
    ((or #f ()) '())
    (defaults (or (hashq-ref shared-by-defaults defaults)
                  (hashq-set! shared-by-defaults defaults (filter shared? defaults))))))

(define (forms-in-force action own)
  (if (fluid-ref reading-locally?) own (shared-forms action)))

(define-syntax-rule (locally body ...)
  (with-fluids ((reading-locally? #t)) body ...))


;;; From this machine

(define (enter! kind name . more)
  (set! entries (cons (cons* kind (symbol->string name) more) entries)))

(define (down? action)
  (or (injected? survey (action-name action))
      (any (lambda (form)
             (and (survey-cause survey form) (not (member form (shared-forms action)))))
           (action-forms action 0))))

(define (resurvey! latest)
  (locally
   (set! survey (next-survey survey 0 presses latest))
   (let ((down (filter down? (known-actions))))
     (for-each (lambda (kind actions)
                 (for-each (lambda (action) (enter! kind (action-name action))) actions))
               '(release press)
               (list (lset-difference eq? told-actions down)
                     (lset-difference eq? down told-actions)))
     (set! told-actions down))))

(define (feel! input)
  (define (same? press) (same-button? (press-input press) input))
  (match (trigger-kind input)
    ('press (unless (input-taken input)
              (set! presses (cons (make-press input (input-point input)) presses))
              (resurvey! input)))
    ('release (set! presses (remove same? presses))
              (resurvey! #f))
    ('motion (when (any same? presses)
               (set! presses (map (lambda (press)
                                    (if (same? press)
                                        (make-press (press-input press) (input-point input))
                                        press))
                                  presses))
               (resurvey! #f)))
    (_ #f)))

(define (router own players)
  (lambda (input offer)
    (let ((kind (trigger-kind input))
          (name (and (eqv? (trigger-device input) action-device) (input-button input)))
          (player (trigger-pad input)))
      (cond ((not name) (offer input) (feel! input))
            ;; The game's own code plays whoever is not on the network, alike on every machine.
            ((not (memv player players))
             (if (eq? kind 'axis)
                 (note-set-axis! name player (input-point input))
                 (route-input! input offer)))
            ((not (memv player (list 0 own))) #f)
            ((eq? kind 'axis)
             (set! set-axes (acons name (input-point input) (alist-delete name set-axes eq?))))
            (else (feel! (injected kind name 0)))))))

(define surveyed-at #f)

(define (take-entries!)
  "Return what this machine's player has done since the last call, oldest first."
  (when (or (survey-expiry survey) (not (eqv? surveyed-at (bindings-revision))))
    (set! surveyed-at (bindings-revision))
    (resurvey! #f))
  (for-each (match-lambda
              ((name . bound)
               (let* ((set (or (assq-ref set-axes name) still))
                      (value (if (zero? (vec2-length set)) bound set)))
                 (unless (zero? (vec2-distance value (or (assq-ref told-axes name) still)))
                   (set! told-axes (acons name value (alist-delete name told-axes eq?)))
                   (enter! 'axis name (vec2-x value) (vec2-y value))))))
            (locally (survey-axes survey 0)))
  (let ((taken (reverse! entries)))
    (set! entries '())
    taken))


;;; From the turns

(define (play-entry! player entry offer)
  "Have PLAYER do ENTRY, which take-entries! gave somewhere.  OFFER gives an input to the modes."
  ;; A name that the game lacks is kept nowhere, so a peer cannot fill the tables.
  (define (axis? name)
    (any (lambda (side) (find-action (direction-name name side))) '(left negative)))
  (match entry
    (('axis (= string->symbol name) x y)
     (when (axis? name) (note-set-axis! name player (vec2 x y))))
    ((kind (= string->symbol name))
     (when (and (find-action name)
                (eq? (eq? kind 'release) (injected? (player-survey player) name)))
       (route-input! (injected kind name player) offer)))))

(define (let-go! player offer)
  "Release all that PLAYER holds, through OFFER."
  (for-each (match-lambda
              (((name . owner) . value)
               (unless (= owner player) (note-set-axis! name owner value))))
            (reverse (take-set-axes!)))
  (for-each (lambda (action)
              (play-entry! player `(release ,(symbol->string (action-name action))) offer))
            (known-actions)))


;;; Changing over

(define (share-actions! own players offer)
  "Start afresh with actions that only play-entry! presses for PLAYERS, of whom this machine's is
OWN.  OFFER gives the modes the releases of those that were down."
  (set! presses (swap-presses! '() offer))
  (set! set-axes (filter-map (match-lambda (((name . player) . value)
                                            (and (zero? player) (cons name value))))
                             (take-set-axes!)))
  (set! survey empty-survey)
  (set! surveyed-at #f)
  (set! told-actions '())
  (set! told-axes '())
  (set! entries '())
  (for-each (lambda (player) (set! (player-facing player) 'right)) all-players)
  (set-forms-filter! forms-in-force)
  (set-input-router! (router own players)))

(define (unshare-actions! offer)
  "Undo share-actions!.  OFFER gives the modes the releases of the actions that were down."
  (swap-presses! presses offer)
  (take-set-axes!)
  (for-each (match-lambda ((name . value) (note-set-axis! name 0 value))) set-axes)
  (set-forms-filter! #f)
  (set-input-router! #f))
