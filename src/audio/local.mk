# Sound.
libcore_la_SOURCES += \
  src/audio/clip.c \
  src/audio/clip.h \
  src/audio/container.c \
  src/audio/container.h \
  src/audio/device.c \
  src/audio/device.h \
  src/audio/mixer.c \
  src/audio/mixer.h \
  src/audio/reader.c \
  src/audio/reader.h \
  src/audio/stream.c \
  src/audio/stream.h
libpipit_la_SOURCES += src/bind/sound.c
CORE_TESTS += tests/c/audio-test
