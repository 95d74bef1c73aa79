;;; Waiting for the player to choose a binding.

(define-module (pipit script binding)
  #:use-module (pipit action capture)
  #:use-module (pipit node layout)
  #:use-module (pipit script scheduler)
  #:export (wait-for-binding))

(define (wait-for-binding . options)
  "Suspend this script until a key or a button is pressed, and return its binding, or #f if the
player cancels.  OPTIONS are those of capture-binding!."
  (let* ((script (current-script 'wait-for-binding))
         (answer '())
         (stop! (apply capture-binding!
                       (lambda (binding)
                         ;; A key that is pressed in another scene was not meant for this.
                         (set! answer (list (and (node-ref (script-node script) stage) binding))))
                       options)))
    (suspend! script 1 #:ready? (lambda () (pair? answer)) #:cleanup stop!)
    (car answer)))
