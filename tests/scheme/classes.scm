;;; Defining and redefining classes, with no engine running.

(use-modules (pipit) (pipit error) (pipit revision) (support check))

(test "each slot gets an accessor, a keyword and a default of its own"
  (define-node <bag> (<node>) (items (list 'map)) (weight 1))
  (let ((a (make <bag>)) (b (make <bag> #:weight 5 #:x 2)))
    (set! (weight a) 2)
    (expect (list (weight a) (weight b) (position-x b)) '(2 5 2.0))
    (expect (eq? (items a) (items b)) #f)))

(test "a new slot reaches live instances, each with a fresh default"
  (define-node <hero> (<node>) (lives 3))
  (define-node <knight> (<hero>) (armor 1))
  (let ((class <hero>) (hero (make <hero> #:lives 1 #:x 7)) (knight (make <knight> #:armor 9)))
    (define-node <hero> (<node>) (pockets (list 'lint)) (lives 3))
    (expect (eq? class <hero>) #t)
    (expect (list (lives hero) (position-x hero) (armor knight) (pockets knight)) '(1 7.0 9 (lint)))
    (expect (eq? (pockets hero) (pockets knight)) #f)
    (expect (eq? (pockets hero) (pockets hero)) #t)))

(test "a changed default reaches only the instances that never set the slot"
  (define-node <ship> (<node>) (fuel 10) (cargo (list 'tea)))
  (let* ((plain (make <ship>)) (given (make <ship> #:fuel 10)) (changed (make <ship>))
         (held (cargo plain)))
    (set! (fuel changed) 10)
    (define-node <ship> (<node>) (fuel 20) (cargo (list 'tea)))
    (expect (map fuel (list plain given changed)) '(20 10 10))
    (expect (eq? (cargo plain) held) #t)))

(test "a removed slot is gone, but a slip in its name loses nothing"
  (define-node <lamp> (<node>) (oil 1))
  (let ((lamp (make <lamp> #:oil 5)))
    (define-node <lamp> (<node>))
    (expect (slot-exists? lamp 'oil) #f)
    (expect-error (oil lamp) "No applicable method")
    (define-node <lamp> (<node>) (oil 1))
    (expect (oil lamp) 5)))

(test "a default that fails harms only its own slot, until it is mended"
  (define-node <door> (<node>) (width 1))
  (let ((door (make <door>)))
    (define-node <door> (<node>) (width 1) (latch (error "no latch")))
    (expect-error (latch door) "no latch")
    (expect (width door) 1)
    (define-node <door> (<node>) (width 1) (latch 'brass))
    (expect (latch door) 'brass)))

(test "a new parent brings its slots and methods, and old methods stay"
  (define-node <flier> () (wings 2))
  (define-node <fish> (<node>))
  (define-method (motion (node <node>)) 'swims)
  (define-method (motion (node <flier>)) 'flies)
  (define-method (voice (fish <fish>)) 'blub)
  (let ((fish (make <fish>)))
    (expect (motion fish) 'swims)
    (define-node <fish> (<flier> <sprite>))
    (expect (list (motion fish) (voice fish) (wings fish) (sprite-image fish)) '(flies blub 2 #f))))

(test "a method in the place of an accessor's own outlasts an edit of the class or its parent"
  (define-node <vessel> () (level 1))
  (define-node <cup> (<vessel>))
  (define-method ((setter level) (vessel <vessel>) value) (slot-set! vessel 'level (min value 10)))
  (define-method (level (cup <cup>)) 'full)
  (define-node <vessel> () (level 2))
  (let ((vessel (make <vessel>)))
    (set! (level vessel) 50)
    (expect (list (level vessel) (level (make <cup>))) '(10 full))))

(test "a class cannot come to inherit from itself"
  (define-node <egg> (<node>) (size 1))
  (define-node <hen> (<egg>))
  (expect-error (define-node <egg> (<hen>)) "cannot inherit from itself")
  (expect (size (make <hen>)) 1))

(test "a slot named after an inherited keyword gives it a default"
  (define-node <ghost> (<sprite>) (alpha 0.5) (x 4) (name 'boo) (origin 'center))
  (define-node <lens> (<camera>) (zoom 2))
  (let ((ghost (make <ghost> #:name 'casper)))
    (expect (list (alpha ghost) (position-x ghost) (x ghost) (node-name ghost) (origin ghost))
            '(0.5 4.0 4.0 casper center)))
  (expect (camera-zoom (make <lens>)) 2.0)
  (expect-error (make <lens> #:zoom 0) "positive"))

(test "a mistyped keyword is an error, unless initialize may want it"
  (define-node <sign> (<node>) (text ""))
  (expect-error (make <sign> #:txet "hi") "<sign> has no #:txet (is it #:text?)")
  (expect-error (make <sign> #:text) "each with a value")
  (define-method (initialize (sign <sign>) initargs)
    (set! (text sign) (get-keyword #:txet initargs)))
  (expect (let ((sign (make <sign> #:txet "hi"))) (list (text sign) (children sign))) '("hi" ())))

(test "plain define-class makes live classes too"
  (define-class <rock> (<node>) (mass #:init-value 1 #:accessor mass) crack)
  (let ((rock (make <rock>)))
    (define-class <rock> (<node>) (mass #:init-value 1 #:accessor mass) crack (moss #:init-value 2))
    (expect (list (mass rock) (slot-ref rock 'moss) (slot-bound? rock 'crack)) '(1 2 #f))))

(test "a game's class does not replace the engine's of that name"
  (let ((module (make-fresh-user-module)))
    (eval '(begin (use-modules (pipit)) (define-node <camera> (<node>))) module)
    (expect (camera-zoom (make <camera>)) 1.0)))

(test "mistakes that would be silent are errors"
  (expect-error (eval '(define-node <odd> (<node>) (update 1)) (current-module)) "hide the generic")
  (expect-error (eval '(define-node <odd> (<node>) speed) (current-module))
                "expected (slot default)")
  (expect-error (define-method (update (node <node>)) 1) "would never be called"))

(test "a redefinition that cannot work changes nothing"
  (define-node <left> (<node>) (weight 1))
  (define-node <right> (<node>))
  (define-node <both> (<left> <right>))
  (define-node <room> (<scene>))
  (let ((both (make <both> #:weight 2)))
    (expect-error (define-node <right> (<left>)) "nconsistent")
    (expect (list (weight both) (class-direct-subclasses <left>)) (list 2 (list <both>))))
  (expect-error (define-node <room> ()) "must stay a <scene>"))

(test "a slot may have the name of a macro or of a field"
  (let ((module (make-fresh-user-module)))
    (eval '(use-modules (pipit)) module)
    (eval '(define-node <elf> (<node>) (race 'elf) (position-x 50)) module)
    (expect (eval '(let ((elf (make <elf>))) (list (race elf) (world-x elf))) module) '(elf 50.0))))

(test "a name that another of the game's modules has is not taken for a slip"
  (let ((other (make-fresh-user-module)))
    (for-each (lambda (name) (module-define! other name 1)) '(tally tall))
    (note-game-module! other)
    (after-test forget-game-modules!)
    (expect (with-exception-handler describe-exception (lambda () (primitive-eval 'tally))
                                    #:unwind? #t)
            "unbound variable tally (is an import or an export missing?)")))
