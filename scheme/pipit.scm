;;; Pipit's public interface, with GOOPS.  What is not listed here may change in any release.

(define-module (pipit))

;; Not by re-export, which would search every import for each name.
(define (pass-on! interface)
  (module-for-each (lambda (name variable)
                     (when (variable-bound? variable) ; GOOPS lists two that it does not have
                       (module-add! (module-public-interface (current-module)) name variable)))
                   interface)
  interface)

;; A topic is a chapter of the reference, and a page of the manual.
(define-syntax-rule (offer (topic page) (module name ...) ...)
  (module-use-interfaces! (current-module)
                          (map-in-order (lambda (from names)
                                          (pass-on! (resolve-interface from #:select names)))
                                        '(module ...) '((name ...) ...))))

(pass-on! (resolve-interface '(oop goops)))

(offer
 ("The game" "views")
 ((pipit game) define-game quit-game)
 ((pipit frame) screenshot)
 ((pipit window)
  window-title window-size window-pixel-size window-flags window-flag? clipboard-text
  start-text-input! stop-text-input! text-input?))

(offer
 ("Time" "scripts")
 ((pipit clock)
  frame-count tick-count game-time real-time frame-delta tick-delta frame-rate time-scale))

(offer
 ("Nodes" "nodes")
 ((pipit hooks) on-start on-enter on-exit update draw)
 ((pipit node class) <node> define-node)
 ((pipit node fields)
  position-x position-y position velocity-x velocity-y velocity rotation scale-x scale-y scale
  z-order alpha tint blend-mode origin-x origin-y node-name visible? hide! show! teleport! pinned?)
 ((pipit node declare) define-children)
 ((pipit node sprite) <sprite> sprite-image source-rect origin flip-x? flip-y?)
 ((pipit node tree)
  parent children find-node find-nodes world-x world-y world-position world-rotation local->world
  world->local)
 ((pipit node lifecycle) attach! detach! pause! resume! paused? running?))

(offer
 ("Scenes and modes" "input")
 ((pipit scene)
  <scene> scene-of major-mode minor-modes switch-mode! push-mode! pop-mode!
  enable-mode! disable-mode! toggle-mode! mode-enabled?)
 ((pipit mode)
  <mode> <major-mode> <minor-mode> <fundamental-mode> define-major-mode define-minor-mode
  mode-scene bind-input unbind-input current-pad current-player current-input pass-input!)
 ((pipit trigger)
  key-press key-release mouse-press mouse-release pad-press pad-release key-repeat touch-press
  touch-release touch-motion mouse-motion wheel-motion text-typed text-composed input-button
  input-modifiers input-point input-text input-cursor))

(offer
 ("Views" "views")
 ((pipit camera) <camera> camera-zoom camera-projection camera-limits follow! shake! camera-snap?)
 ((pipit region)
  <region> region-area region-scene region-camera region-background regions set-regions! game-size
  region-effects)
 ((pipit view)
  current-scene current-region current-camera
  region-at screen->world world->screen mouse-world-position on-screen?)
 ((pipit transition) switch-scene! in-transition?)
 ((pipit visit) visit-scene leave-scene!))

(offer
 ("Scripts" "scripts")
 ((pipit script scheduler) cancel-script! script-done?)
 ((pipit script wait) run-script wait wait-ticks wait-until in-parallel race)
 ((pipit script tween) tween start-tween!)
 ((pipit script signal) emit! connect! disconnect! wait-for-signal)
 ((pipit easing) ease list-easings))

(offer
 ("Input" "input")
 ((pipit event) add-listener! remove-listener! dispatch-event!)
 ((pipit input)
  key-held? key-pressed? key-released? tap-key! mouse-held? mouse-pressed? mouse-released?
  mouse-position mouse-wheel pad-held? pad-pressed? pad-released? pad-axis connected-pads
  type-text! held-touches touch-position rumble! pad-gyroscope pad-accelerometer))

(offer
 ("Actions" "actions")
 ((pipit action define) define-action action-press action-release action-repeat)
 ((pipit action table) action? action-name list-actions)
 ((pipit action binding)
  binding? key key-at mouse-button pad-button touch-area for-player chord double-tap long-press
  key-sequence)
 ((pipit action state)
  action-held? action-pressed? action-released? action-held-time take-press! hold-action!
  release-action! tap-action!)
 ((pipit action axis) define-axis axis-buttons pad-stick axis-value axis-action set-axis! combo)
 ((pipit action player) player-pad player-facing)
 ((pipit action rebind) action-bindings set-bindings! add-binding! rebind! reset-bindings!)
 ((pipit action capture) capture-binding!)
 ((pipit action label) binding->string action->string)
 ((pipit script binding) wait-for-binding))

(offer
 ("Assets" "assets")
 ((pipit asset define) define-asset make-asset)
 ((pipit asset core) asset? asset-ref asset-loaded? depend-on-file!)
 ((pipit asset loaders) add-asset-loader!)
 ((pipit asset reload) reload-asset!)
 ((pipit asset image) image-width image-height image-pixels save-image)
 ((pipit bitmap) image? make-image load-image))

(offer
 ("Drawing" "drawing")
 ((pipit node draw) draw-rect draw-image with-pen)
 ((pipit shape paint) linear-gradient radial-gradient)
 ((pipit shape draw)
  draw-line draw-polyline draw-rounded-rect draw-circle draw-arc draw-polygon draw-path)
 ((pipit shape node) <shape> <line> <rectangle> <circle> <arc> <polygon> <path>)
 ((pipit node layer) <layer> layer-parallax layer-parallax-origin layer-clip layer-y-sort?)
 ((pipit node shader) node-shader uniform)
 ((pipit asset canvas) make-canvas)
 ((pipit node canvas) with-canvas clear-canvas!)
 ((pipit node patch) <nine-patch> <tiled-sprite> draw-nine-patch draw-tiled)
 ((pipit node particles) <particles> burst! emitting? particle-count))

(offer
 ("Text" "text")
 ((pipit node text) draw-text measure-text)
 ((pipit node label)
  <label> label-text label-font label-size label-color label-width label-align label-line-spacing
  label-crisp? label-bounds))

(offer
 ("Sprite sheets" "sprites")
 ((pipit node animation)
  <animated-sprite> play-animation! stop-animation! wait-for-animation current-animation
  animation-playing? animation-speed sprite-frame sprite-pivot draw-frame)
 ((pipit sheet core) sheet-frame-count sheet-frame-names sheet-frame-image sheet-animation-names)
 ((pipit sheet slice) sheet-slice-names slice-bounds slice-center slice-pivot))

(offer
 ("Maps" "maps")
 ((pipit map node) <tile-map> tile-map-asset tile-map-bounds)
 ((pipit map layer)
  <tile-layer> <object-layer> <image-layer> tile-at occupied-cells find-tile tileset-tile
  world->cell cell->world)
 ((pipit map tile) tile? tile-id tile-tileset-name tile-flips tile-with-flips)
 ((pipit map options) <map-object>)
 ((pipit map property)
  map-class map-property map-properties map-object-shape map-object-points map-object-bounds
  map-object-tile))

(offer
 ("Collisions" "collisions")
 ((pipit collision node)
  <collider> <area> <solid> <body> hitbox collision-layers collision-mask solid? one-way?)
 ((pipit collision touch) on-touch on-touch-end)
 ((pipit collision query)
  touching colliders-in cast-ray cast-shape hit? hit-node hit-point hit-normal hit-distance hit-cell
  on-floor? on-wall? on-ceiling? floor-hit wall-hit ceiling-hit crushed? drop-through!)
 ((pipit collision map))                ; for its methods
 ((pipit collision space) colliders-shown?))

(offer
 ("Routes" "routes")
 ((pipit route search) find-route)
 ((pipit route grid) find-grid-route)
 ((pipit route map) find-map-route))

(offer
 ("Sound" "sound")
 ((pipit sound data)
  sound? make-sound load-sound save-sound sound-channels sound-sample-rate sound-duration
  sound-samples)
 ((pipit sound synth) compute-sound make-bleep)
 ((pipit sound voice) voice?)
 ((pipit sound play) play-sound! voice-limit play-music! stop-music! current-music)
 ((pipit sound control)
  sound-volume sound-pitch sound-pan sound-paused? sound-position sound-playing? fade-sound!
  pause-sound! resume-sound! stop-sound! wait-for-sound))

(offer
 ("User interface" "ui")
 ((pipit ui hooks)
  on-hover on-hover-end on-press on-press-end on-click on-drag on-drag-end on-focus on-focus-end
  on-change on-submit on-cancel)
 ((pipit ui clickable) click-box)
 ((pipit ui pointer) pointer-over? pointer-down? pointer-position)
 ((pipit ui widget) <widget> widget-text widget-value widget-enabled? widget-anchor widget-theme
  theme-ref)
 ((pipit ui layout) widget-width widget-height)
 ((pipit ui controls) <caption> <button> <checkbox> <slider> <progress-bar>)
 ((pipit ui field) <text-field>)
 ((pipit ui list) <list-box> widget-items)
 ((pipit ui containers) <row-layout> <column-layout> <grid-layout> <panel>)
 ((pipit ui menu) <menu> open-menu! close-menu!)
 ((pipit ui rebinder) <binding-button>)
 ((pipit ui dialogue) <dialogue-box> say)
 ((pipit ui theme) define-theme game-theme)
 ((pipit ui focus) focus! current-focus)
 ((pipit ui navigation) <navigating> move-focus! activate-focus!)
 ((pipit ui editing) <text-editing> edited-text insert-text!))

(offer
 ("Saves" "saves")
 ((pipit save) write-save! read-save list-saves delete-save!)
 ((pipit save folder) save-directory))

(offer
 ("Live coding" "live-coding")
 ((pipit log) log-trace log-debug log-info log-warn log-error log-fatal log-level assert-that)
 ((pipit error) load-error? load-error-file load-error-line raise-load-error)
 ((pipit watchdog) time-budget with-time-budget)
 ((pipit pause) game-paused? pause-on-error? step-game!)
 ((pipit live inspect) show-errors show-error error-culprit error-backtrace error-locals
  rerun-error)
 ((pipit live command) define-command)
 ((pipit live tunable) define-tunable))

(offer
 ("Rewinding" "rewind")
 ((pipit rewind past) rewind-range rewind-memory)
 ((pipit rewind travel) rewind! rewind-to!)
 ((pipit rewind loop) start-loop! stop-loop! play-on!))

(offer
 ("Values" "nodes")
 ((pipit math) pi clamp lerp)
 ((pipit vec2)
  vec2 vec2-polar vec2? vec2-x vec2-y vec2+ vec2- vec2* vec2-dot vec2-length vec2-distance
  vec2-normalize vec2-angle vec2-rotate vec2-lerp)
 ((pipit rect)
  rect rect? rect-x rect-y rect-width rect-height rect-right rect-bottom rect-center
  rect-contains? rect-intersection rect-overlaps?)
 ((pipit color)
  rgb ->color color? color-red color-green color-blue color-alpha color->string color-lerp))
