;;; Dials, of which each voice and each bus has a set; and the buses, which all lead to master.

(define-module (pipit sound bus)
  #:use-module (ice-9 match)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit math)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit sound ramp)
  #:use-module (pipit state)
  #:export (make-dials dials-volume set-dials-volume! dials-pitch set-dials-pitch!
                       dials-pan set-dials-pan! dials-paused? set-dials-paused!
                       ->volume ->pitch ->pan bus-dials bus-chain))

(define-record-type <dials>
  (make-dials volume pitch pan paused?)
  dials?
  (volume dials-volume set-dials-volume!)
  (pitch dials-pitch set-dials-pitch!)
  (pan dials-pan set-dials-pan!)
  (paused? dials-paused? set-dials-paused!))

(document
 (make-dials "Return dials from a ramp of volume, a pitch, a pan and whether they are paused.")
 (dials-volume "Return the ramp of the volume of DIALS.")
 (set-dials-volume! "Give DIALS a ramp of volume.")
 (dials-pitch "Return the factor of speed of DIALS.")
 (set-dials-pitch! "Give DIALS a factor of speed.")
 (dials-pan "Return the pan of DIALS, from -1 to 1.")
 (set-dials-pan! "Give DIALS a pan.")
 (dials-paused? "Return true if DIALS are paused.")
 (set-dials-paused! "Pause or resume DIALS."))

;; A game computes these, and should not be suspended for overshooting a little.
(define-syntax-rule (define-range name what low high text)
  (define (name who value)
    text
    (clamp (exact->inexact (check-argument who what finite-real? value)) low high)))

(define-range ->volume "a number as the volume" 0.0 16.0
  "Return the volume nearest to VALUE.  An error names the procedure WHO.")
(define-range ->pitch "a number as the pitch" 0.0625 16.0
  "Return the pitch nearest to VALUE.  An error names the procedure WHO.")
(define-range ->pan "a number as the pan" -1.0 1.0
  "Return the pan nearest to VALUE.  An error names the procedure WHO.")

(define buses '())                      ; (name . dials) ...

(game-state buses)

(on-reset (set! buses '()))

(define (bus-dials name)
  "Return the dials of the bus with the symbol NAME, which exists from now on."
  (or (assq-ref buses name)
      (let ((dials (make-dials (steady 1.0) 1.0 0.0 #f)))
        (set! buses (acons name dials buses))
        dials)))

(define (bus-chain name)
  "Return the dials that a voice on the bus NAME passes through."
  (map bus-dials (match name ('master '(master)) (_ (list name 'master)))))
