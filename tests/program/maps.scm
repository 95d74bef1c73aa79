;;; A map in a running pipit, whose files are saved as editors save them.

(use-modules (ice-9 string-fun) (support check) (support program))

(define game "(use-modules (pipit))
(define-asset cave \"cave.tmx\")
(define-node <miner> (<sprite>))
(define-node <coin> (<sprite>) (worth 1))
(define level (make <tile-map> #:map cave))
(define-game #:size '(96 48))
(attach! (current-scene) level)")

(define (resave name old new)
  (let ((text (string-replace-substring (read-text (scratch name)) old new)))
    (rename-file (write-text "saving" text) (scratch name))))

(test "a save of the map, its tileset or its template shows, and the player stays"
  (system* "cp" "-R" (source-file "tests/data/docs/.") (scratch))
  (define-values (program repl) (play game))
  (define tile '(tile-at (find-node level 'ground) '(4 4)))
  (ask repl '(set! (position-x (find-node level 'miner)) 70))
  (resave "cave.tsx" "value=\"0.5\"" "value=\"0.25\"")
  (await (eqv? (value-of repl `(map-property ,tile 'drag)) 0.25))
  (resave "coin.tx" "value=\"5\"" "value=\"7\"")
  (await (eqv? (value-of repl '(worth (cadr (children (find-node level 'things))))) 7))
  (resave "cave.tmx" "1,3,3,3" "1,99,3,3")
  (await (string-contains (program-log program) "keeping the previous version"))
  (expect-text (program-log program) "cave.tmx:9: the tile id 99, at column 4 and row 4")
  (expect (value-of repl `(map-class ,tile)) 'water)
  (resave "cave.tmx" "1,99,3,3" "1,1,3,3")
  (await (eq? (value-of repl `(map-class ,tile)) 'grass))
  (expect (value-of repl '(position-x (find-node level 'miner))) 70.0)
  (expect (occurrences (program-log program) "error:") 1))
