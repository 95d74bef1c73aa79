# Tiled's maps.
libcore_la_SOURCES += \
  src/map/cells.c \
  src/map/cells.h \
  src/map/data.c \
  src/map/data.h \
  src/map/document.c \
  src/map/document.h \
  src/map/from_json.c \
  src/map/from_json.h \
  src/map/lattice.c \
  src/map/lattice.h \
  src/map/paint.c \
  src/map/paint.h \
  src/map/schema.c \
  src/map/schema.h \
  src/map/tiles.c \
  src/map/tiles.h
libpipit_la_SOURCES += \
  src/bind/tiles.c \
  src/bind/tiles.h \
  src/bind/tiled.c
