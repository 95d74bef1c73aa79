;;; Replicas: nodes that keep slots of their parents the same as on one player's machine.
;;;
;;; The owner sends the slots unreliably and again and again, so a loss or a late guest needs no
;;; bookkeeping.  What comes for a replica that is not running here is thrown away.
;;;
;;; The data is (PATH (SLOT . VALUE) ...).  Slots go by name, since a parent may have several
;;; replicas, and an edit reaches one machine before another.

(define-module (pipit net replica)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (pipit action player)
  #:use-module (pipit clock)
  #:use-module (pipit color)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit math)
  #:use-module (pipit net connection)
  #:use-module (pipit net packet)
  #:use-module (pipit node class)
  #:use-module (pipit node fields)
  #:use-module (pipit node picture)
  #:use-module (pipit node tree)
  #:use-module (pipit reset)
  #:use-module (pipit vec2)
  #:export (<replica> replica-owner))

(define (check-slots who value)
  (list-copy (check-argument who "a list of slots' names"
                             (lambda (it) (and (list? it) (and-map symbol? it))) value)))

(define (check-interval who value)
  (check-argument who "a number of ticks, from 1 up"
                  (lambda (it) (and (exact-integer? it) (positive? it))) value))

(define (check-owner who value)
  (check-argument who "a player, from 0 to 15" (lambda (it) (memv it all-players)) value))

(define <replica>
  (make-class (list <node>)
              (watched-slots noop
                             (owner 0 check-owner)
                             (slots '(position velocity) check-slots)
                             (every 3 check-interval))
              #:name '<replica>))

(document
 (<replica> "A node that copies the #:slots of its parent from the machine of the player #:owner to
the others, #:every so many ticks.  Parents are matched by their names and their ancestors'."))

(define-checked-setting (replica-owner owner) ("a replica" (lambda (it) (is-a? it <replica>)))
  "(replica-owner REPLICA) is the player whose machine it copies from.  Settable.")

(define arrived (make-hash-table))      ; by (owner . path), this tick's slots, newest first
(define arrived-at #f)

(on-reset (set! arrived-at #f))

(hear-news-of 'copy
              (lambda (offer player data)
                (unless (eqv? arrived-at (tick-count))
                  (set! arrived-at (tick-count))
                  (hash-clear! arrived))
                (match data
                  (((? string? path) (? pair? slots) ...)
                   (let ((key (cons player path)))
                     (hash-set! arrived key (append slots (hash-ref arrived key '())))))
                  (_ #f))))

(define (path-of node)
  (if (parent node)
      (string-append (path-of (parent node)) "/" (object->string (node-name node)))
      (if (node-name node) (object->string (node-name node)) "")))

(define (fits? old new)
  "Return true if NEW, which a peer has sent, can stand where OLD does."
  (define (sane? number) (and (finite-real? number) (< (abs number) 1e30)))
  (cond ((real? old) (sane? new))
        ((vec2? old) (and (vec2? new) (sane? (vec2-x new)) (sane? (vec2-y new))))
        ((color? old) (color? new))
        (else #t)))

(define (store! node slot value)
  (let ((old (slot-ref node slot)))
    ;; A slot may refuse a value, and that is no fault of this game's.
    (when (and (fits? old value) (not (equal? old value)))
      (false-if-exception (slot-set! node slot (copy-datum value))))))

(define-method (advance (replica <replica>) dt)
  (let ((node (parent replica))
        (owner (replica-owner replica))
        (slots (slot-ref replica 'slots)))
    (cond ((not (local-player)) #f)
          ((eqv? owner (local-player))
           (when (zero? (modulo (tick-count) (slot-ref replica 'every)))
             (post! '<replica> 'copy
                    (cons (path-of node)
                          (map (lambda (slot) (cons slot (slot-ref node slot))) slots))
                    #f #f)))
          ((and (eqv? arrived-at (tick-count)) (hash-ref arrived (cons owner (path-of node))))
           => (lambda (sent)
                (for-each (lambda (slot)
                            (match (assq slot sent)
                              ((_ . value) (store! node slot value))
                              (#f #f)))
                          slots))))))
