# Readers of sprite sheets and bitmap fonts.
libcore_la_SOURCES += \
  src/sheet/artwork.c \
  src/sheet/artwork.h \
  src/sheet/aseprite.c \
  src/sheet/aseprite.h \
  src/sheet/blend.c \
  src/sheet/blend.h \
  src/sheet/bmfont.c \
  src/sheet/bmfont.h \
  src/sheet/bmfont_syntax.c \
  src/sheet/bmfont_syntax.h \
  src/sheet/bytes.h \
  src/sheet/gif.c \
  src/sheet/gif.h \
  src/sheet/packed.c \
  src/sheet/packed.h \
  src/sheet/sheet.c \
  src/sheet/sheet.h

libpipit_la_SOURCES += src/bind/sheet.c
