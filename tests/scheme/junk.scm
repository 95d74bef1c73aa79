;;; No Scheme value may crash the C side.  Each export is called with seeded junk, in which are
;;; objects that have ended.  .ci/run runs this under ASan and UBSan too.

(use-modules (srfi srfi-1)
             (pipit) (pipit guard) (pipit light) (pipit primitives) (pipit rewind keeper)
             (support check) (support collision) (support game) (support junk)
             (support junk-scene) (support sound))

(define public (built-modules '(pipit) '(pipit light) '(pipit physics) '(pipit net) '(pipit test)))

(define-minor-mode <passing> ())

(define (ended-things scene)
  "Return a detached node, a scene that has been left, ended scripts and voices, and a left mode."
  (let* ((node (add scene <body> #:hitbox '(0 0 1 1)))
         (cancelled (run-script node (wait 99)))
         (done (run-script scene #t))
         (voice (play-sound! (hum 0.5)))
         (mode (begin (enable-mode! scene <passing>) (first (minor-modes scene))))
         (other (make <scene>)))
    (switch-scene! other)
    (let ((stranded (add other <sprite> #:image (art "r"))))
      (step)
      (switch-scene! scene)
      (detach! node)
      (stop-sound! voice)
      (disable-mode! scene <passing>)
      (heard 2)
      (list node cancelled done voice mode other stranded))))

(define (all-junk scene)
  (let* ((ended (begin (open-loopback!) (ended-things scene)))
         (live (play-a-bit-of-everything! scene)))
    (append (plain-junk) ended live (list <node> <scene> <passing> (make <node>)))))

;; These read debugging information or make whole sounds, whatever they are given.
(define costly (list error-backtrace error-locals show-error rerun-error make-bleep compute-sound))

(test-junk "the public procedures take any arguments" (scene)
  (let ((procedures (procedures-of public '(quit-game log-fatal define-game))))
    (keep-past!)
    (call-at-random procedures (all-junk scene) 100 #:costly costly)
    (expect-that (> (succeeded procedures) 1/2))))

(define (node-class? value)
  (and (is-a? value <class>) (memq <node> (class-precedence-list value))))

(define (keywords-of class)
  (filter-map slot-definition-init-keyword (class-slots class)))

(test-junk "every class of node can be made of junk, and run" (scene)
  (let* ((junk (all-junk scene))
         (classes (filter node-class? (map cdr (exports-of public '()))))
         (running 0))
    (do ((round 0 (+ round 1))) ((= round 30))
      (let ((holder (add scene <node>)))
        (for-each (lambda (class)
                    (let ((keyword (any-of (append '(#:x #:scale #:velocity-y #:rotation)
                                                   (keywords-of class)))))
                      (call-guarded #f (lambda () (add holder class keyword (any-of junk))))))
                  classes)
        (call-guarded #f (lambda () (step 2)))
        (set! running (+ running (count running? (children holder))))
        (detach! holder)))
    (expect-that (> running 200))))

(test-game "a silhouette casts a shadow with hundreds of points" (scene)
  (let ((outline (map (lambda (i) (list (+ 2 (/ i 500)) (modulo i 2))) (iota 500))))
    (add scene <point-light>)
    (add scene <occluder> #:silhouette (cons 'polygon outline))
    (step)
    (expect-that (positive? (second (%light-counts))))))
