;;; Font assets, and the default fonts.
;;;
;;; Text asks for its fonts each time that it is drawn, so nothing has to be told of a reload.

(define-module (pipit asset font)
  #:use-module (ice-9 match)
  #:use-module (srfi srfi-1)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit asset core)
  #:use-module (pipit asset loaders)
  #:use-module (pipit asset pages)
  #:use-module (pipit documentation)
  #:use-module (pipit error)
  #:use-module (pipit file)
  #:use-module (pipit primitives)
  #:use-module (pipit record)
  #:use-module (pipit reset)
  #:use-module (pipit state)
  #:export (font? font-glyph-count natural-font-size check-font font-handles
                  font-chain font-chain-current? chain-handles
                  default-font-file set-default-font-files!))

(define-record-type <font>
  (make-font file handle epoch)
  font?
  (file font-file)
  (handle font-handle)
  (epoch font-epoch))

(timeless-types <font>)

(document (font? "Return true if OBJECT is the data of a font."))

(set-record-type-printer! <font>
  (lambda (font port) (format port "#<font ~a>" (basename (font-file font)))))

(define epoch 0)                        ; C numbers its handles afresh after a reset
(define defaults '())                   ; (name . font) ...
(define default-files '())              ; (name . file) ...
(define sans-chain #f)                  ; the end of every font-chain
(define unreachable (make-guardian))

(on-reset
 (set! epoch (+ epoch 1))
 (set! defaults '())
 (set! sans-chain #f)
 (set! default-files '())
 (set! unreachable (make-guardian)))

(define (close-unused-fonts!)
  (and=> (unreachable)
         (lambda (font)
           (%close-font! (font-handle font))
           (close-unused-fonts!))))

(define (open-font file open)
  (%check-thread)
  (close-unused-fonts!)
  (let ((font (make-font file (open) epoch)))
    (unreachable font)
    font))

(define (load-font file)
  (open-font file (lambda ()
                    (match (%open-font (read-file file 256))
                      ((? string? cause) (raise-load-error file cause))
                      (handle handle)))))

(define (load-bitmap-font file)
  (define linear? (eq? (and=> (loading-asset) asset-filter) 'linear))
  (open-font file (lambda ()
                    (read-with-pages file (lambda (bytes pages)
                                            (%open-bitmap-font bytes pages linear?))))))

(define (default-font-file name)
  "Return the file of the default font NAME, sans or mono."
  (or (assq-ref default-files name) (%default-font-file (eq? name 'mono))))

(define (set-default-font-files! files)
  "Take the default fonts from FILES, as (NAME . FILE), and not from the system."
  (set! default-files files))

(define (default-font name)
  (or (assq-ref defaults name)
      (let ((font (load-font (default-font-file name))))
        (set! defaults (acons name font defaults))
        font)))

(add-asset-loader! '("ttf" "otf" "ttc") load-font #:placeholder (lambda () (default-font 'sans)))
(add-asset-loader! "fnt" load-bitmap-font #:placeholder (lambda () (default-font 'sans)))
(add-asset-loader! "xml" load-bitmap-font
                   #:recognize (lambda (file) (read-with file %bitmap-font?)))

(define (one-font? object)
  (or (eq? object 'sans) (eq? object 'mono) (asset? object)))

(define (check-font who font)
  "Return FONT if it is an asset, sans, mono or a short list of those.  An error names WHO."
  (if (or (one-font? font) (and (list? font) (<= (length font) 15) (every one-font? font)))
      font
      (wrong-argument who "a font asset, 'sans, 'mono or a list of up to 15 of those" font)))

(define (current-handle who font)
  (unless (= (font-epoch font) epoch) (misuse who "~a is from an earlier game" font))
  (font-handle font))

(define (font-glyph-count font)
  "Return how many glyphs there are in FONT, the data of a font asset."
  (define who 'font-glyph-count)
  (match (%font-facts (current-handle who (check-argument who "a font" font? font)))
    ((_ count) count)))

(define (natural-font-size who font)
  "Return the size of a text in FONT, as check-font takes it, that asks for none.  An error names
WHO."
  (match (%font-facts (first (font-handles who font)))
    ((size _) size)))

(define (font-data font)
  (if (symbol? font) (default-font font) (asset-ref font)))

(define (make-chain who fonts)
  (map (lambda (font)
         (let ((data (font-data font)))
           (unless (font? data) (wrong-argument who "the asset of a font" font))
           (cons font data)))
       fonts))

(define (font-chain who font)
  "Return what FONT, as check-font takes it, and then the last fallback now stand for.  Holding this
keeps them open.  An error names WHO."
  (let ((own (make-chain who (match (check-font who font)
                               ('sans '())
                               ((? list?) font)
                               (_ (list font))))))
    (unless sans-chain (set! sans-chain (make-chain who '(sans))))
    (append! own sans-chain)))

(define (font-chain-current? chain)
  "Return true if no font of CHAIN has been loaded again since it was made."
  (or (eq? chain sans-chain)
      (match chain
        (() #f)
        (((font . data) . rest) (and (eq? (font-data font) data) (font-chain-current? rest))))))

(define (chain-handles who chain)
  "Return the handles of the fonts of CHAIN.  An error names WHO."
  (map (match-lambda ((_ . data) (current-handle who data))) chain))

(define (font-handles who font)
  "Return the handles of FONT and then of the last fallback.  They last until a font is next loaded.
An error names WHO."
  (chain-handles who (font-chain who font)))
