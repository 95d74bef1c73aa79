;;; The bindings in force: those of the source, but for what the player has changed.
;;;
;;; Only changes are kept, each for one action, one player or all, and one group of bindings.  So a
;;; new default for the gamepad reaches someone who chose another key.

(define-module (pipit action rebind)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit action binding)
  #:use-module (pipit action player)
  #:use-module (pipit action table)
  #:use-module (pipit error)
  #:use-module (pipit log)
  #:use-module (pipit reset)
  #:use-module (pipit save folder)
  #:use-module (pipit save store)
  #:use-module (pipit state)
  #:export (action-bindings set-bindings! add-binding! rebind! reset-bindings!
                            action-forms set-forms-filter! keyboard-players follow-game-id!))


;;; The file

(define file-version 1)
(define entry-limit 5000)
(define entry-size-limit 1000)
(define changes '())                    ; ((NAME PLAYER GROUP) FORM ...), where PLAYER may be all
(define unusable '())                   ; entries of the file that are only written back
(define saved '())                      ; the changes as they were last read or written
(define loaded-for #f)

(on-reset
 (set! changes '())
 (set! unusable '())
 (set! saved '())
 (set! loaded-for #f)
 (note-rebinding!))

(game-state changes loaded-for)

(after-rewind (note-rebinding!))

(define (bindings-file) (in-vicinity (save-directory) "input.bindings"))

(define (warning-of outcome thunk)
  "Return what THUNK does, or else log its error with OUTCOME and return #f.  A game must be
playable whatever has become of the file."
  (with-exception-handler (lambda (error) (log-warn "~a; ~a" (describe-exception error) outcome) #f)
    thunk
    #:unwind? #t))

(define (size datum)
  (if (pair? datum) (+ (size (car datum)) (size (cdr datum))) 1))

(define (entry->change entry)
  (when (> (size entry) entry-size-limit) (misuse #f "more than ~a parts" entry-size-limit))
  (match entry
    (((and key ((? symbol?) (or 'all (? (lambda (it) (memv it all-players))))
                (? (lambda (it) (memq it groups)))))
      forms ...)
     (cons key (map (lambda (form) (check-form #f form)) forms)))
    (_ (wrong-argument #f "((action player group) binding ...)" entry))))

(define (data->entries data version)
  (cond ((not (list? data)) (list data))
        ((<= (length data) entry-limit) data)
        (else (raise-load-error (bindings-file) (format #f "more than ~a entries" entry-limit)))))

(define (load-changes!)
  (define entries
    (or (warning-of "using the default bindings"
                    (lambda ()
                      (read-store (bindings-file) file-version data->entries list
                                  (lambda (error data) data))))
        '()))
  (define outcome (format #f "ignoring that entry of ~a" (bindings-file)))
  (let ((loaded (map (lambda (entry) (warning-of outcome (lambda () (entry->change entry))))
                     entries)))
    (set! changes (filter identity loaded))
    (set! saved changes)
    (set! unusable (filter-map (lambda (change entry) (and (not change) entry)) loaded entries))))

(define (follow-game-id!)
  "Load the player's bindings, if that has not been done for this game."
  (unless (equal? loaded-for (game-id))
    (set! loaded-for (game-id))
    (load-changes!)
    (note-rebinding!)))

(define (merge-changes entries)
  "Return ENTRIES, which another copy of the game may have written, with what this one has changed
since it last saved.  The other's are not put in force, as a replay would not know of them."
  (define keys (map car (lset-xor equal? saved changes)))
  (define (changed? entry) (and (pair? entry) (member (car entry) keys)))
  (if (and (list? entries) (<= (length entries) entry-limit))
      (append (remove changed? entries) (filter changed? changes))
      (append changes unusable)))

(define (change-to! new)
  (unless (equal? new changes)
    (set! changes new)
    (note-rebinding!)
    (warning-of "the bindings are not saved"
                (lambda ()
                  (write-store! #f (bindings-file) (append changes unusable) file-version
                                #:merge merge-changes)
                  (set! saved changes))))
  *unspecified*)


;;; What is in force

(define (in-group group forms)
  (filter (lambda (form) (eq? (form-group form) group)) forms))

(define (change-key action player group)
  (list (action-name action) (or player 'all) group))

(define (inherited-forms action player group)
  (define-values (personal common)
    (partition (lambda (form) (eq? (car form) 'for-player)) (action-defaults action)))
  (if player
      (append (if (or (zero? player) (memq group '(pad other))) (group-forms action #f group) '())
              (append-map (match-lambda
                            ((_ owner . forms) (if (= owner player) (in-group group forms) '())))
                          personal))
      (in-group group common)))

(define (group-forms action player group)
  (or (assoc-ref changes (change-key action player group))
      (inherited-forms action player group)))

(define cache (make-hash-table))        ; by action, a vector by player; and the keyboard's players
(define cached-at #f)

(define-syntax-rule (cached key expression)
  (begin
    (unless (eqv? cached-at (bindings-revision))
      (hash-clear! cache)
      (set! cached-at (bindings-revision)))
    (or (hashq-ref cache key) (hashq-set! cache key expression))))

(define (find-forms action player)
  (if (action-defaults action)
      (append-map (lambda (group) (group-forms action player group)) groups)
      '()))

(define forms-filter #f)

(on-reset (set! forms-filter #f))

(define (set-forms-filter! procedure)
  "Have an action pressed by the forms that PROCEDURE returns for it and its own.  #f undoes this."
  (set! forms-filter procedure))

(define (action-forms action player)
  "Return the forms of the bindings that press ACTION for PLAYER."
  (let ((by-player (cached action (make-vector (length all-players) #f))))
    (unless (vector-ref by-player player) (vector-set! by-player player (find-forms action player)))
    (if forms-filter
        (forms-filter action (vector-ref by-player player))
        (vector-ref by-player player))))

(define (keyboard-players)
  "Return the players to whom the keyboard, the mouse or the screen may mean something."
  (define (owners action)
    (filter-map (match-lambda (('for-player owner . _) owner) (_ #f))
                (or (action-defaults action) '())))
  (cached 'players
          (lset-intersection eqv? all-players
                             `(0 ,@(map (match-lambda (((_ player _) . _) player)) changes)
                                 ,@(append-map owners (known-actions))))))


;;; Changing it

(define* (action-bindings action #:key player)
  "Return a list of the bindings of ACTION: first the keyboard's and the mouse's, then the
gamepad's, the screen's and the rest.  They are those of the player numbered PLAYER, or by default
those that are no one player's."
  (follow-game-id!)
  (map form->binding
       (find-forms (check-action 'action-bindings action) (check-player 'action-bindings player))))

(define (set-forms! who action player revise)
  "Give ACTION, for PLAYER, the forms that REVISE makes of its present ones."
  (follow-game-id!)
  (unless (action-defaults (check-action who action)) (misuse who "~a is no longer defined" action))
  (let ((forms (revise (find-forms action (check-player who player)))))
    (change-to! (fold (lambda (group kept)
                        (let ((key (change-key action player group))
                              (wanted (delete-duplicates (in-group group forms))))
                          (cond ((equal? wanted (group-forms action player group)) kept)
                                ((equal? wanted (inherited-forms action player group))
                                 (alist-delete key kept))
                                (else (append (alist-delete key kept) (list (cons key wanted)))))))
                      changes
                      groups))))

(define* (set-bindings! action bindings #:key player)
  "Make the list BINDINGS all those of ACTION, for the player numbered PLAYER or by default for all.
The change is kept in the save-directory for later runs."
  (define who 'set-bindings!)
  (set-forms! who action player
              (const (map (lambda (binding) (->form who binding))
                          (check-argument who "a list of bindings" list? bindings)))))

(define* (add-binding! action binding #:key player)
  "Have BINDING press ACTION too, for the player numbered PLAYER or by default for all.  The change
is kept in the save-directory for later runs."
  (set-forms! 'add-binding! action player
              (lambda (forms) (append forms (list (->form 'add-binding! binding))))))

(define* (rebind! action binding #:key player swap?)
  "Have BINDING press ACTION in place of the bindings of its kind: the keyboard and the mouse, the
gamepad, or the screen.  If SWAP?, and BINDING is new to ACTION, any other action that had it gets
those instead.  That is for the player numbered PLAYER, or by default for all.  The change is kept
in the save-directory for later runs."
  (define new (->form 'rebind! binding))
  (define (of-its-kind? form) (eq? (form-group form) (form-group new)))
  (define old '())
  (set-forms! 'rebind! action player
              (lambda (forms)
                (set! old (filter of-its-kind? forms))
                (cons new (remove of-its-kind? forms))))
  (when (and swap? (not (member new old))) ; or it would part actions that share it by design
    (for-each (lambda (other)
                (when (and (not (eq? other action)) (member new (find-forms other player)))
                  (set-forms! 'rebind! other player
                              (lambda (forms) (delete new (append forms old))))))
              (list-actions))))

(define* (reset-bindings! #:optional action #:key player)
  "Undo the rebinding of ACTION, by default of every action, so that it has the bindings of its
definition.  With a PLAYER, undo only what was rebound for that player."
  (when action (check-action 'reset-bindings! action))
  (check-player 'reset-bindings! player)
  (follow-game-id!)
  (change-to! (remove (match-lambda
                        (((name owner _) . _)
                         (and (or (not action) (eq? name (action-name action)))
                              (or (not player) (eqv? owner player)))))
                      changes)))
