;;; The primitives, called with damaged copies of what a game gives them, and with stale handles.

(use-modules (ice-9 match) (rnrs bytevectors) (srfi srfi-1) (srfi srfi-4)
             (pipit) (pipit node layout) (pipit primitives) (pipit primitives optional)
             (support check) (support game) (support junk) (support junk-scene) (support sound))

(define modules (built-modules '(pipit primitives) '(pipit physics primitives)))

;; These would end the test, change its process, or start a program that junk names.
(define left-out
  '(%reset-runtime! %request-quit! %wait-for-frame! %replace-code! %open-mixer! %close-mixer!
                    %spawn %send-all %adopt-thread!))

(define costly
  (list %make-swarm %window-pixels %collect! %grow-stack! %release-object-files! %sift-roots!))

(define (stale-handles)
  "Return an alist with a destroyed one of each kind of handle."
  (define (destroyed handle destroy!) (destroy! handle) handle)
  (let* ((world (%make-world))
         (orphan (%make-space world)))
    `((texture . ,(destroyed (%upload-texture! 0 1 1 #vu8(1 2 3 4) #f) %destroy-texture!))
      (canvas . ,(destroyed (%make-canvas 2 2 #f) %destroy-texture!))
      (shader . ,(destroyed (%make-shader 0) %destroy-shader!))
      (font . ,(destroyed (%open-font (read-bytes (%default-font-file #f))) %close-font!))
      (space . ,(destroyed (%make-space world) %destroy-space!))
      (world . ,(destroyed world %destroy-world!))
      (orphan . ,orphan))))

(define (abandon-worlds!)
  "Have the game stop, and leave its worlds and spaces in C as they are, for the test to damage."
  (call-with-replaced '(pipit primitives) '(%destroy-world! %destroy-space! %remove-node!)
                      (const (lambda _ (make-bytevector (layout size) 0)))
                      (lambda () (set-regions!) (step))))

(define (play-for-examples! scene)
  (call-noting-examples modules (lambda () (play-a-bit-of-everything! scene)))
  (abandon-worlds!))

;; These come last, or little would be left for the others to work on.
(define destroyers
  '(%destroy-world! %destroy-space! %destroy-texture! %destroy-shader! %close-font!))

(test-junk "the primitives take any arguments" (scene)
  (play-for-examples! scene)
  (let ((junk (append (plain-junk) (map cdr (stale-handles)) (list (make <node>))))
        (procedures (procedures-of modules left-out)))
    (call-at-random (procedures-of modules (append destroyers left-out)) junk 150
                    #:costly costly #:learn? #f)
    (call-at-random procedures junk 40 #:costly costly)
    (expect-that (> (succeeded procedures) 4/5))))

(test-junk "a handle stays stale when its place is taken" (scene)
  (play-for-examples! scene)
  (let ((stale (stale-handles)))
    (define (expect-stale kind text . procedures)
      (for-each (lambda (procedure)
                  (match (examples-of procedure)
                    (((_ . rest) . _)
                     (expect-error (apply procedure (assq-ref stale kind) rest) text))))
                procedures))
    (%make-space (%make-world))
    (%make-canvas 2 2 #f)
    (%make-shader 0)
    (expect-stale 'world "stale world" %make-space %add-node! %set-look! %end-world-tick!
                  %begin-world-draw! %continue-world-draw! %add-light! %cast-outlines! %cast-tiles!)
    (for-each (lambda (kind text)
                (expect-stale kind text %add-collider! %describe-collider! %describe-terrain!
                              %retile-collider! %step-space! %cast %overlapping))
              '(space orphan) '("stale space" "stale world"))
    (expect-stale 'texture "stale texture" %draw-texture! %draw-nine-patch! %draw-tiled!)
    (expect-stale 'canvas "nothing has been drawn there" %clear-canvas!)
    (expect-stale 'canvas "canvas" %push-canvas!)
    (expect-stale 'shader "stale shader" %set-uniform! %make-shader)
    (expect-error (%font-facts (assq-ref stale 'font)) "stale font")
    (expect-error (%measure-text "a" (list (assq-ref stale 'font)) 9 #f 1 #f) "stale font")))

(test-junk "the journal takes any arguments, and any objects as state" (scene)
  (let* ((table (make-hash-table))
         (text (string-copy "abc"))
         (waiting (call-with-prompt 'wait (lambda () (cons table (abort-to-prompt 'wait))) values))
         (box (make-variable 0))
         (objects (list table text waiting box (make-bitvector 70 #f) (make-array 0 2 2)
                        (make-weak-key-hash-table) (make-fluid) (seed->random-state 1)
                        (substring/shared text 1) (make-f64vector 3 0) (circular-list 1 2)
                        (open-input-string "a") (make <node>) (call/cc identity) (delay 1)))
         (junk (append (plain-junk) objects (make-list 9 objects) (make-list 9 (list box))))
         (procedures (list %watch-state! %commit-moment! %overlook-changes! %seek-moment!
                           %oldest-moment %journal-size %strangers %mix-digest
                           %mix-digest-doubles)))
    ;; Junk leaves changes unwatched.  Undoing only some of those to a hash table would break it.
    (define (change! . _)
      (string-set! text 1 (any-of '(#\a #\x3bb)))
      (variable-set! box (vector (any-of junk))))
    (after-test %close-journal!)
    (call-noting-examples '((pipit primitives))
                          (lambda ()
                            (%open-journal! 0 100000)
                            (%watch-state! objects (list <node>))
                            (do ((moment 1 (+ moment 1))) ((= moment 60))
                              (hash-set! table moment (any-of junk))
                              (%commit-moment! moment 0 99999))
                            (%overlook-changes! (list box))
                            (%mix-digest-doubles 1 (make-f64vector 3 0) 8 16)))
    (%seek-moment! 9)
    (expect (hash-count (const #t) table) 9)
    (do ((round 0 (+ round 1))) ((= round 3))
      (%open-journal! 0 (any-of '(50 100000 100000)))
      (call-at-random (cons change! procedures) junk 100 #:between noop)
      (%collect!))
    (expect-that (> (succeeded procedures) 4/5))))

(test-junk "the network's primitives take any arguments, and endpoints that are closed" (scene)
  (need-part 'net)
  (let* ((net (resolve-interface '(pipit net primitives)))
         (call (lambda (name . arguments) (apply (module-ref net name) arguments)))
         (open (lambda (name) (call name "127.0.0.1" 0 10)))
         (closed (open '%host-endpoint))
         (procedures (procedures-of '((pipit net primitives)) '(%host-endpoint %join-endpoint)))
         (endpoints (list (open '%host-endpoint) (open '%join-endpoint))))
    (define (use-as-meant endpoint)
      (let ((packet (call '%encode-packet '(a "b" 1/2 #(0.5 #\c) . #vu8(1)) noop)))
        (call '%decode-packet packet noop)
        (call '%send-packet! endpoint 0 packet #t)
        (call '%poll-endpoint! endpoint 1.0)
        (call '%round-trip endpoint 0)
        (call '%drop-link! endpoint 0 'left)
        (call '%endpoint-port endpoint)))
    (call '%close-endpoint! closed)
    (expect-error (use-as-meant closed) "the endpoint has been closed")
    (call-noting-examples '((pipit net primitives)) (lambda () (for-each use-as-meant endpoints)))
    (let ((junk (append (list closed) endpoints (plain-junk))))
      (call-at-random (delq (module-ref net '%close-endpoint!) procedures) junk 200 #:between noop)
      (call-at-random procedures junk 50 #:between noop))
    (for-each (lambda (endpoint) (false-if-exception (call '%close-endpoint! endpoint))) endpoints)
    (expect-that (> (succeeded procedures) 3/4))))
