;;; Network play: the public names.  Nothing of it is loaded unless a game imports this.

(eval-when (expand load eval) ((@ (pipit primitives optional) need-part) 'net))

(define-module (pipit net)
  #:use-module (pipit net connection)
  #:use-module (pipit net hooks)
  #:use-module (pipit net lockstep)
  #:use-module (pipit net replica)
  #:re-export (host-game! join-game! leave-game! kick-player!
                          network-state network-port local-player connected-players round-trip-time
                          on-connect on-disconnect on-join on-leave
                          send-message! on-message
                          <replica> replica-owner
                          start-lockstep! stop-lockstep! lockstep-tick awaited-players
                          on-lockstep on-lockstep-end on-desync))
