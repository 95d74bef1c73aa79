;;; Other players for a game in the test's process: bare lines, served by the test.

(define-module (support net)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit net)
  #:use-module (pipit net line)
  #:use-module (pipit net packet)
  #:use-module (pipit net primitives)
  #:use-module (support check)
  #:use-module (support game)
  #:export (<listening> puppet puppet-host heard plan! hold! leave! forget-puppet! send-raw!
                        serve-puppets! run-until host-here!))

(define-minor-mode <listening> ())

(define-syntax-rule (define-noting (hook parameter ...) ...)
  (begin (define-method (hook (mode <listening>) parameter ...) (note (list 'hook parameter ...)))
         ...))

(define-noting (on-connect) (on-disconnect reason) (on-join player) (on-leave player reason)
  (on-message player data) (on-lockstep settings) (on-lockstep-end) (on-desync tick))

(define puppets '())
(define news (make-object-property))    ; newest first
(define plans (make-object-property))
(define held? (make-object-property))
(define moment 0)

(define (adopt! line)
  (set! puppets (append puppets (list line)))
  (set! (news line) '())
  (set! (plans line) '())
  (after-test (lambda () (forget-puppet! line)))
  line)

(define (forget-puppet! line)
  "Close LINE."
  (when (memq line puppets)
    (set! puppets (delq line puppets))
    (close-line! line)))

(define* (puppet #:key version)
  "Return a line that joins this process's game."
  (adopt! (join-line (list #f version) "127.0.0.1" (network-port) #:timeout 60)))

(define (puppet-host)
  "Return a line that hosts, and its port."
  (let ((line (adopt! (host-line '(#f #f) "127.0.0.1" 0 #:players 4))))
    (match (take-news! line) ((('connected _ port _)) (values line port)))))

(define (plan! line . moves)
  "Have LINE make MOVES, and after those empty ones."
  (set! (plans line) (append (plans line) moves)))

(define (hold! line on?)
  "Have LINE take no news and so make no moves, if ON?."
  (set! (held? line) on?))

(define (leave! line)
  "Have LINE hang up.  Return true once its peers have heard all."
  (hang-up! line moment 0))

(define (heard line)
  "Return LINE's news so far, but for turns."
  (reverse (news line)))

(define (send-raw! line datum)
  "Send DATUM on the first link of LINE, whatever it is."
  (%send-packet! (struct-ref line 0) 0 (datum->packet datum) #t))

(define (take! line)
  (for-each (match-lambda
              (('turn . _)
               (match (plans line)
                 (() (line-move! line '(#f)))
                 ((move . later) (set! (plans line) later) (line-move! line move))))
              (other (set! (news line) (cons other (news line)))))
            (take-news! line)))

(define (serve-puppets!)
  "Give each puppet a tick, if it can have one."
  (set! moment (+ moment 0.005))
  (for-each (lambda (line)
              (serve-line! line moment)
              (when (and (not (held? line)) (null? (line-awaits line))) (take! line))
              (flush-line! line moment))
            puppets))

(define-syntax-rule (run-until condition)
  "Run frames, and the puppets, until CONDITION is true."
  (let retry ((tries 10000))
    (cond ((or condition (zero? tries)) (expect (and (positive? tries) 'condition) 'condition))
          (else (serve-puppets!) (step) (usleep 500) (retry (- tries 1))))))

(define (host-here! guests . options)
  "Host with OPTIONS, and return a list of so many GUESTS, once they have joined."
  (enable-mode! (current-scene) <listening>)
  (apply host-game! 0 options)
  (step)
  (let ((lines (map-in-order (lambda (_)
                               (let ((line (puppet)))
                                 (run-until (pair? (heard line)))
                                 line))
                             (iota guests))))
    (notes)
    lines))
