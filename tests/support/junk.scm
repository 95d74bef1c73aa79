;;; Calling procedures with junk, from a generator whose seed is $PIPIT_SEED.
;;;
;;; Six arguments that are all junk never get past the first check.  So most calls are ones that
;;; have worked, with one argument replaced or damaged inside.

(define-module (support junk)
  #:use-module (ice-9 match)
  #:use-module (ice-9 threads)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit guard)
  #:use-module (pipit node draw)
  #:use-module (pipit node layout)
  #:use-module (pipit primitives)
  #:use-module (pipit primitives optional)
  #:use-module (support check)
  #:use-module (support game)
  #:export (test-junk built-modules exports-of procedures-of plain-junk any-of
                      call-with-replaced call-noting-examples examples-of
                      call-at-random succeeded))

(define state #f)
(define examples #f)                    ; for each procedure, lists of arguments that have worked
(define successes #f)

(define (any-of items)
  "Return one of the list of ITEMS."
  (list-ref items (random (length items) state)))

(define (one-in? count) (zero? (random count state)))

(define (built-modules . names)
  "Return the module NAMES, without those of optional parts that were left out."
  (remove (match-lambda
            (('pipit part . _) (and (memq part (optional-parts)) (not (part-file part))))
            (_ #f))
          names))

(define (exports-of modules left-out)
  "Return the values that MODULES export, by name, but for GOOPS's and the names in LEFT-OUT."
  (define goops (resolve-interface '(oop goops)))
  (define (wanted? name variable)
    (and (variable-bound? variable) (not (memq name left-out)) (not (module-variable goops name))))
  (sort (append-map (lambda (module)
                      (filter identity
                              (module-map (lambda (name variable)
                                            (and (wanted? name variable)
                                                 (cons name (variable-ref variable))))
                                          (resolve-interface module))))
                    modules)
        (lambda (a b) (string<? (symbol->string (car a)) (symbol->string (car b))))))

(define (procedures-of modules left-out)
  "Return the procedures among the exports-of MODULES, and their setters."
  (append-map (match-lambda
                ((_ . (? procedure-with-setter? procedure)) (list procedure (setter procedure)))
                ((_ . (? procedure? procedure)) (list procedure))
                (_ '()))
              (exports-of modules left-out)))

(define (plain-junk)
  "Return a list of values of many types, none of them the engine's objects."
  (list 0 0 1 1 2 3 -1 16 255 (expt 2 20) (+ (expt 2 20) 1) (- (expt 2 31) 1) (- (expt 2 31))
        (- (expt 2 32) 1) (- (expt 2 63) 1) (expt 2 70)
        0.5 -0.0 1e-40 3e9 1e38 1e300 -1e300 1/3 +inf.0 -inf.0 +nan.0 1+2i
        #t #f #f '() (list 1 2) (list 0 0 4 4) (cons 'a 'b) (list 'circle 0 0 1e9) #\a
        "" "text %s ~a" (string #\nul #\x10ffff) 'a 'left 'center 'sans 'red 'press #:x #:size
        #vu8() (make-bytevector 4 255) (make-bytevector 40 255)
        (make-bytevector (layout size) 255) (make-bytevector (layout look-size) 255)
        (vector) (vector 1 2) car (const 1) (vec2 1 2) (rect 0 0 2 2)))


;;; Calls that work

(define (replace! module name wrap)
  "Give NAME of MODULE the value of WRAP for its present one.  Return a thunk that undoes that."
  (let* ((variable (module-variable (resolve-interface module) name))
         (original (variable-ref variable)))
    (variable-set! variable (wrap original))
    (lambda () (variable-set! variable original))))

(define (call-with-replaced module names wrap thunk)
  "Call THUNK while each of the NAMES of MODULE has the value of WRAP for its own."
  (let ((undoers (map (lambda (name) (replace! module name wrap)) names)))
    (dynamic-wind noop thunk (lambda () (for-each (lambda (undo) (undo)) undoers)))))

(define spied-on (make-object-property))

(define (examples-of procedure)
  "Return some lists of arguments with which PROCEDURE has worked."
  (hashq-ref examples (or (spied-on procedure) procedure) '()))

(define (note-example! procedure arguments)
  (let ((known (examples-of procedure)))
    (cond ((< (length known) 24) (hashq-set! examples procedure (cons arguments known)))
          ((one-in? 8) (list-set! known (random 24 state) arguments)))))

(define (call-noting-examples modules thunk)
  "Call THUNK, and keep the arguments of its calls to the primitives of MODULES as examples."
  (define thread (current-thread))
  (define (spy original)
    (define (wrapper . arguments)
      (when (eq? thread (current-thread)) (note-example! original arguments))
      (apply original arguments))
    (set! (spied-on wrapper) original)
    wrapper)
  (match modules
    (() (thunk))
    ((module . rest)
     (call-with-replaced module (map car (exports-of (list module) '())) spy
                         (lambda () (call-noting-examples rest thunk))))))


;;; Calls that should not

(define (damaged-bytes bytes)
  (define (poke! copy size store! values)
    (when (>= (bytevector-length copy) size)
      (store! copy (* size (random (quotient (bytevector-length copy) size) state))
              (any-of values))))
  (define floats '(0.0 -1.0 1e-40 1e4 3e9 -3e9 1e38 1e300 +inf.0 -inf.0 +nan.0))
  (let* ((size (bytevector-length bytes))
         (copy (make-bytevector (if (one-in? 8) (random (+ size 9) state) size) 0)))
    (bytevector-copy! bytes 0 copy 0 (min size (bytevector-length copy)))
    (do ((left (random 4 state) (- left 1))) ((< left 0) copy)
      (case (random 4 state)
        ((0) (poke! copy 1 bytevector-u8-set! '(0 2 128 255)))
        ((1) (poke! copy 4 bytevector-s32-native-set! '(0 1 -1 99 #x7fffffff #x-80000000)))
        ((2) (poke! copy 4 bytevector-ieee-single-native-set! floats))
        (else (poke! copy 8 bytevector-ieee-double-native-set! floats))))))

(define (damaged value junk)
  "Return a copy of VALUE that is wrong in some part, or else one of the list JUNK."
  (cond ((one-in? 4) (any-of junk))
        ((bytevector? value) (damaged-bytes value))
        ((pair? value)
         (if (list? value)
             (with-one-damaged value junk)
             (cons (car value) (damaged (cdr value) junk))))
        ((and (vector? value) (< 0 (vector-length value) 100))
         (list->vector (with-one-damaged (vector->list value) junk)))
        ((and (exact-integer? value) (one-in? 2)) (+ value (any-of '(-2 -1 1 2))))
        ((number? value) (any-of (filter number? junk)))
        (else (any-of junk))))

(define (with-one-damaged items junk)
  (let ((at (random (length items) state)))
    (append (take items at) (list (damaged (list-ref items at) junk)) (drop items (+ at 1)))))

(define (arguments-for procedure junk)
  (let ((known (remove null? (examples-of procedure))))
    (if (or (null? known) (one-in? 5))
        (match (procedure-minimum-arity procedure)
          ((required optional rest?)
           (list-tabulate (+ required (random (+ optional (if rest? 4 1)) state))
                          (lambda (_) (any-of junk)))))
        (let ((example (any-of known)))
          (if (one-in? 5) example (with-one-damaged example junk))))))

(define (try! procedure junk learn?)
  (let ((arguments (arguments-for procedure junk)))
    (unless (call-guarded #f (lambda () (apply procedure arguments)))
      (hashq-set! successes procedure #t)
      (when (and learn? (not (member arguments (examples-of procedure) same-arguments?)))
        (note-example! procedure arguments)))))

(define (same-arguments? a b) (list= eq? a b))

(define (succeeded procedures)
  "Return the share of PROCEDURES that have returned from a call with junk, and not only raised."
  (/ (count (lambda (procedure) (hashq-ref successes procedure)) procedures) (length procedures)))

(define (shrink-window!)
  ;; A handle passes for a size of thousands of pixels, which is no fault but makes frames slow.
  (%set-window-size! 8 4)
  (%set-game-size! 8 4 #f))

(define* (call-at-random procedures junk rounds #:key (costly '()) (learn? #t) (between step))
  "Call each of PROCEDURES ROUNDS times with some of the list JUNK, and a COSTLY one in every tenth
round, after which BETWEEN is called.  If LEARN?, a call that works becomes an example."
  (define cheap (lset-difference eq? procedures costly))
  (define (shuffled items)
    (map cdr (sort (map (lambda (item) (cons (random 1.0 state) item)) items)
                   (lambda (a b) (< (car a) (car b))))))
  (do ((round 0 (+ round 1))) ((= round rounds))
    (let* ((thorough? (zero? (modulo round 10)))
           (call-all (lambda ()
                       (for-each (lambda (procedure) (try! procedure junk learn?))
                                 (shuffled (if thorough? procedures cheap))))))
      (if (one-in? 2) (call-all) (call-drawing call-all))
      (call-guarded #f shrink-window!)
      (when thorough? (call-guarded #f between)))))


;;; Tests

(define (confine-network!)
  "Whatever the arguments, have endpoints listen only on loopback at a free port, and call only a
socket that this test holds."
  (let ((sink (socket PF_INET SOCK_DGRAM 0)))
    (define (confine! name port)
      (after-test (replace! '(pipit net primitives) name
                            (lambda (open)
                              (lambda (junk-address junk-port timeout)
                                (open "127.0.0.1" port timeout))))))
    (bind sink AF_INET INADDR_LOOPBACK 0)
    (after-test (lambda () (close-port sink)))
    (confine! '%host-endpoint 0)
    (confine! '%join-endpoint (sockaddr:port (getsockname sink)))))

(define (call-as-junk-test thunk)
  (let ((here (getcwd)))
    (set! state (seed->random-state (string->number (or (getenv "PIPIT_SEED") "11"))))
    (set! examples (make-hash-table))
    (set! successes (make-hash-table))
    (when (part-file 'net) (confine-network!))
    (dynamic-wind (lambda () (chdir (scratch))) thunk (lambda () (chdir here)))
    (logged)))

(define-syntax-rule (test-junk name (scene) body ...)
  "As test-game, but in the scratch folder, with the network confined, and free to log errors."
  (test-game name (scene) (call-as-junk-test (lambda () body ...))))
