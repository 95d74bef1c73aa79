# What the readers of files share.
libcore_la_SOURCES += \
  src/format/arena.c \
  src/format/arena.h \
  src/format/failure.c \
  src/format/failure.h \
  src/format/inflate.c \
  src/format/inflate.h \
  src/format/json.c \
  src/format/json.h \
  src/format/number.c \
  src/format/number.h \
  src/format/xml.c \
  src/format/xml.h
