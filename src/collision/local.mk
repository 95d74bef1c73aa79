# Collisions.
libcore_la_SOURCES += \
  src/collision/body.c \
  src/collision/collider.h \
  src/collision/convex.c \
  src/collision/convex.h \
  src/collision/debug.c \
  src/collision/escape.c \
  src/collision/memory.c \
  src/collision/pieces.c \
  src/collision/pieces.h \
  src/collision/place.c \
  src/collision/plane.h \
  src/collision/search.c \
  src/collision/space.c \
  src/collision/space.h \
  src/collision/terrain.c \
  src/collision/terrain.h \
  src/collision/touch.c
libpipit_la_SOURCES += src/bind/collision.c src/bind/collision.h
CORE_TESTS += tests/c/collision-test
