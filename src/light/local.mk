# Lights and shadows.
libcore_la_SOURCES += \
  src/light/casters.c \
  src/light/casters.h \
  src/light/hull.c \
  src/light/hull.h \
  src/light/illumination.c \
  src/light/illumination.h \
  src/light/passes.c \
  src/light/passes.h
libpipit_la_SOURCES += src/bind/light.c
CORE_TESTS += tests/c/light-test
