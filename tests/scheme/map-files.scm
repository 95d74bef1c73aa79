;;; Reading Tiled's files: both syntaxes, every encoding, typed properties, and what is refused.

(use-modules (ice-9 exceptions) (ice-9 match) (ice-9 regex) (ice-9 string-fun) (srfi srfi-1)
             (pipit) (pipit map tile) (pipit map view)
             (support check) (support game) (support map))

(define (open-map file)
  (let ((asset (make-asset file)))
    (asset-ref asset)
    (make <tile-map> #:map asset)))

(define (load-text text)
  (open-map (write-text (if (string-prefix? "{" text) "level.tmj" "level.tmx") text)))

(define (json text)
  (string-replace-substring text "'" "\""))

(define (json-map . members)
  (json (format #f "{'type':'map','width':2,'height':2,'tilewidth':2,'tileheight':2,\n~a}"
                (string-join members ",\n"))))

(define (json-colors)
  (write-colors)
  "'tilesets':[{'firstgid':1,'name':'colors','tilewidth':2,'tileheight':2,'image':'colors.png'}]")

(define (ids node)
  (let ((layer (first (children node))))
    (map (lambda (cell) (and=> (tile-at layer cell) tile-id)) '((0 0) (1 0) (0 1) (1 1)))))

(define (data-map attributes text)
  (tmx "" (colors)
       (format #f "<layer width='2' height='2'><data ~a>~a</data></layer>" attributes text)))

;; The cells 1, 0, 3 and 2.
(define packed
  '(("" . "AQAAAAAAAAADAAAAAgAAAA==")
    ("zlib" . "eJxjZIAAZiBmAmIAAEAABw==")
    ("gzip" . "H4sIAAAAAAACA2NkgABmIGYCYgCsFVVmEAAAAA==")
    ("zstd" . "KLUv/QRYgQAAAQAAAAAAAAADAAAAAgAAAIlttVA=")))

(test "every encoding gives the same tiles, in XML and in JSON"
  (define wanted '(0 #f 2 1))
  (expect (ids (load-text (data-map "encoding='csv'" "\r\n1,0,\r\n3,2\r\n"))) wanted)
  (expect (ids (load-text (data-map "" "<tile gid='1'/><tile/><tile gid='3'/><tile gid='2'/>")))
          wanted)
  (define (json-layer members)
    (ids (load-text (json-map (json-colors)
                              (format #f "'layers':[{'type':'tilelayer','width':2,'height':2,~a}]"
                                      members)))))
  (expect (json-layer "'data':[1,0,3,2]") wanted)
  (for-each (match-lambda
              ((compression . text)
               (expect (ids (load-text (data-map (format #f "encoding='base64' compression='~a'"
                                                         compression)
                                                 (string-append "\n  " text "\n"))))
                       wanted)
               (expect (json-layer (format #f "'encoding':'base64','compression':'~a','data':'~a'"
                                           compression text))
                       wanted)))
            packed))

(test "an infinite map has chunks anywhere, in XML and in JSON"
  (for-each
   (lambda (text)
     (let ((node (load-text text)))
       (expect (map xy (occupied-cells (first (children node)))) '((-33.0 -1.0) (900001.0 7.0)))
       (expect (tile-map-bounds node) (rect -66 -2 1800070 18))))
   (list (tmx "infinite='1'" (colors) "<layer><data encoding='csv'>"
              "<chunk x='900000' y='7' width='2' height='1'>0,2</chunk>"
              "<chunk x='-33' y='-1' width='1' height='1'>1</chunk>" "</data></layer>")
         (json-map "'infinite':true" (json-colors)
                   "'layers':[{'type':'tilelayer','chunks':[
                      {'x':900000,'y':7,'width':2,'height':1,'data':[0,2]},
                      {'x':-33,'y':-1,'width':1,'height':1,'data':[1]}]}]"))))

(test "properties have their types, in XML and in JSON"
  (for-each
   (lambda (text)
     (expect (map-properties (load-text text))
             `((title . "a\nb ~a") (max-lives . -3) (speed . 2.0) (dark . #t)
               (sky . ,(->color "#ff800040")) (no-color . #f) (song . ,(scratch "sub/a.ogg"))
               (door . #f) (facing . "north")
               (loot . ((gold . 5) (inner . ((odds . 0.5))))) (route . (1 ("x"))))))
   (list (tmx "" "<properties><property name='Title'>a\nb ~a</property>
<property name='maxLives' type='int' value='-3'/><property name='speed' type='float' value='2'/>
<property name='dark' type='bool' value='true'/>
<property name='sky' type='color' value='#40ff8000'/>
<property name='no_color' type='color' value=''/>
<property name='song' type='file' value='sub\\a.ogg'/>
<property name='door' type='object' value='0'/>
<property name='facing' propertytype='Way' value='north'/>
<property name='loot' type='class' propertytype='Loot'><properties>
<property name='gold' type='int' value='5'/><property name='inner' type='class'><properties>
<property name='odds' type='float' value='0.5'/></properties></property></properties></property>
<property name='route' type='list'><item type='int' value='1'/>
<item type='list'><item value='x'/></item></property></properties>")
         (json-map "'layers':[]" "'properties':[{'name':'Title','type':'string','value':'a\\nb ~a'},
{'name':'maxLives','type':'int','value':-3},{'name':'speed','type':'float','value':2},
{'name':'dark','type':'bool','value':true},{'name':'sky','type':'color','value':'#40ff8000'},
{'name':'no_color','type':'color','value':''},{'name':'song','type':'file','value':'sub/a.ogg'},
{'name':'door','type':'object','value':0},{'name':'facing','propertytype':'Way','value':'north'},
{'name':'loot','type':'class','value':{'gold':5,'inner':{'odds':0.5}}},
{'name':'route','type':'list','value':[{'type':'int','value':1},
{'type':'list','value':[{'type':'string','value':'x'}]}]}]"))))

(test "a map, its tileset and its template may each be in either syntax, in any folder"
  (write-colors)
  (write-text "sets é/Colors.TSJ"
              (json "\ufeff{'type':'tileset','name':'colors','tilewidth':2,'tileheight':2,\r
'image':'..\\\\colors.png','properties':[{'name':'hard','type':'bool','value':true}],
'tiles':[{'id':2,'class':'Water','properties':[{'name':'depth','type':'int','value':4},
{'name':'cold','type':'bool','value':true}]}]}"))
  (write-text "things/pool.tj"
              (json "{'type':'template','tileset':{'firstgid':1,'source':'../sets é/Colors.TSJ'},
'object':{'name':'pool','gid':3,'width':4,'height':6,
'properties':[{'name':'depth','type':'int','value':5},{'name':'fish','type':'int','value':1}]}}"))
  (let* ((node (open-map
                (write-text "Level One.TMX"
                            (string-append
                             "\ufeff"
                             (tmx "" "<tileset firstgid='7' source='sets é\\Colors.TSJ'/>"
                                  (csv-layer "name='Ground'" '(9))
                                  "<objectgroup>
<object id='1' template='things/pool.tj' width='8'>
<properties><property name='fish' type='int' value='2'/></properties></object></objectgroup>"))
                            "UTF-16LE")))
         (pool (find-node node 'pool))
         (tile (tile-at (find-node node 'ground) '(0 0))))
    (expect (list (map-class tile) (map-property tile 'depth) (map-property tile "Hard"))
            '(water 4 #t))
    (expect (map-object-tile pool) tile)
    (expect (list (map-class pool) (map-properties pool))
            '(water ((fish . 2) (depth . 5) (cold . #t))))
    (expect (xy (scale pool)) '(4.0 3.0))))

(test "a .json is a map only if it looks like one"
  (expect (children (open-map (write-text "a.json" (json-map "'layers':[]")))) '())
  (expect-error (open-map (write-text "b.json" "{\"score\": 3}")) "b.json")
  (expect-error (open-map (write-text "c.json" "{\n\"layers\": ["))
                "c.json:2: the file is cut off"))

(define (write-sheet width height)
  (apply draw-image-file "sheet.png" (make-list height (make-string width #\r))))

(define (tile-object gid)
  (format #f "<objectgroup><object name='it' gid='~a'/></objectgroup>" gid))

(test "the gid 2147483987 is tile 339, flipped horizontally"
  (write-sheet 20 20)
  (let ((object (find-node (load-text (tmx "" "<tileset firstgid='1' tilewidth='1' tileheight='1'>
<image source='sheet.png'/></tileset>" (tile-object 2147483987)))
                           'it)))
    (expect (list (+ 1 (tile-id (map-object-tile object))) (flip-x? object) (flip-y? object))
            '(339 #t #f))))

(test "265 by 199 pixels with a margin and a spacing of 1 hold 8 by 6 tiles of 32"
  (write-sheet 265 199)
  (let ((node (load-text (tmx "" "<tileset firstgid='1' name='s' tilewidth='32' tileheight='32'
margin='1' spacing='1'><image source='sheet.png'/></tileset>"))))
    (expect (tileset-tile node 's 48) #f)
    (expect (map (lambda (id) (tile-source (tileset-tile node 's id))) (iota 48))
            (map (lambda (id) (rect (+ 1 (* 33 (modulo id 8))) (+ 1 (* 33 (quotient id 8))) 32 32))
                 (iota 48)))))


;;; Refusals

(define-syntax-rule (expect-refusals (text message) ...)
  (begin (expect-error (load-text text) message) ...))

(define (object-map attributes)
  (tmx "" (colors) "<objectgroup>" (format #f "<object ~a/>" attributes) "</objectgroup>"))

(test "a missing file is named, with the line that wants it"
  (write-text "art/cave.tsx"
              "<tileset tilewidth='2' tileheight='2'>\n<image source='no.png'/></tileset>")
  (expect-refusals
   ((tmx "" "<tileset firstgid='1' source='maps/cave.tsx'/>")
    (format #f "level.tmx:2: tileset \"maps/cave.tsx\" not found (looked in ~a/maps/)" (scratch)))
   ((json-map "'layers':[]" "'tilesets':[\n{'firstgid':1,'source':'no.tsj'}]")
    "level.tmj:4: tileset \"no.tsj\" not found")
   ((object-map "template='no.tx'") "level.tmx:4: template \"no.tx\" not found")
   ((tmx "" "<tileset firstgid='1' source='art/cave.tsx'/>")
    "cave.tsx:2: image \"no.png\" not found")
   ((tmx "" "<tileset firstgid='1' source='art'/>") "art: this is a directory")
   ((tmx "" "<tileset firstgid='1' source='level.tmx'/>") "this is a map, not a tileset")))

(test "a file that is cut off anywhere is refused"
  (for-each (match-lambda
              ((name . text)
               (for-each (lambda (length)
                           (expect-error (open-map (write-text name (substring text 0 length)))
                                         (string-append name ":")))
                         (iota (- (string-length text) 1)))))
            `(("a.tmx" . ,(data-map "encoding='csv'" "1,0,3,2"))
              ("a.tmj" . ,(json-map (json-colors) "'layers':[]"))))
  (expect-refusals ("<map>\n<layer>" "level.tmx:2: the file is cut off inside <layer>")
                   ("" "level.tmx: the file is empty")))

(test "a tile id out of range is refused"
  (expect-refusals
   ((tmx "" (colors) (csv-layer "name='Ground'" '(1 0) '(0 5)))
    "level.tmx:3: the tile id 5, at column 1 and row 1 of the layer \"Ground\", is in none")
   ((object-map "gid='2147483653'") "level.tmx:4: this object's tile id, 5, is in none")
   ((tmx "" (colors "<tile id='0'><animation><frame tileid='4'/></animation></tile>"))
    "level.tmx:2: this frame's tile id, 4, is not in the tileset")
   ((data-map "encoding='csv'" "1,4294967296,1,1") "\"4294967296\" is not a tile id")
   ((data-map "encoding='csv'" "1,-2,1,1") "\"-2\" is not a tile id")))

(test "a template or a tileset that includes itself is refused"
  (write-text "a.tx" "<template>\n<object template='sub/b.tx'/></template>")
  (write-text "sub/b.tx" "<template>\n\n<object template='../sub/../a.tx'/></template>")
  (write-text "a.tsx" "<tileset source='a.tsx'/>")
  (expect-refusals
   ((object-map "template='a.tx'") "b.tx:3: the template \"../sub/../a.tx\" includes itself")
   ((tmx "" "<tileset firstgid='1' source='a.tsx'/>") "a.tsx:1: the tileset \"a.tsx\" includes")
   ((tmx "" "<imagelayer><image source='level.tmx'/></imagelayer>") "level.tmx")))

(test "data of the wrong size, or past a limit, is refused"
  (define (compressed compression text)
    (data-map (format #f "encoding='base64' compression='~a'" compression) text))
  (expect-refusals
   ((compressed "zlib" "eJztwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB")
    "level.tmx:3: the compressed data inflates past its stated size")
   ((compressed "zstd" "KLUv/QRYVAAAEAAAAQD7/znAAgNqCADE6XRw")
    "level.tmx:3: the compressed data inflates past its stated size")
   ((compressed "zlib" (string-take (assoc-ref packed "zlib") 12)) "the compressed data is damaged")
   ((compressed "lzma" "AAAA") "the compression \"lzma\" is not zlib, gzip or zstd")
   ((compressed "" "AA*A") "\"*A\" is not base64")
   ((data-map "encoding='csv'" "1,1,1") "there are 3 tiles, not 2 by 2")
   ((tmx "" "<layer width='100000' height='100000'><data encoding='csv'>0</data></layer>")
    "level.tmx:2: the map's layers have more than 67108864 cells")
   ((tmx "" (string-concatenate (make-list 200 "<group>"))) "nested more than 128 deep")
   ((json-map (string-append "'layers':" (make-string 200 #\[))) "nested more than 128 deep")
   ("<!DOCTYPE map [<!ENTITY a 'aaaa'>]><map>&a;</map>" "has declarations of its own")))

(test "a bad value is named"
  (expect-refusals
   ((object-map "x='1,5'") "level.tmx:4: this object's x is \"1,5\", which is not a number")
   ((tmx "orientation='oblique'") "\"oblique\", which is not one of orthogonal, isometric")
   ((tmx "tilewidth='0'") "tilewidth is \"0\", which is not a whole number from 1 to 16384")
   ((json-map "'layers':[\n{'type':'group','tintcolor':'red'}]") "level.tmj:3: this group's tint")
   ((json-map "'layers':[\n{'type':'Group'}]") "level.tmj:3: this layer's type is not tilelayer")
   ((tmx "" "<properties><property name='a' type='Float' value='1'/></properties>")
    "level.tmx:2: this property's type is \"Float\", which is not one of string, int")
   ("<map width='1' height='1'/>" "this map has no tilewidth")
   ("<svg/>" "this is not one of Tiled's maps")))

(test "whatever values a map's files have, it loads or is refused"
  (define state (seed->random-state 5))
  (define (any-of choices) (list-ref choices (random (length choices) state)))
  (define names '("cave.tmx" "cave.tsx" "coin.tx"))
  (define (original name) (source-file (in-vicinity "tests/data/docs" name)))
  (define (damage text)
    (let ((found (any-of (list-matches " ([a-z]+)=\"[^\"]*\"" text))))
      (regexp-substitute #f found 'pre
                         (match (any-of '(#f "" "0" "1" "-1" "0.5" "16384" "268435455" "1e9" "~a"
                                             "class" "list" "object" "hexagonal" "coin.tx" "."))
                           (#f "")
                           (value (format #f " ~a='~a'" (match:substring found 1) value)))
                         'post)))
  (define (outcome round)
    (let ((victim (any-of names)))
      (for-each (lambda (name)
                  (write-text name ((if (eq? name victim) damage identity)
                                    (read-text (original name)))))
                names))
    (guard (exception ((load-error? exception) 'refused))
           (map-picture-area (asset-ref (make-asset (scratch "cave.tmx"))))
           'loaded))
  (copy-file (original "cave-tiles.png") (scratch "cave-tiles.png"))
  (let ((outcomes (map-in-order outcome (iota 300))))
    (expect-that (< 50 (count (lambda (it) (eq? it 'refused)) outcomes) 250))))
