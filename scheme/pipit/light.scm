;;; Lights, shadows and normal maps: the public names.  A game that does not import this pays
;;; nothing for them.

(define-module (pipit light)
  #:use-module (pipit light node)
  #:use-module (pipit light normals)
  #:use-module (pipit light occluder)
  #:use-module (pipit light view)
  #:re-export (<light> <ambient-light> <point-light> <cone-light>
                       light-color light-intensity light-reach light-falloff light-softness
                       light-elevation light-shadows? light-aperture light-feather
                       <occluder> silhouette light-depth normal-map <unlit> region-lit?))
