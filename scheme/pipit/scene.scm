;;; Scenes: the roots of trees of nodes, each in one major mode and any number of minor ones.

(define-module (pipit scene)
  #:use-module (ice-9 match)
  #:use-module (oop goops)
  #:use-module (srfi srfi-1)
  #:use-module (pipit class)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit hooks)
  #:use-module (pipit mode)
  #:use-module (pipit node class)
  #:use-module (pipit node layout)
  #:use-module (pipit node lifecycle)
  #:use-module (pipit node tree)
  #:use-module (pipit report)
  #:export (<scene> scene-of major-mode minor-modes active-modes
                    switch-mode! push-mode! pop-mode!
                    enable-mode! disable-mode! toggle-mode! mode-enabled?))

(define-class <scene> (<node> <root-only>)
  (%major-modes #:init-value '())       ; a stack
  (%minor-modes #:init-value '())       ; newest first
  (%default-cameras #:init-value '())   ; (region . camera) ..., newest first
  (%last-region #:init-value #f)
  #:essential? #t)

(document (<scene> "The root of a tree of nodes.  It runs while a region shows it."))

(define (scene-of node)
  "Return the scene that NODE is in, or #f."
  (let ((root (root-of (check-node 'scene-of node))))
    (and (is-a? root <scene>) root)))

(define (check-scene who object)
  (check-argument who "a scene" (lambda (it) (is-a? it <scene>)) object))

(define (new-mode who scene base class initargs)
  (check-scene who scene)
  (check-argument who (if (eq? base <major-mode>) "a major mode's class" "a minor mode's class")
                  (lambda (it) (subclass? it base)) class)
  (let ((mode (apply make class initargs)))
    (slot-set! mode '%scene scene)
    mode))

(define (major-modes who scene)
  (when (null? (slot-ref (check-scene who scene) '%major-modes))
    (slot-set! scene '%major-modes (list (new-mode who scene <major-mode> <fundamental-mode> '()))))
  (slot-ref scene '%major-modes))

(define (major-mode scene)
  "Return the major mode that SCENE is in."
  (car (major-modes 'major-mode scene)))

(define (minor-modes scene)
  "Return SCENE's minor modes, newest first."
  (list-copy (slot-ref (check-scene 'minor-modes scene) '%minor-modes)))

(define (active-modes scene)
  "Return SCENE's modes in the order in which they get input: the minor ones, then the major one."
  (let ((minors (slot-ref scene '%minor-modes))
        (majors (list (major-mode scene))))
    (if (null? minors) majors (append minors majors))))

(define (switch-mode! scene class . initargs)
  "Replace SCENE's major mode by a new one of CLASS, made with INITARGS."
  (let ((mode (new-mode 'switch-mode! scene <major-mode> class initargs)))
    (match (major-modes 'switch-mode! scene)
      ((old . below)
       (slot-set! scene '%major-modes (cons mode below))
       (call-hook on-exit old)
       (when (memq mode (major-modes 'switch-mode! scene))
         (call-hook on-enter mode)))))
  *unspecified*)

(define (push-mode! scene class . initargs)
  "Put SCENE in a new major mode of CLASS, made with INITARGS.  The old one waits for pop-mode!."
  (let ((mode (new-mode 'push-mode! scene <major-mode> class initargs)))
    (slot-set! scene '%major-modes (cons mode (major-modes 'push-mode! scene)))
    (call-hook on-enter mode))
  *unspecified*)

(define (pop-mode! scene)
  "Take SCENE back to the major mode that it was in before push-mode!."
  (match (major-modes 'pop-mode! scene)
    ((_) (misuse 'pop-mode! "~a has no pushed mode" scene))
    ((old . below)
     (slot-set! scene '%major-modes below)
     (call-hook on-exit old)))
  *unspecified*)

(define (find-minor-mode who scene class)
  (check-argument who "a minor mode's class" (lambda (it) (subclass? it <minor-mode>)) class)
  (find (lambda (mode) (eq? (class-of mode) class))
        (slot-ref (check-scene who scene) '%minor-modes)))

(define (mode-enabled? scene class)
  "Return true if SCENE has the minor mode CLASS."
  (and (find-minor-mode 'mode-enabled? scene class) #t))

(define (enable-mode! scene class . initargs)
  "Give SCENE a minor mode of CLASS, made with INITARGS, unless it has one."
  (unless (find-minor-mode 'enable-mode! scene class)
    (let ((mode (new-mode 'enable-mode! scene <minor-mode> class initargs)))
      (slot-set! scene '%minor-modes (cons mode (slot-ref scene '%minor-modes)))
      (call-hook on-enter mode)))
  *unspecified*)

(define (disable-mode! scene class)
  "Take the minor mode CLASS from SCENE, if it has it."
  (let ((mode (find-minor-mode 'disable-mode! scene class)))
    (when mode
      (slot-set! scene '%minor-modes (delq mode (slot-ref scene '%minor-modes)))
      (call-hook on-exit mode)))
  *unspecified*)

(define (toggle-mode! scene class)
  "Disable SCENE's minor mode CLASS if it is enabled, and enable it if not."
  (if (find-minor-mode 'toggle-mode! scene class)
      (disable-mode! scene class)
      (enable-mode! scene class)))
