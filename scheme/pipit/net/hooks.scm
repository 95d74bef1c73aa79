;;; The generics through which modes hear of the network.

(define-module (pipit net hooks)
  #:use-module (srfi srfi-1)
  #:use-module (pipit guard)
  #:use-module (pipit hooks)
  #:use-module (pipit region)
  #:use-module (pipit report)
  #:use-module (pipit scene)
  #:export (on-connect on-disconnect on-join on-leave on-message
                       on-lockstep on-lockstep-end on-desync tell-modes))

(define-hook (on-connect mode)
  "(on-connect MODE) is called when this game has begun to host, or has been let into another.")

(define-hook (on-disconnect mode reason)
  "(on-disconnect MODE REASON) is called when hosting or joining has failed, or the host is gone.
REASON is a symbol.")

(define-hook (on-join mode player)
  "(on-join MODE PLAYER) is called for each other PLAYER who comes, or who was there first.")

(define-hook (on-leave mode player reason)
  "(on-leave MODE PLAYER REASON) is called when another guest has gone, for the symbol REASON.")

(define-hook (on-message mode player data)
  "(on-message MODE PLAYER DATA) is called with the DATA that PLAYER gave to send-message!.")

(define-hook (on-lockstep mode settings)
  "(on-lockstep MODE SETTINGS) is called in every player's game when lockstep starts, just after
random has been seeded.  It should switch to a new scene.")

(define-hook (on-lockstep-end mode)
  "(on-lockstep-end MODE) is called when lockstep has ended, for whatever reason.")

(define-hook (on-desync mode tick)
  "(on-desync MODE TICK) is called in every player's game, once, if their states differed at the end
of the lockstep-tick TICK.")

(define (tell-modes hook . arguments)
  "Call HOOK, with ARGUMENTS, on each mode that is active now and is still so when its turn comes."
  (define (all-modes)
    (append-map active-modes (delete-duplicates (map region-scene (shown-regions)) eq?)))
  (for-each (lambda (mode)
              (define (call) (apply hook mode arguments))
              (and=> (and (memq mode (all-modes)) (call-guarded mode call))
                     (lambda (failure) (report-hook-failure! failure hook mode #:retry call))))
            (all-modes)))
