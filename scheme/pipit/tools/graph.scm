;;; The frame graph: the time of each frame, collections, draw calls, and what each class costs.

(define-module (pipit tools graph)
  #:use-module (ice-9 format)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (pipit)
  #:use-module (pipit abbreviate)
  #:use-module (pipit node walk)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit tools panel)
  #:export (<graphing> begin-reading! graph-lines))

(define frames-shown 120)
(define frames-averaged 30)
(define classes-shown 5)
(define graph-height 50)

(define-record-type <reading>
  (make-reading time bytes draw-calls collections)
  reading?
  (time reading-time)
  (bytes reading-bytes)
  (draw-calls reading-draw-calls)
  (collections reading-collections))

(define (take-reading)
  (make-reading (get-internal-real-time) (%allocated-bytes) (%draw-calls) (%collections)))

(define frame-start #f)

(define (begin-reading!)
  "Tell the graph that a frame's work begins."
  (set! frame-start (take-reading)))

(define-minor-mode <graphing> (<panel-mode>)
  "Show what frames cost.")

(define-node <graph> (<tool-panel>)
  (samples '())                         ; (milliseconds . collected?), newest first
  (collections (%collections))
  (costs (make-hash-table))             ; class -> (time . bytes), since the last summary
  (frames 0)
  (garbage 0)
  (graph-lines '("Measuring...")))

(set-object-property! graph-lines 'documentation
                      "(graph-lines PANEL) lists the lines under the graph.")

(define-method (make-panel (mode <graphing>))
  (make <graph>))

(define (class-profiler costs)
  (let ((running #f) (time 0) (bytes 0))
    (lambda (class)
      (when running
        (let ((cost (or (hashq-ref costs running) (hashq-set! costs running (cons 0 0)))))
          (set-car! cost (+ (car cost) (- (get-internal-real-time) time)))
          (set-cdr! cost (+ (cdr cost) (- (%allocated-bytes) bytes)))))
      (set! running (and class (not (memq <tool-panel> (class-precedence-list class))) class))
      (set! bytes (%allocated-bytes))
      (set! time (get-internal-real-time)))))

(define-method (on-start (graph <graph>))
  (set-walk-profiler! (class-profiler (costs graph))))

(define-method (on-exit (graph <graph>))
  (set-walk-profiler! #f))

(define (milliseconds time)
  (/ time (/ internal-time-units-per-second 1000.0)))

(define (summarize! graph draw-calls)
  (let ((classes (sort (hash-map->list cons (costs graph)) (lambda (a b) (> (cadr a) (cadr b)))))
        (times (map car (samples graph))))
    (set! (graph-lines graph)
          (cons* (format #f "~,1f fps  ~,1f ms  worst ~,1f ms" (frame-rate)
                         (/ (reduce + 0 times) (length times)) (reduce max 0 times))
                 (format #f "~d draws  ~,1f KB/frame  ~d GCs" draw-calls
                         (/ (garbage graph) (frames graph) 1024.0) (count cdr (samples graph)))
                 (map (match-lambda
                        ((class time . bytes)
                         (format #f "~a~6,2f ms~7,1f KB"
                                 (string-pad-right (symbol->string (class-name class)) 14)
                                 (/ (milliseconds time) (frames graph))
                                 (/ bytes (frames graph) 1024.0))))
                      (at-most classes-shown classes)))))
  (hash-clear! (costs graph))
  (set! (frames graph) 0)
  (set! (garbage graph) 0))

;; The overlay is updated after the game is drawn, and before the tools' own drawing adds to the
;; counts.
(define-method (update (graph <graph>) dt)
  (let* ((now (take-reading))
         (since-start (lambda (part) (- (part now) (part (or frame-start now)))))
         (older (samples graph)))
    (set! (samples graph) (acons (milliseconds (since-start reading-time))
                                 (> (reading-collections now) (collections graph))
                                 (at-most (- frames-shown 1) older)))
    (set! (collections graph) (reading-collections now))
    (set! (garbage graph) (+ (garbage graph) (since-start reading-bytes)))
    (set! (frames graph) (+ (frames graph) 1))
    (when (= (frames graph) frames-averaged) (summarize! graph (since-start reading-draw-calls)))))

(define-method (panel-area (graph <graph>))
  (let ((height (+ graph-height (* (length (graph-lines graph)) line-height) (* 3 margin))))
    (rect 0 (- (window-height) height) (+ (* 34 (column-width)) margin margin) height)))

(define-method (draw-contents (graph <graph>) (width <real>))
  (let ((bar (/ width frames-shown))
        (budget (* 1000 (tick-delta))))
    (draw-rect 0 (/ graph-height 2) width 1 faint)
    (for-each (lambda (sample age)
                (let ((height (clamp (* (/ (car sample) budget 2) graph-height) 1 graph-height)))
                  (draw-rect (- width (* (+ age 1) bar)) (- graph-height height) bar height
                             (cond ((cdr sample) accent) ((> (car sample) budget) danger)
                                   (else "#70c080")))))
              (samples graph) (iota frames-shown)))
  (with-pen (#:y (+ graph-height margin))
    (for-each draw-row (graph-lines graph) (iota (+ classes-shown 2)))))
