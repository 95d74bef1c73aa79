;;; When garbage is collected, and what a collection has to look at.

(use-modules (ice-9 threads) (system base compile) (pipit collector) (pipit primitives)
             (pipit reset) (support check))

(define megabyte (* 1024 1024))

(define (make-garbage bytes)
  (let ((goal (+ (%allocated-bytes) bytes)))
    (while (< (%allocated-bytes) goal) (make-vector 500 #f))))

(define (collections-during thunk)
  (let ((before (%collections)))
    (thunk)
    (- (%collections) before)))

(test "the more room a frame has for the pause, the earlier it is taken"
  (expect (map (lambda (garbage) (collection-due? garbage 16 15 10)) '(9 10 14)) '(#f #t #t))
  (expect (map (lambda (garbage) (collection-due? garbage 16 10 10)) '(11 12 14)) '(#f #t #t))
  (expect (map (lambda (garbage) (collection-due? garbage 16 9 10)) '(10 13 14)) '(#f #f #t)))

(test "a large heap is allowed no more garbage than the collector would allow it"
  (expect (garbage-allowance megabyte) (* 48 megabyte))
  (expect (garbage-allowance (* 200 megabyte)) (* 100 megabyte)))

(test "collections are few, and none falls inside a frame"
  (define inside 0)
  (define (play spare)
    (do ((frame 0 (+ frame 1))) ((= frame 240))
      (collect-if-due! spare)
      (set! inside (+ inside (collections-during (lambda () (make-garbage (* 3/4 megabyte))))))))
  (after-test reset-engine!)
  (gc)
  (expect-that (<= 4 (collections-during (lambda () (play 1000000))) 7))
  (expect-that (<= 3 (collections-during (lambda () (play 0))) 5))
  (expect inside 0))

(test "large objects count once, so that the collector does not forestall a frame's spare time"
  (define inside 0)
  (define before (begin (gc) (%used-bytes)))
  (define large (make-vector (/ (* 40 megabyte) 8) #f))
  (after-test reset-engine!)
  (expect-that (< (* 35 megabyte) (- (%used-bytes) before) (* 45 megabyte)))
  (do ((frame 0 (+ frame 1))) ((= frame 60))
    (collect-if-due! 0)
    (set! inside (+ inside (collections-during (lambda () (make-garbage (* 2 megabyte)))))))
  (expect (list inside (vector-ref large 0)) '(0 #f)))

(test "an early collection waits while another core is busy"
  (after-test reset-engine!)
  (gc)
  (collect-if-due! 0)
  (make-garbage (* 11/16 (garbage-allowance (%used-bytes))))
  (note-frame-start!)
  (note-busy-core!)
  (expect (collections-during use-spare-time!) 0)
  (expect (collections-during (lambda () (collect-if-due! 1000000))) 1))

(test "most roots of code are sifted out, and the others keep their objects alive"
  (define guardian (make-guardian))
  ;; Nothing but the code's own data holds these symbols.
  (define holders (map (lambda (_) (compile `(lambda () ',(gensym "kept")))) (iota 20)))
  (unless (%sift-roots!) (skip "roots are not sifted on this system"))
  (for-each (lambda (holder) (guardian (holder))) holders)
  (gc)
  (gc)
  (expect (guardian) #f)
  (expect-that (apply (lambda (all kept) (< 0 (* 3 kept) all)) (%sift-roots!))))

(test "a worker survives an exit from dynamic-wind that winds deeply itself"
  (define (nest depth)
    (unless (zero? depth) (dynamic-wind noop (lambda () (nest (- depth 1))) noop)))
  (define (work)
    (catch 'out
      (lambda () (dynamic-wind noop (lambda () (throw 'out)) (lambda () (nest 300))))
      (const 'caught)))
  (expect (join-thread ((@ (pipit worker) start-worker) work)) 'caught))
