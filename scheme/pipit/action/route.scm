;;; How an input becomes presses and releases of actions, and who gets them.
;;;
;;; The actions that a press would put down compete with it for the modes' bindings.  If a mode
;;; takes the press, the losers stay up.  Releases compete with nothing, so no action can stick.

(define-module (pipit action route)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action binding)
  #:use-module (pipit action gesture)
  #:use-module (pipit action player)
  #:use-module (pipit action rebind)
  #:use-module (pipit action state)
  #:use-module (pipit action table)
  #:use-module (pipit button)
  #:use-module (pipit clock)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:use-module (pipit trigger)
  #:export (route-input! route-time! swap-presses! player-survey surveyed-players))

(define repeat-delay (seconds->ticks #f 0.4))
(define repeat-interval (seconds->ticks #f 0.1))

(define held '())                       ; presses, newest first
(define surveys '())                    ; (player . survey), by ascending player
(define surveyed-at #f)                 ; a revision of the bindings

(game-state held surveys surveyed-at)

(on-reset
 (set! held '())
 (set! surveys '())
 (set! surveyed-at #f))

(define (survey-in surveys player) (or (assv-ref surveys player) empty-survey))

(define (player-survey player)
  "Return which bindings are down for PLAYER."
  (survey-in surveys player))

(define (surveyed-players)
  "Return the players who have pressed something, in ascending order."
  (map car surveys))

(define (action-form action) `(action ,(action-name action)))

(define (survey! players input)
  (set! surveys
        (filter-map (lambda (player)
                      (if (memv player players)
                          (cons player (next-survey (player-survey player) player held input))
                          (assv player surveys)))
                    all-players)))

(define (gather players proc)
  "Return the true values of PROC for each action and each of PLAYERS."
  (append-map (lambda (player) (filter-map (lambda (action) (proc action player)) (known-actions)))
              players))


;;; Presses

(define-record-type <rise>
  (make-rise action player cause weight)
  rise?
  (action rise-action)
  (player rise-player)
  (cause rise-cause)
  (weight rise-weight))

(define (rises-since old players)
  (gather players
          (lambda (action player)
            (let* ((form (action-form action))
                   (cause (survey-cause (player-survey player) form)))
              (and cause (not (survey-cause (survey-in old player) form))
                   (make-rise action player cause (survey-weight (player-survey player) form)))))))

(define* (effect kind action player #:key (weight 0) silent? (claim noop))
  (make-effect (action-trigger kind (action-name action) player) weight silent? claim))

(define (rise->effect rise)
  (let ((action (rise-action rise)) (player (rise-player rise)))
    (effect 'press action player
            #:weight (rise-weight rise) #:claim (lambda () (note-press! action player)))))

(define (prefix-effects players)
  (gather players
          (lambda (action player)
            (any (lambda (form)
                   (and=> (prefix-weight (player-survey player) form)
                          (lambda (weight)
                            (effect 'press action player #:weight weight #:silent? #t))))
                 (action-forms action player)))))

(define (made-of? whole part player)
  (any (lambda (form) (member (action-form part) (form-leaves form))) (action-forms whole player)))

(define (lost? rise input)
  "Return true if a mode took INPUT from RISE.  A gesture and its own parts are no rivals."
  (match (input-taken input)
    (#f #f)
    (trigger
     (let ((winner (and (= (trigger-device trigger) action-device)
                        (find-action (input-button trigger)))))
       (not (and winner
                 (or (eq? winner (rise-action rise))
                     (made-of? winner (rise-action rise) (rise-player rise))
                     (made-of? (rise-action rise) winner (rise-player rise)))))))))

(define (settle! rise input)
  (unless (or (lost? rise input) (lost? rise (rise-cause rise)))
    (note-press! (rise-action rise) (rise-player rise))
    ;; The press that closes a menu must not wait in the buffer to make the hero jump.
    (when (input-taken input) (take-press! (rise-action rise) #:player (rise-player rise)))))

(define (offer-alone offer effect)
  (let ((input (passing-time)))
    (set-input-effects! input (list effect))
    (offer input)
    input))

(define (offer-rises! offer rises)
  (for-each (lambda (rise) (settle! rise (offer-alone offer (rise->effect rise)))) rises))


;;; Releases and time

(define (offer-releases! offer)
  (for-each-held (lambda (action player age)
                   (unless (survey-cause (player-survey player) (action-form action))
                     (note-release! action player)
                     (offer-alone offer (effect 'release action player))))))

(define (follow! offer players)
  "Bring the actions of PLAYERS up to date, after anything but a press."
  (let ((old surveys))
    (survey! players #f)
    (offer-releases! offer)
    (offer-rises! offer (rises-since old players))))

(define (swap-presses! presses offer)
  "Release every action through OFFER, forget all gestures, and have PRESSES be down from the next
tick.  Return the presses that were down."
  (let ((old held))
    (set! held presses)
    (set! surveys '())
    (set! surveyed-at #f)
    (offer-releases! offer)
    (forget-presses!)
    old))

(define (involved-players)
  (lset-intersection eqv? all-players
                     (append (surveyed-players) (append-map players-of (map press-input held)))))

(define (route-time! offer)
  "Begin a tick: call OFFER with what comes of new bindings, of long presses and of repeats."
  (define (expired? entry)
    (let ((expiry (survey-expiry (cdr entry))))
      (and expiry (<= expiry (tick-count)))))
  (follow-game-id!)
  (cond ((not (eqv? surveyed-at (bindings-revision)))
         (set! surveyed-at (bindings-revision))
         (follow! offer (involved-players)))
        ((any expired? surveys) (follow! offer (map car (filter expired? surveys)))))
  (when (any-held?)
    (for-each-held (lambda (action player age)
                     (when (and (>= age repeat-delay)
                                (zero? (remainder (- age repeat-delay) repeat-interval)))
                       (offer-alone offer (effect 'repeat action player)))))))


;;; Input

(define (players-of input)
  (cond ((= (trigger-device input) gamepad) (players-of-pad (trigger-pad input)))
        ((= (trigger-device input) action-device) (list (trigger-pad input)))
        (else (keyboard-players))))

(define (route-press! input offer)
  (let ((old-held held)
        (old surveys)
        (players (players-of input)))
    (set! held (cons (make-press input (input-point input)) held))
    (survey! players input)
    (let ((rises (rises-since old players)))
      (set-input-effects! input (append (map rise->effect rises)
                                        (if (stroke? input) (prefix-effects players) '())))
      (offer input)
      ;; What is typed into a field is no part of any gesture.
      (if (and=> (input-taken input) trigger-wild?)
          (begin (set! held old-held) (set! surveys old))
          (for-each (lambda (rise) (settle! rise input)) rises))
      (offer-releases! offer))))

(define (route-input! input offer)
  "Call OFFER with INPUT, and with each release of an action that it brings about."
  (define (same? press) (same-button? (press-input press) input))
  (define (change-held! new)
    (let ((changed? (any same? held)))
      (set! held new)
      (offer input)
      (when changed? (follow! offer (players-of input)))))
  (match (trigger-kind input)
    ('press (route-press! input offer))
    ('release (change-held! (remove same? held)))
    ('motion (change-held! (map (lambda (press)
                                  (if (same? press)
                                      (make-press (press-input press) (input-point input))
                                      press))
                                held)))
    (_ (offer input))))
