;;; Data as packets, and junk for all that the network exports.

(use-modules (ice-9 match) (rnrs bytevectors) (srfi srfi-1)
             (pipit) (pipit net) (pipit net packet) (pipit net primitives)
             (support check) (support game))

(define state (seed->random-state (string->number (or (getenv "PIPIT_SEED") "9"))))
(define (pick . choices) (list-ref choices (random (length choices) state)))

(define (any-char)
  (integer->char (pick 0 (random 128 state) (random #xd800 state)
                       (+ #xe000 (random #x102000 state)))))

(define (any-float) (pick 0.0 -0.0 1e308 5e-324 +inf.0 +nan.0 (random:normal state)))

(define (any-datum depth)
  (define (some make) (list-tabulate (random 5 state) (lambda (_) (make))))
  (define (inner) (any-datum (- depth 1)))
  (define (unit) (random 1.0 state))
  (match (random (if (zero? depth) 11 15) state)
    (0 (pick #t #f '()))
    (1 (pick -1 0 63 64 (- (expt 2 63)) (- (expt 2 63) 1)))
    (2 (- (random (expt 2 (random 63 state)) state) 1000))
    (3 (/ (- (random 2000 state) 1000) (+ 1 (random (expt 2 40) state))))
    (4 (any-float))
    (5 (any-char))
    (6 (list->string (some any-char)))
    (7 (string->symbol (list->string (some any-char))))
    (8 (u8-list->bytevector (some (lambda () (random 256 state)))))
    (9 (vec2 (any-float) (any-float)))
    (10 (pick (rect (unit) -4 (unit) 1e9) (rgb (unit) 0 1 (unit))))
    (11 (list->vector (some inner)))
    (12 (cons (inner) (inner)))
    (_ (some inner))))

(test "data comes back equal"
  (do ((i 0 (+ i 1))) ((= i 1500))
    (let ((datum (any-datum 4)))
      (expect (packet->datum (datum->packet datum)) datum))))

(test "the bytes are those of version 1"
  (expect (datum->packet '(say -1 #("é" 1/2 300 (#t . #\a) 1.0)))
          #vu8(12 3 10 3 115 97 121 2 1 14 5 9 2 195 169 3 2 2 2 216 4 13 2 1 4 97
                  5 0 0 0 0 0 0 240 63)))

(test "a damaged packet is refused, or is data that can be sent on"
  (define refused
    (count (lambda (_)
             (let ((packet (datum->packet (list (any-datum 2) (any-datum 2)))))
               (bytevector-u8-set! packet (random (bytevector-length packet) state)
                                   (random 256 state))
               (match (catch 'misc-error (lambda () (list (packet->datum packet))) (const #f))
                 (#f #t)
                 ((datum)
                  (expect (bytevector-length (datum->packet datum)) (bytevector-length packet))
                  #f))))
           (iota 1500)))
  (expect-that (< 300 refused 1400)))

(define (nest depth) (if (zero? depth) 0 (list (nest (- depth 1)))))

(test "what a message cannot hold is an error that names it"
  (for-each (lambda (datum) (expect-error (send-message! (list datum)) "a message cannot hold"))
            (list car #:keyword (expt 2 63) (/ (expt 2 64)) 1+2i (make-symbol "a") #nil #f32(1)
                  (make-hash-table) (make <node>) (if #f #f)))
  (expect-error (send-message! car) "send-message!: a message cannot hold #<procedure car")
  (expect-error (send-message! (circular-list 1)) "contains itself")
  (expect-error (send-message! (let ((it (vector 0))) (vector-set! it 0 it) it)) "contains itself")
  (expect-error (send-message! (fold (lambda (_ it) (list it it)) 0 (iota 30)))
                "larger than 64 KiB")
  (expect-error (send-message! (string->symbol (make-string 256 #\a))) "longer than 255 bytes")
  (send-message! (make-bytevector 65500))
  (expect-error (send-message! (make-bytevector 65530)) "larger than 64 KiB")
  (send-message! (nest 32))
  (expect-error (send-message! (nest 33)) "nested too deep"))

(test "a peer's symbols are not kept"
  (let ((guardian (make-guardian)))
    (do ((i 0 (+ i 1))) ((= i 1000))
      (let ((packet (datum->packet (format #f "never-seen-~a" i))))
        (bytevector-u8-set! packet 0 10)
        (guardian (packet->datum packet))))
    (let ((freed 0))
      (await (begin (gc) (while (guardian) (set! freed (+ freed 1))) (> freed 900))))))

;; No string here is a name or an address, and no number a port, but 0.
(define (junk . more)
  `(0 1 -1 0.5 1e300 +nan.0 1/3 ,(expt 2 70) #t #f () (0 1 2) (9 . 9) a left kicked #\a #:to #:delay
      #:players #:reliable? #:in-step? #:settings #:version #:timeout #:seed #vu8() #vu8(12 9)
      #vu8(1) ,(make-bytevector 70000 1) #(1 2) ,car ,(const '(0 1 2)) ,(const '(7)) ,(const '(1 1))
      ,(vec2 1 2) ,(make <node>) ,(make <replica>) ,@more))

(define (call-at-random interface values rounds left-out)
  (define names
    (sort (filter (lambda (name) (and (procedure? (module-ref interface name))
                                      (not (memq name left-out))))
                  (module-map (lambda (name _) name) interface))
          (lambda (a b) (string<? (symbol->string a) (symbol->string b)))))
  (define (call name)
    (match (procedure-minimum-arity (module-ref interface name))
      ((required optional rest?)
       (catch #t
         (lambda ()
           (apply (module-ref interface name)
                  (list-tabulate (+ required (random (+ optional (pick 1 3)) state))
                                 (lambda (_) (apply pick values))))
           #t)
         (const #f)))))
  (count call (concatenate (make-list rounds names))))

(test "the primitives take any arguments"
  (let* ((host (%host-endpoint "127.0.0.1" 0 1))
         (guest (%join-endpoint "127.0.0.1" (%endpoint-port host) 1))
         (closed (%host-endpoint "127.0.0.1" 0 1))
         (values (apply junk closed (append (make-list 10 host) (make-list 10 guest)
                                            (make-list 10 0))))
         (interface (resolve-interface '(pipit net primitives))))
    (%close-endpoint! closed)
    (await (begin (%poll-endpoint! guest 0) (%poll-endpoint! host 0)))
    (expect-that (< 300 (call-at-random interface values 600 '(%close-endpoint! %linger!))))
    (expect-that (< 100 (call-at-random interface (delete 0.5 values) 200 '())))
    (for-each (lambda (endpoint) (false-if-exception (%close-endpoint! endpoint)))
              (list host guest))
    (expect-error (%endpoint-port host) "has been closed")))

(test-game "the public procedures take any arguments" (scene)
  (do ((round 0 (+ round 1))) ((= round 60))
    (host-game! 0)
    (step)
    (when (odd? round) (start-lockstep!) (step 2))
    (expect-that (< 10 (call-at-random (resolve-interface '(pipit net)) (junk) 8
                                       '(host-game! leave-game!))))
    (step 2)
    (when (zero? (modulo round 3)) (leave-game!)))
  (for-each (lambda (value)
              (unless (memv value '(0 1))
                (expect-error (host-game! value) "host-game!: expected a port")))
            (junk))
  (expect-error (host-game! 0 #:players 17) "from 1 to 16")
  (expect-error (host-game! 0 #:version car) "cannot hold"))
