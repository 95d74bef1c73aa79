;;; The example, with a hero who runs to and fro and jumps.  REWIND=no keeps no past.

(load "../../examples/platformer/main.scm")

(when (equal? (getenv "REWIND") "no") (set! (rewind-memory) 0))

(switch-scene! <level>)

(run-script (current-scene)
  (while #t
    (set-axis! walk (if (even? (quotient (tick-count) 120)) 1 -1))
    (tap-action! jump)
    (wait 0.5)))
