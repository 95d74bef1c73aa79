# Rewinding.
libcore_la_SOURCES += \
  src/journal/baseline.c \
  src/journal/baseline.h \
  src/journal/journal.c \
  src/journal/journal.h
libpipit_la_SOURCES += \
  src/bind/journal.c \
  src/bind/script_frames.c \
  src/bind/script_frames.h \
  src/bind/tracer.c \
  src/bind/tracer.h
CORE_TESTS += tests/c/journal-test
