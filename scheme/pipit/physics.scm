;;; The public interface of rigid bodies.

;; Before the module exists, so that each attempt to import it says what to install.
(eval-when (expand load eval)
  ((@ (pipit primitives optional) need-part) 'physics))

(define-module (pipit physics)
  #:use-module (pipit physics body)
  #:use-module (pipit physics force)
  #:use-module (pipit physics joint)
  #:re-export (<rigid-body>
               <static-body> <kinematic-body>
               mass friction bounciness surface-speed gravity-scale drag spin-drag upright? spin
               impact-speed body-asleep? world-gravity
               apply-force! apply-impulse! apply-torque!
               <joint> <hinge-joint> <weld-joint> <rail-joint> <rod-joint> <rope-joint>
               <spring-joint>
               joint-target joint-length motor-speed motor-torque joint-force joint-ends on-break))
