;;; What an editor can ask the game, with the REPL's command ",pipit NAME ARGUMENT ...".  Each
;;; export is a question, and its answer is plain data.  emacs/pipit.el is the other end.

(define-module (pipit live editor)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit abbreviate)
  #:use-module (pipit asset define)
  #:use-module (pipit clock)
  #:use-module (pipit error)
  #:use-module (pipit live command)
  #:use-module (pipit live entry)
  #:use-module (pipit live history)
  #:use-module (pipit live loader)
  #:use-module (pipit mode)
  #:use-module (pipit node tree)
  #:use-module (pipit region)
  #:use-module (pipit revision)
  #:use-module (pipit rewind loop)
  #:use-module (pipit rewind past)
  #:use-module (pipit rewind travel)
  #:use-module (pipit scene)
  #:use-module (pipit trigger)
  #:export (game-folder subtree node-slots pick class-place describe-key describe-modes
                        command-names run-command timeline
                        slot-texts shown-scenes))

(define most-children 500)

(define (game-folder)
  "Return the folder of the game's main file."
  (game-directory))

(define (text-of object)
  (abbreviate 100 (lambda (port) (write object port))))

(define (node-with id)
  (or (id->node id) (misuse #f "that node is gone")))

(define (shown-scenes)
  "Return the scenes that the regions show, each once."
  (delete-duplicates (map region-scene (shown-regions)) eq?))

(define (subtree id)
  "Return how many children the node ID has, or how many scenes there are if ID is 0, and then the
first of them as (ID TEXT PARENT?)."
  (let ((nodes (if (zero? id) (shown-scenes) (children (node-with id)))))
    (cons (length nodes)
          (map (lambda (node) (list (node->id node) (text-of node) (pair? (children node))))
               (at-most most-children nodes)))))

(define (slot-texts object)
  "Return the slots of OBJECT that a game would know, its own first, as (NAME TEXT)."
  (filter-map (lambda (name)
                (and (not (string-prefix? "%" (symbol->string name)))
                     (not (memq name
                                '(x y position-x position-y velocity-x velocity-y scale-x scale-y
                                    origin-x origin-y children)))
                     (list (symbol->string name)
                           (with-exception-handler describe-exception
                             (lambda () (text-of (slot-ref object name)))
                             #:unwind? #t))))
              (delete-duplicates
               (map slot-definition-name
                    (append-map class-direct-slots (class-precedence-list (class-of object)))))))

(define (node-slots id)
  "Return the slots of the node ID, as (NAME TEXT)."
  (slot-texts (node-with id)))

(define (pick id)
  "Bind the node ID to $node, and return it as text."
  (pick-node! (node-with id) (game-modules))
  (text-of (node-with id)))

(define (definition-place key)
  (and=> (find-entry (lambda (entry) (equal? (entry-key entry) key)))
         (lambda (entry) (match (entry-anchor entry) ((file . line) (list file line))))))

(define (class-place id)
  "Return the node ID as text, and (FILE LINE) of its class or the nearest parent that the game
defines."
  (list (text-of (node-with id))
        (any (compose definition-place class-name)
             (class-precedence-list (class-of (node-with id))))))

(define (name-of object)
  (symbol->string (class-name (class-of object))))

(define (describe-binding scene mode binding)
  "Return (TRIGGER HANDLER CLASS SHADOWER PLACE).  SHADOWER names the class whose binding wins, if
not this."
  (list (trigger->string (binding-trigger binding))
        (symbol->string (binding-name binding))
        (symbol->string (class-name (binding-class binding)))
        (match (matching-bindings (active-modes scene) (binding-trigger binding))
          (((winning-mode . winner) . _)
           (and (not (and (eq? winner binding) (eq? winning-mode mode)))
                (symbol->string (class-name (binding-class winner))))))
        (definition-place (binding-name binding))))

(define (describe-key key . modifiers)
  "Return, for each scene, its text and the bindings that a press of the key named by the string
KEY with MODIFIERS matches, as (MODE TRIGGER HANDLER CLASS SHADOWER PLACE), the winner first."
  (let ((input (apply key-press (string->symbol key) modifiers)))
    (map (lambda (scene)
           (let ((matches (matching-bindings (active-modes scene) input)))
             (cons (text-of scene)
                   (map (match-lambda
                          ((and this (mode . binding))
                           (match (describe-binding scene mode binding)
                             ((trigger handler class _ place)
                              (list (name-of mode) trigger handler class
                                    (and (not (eq? this (car matches)))
                                         (symbol->string
                                          (class-name (binding-class (cdar matches)))))
                                    place)))))
                        matches))))
         (shown-scenes))))

(define (describe-modes)
  "Return, for each scene, its text and its modes in the order in which they get input, as
(NAME MAJOR? DOCSTRING BINDING ...), where a BINDING is (TRIGGER HANDLER CLASS SHADOWER PLACE)."
  (map (lambda (scene)
         (cons (text-of scene)
               (map (lambda (mode)
                      (cons* (name-of mode) (is-a? mode <major-mode>)
                             (object-property (class-of mode) 'documentation)
                             (map (lambda (binding) (describe-binding scene mode binding))
                                  (mode-bindings mode))))
                    (active-modes scene))))
       (shown-scenes)))

(define (command-names)
  "Return the names of the commands."
  (map car (commands)))

(define (run-command line)
  "Run the command that the string LINE names, with the rest of LINE as its arguments."
  (call-command line)
  #t)

(define (timeline)
  "Return (OLDEST NOW LAST STATE): three ticks, and how time is passing.  Or say why there is no
past."
  (match (rewind-range)
    ((oldest _) (list oldest (tick-count) (input-end) (describe-time)))
    (#f (why-no-past))))
