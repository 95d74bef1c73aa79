;;; The shared libraries of a bundle, and the program that loads them.
;;;
;;; A process has one library of each name, and the player's graphics and sound drivers use many
;;; that the engine does.  An old copy of ours would break a new driver.  So most are shipped as
;;; spares, which src/player loads only where the system has none.

(define-module (pipit bundle libraries)
  #:use-module (ice-9 match)
  #:use-module (ice-9 textual-ports)
  #:use-module (rnrs bytevectors)
  #:use-module (srfi srfi-1)
  #:use-module (pipit bundle elf)
  #:use-module (pipit bundle folder)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:export (player-file engine-libraries foreign-files ship-libraries!))

(define never-shipped
  '(;; The C and C++ runtimes
    "ld-" "ld64." "libc." "libm." "libdl." "libpthread." "librt." "libresolv." "libutil." "libmvec."
    "libstdc++." "libgcc_s."
    ;; OpenGL, and what comes with any driver for it
    "libGL" "libEGL" "libOpenGL" "libglapi" "libvulkan" "libgbm." "libdrm" "libX11" "libxcb"
    "libwayland-client." "libwayland-server."
    ;; What any system needs in order to start, or to install a package
    "libsystemd." "libudev." "libz." "libzstd." "libpcre2-8." "libexpat."))

;; The engine depends on the version of these, or on how they were built.  libsndfile is loaded
;; first, or PulseAudio would bring in the system's.
(define always-ours
  '("libsndfile." "libpipit." "libguile-" "libgc." "libSDL2-" "libopenal." "libstb." "libjansson."))

;; Each of these is linked by one library, for functions of one prefix that Pipit never reaches.
(define stand-ins
  '(("libsamplerate.so.0" "libSDL2-" "src_") ("libpulse.so.0" "libSDL2-" "pa_")
    ("libglib-2.0.so.0" "libharfbuzz." "g_")))

(define (position-in prefixes name)
  (list-index (lambda (prefix) (string-prefix? prefix name)) prefixes))

(define (engine-file)
  (or (any (lambda (line)
             (let ((start (string-index line #\/)))
               (and start (string-prefix? "libpipit.so" (basename line)) (substring line start))))
           (string-split (or (false-if-exception
                              (call-with-input-file "/proc/self/maps" get-string-all))
                             "")
                         #\newline))
      (misuse #f "bundles can be made only on Linux, with /proc mounted")))

(define (player-file name)
  "Return the file NAME that was built in src/player, from an installation or the build tree."
  (let ((places (map (lambda (folder) (resolve-file-name (in-vicinity folder name)
                                                         (dirname (engine-file))))
                     '("pipit" "../src/player"))))
    (or (find file-exists? places)
        (raise-load-error (car places) "this part of Pipit is not installed"))))

(define (stand-in name files)
  "Return the file that can stand in for the library NAME beside the libraries FILES, or #f."
  (define (links? file) (member name (libraries-needed file)))
  (match (assoc name stand-ins)
    (#f #f)
    ((_ user prefix)
     (let ((file (player-file (string-append name ".stand-in"))))
       (match (filter links? files)
         (((? (lambda (only) (string-prefix? user (basename only))) only))
          (and (lset<= string=? (symbols-starting prefix only) (symbols-starting prefix file))
               file))
         (_ #f))))))

(define stand-in? (match-lambda ((_ file . _) (string-suffix? ".stand-in" file))))

(define (foreign-files libraries)
  "Return the files of those of LIBRARIES that are no part of Pipit."
  (map second (remove (lambda (library)
                        (or (stand-in? library) (string-prefix? "libpipit" (car library))))
                      libraries)))

(define (linked-files file)
  "Return (NAME . FILE) for each library that FILE brings in."
  (filter-map (lambda (line)
                (let ((arrow (string-contains line " => /")))
                  (and arrow
                       (cons (string-trim (string-take line arrow))
                             (substring line (+ arrow 4) (- (string-rindex line #\() 1))))))
              (program-lines "ldd" file)))

(define (shipped-needs file)
  (define (rank name) (or (position-in always-ours name) (length always-ours)))
  (stable-sort (remove (lambda (name) (position-in never-shipped name)) (libraries-needed file))
               (lambda (a b) (< (rank a) (rank b)))))

(define (engine-libraries parts)
  "Return the libraries to ship, the engine's first, each as (NAME FILE NEEDED-NAME ...).  PARTS
are the files of the optional parts that the game uses."
  (define ours
    (acons "libpipit.so" (engine-file) (map (lambda (file) (cons (basename file) file)) parts)))
  (define files (delete-duplicates (append ours (append-map (compose linked-files cdr) ours))))
  (define (visit name found)
    (if (assoc name found)
        found
        (let* ((file (or (stand-in name (map cdr files))
                         (assoc-ref files name)
                         (misuse #f "ldd does not find ~a, which Pipit needs" name)))
               (needs (shipped-needs file)))
          (fold visit (cons (cons* name (canonicalize-path file) needs) found) needs))))
  (reverse (fold visit '() (map car ours))))

(define (ship-libraries! folder libraries id)
  "Put LIBRARIES and the program play in the bundle FOLDER, whose game has the ID.  Return the
oldest glibc that they run on."
  (define (ship library)
    (match library ((name file . _) (copy-into! folder (in-vicinity "runtime/lib" name) file))))
  (define (line library)
    (match library
      ((name _ . needs)
       (string-join (cons* name
                           (cond ((position-in always-ours name) "own")
                                 ((stand-in? library) "stand-in")
                                 (else "spare"))
                           needs)))))
  (let ((files (cons (copy-into! folder "play" (player-file "player") #:mode #o755)
                     (map ship libraries))))
    (copy-into! folder "runtime/lib/namer.so" (player-file "namer.so"))
    (when (find-program "strip")
      (apply program-lines "strip" "--strip-debug" (car files)
             (filter (lambda (file) (string-prefix? "libpipit" (basename file))) files)))
    (write-file (in-vicinity folder "runtime/contents")
                (string->utf8 (string-join (cons (string-append "pipit-bundle 1 " id)
                                                 (map line libraries))
                                           "\n" 'suffix)))
    (glibc-needed files)))
