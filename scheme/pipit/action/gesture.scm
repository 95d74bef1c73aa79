;;; Which bindings are down, for one player.
;;;
;;; A survey holds the reading of every binding.  It is made from the survey before it, the presses
;;; that are held and the tick, and is never changed, so going back to an old one undoes an input.

(define-module (pipit action gesture)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action binding)
  #:use-module (pipit action player)
  #:use-module (pipit action rebind)
  #:use-module (pipit action table)
  #:use-module (pipit button)
  #:use-module (pipit clock)
  #:use-module (pipit documentation)
  #:use-module (pipit record)
  #:use-module (pipit rect)
  #:use-module (pipit trigger)
  #:export (make-press press-input empty-survey next-survey survey-expiry
                       survey-cause survey-weight prefix-weight injected? stroke?))

(define-record-type <press>
  (make-press input point)
  press?
  (input press-input)
  (point press-point))

(define-record-type <reading>
  (make-reading cause since weight memory)
  reading?
  (cause reading-cause)                 ; the input by which the binding is down, or #f
  (since reading-since)                 ; the tick at which it went down
  (weight reading-weight)               ; how much it asks for beyond one button
  (memory reading-memory))

(define-record-type <survey>
  (make-survey readings expiry)
  survey?
  (readings survey-readings)
  (expiry survey-expiry))

(define up (make-reading #f #f 0 #f))
(define empty-survey (make-survey (make-hash-table) #f))

(document
 (make-press "(make-press INPUT POINT) is the press INPUT while it is held; a finger is at POINT.")
 (press-input "Return the input that PRESS began with.")
 (empty-survey "The survey in which nothing is down.")
 (survey-expiry "Return the tick at which SURVEY needs a successor though no input comes, or #f."))

(define (reading-of survey form) (hash-ref (survey-readings survey) form up))

(define (survey-cause survey form)
  "Return the input by which FORM is down in SURVEY, or #f if it is up."
  (reading-cause (reading-of survey form)))

(define (survey-weight survey form)
  "Return how much FORM, which is down in SURVEY, asks for beyond one button."
  (reading-weight (reading-of survey form)))

(define (injected? survey name)
  "Return true if hold-action! has the action NAME down in SURVEY."
  (and (survey-cause survey `(injected ,name)) #t))

(define (strokes-weight strokes)
  (- (apply + (map length strokes)) 1))

(define (prefix-weight survey form)
  "If FORM is a key sequence that starts as Emacs's commands do, and the latest key in SURVEY took
it part of the way, return the weight of that part.  Otherwise return #f."
  (match (cons form (reading-memory (reading-of survey form)))
    ((('key-sequence . (and strokes ((_ . modifiers) . _))) longest . _)
     (and (pair? (delq 'shift modifiers)) (strokes-weight (take strokes longest))))
    (_ #f)))

(define (button-of? input device name)
  (and (= (trigger-device input) device) (= (trigger-code input) (button-code #f device name))))

(define (holds? press form player)
  "Return true if PRESS holds down FORM, which is no gesture, for PLAYER."
  (define input (press-input press))
  (define (modified? modifiers) (lset<= eq? modifiers (input-modifiers input)))
  (match form
    (('key name . modifiers) (and (button-of? input keyboard name) (modified? modifiers)))
    (('key-at name) (eqv? (input-place input) (button-code #f keyboard name)))
    (('mouse-button name . modifiers) (and (button-of? input mouse name) (modified? modifiers)))
    (('pad-button name)
     (and (button-of? input gamepad name) (eqv? (trigger-pad input) (player-pad player))))
    (('touch-area . area)
     (and (= (trigger-device input) touch-screen)
          (rect-contains? (apply rect area) (press-point press))))
    (('injected name)
     (and (button-of? input action-device name) (eqv? (trigger-pad input) player)))))

(define (next-survey old player held latest)
  "Return the survey that follows OLD for PLAYER.  HELD lists the presses that are down, newest
first, and LATEST is the input that has just come, or #f."
  (define now (tick-count))
  (define readings (make-hash-table))
  (define expiry #f)
  (define (ticks seconds) (seconds->ticks #f seconds))
  (define (down? form) (reading-cause (read-form form)))
  (define (rose? form) (and (down? form) (not (survey-cause old form))))
  (define (weight form) (reading-weight (read-form form)))
  (define (total-weight forms) (+ (apply + (map weight forms)) (length forms) -1))
  (define (direction? form) (eq? (car form) 'toward))

  ;; Each of these returns a cause, a weight and a memory.  It reads all its parts, whatever they
  ;; give, since they have memories too.

  (define (read-button form)
    (values (and=> (find (lambda (press) (holds? press form player)) held) press-input)
            (match form (((or 'key 'mouse-button) _ . modifiers) (length modifiers)) (_ 0))
            #f))

  (define (read-action name)
    (match (filter down? (cons `(injected ,name)
                               (match (find-action name)
                                 (#f '())
                                 (action (action-forms action player)))))
      (() (values #f 0 #f))
      (forms (values (down? (car forms)) (apply max (map weight forms)) #f))))

  (define (read-direction form direction)
    (match-let* (((and causes (left right up down)) (map down? (form-leaves form)))
                 (forward (if (eq? (player-facing player) 'right) 1 -1))
                 ((x y) (assq-ref directions direction)))
                (values (and (= (- (if right 1 0) (if left 1 0))
                                (match x ('forward forward) ('back (- forward)) (_ x)))
                             (= (- (if down 1 0) (if up 1 0)) y)
                             (or (any identity causes) (passing-time)))
                        0
                        #f)))

  (define (read-chord form seconds parts)
    (define (timely? part)
      (or (not seconds) (direction? part)
          (<= (- now (reading-since (read-form part))) (ticks seconds))))
    (values (and (every identity (map down? parts))
                 (or (survey-cause old form)
                     (and (every timely? parts) (down? (or (find rose? parts) (last parts))))))
            (total-weight parts)
            #f))

  (define (read-long-press seconds part)
    (let ((due (and (down? part) (+ (reading-since (read-form part)) (ticks seconds)))))
      (when (and due (> due now)) (set! expiry (min due (or expiry due))))
      (values (and due (<= due now) (down? part)) (weight part) #f)))

  ;; The memory says, for each step, the latest tick at which a run of steps up to it has begun.
  (define (read-combo form seconds steps)
    (define (alive start) (and start (<= (- now start) (ticks seconds)) start))
    (let* ((none (map (const #f) steps))
           (starts (map alive (or (reading-memory (reading-of old form)) none)))
           ;; One may crouch for as long as one likes before rolling the stick.
           (starts (match steps
                     (((? direction? first) second . _)
                      (if (and (survey-cause old first) (not (equal? first second)))
                          (cons now (cdr starts))
                          starts))
                     (_ starts)))
           (reached (map (lambda (step before) (and (rose? step) before)) steps (cons now starts))))
      (values (and (or (last reached) (survey-cause old form)) (down? (last steps)))
              (total-weight steps)
              (if (last reached) none (map (lambda (new old) (or new old)) reached starts)))))

  ;; The memory lists the lengths of the beginnings that the latest keys spell, longest first.
  (define (read-sequence form strokes)
    (define (struck? index)
      (match (list-ref strokes index)
        ((name . modifiers)
         (and (button-of? latest keyboard name) (equal? modifiers (input-modifiers latest))))))
    (let* ((before (or (reading-memory (reading-of old form)) '()))
           (lengths (if (and latest (stroke? latest))
                        (map 1+ (filter struck? (append before '(0))))
                        before))
           (done? (memv (length strokes) lengths))
           (cause (if done? latest (survey-cause old form))))
      (values (and (memq cause (map press-input held)) cause)
              (strokes-weight strokes)
              (if done? '() lengths))))

  (define (read-anew form)
    (match form
      (('action name) (read-action name))
      (('toward _ direction) (read-direction form direction))
      (('chord seconds . parts) (read-chord form seconds parts))
      (('long-press seconds part) (read-long-press seconds part))
      (('double-tap seconds part) (read-combo form seconds (list part part)))
      (('combo seconds . steps) (read-combo form seconds steps))
      (('key-sequence . strokes) (read-sequence form strokes))
      (_ (read-button form))))

  (define (read-form form)
    (or (hash-ref readings form)
        (begin
          (hash-set! readings form up)  ; for an action that is bound to itself
          (call-with-values (lambda () (read-anew form))
            (lambda (cause weight memory)
              (hash-set! readings form
                         (make-reading cause
                                       (and cause (or (reading-since (reading-of old form)) now))
                                       weight memory)))))))

  (for-each (lambda (action) (read-form `(action ,(action-name action)))) (known-actions))
  (make-survey readings expiry))

(define (stroke? input)
  "Return true if INPUT is a press of a key that is no modifier."
  (and (eq? (trigger-kind input) 'press)
       (= (trigger-device input) keyboard)
       (not (modifier-key? (input-button input)))))
