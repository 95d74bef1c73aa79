;;; The story: what the hero can meet.  The map places each by the name of its class.

(define-module (story)
  #:use-module (pipit)
  #:use-module (pipit light)
  #:use-module (hero)
  #:use-module (battle)
  #:export (<thing> meet gone?))

(define-node <thing> (<solid>)
  "Something with a method of meet, which runs in a script when the hero talks to it.")

(define-method (gone? (thing <thing>) (hero <hero>))
  (done? hero (node-name thing)))

(define (dismiss! thing hero)
  (note! hero (node-name thing))
  (detach! thing))

(define-node <keeper> (<thing>))

(define-method (meet (keeper <keeper>) (hero <hero>))
  (cond ((has? hero 'oil)
         (say "East, then north along the spit. Finn may have something to wave about."
              #:speaker "Maud"))
        ((say "The boats are out, the lamp is dark, and my knees are eighty. Will you light it?"
              #:speaker "Maud" #:choices '(("I will" #t) ("Not just now" #f)))
         (say "Bless you. Mind the moth. It has been getting at the wool." #:speaker "Maud")
         (give! hero 'oil))
        (else (say "I shall tell the rocks to wait, then." #:speaker "Maud"))))

(define-node <baker> (<thing>))

(define-method (meet (baker <baker>) (hero <hero>))
  (cond ((has? hero 'bun)
         (say "I saw a hat go by, heading west. Nobody was under it." #:speaker "Tobin"))
        ((say "One bun left. Do you want it?"
              #:speaker "Tobin" #:choices '(("Yes, please" #t) ("No, thanks" #f)))
         (give! hero 'bun))))

(define-node <fisher> (<thing>))

(define-method (meet (fisher <fisher>) (hero <hero>))
  (cond ((has? hero 'oar) (say "When it climbs, duck." #:speaker "Finn"))
        ((not (has? hero 'hat))
         (say "The wind took my hat. I'd give an oar to have it back." #:speaker "Finn"))
        ((say "My hat! Will you take an oar for it?"
              #:speaker "Finn" #:choices '(("It's a deal" #t) ("It suits me" #f)))
         (spend! hero 'hat)
         (give! hero 'oar))))

(define-node <hat> (<thing>))

(define-method (meet (hat <hat>) (hero <hero>))
  (dismiss! hat hero)
  (give! hero 'hat))

(define-node <campfire> (<thing>))

(define-children <campfire>
  (glow <point-light> #:y -6 #:color "#ffa050" #:reach 90 #:shadows? #f))

(define-method (meet (fire <campfire>) (hero <hero>))
  (when (say "The fire is warm." #:choices '(("Rest and save" #t) ("Walk on" #f)))
    (save-hero! hero)
    (say "Your journey is saved.")))

(define-node <moth> (<thing>))

(define-method (meet (moth <moth>) (hero <hero>))
  (when (and (say "A moth as big as a sail bars the way." #:choices '(("Shoo it" #t) ("Leave" #f)))
             (fight! hero))
    (dismiss! moth hero)))

(define-node <lamp> (<polygon>)
  (points '((0 0) (300 -50) (300 50)))
  (fill (linear-gradient 0 0 300 0 "#ffd870e0" "#ffd87000"))
  (blend-mode 'add))

(define-children <lamp>
  (glow <point-light> #:color "#ffc060" #:intensity 2 #:reach 70 #:shadows? #f))

(define-method (update (lamp <lamp>) dt)
  (set! (rotation lamp) (+ (rotation lamp) dt)))

(define-node <lighthouse> (<thing>))

(define-method (meet (lighthouse <lighthouse>) (hero <hero>))
  (cond ((has? hero 'oil)
         (spend! hero 'oil)
         (say "Ninety steps, a splash of oil, a match...")
         (attach! lighthouse (make <lamp> #:y -57))
         (wait 2)
         (say "Far out on the water, one boat after another turns for home.")
         (emit! (scene-of hero) 'ended))
        (else (say "The lamp is dry. Maud keeps the oil."))))
