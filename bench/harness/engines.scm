;;; Trials: one scene in one engine, at one count.

(define-module (harness engines)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-9)
  #:use-module (harness process)
  #:export (trial trial-engine trial-scene trial-count trial-drawn? engine-title engine-ready?
                  scale-count run-trial warm-up!))

(define-record-type <trial>
  (make-trial engine scene count frames settings drawn? memory?)
  trial?
  (engine trial-engine)
  (scene trial-scene)
  (count trial-count)
  (frames trial-frames)
  (settings trial-settings)
  (drawn? trial-drawn?)
  (memory? trial-memory?))

(define* (trial engine scene count #:key (frames 60) (settings '()) drawn? memory?)
  "Describe FRAMES frames of SCENE in ENGINE, with SETTINGS in the environment.  Mesa draws nothing
unless DRAWN?.  MEMORY? adds the figure peak_kb."
  (make-trial engine scene count frames settings drawn? memory?))

(define (engine-title engine)
  "Return ENGINE's name, for people."
  (assq-ref '((pipit . "Pipit") (love . "LÖVE") (godot . "Godot") (c . "bare C")) engine))

(define (compile-floor)
  (run-program
   (list "sh" "-c" "${CC:-cc} -O2 \"$1\" -o \"$2\" $(pkg-config --cflags --libs sdl2 gl stb)" "sh"
         (source "floor.c") (scratch "floor"))))

(define (probe name ready?)
  (delay (or (ready?) (begin (note "skipping what needs ~a, which is not installed" name) #f))))

(define (program-probe name)
  (probe name (lambda () (installed? name))))

(define probes
  `((pipit . ,(program-probe "pipit"))
    (love . ,(program-probe "love"))
    (godot . ,(program-probe "godot3-runner"))
    (c . ,(probe "a C compiler with SDL 2, OpenGL and stb" compile-floor))))

(define gnu-time (program-probe "time"))

(define (engine-ready? trial)
  "Return true if what TRIAL needs is installed.  If it is not, say so, once."
  (and (force (assq-ref probes (trial-engine trial)))
       (or (not (trial-memory? trial)) (force gnu-time))))

(define (scale-count count scale)
  "Return COUNT times SCALE, as a whole number of at least 1."
  (max 1 (inexact->exact (round (* count scale)))))

;; In a build tree pipit is a shell script of libtool's, whose start would count as Pipit's.
(define (pipit-program)
  (let* ((folder (in-vicinity (dirname (installed? "pipit")) ".libs"))
         (program (in-vicinity folder "pipit")))
    (if (file-exists? program)
        (list "env" (string-append "LD_LIBRARY_PATH=" folder) program)
        '("pipit"))))

(define (command trial count frames screenshot)
  (define scene (symbol->string (trial-scene trial)))
  `(,(format #f "SCENE=~a" scene) ,(format #f "COUNT=~a" count) ,(format #f "FRAMES=~a" frames)
    ,@(trial-settings trial)
    ,@(cond (screenshot (list (string-append "SCREENSHOT=" screenshot)))
            ((trial-drawn? trial) '())
            (else '("GALLIUM_NOOP=1")))
    ,@(if (trial-memory? trial) '("time" "-a" "-o" "/dev/stdout" "-f" "peak_kb=%M") '())
    ,@(match (trial-engine trial)
        ('pipit `(,@(pipit-program) "run" ,(string-append scene ".scm")
                  "--frames" ,(number->string frames)
                  "--stats" ,@(if screenshot (list "--screenshot" screenshot) '())))
        ('love (list "love" (source "love")))
        ('godot (list "godot3-runner" "--path" (source "godot") "--fixed-fps" "60"
                      "--audio-driver" "Dummy"))
        ('c (list (scratch "floor"))))))

(define* (run-trial trial scale #:key screenshot)
  "Run TRIAL with its count times SCALE, and return its figures, or #f.  If SCREENSHOT is a file's
absolute name, draw, and save the last frame there."
  (run-program (command trial (scale-count (or (trial-count trial) 1) scale) (trial-frames trial)
                        screenshot)))

(define (warm-up! trial)
  "Run TRIAL in small, so that its compiled code, its shaders and its files are cached."
  (run-program (command trial 1 2 #f)))
