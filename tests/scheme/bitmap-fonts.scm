;;; BMFonts as text, XML and binary, in labels and draw-text.

(use-modules (ice-9 regex) (rnrs bytevectors) (srfi srfi-1)
             (pipit) (pipit asset reload)
             (support aseprite) (support check) (support game) (support picture))

(define entries
  '("info face=\"a b\" size=-3" "common lineHeight=3 base=2" "page id=0 file=\"the page.png\""
    "chars count=3"
    "char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=0"
    "char id=233 x=2 y=0 width=1 height=2 xoffset=1 yoffset=1 xadvance=2 page=0"
    "char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=1 page=0"
    "kernings count=1" "kerning first=65 second=233 amount=-2"))

(define* (as-text lines #:optional (newline "\n"))
  (string-join lines newline 'suffix))

(define as-xml
  (string-append
   "<?xml version=\"1.0\"?>\n<font>\n"
   (as-text (map (lambda (line)
                   (regexp-substitute/global #f "=(-?[0-9]+)" (string-append "<" line "/>")
                                             'pre "=\"" 1 "\"" 'post))
                 entries))
   "</font>\n"))

(define as-binary
  (let ((block (lambda (kind . parts)
                 (let ((bytes (concatenate parts))) `(,kind ,@(dword (length bytes)) ,@bytes)))))
    (append '(66 77 70 3) (block 1 (word -3) (make-list 13 0))
            (block 2 (word 3 2 3 2 1) (make-list 5 0))
            (block 3 (bytevector->u8-list (string->utf8 "the page.png\0")))
            (block 4 (dword 65) (word 0 0 2 2 0 0 3) '(0 15)
                   (dword 233) (word 2 0 1 2 1 1 2) '(0 15))
            (block 5 (dword 65 233) (word -2)))))

(define (page . rows)
  (apply draw-image-file "the page.png" rows))

(define (font-of lines)
  (make-asset (write-text "a.fnt" (as-text lines))))

(define (shown scene text . options)
  (let ((label (apply make <label> #:text text options)))
    (attach! scene label)
    (let ((rows (drawn)))
      (detach! label)
      rows)))

(test-game "each syntax gives the same glyphs, offsets and kerning" (scene)
  (page "wwg" "w g")
  (for-each (lambda (file)
              (expect (cons file (shown scene "AéA" #:font (make-asset file)))
                      (list file "ww.ww..." "w.gw...." "..g....." "........")))
            (list (write-text "a.fnt" (as-text entries))
                  (write-text "B.FNT" (string-append "\ufeff" (as-text entries "\r\n")))
                  (write-text "c.fnt" as-xml) (write-text "d.xml" as-xml)
                  (write-text "e.fnt" as-xml "UTF-16") (write-bytes "f.fnt" as-binary))))

(test-game "a bitmap font is coloured, scaled, wrapped and aligned as others are" (scene)
  (page "wwg" "w g")
  (let ((font (font-of entries)))
    (expect (label-size (make <label> #:font font)) 3)
    (expect (xy (measure-text "A é\nA" #:font font)) '(6.0 6.0))
    (expect (shown scene '((red "A") "A") #:font font #:width 8 #:align 'right)
            '("..rr.ww." "..r..w.." "........" "........"))
    (expect (shown scene "A" #:font font #:size 6) '("wwww...." "wwww...." "ww......" "ww......"))
    (expect (shown scene "A A" #:font font #:width 5)
            '("ww......" "w......." "........" "ww......"))
    (expect (vec2-x (measure-text "AB" #:font font #:size 30))
            (+ 30 (vec2-x (measure-text "B" #:size 30 #:crisp? #t))))))

(test-game "white on black is a mask, as is a channel of a packed page" (scene #:background "#00f")
  (page "ww." "w..")
  (expect (take (shown scene "A" #:font (font-of entries)) 2) '("wwbbbbbb" "wbbbbbbb"))
  (page "rg" "gy")
  (let ((packed (font-of '("common lineHeight=3 packed=1" "page id=0 file=\"the page.png\""
                           "char id=65 x=0 y=0 width=2 height=2 xadvance=3 chnl=2"))))
    (expect (take (shown scene "A" #:font packed) 2) '("bwbbbbbb" "wwbbbbbb"))))

(test-game "bad fonts are refused with their line and cause" (scene)
  (define (refused lines cause)
    (expect-error (asset-ref (font-of lines)) cause))
  (refused entries "a.fnt: its image is missing; looked for ")
  (page "ww")
  (refused entries "a.fnt:6: char 233 lies outside its page, which is 2x1")
  (page "wwg" "w g")
  (refused '() "a.fnt: the file is empty")
  (refused '("hello") "a.fnt: not a BMFont")
  (refused (take entries 5) "a.fnt:5: the file is cut off")
  (refused (append (take entries 6) '("char id=32 x=0 y")) "a.fnt:7: char has no y")
  (refused (cons "char id=1 x=0 y=0 width=9999 height=1 xadvance=1" entries)
           "a.fnt:1: char has width=9999; expected a number from 0 to 2032")
  (refused (cons "char id=1 x=0 y=0 width=1 height=1 xadvance=1 page=7" entries)
           "a.fnt:1: char 1 is on page 7, which is not listed")
  (expect-error (asset-ref (make-asset (write-text "b.xml" (string-drop-right as-xml 20))))
                "b.xml:11: ")
  (expect-error (asset-ref (make-asset (write-bytes "c.fnt" (drop-right as-binary 1))))
                "c.fnt: the file is cut off"))

(test-game "a label follows a save of the page alone, and outlasts a bad save" (scene)
  (watch-assets!)
  (page "wwg" "w g")
  (attach! scene (make <label> #:text "A" #:font (font-of entries)))
  (expect (car (drawn)) "ww......")
  (page "rbg" "w g")
  (reload)
  (expect (car (drawn)) "rb......")
  (write-text "a.fnt" (as-text (take entries 5)))
  (reload)
  (expect-text (logged) "keeping the previous version")
  (expect (car (drawn)) "rb......"))

(define-node <caption> () (face #f))

(define-method (draw (caption <caption>))
  (draw-text '("KERNED: " (yellow "SALT FLY.")) 4 22 #:font (face caption))
  (draw-text "THE QUICK BROWN FOX JUMPS OVER 1234567890 LAZY DOGS!" 4 34 #:font (face caption)
             #:width 120 #:align 'center))

(test-game "a page of bitmap text" (scene #:size '(128 64) #:background "#4a7ab0")
  (let ((font (make-asset (source-file "tests/data/docs/tiny.fnt"))))
    (attach! scene (make <label> #:text "PIPIT 42" #:font font #:size 16 #:x 4 #:y 3)
             (make <caption> #:face font))
    (step)
    (expect-golden "bitmap-font" (screenshot))))
