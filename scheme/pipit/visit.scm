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
  (make-visit trail outer options)
  visit?
  (trail visit-trail)                   ; the scenes that wait, the one to go back to first
  (outer visit-outer)                   ; the guest's own visit, if it is one of those
  (options visit-options)
  (outcome visit-outcome set-visit-outcome!)) ; a list of the result, once it is over

(define (visit-scene scene . options)
  "Show SCENE, a scene or its class, in place of the current one, and suspend this script until
leave-scene! brings that back.  Return what leave-scene! was given.  OPTIONS are switch-scene!'s.
SCENE must not be shown already."
  (current-script 'visit-scene)
  (let* ((guest (->scene 'visit-scene scene))
         (home (or (and=> (current-region) region-scene)
                   (misuse 'visit-scene "no scene is shown to come back to")))
         (trail (cons home (or (and=> (node-extra home 'visit) visit-trail) '())))
         (visit (make-visit trail (and (memq guest trail) (node-extra guest 'visit)) options)))
    ;; Leaving would take it out of every region, or lead back to itself.
    (when (memq guest (map region-scene (shown-regions)))
      (misuse 'visit-scene "~a is shown already" guest))
    (set-node-extra! guest 'visit visit)
    (apply switch-scene! guest options)
    (car (wait-until (visit-outcome visit)))))

(define (leave-scene! result . options)
  "Go back from the current scene to the one from which visit-scene showed it, and have that return
RESULT.  OPTIONS are switch-scene!'s, and by default those of the visit."
  (let* ((scene (current-scene))
         (visit (or (and scene (node-extra scene 'visit))
                    (misuse 'leave-scene! "~a was not shown by visit-scene" scene))))
    (apply switch-scene! (car (visit-trail visit)) (append (visit-options visit) options))
    (set-node-extra! scene 'visit (visit-outer visit))
    (set-visit-outcome! visit (list result)))
  *unspecified*)
