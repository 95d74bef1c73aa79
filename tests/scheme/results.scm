;;; What the public procedures return: nothing if they are called for effect, and never a list that
;;; the engine keeps.

(use-modules (ice-9 match) (srfi srfi-1)
             (pipit) (pipit guard) (pipit light)
             (support check) (support collision) (support game) (support junk) (support junk-scene))

(define public (built-modules '(pipit) '(pipit light) '(pipit physics)))

;; Their docstrings say what they return.
(define answering
  '(add-listener! capture-binding! connect! delete-save! dispatch-event! drop-through! focus!
                  open-menu! play-music! play-sound! rewind! rewind-to! rumble! start-tween!
                  take-press!))

;; These end the game, are slow or loud, or return a value of the game's own.
(define left-out
  '(quit-game log-fatal log-error log-warn log-info define-game error-backtrace error-locals
              show-error show-errors rerun-error make-bleep compute-sound node-name))

(define (named-procedures)
  (append-map (match-lambda
                ((name . (? procedure-with-setter? procedure))
                 `((,name . ,procedure) ((setter ,name) . ,(setter procedure))))
                ((name . (? procedure? procedure)) `((,name . ,procedure)))
                (_ '()))
              (exports-of public left-out)))

(define (for-effect? name)
  (or (pair? name)
      (and (not (memq name answering))
           (or (string-suffix? "!" (symbol->string name))
               (any (lambda (prefix) (string-prefix? prefix (symbol->string name)))
                    '("draw-" "save-image" "save-sound" "unbind-"))))))

(define (pairs-in value)
  (if (pair? value) (cons value (append (pairs-in (car value)) (pairs-in (cdr value)))) '()))

(define (leaks? name procedure arguments)
  "Return true if the call works, and returns what it should not."
  (define (call) (call-with-values (lambda () (apply procedure arguments)) list))
  (define leaked? #f)
  (call-guarded #f (lambda ()
                     (set! leaked?
                           (if (for-effect? name)
                               (not (every unspecified? (call)))
                               (pair? (lset-difference
                                       eq? (lset-intersection eq? (pairs-in (call))
                                                              (pairs-in (call)))
                                       (pairs-in arguments)))))))
  leaked?)

(define (things-with-lists scene)
  (let ((shader (make-asset (sample-file "flash.glsl")))
        (runs '("a" (red "b"))))
    (set! (region-effects (current-region)) (list shader))
    (list (add scene <area> #:hitbox '((0 0 1 1)) #:collision-layers '(a b) #:collision-mask '(a))
          (add scene <label> #:text runs #:font '(sans mono))
          (add scene <button> #:text runs)
          (add scene <list-box> #:items '("b" "a"))
          (add scene <animated-sprite> #:image (make-asset (sample-file "hero.aseprite"))))))

(test-junk "no procedure returns the engine's insides" (scene)
  (let* ((things (append (play-a-bit-of-everything! scene) (things-with-lists scene) '(0 music)))
         (procedures (named-procedures))
         (simple-calls (cons '() (map list things))))
    (define (leakers calls-of)
      (filter-map (match-lambda
                    ((name . procedure)
                     (and (any (lambda (arguments) (leaks? name procedure arguments))
                               (calls-of name procedure))
                          name)))
                  procedures))
    (define (storing-again getter)
      (filter-map (lambda (arguments)
                    (false-if-exception (append arguments (list (apply getter arguments)))))
                  simple-calls))
    (let ((simple (leakers (lambda (name procedure)
                             (match name
                               (('setter name) (storing-again (assq-ref procedures name)))
                               ((? for-effect?) '())
                               (_ simple-calls))))))
      (call-at-random (map cdr procedures) (append (plain-junk) things) 100)
      (expect (append simple (leakers (lambda (name procedure) (examples-of procedure)))) '()))))

(test-game "sorting what a getter gives changes nothing" (scene)
  (let ((size (list-copy (game-size))))
    (sort! (game-size) <)
    (expect (game-size) size)))

(define-minor-mode <passing> ())

(test-game "effects that junk seldom reaches return nothing" (scene)
  (expect (remove unspecified?
                  (list (fade-sound! 'music 0.5 1) (shake! (current-camera) 1 1)
                        (burst! (add scene <particles>) 1) (enable-mode! scene <passing>)
                        (disable-mode! scene <passing>) (push-mode! scene <fundamental-mode>)
                        (pop-mode! scene) (close-menu! (open-menu! <menu>))))
          '()))
