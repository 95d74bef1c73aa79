;;; Visits: a script shows another scene, such as a battle or a shop, and waits for its result.

(define-module (pipit visit)
  #:use-module (pipit error)
  #:use-module (pipit node layout)
  #:use-module (pipit record)
  #:use-module (pipit region)
  #:use-module (pipit script scheduler)
  #:use-module (pipit script wait)
  #:use-module (pipit transition)
  #:use-module (pipit view)
  #:export (visit-scene leave-scene!))

(define-record-type <visit>
  (make-visit home options)
  visit?
  (home visit-home)
  (options visit-options)
  (outcome visit-outcome set-visit-outcome!)) ; a list of the result, once it is over

(define (visit-scene scene . options)
  "Show SCENE, a scene or its class, in place of the current one, and suspend this script until
leave-scene! brings that back.  Return what leave-scene! was given.  OPTIONS are switch-scene!'s."
  (current-script 'visit-scene)
  (let ((guest (->scene scene))
        (visit (make-visit (or (and=> (current-region) region-scene)
                               (misuse 'visit-scene "no scene is shown to come back to"))
                           options)))
    (set-node-extra! guest 'visit visit)
    (apply switch-scene! guest options)
    (car (wait-until (visit-outcome visit)))))

(define (leave-scene! result . options)
  "Go back from the current scene to the one from which visit-scene showed it, and have that return
RESULT.  OPTIONS are switch-scene!'s, and by default those of the visit."
  (let* ((scene (current-scene))
         (visit (or (and scene (node-extra scene 'visit))
                    (misuse 'leave-scene! "~a was not shown by visit-scene" scene))))
    (apply switch-scene! (visit-home visit) (append (visit-options visit) options))
    (set-node-extra! scene 'visit #f)
    (set-visit-outcome! visit (list result))))
