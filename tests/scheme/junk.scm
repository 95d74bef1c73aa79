;;; No Scheme value may crash the C side: every procedure, with seeded random arguments.

(use-modules (ice-9 match) (rnrs bytevectors) (srfi srfi-1)
             (pipit) (pipit guard) (pipit node draw) (pipit node layout) (pipit primitives)
             (support check) (support game))

(define (procedures-of module-name left-out)
  (sort (filter (match-lambda
                  ((name . value)
                   (and (procedure? value)
                        (not (memq name left-out))
                        (not (module-variable (resolve-interface '(oop goops)) name)))))
                (module-map (lambda (name variable)
                              (cons name (and (variable-bound? variable) (variable-ref variable))))
                            (resolve-interface module-name)))
        (lambda (a b) (string<? (symbol->string (car a)) (symbol->string (car b))))))

(define (junk scene)
  (let ((image (art "rg")))
    (list 0 0 1 1 2 3 -1 16 255 (expt 2 20) (+ (expt 2 20) 1) (- (expt 2 32) 1) (expt 2 70)
          0.5 -0.0 1e300 1/3 +inf.0 +nan.0 1+2i #t #f #f '() '(1 2) '(0 0 4 4) '(a . b) #\a
          "" "text %s ~a" (string #\nul #\x10ffff) 'a 'left 'center 'sans 'red 'press #:x #:size
          #vu8() (make-bytevector 4 255) (make-bytevector 40 255)
          (make-bytevector (layout size) 255) (make-bytevector (layout look-size) 255)
          (vector) (vector 1 2) car (const 1) (vec2 1 2) (rect 0 0 2 2) <node> <scene>
          scene (make <node>) (make <sprite> #:image image) (make <label> #:text "a")
          (let ((body (make <body>))) (attach! scene body (make <solid> #:y 8)) body)
          '(circle 0 0 1e9) (%make-space (%make-world))
          (make <camera>)
          image (asset-ref image) (%make-world) (%upload-texture! 0 1 1 #vu8(1 2 3 4) #f))))

;; These read debugging information, compile or fill megabytes, whatever they are given.
(define costly
  (list error-backtrace error-locals show-error rerun-error make-bleep %make-swarm %window-pixels))

(define (shrink-window!)
  ;; A handle passes for a size of thousands of pixels, which is no fault but makes frames slow.
  (%set-window-size! 8 4)
  (%set-game-size! 8 4 #f))

(define (call-at-random procedures values rounds)
  "Call each of PROCEDURES ROUNDS times, or a costly one a twentieth of that, with some of VALUES.
Return how many calls did not fail."
  (define state (seed->random-state (string->number (or (getenv "PIPIT_SEED") "11"))))
  (define (any-value _) (list-ref values (random (length values) state)))
  (define (call procedure)
    (match (procedure-minimum-arity procedure)
      ((required optional rest?)
       (let ((arguments (list-tabulate (+ required (random (+ optional (if rest? 4 1)) state))
                                       any-value)))
         (not (call-guarded #f (lambda () (apply procedure arguments))))))))
  (let ((all (append-map (match-lambda
                           ((_ . procedure)
                            (if (procedure-with-setter? procedure)
                                (list procedure (setter procedure))
                                (list procedure))))
                         procedures)))
    (fold + 0 (map-in-order (lambda (round)
                              (let* ((thorough? (zero? (modulo round 20)))
                                     (chosen (if thorough? all (lset-difference eq? all costly)))
                                     (good (count call chosen)))
                                (call-drawing (lambda () (count call chosen)))
                                (when thorough? (call-guarded #f step))
                                (call-guarded #f shrink-window!)
                                good))
                            (iota rounds)))))

(define (in-scratch thunk)
  (let ((here (getcwd)))
    (dynamic-wind (lambda () (chdir (scratch))) thunk (lambda () (chdir here)))))

(test-game "the public procedures take any arguments" (scene)
  (in-scratch
   (lambda ()
     (expect-that (< 5000
                     (call-at-random (procedures-of '(pipit) '(quit-game log-fatal define-game))
                                     (junk scene) 200)))))
  (logged))

(test-game "the primitives take any arguments" (scene)
  ;; The worlds that they may damage or destroy must not be the game's.
  (let ((values (junk scene)))
    (set-regions!)
    (expect-that (< 5000 (call-at-random
                          (procedures-of '(pipit primitives)
                                         '(%reset-runtime! %request-quit! %wait-for-frame!
                                                           %replace-code! %open-mixer!
                                                           %collect! %spawn %send-all %adopt-thread!))
                          values 600))))
  (logged))
