# The OpenGL loader is generated, never kept or distributed.
GLAD_FILES = generated/src/gl.c generated/include/glad/gl.h generated/include/KHR/khrplatform.h
BUILT_SOURCES = generated/stamp
generated/stamp:
	$(AM_V_GEN)$(GLAD) --quiet --reproducible --api gl:core=3.3 --extensions GL_KHR_debug \
	  --out-path generated c && touch $@
$(GLAD_FILES): generated/stamp ;

noinst_LTLIBRARIES = libbase.la
libbase_la_SOURCES = \
  src/base/array.c \
  src/base/array.h \
  src/base/assertion.c \
  src/base/assertion.h \
  src/base/log.c \
  src/base/log.h \
  src/base/math2d.h \
  src/base/pool.c \
  src/base/pool.h \
  src/base/sort.c \
  src/base/sort.h \
  src/base/status.c \
  src/base/status.h \
  src/base/thread.c \
  src/base/thread.h

# All that knows nothing of Guile.
noinst_LTLIBRARIES += libcore.la
libcore_la_LIBADD = libbase.la $(CORE_LIBS)
nodist_libcore_la_SOURCES = generated/src/gl.c
$(libcore_la_OBJECTS): generated/stamp
libcore_la_SOURCES = \
  src/gfx/batch.c \
  src/gfx/batch.h \
  src/gfx/canvas.c \
  src/gfx/canvas.h \
  src/gfx/gfx.c \
  src/gfx/gfx.h \
  src/gfx/guest.c \
  src/gfx/guest.h \
  src/gfx/image.c \
  src/gfx/image.h \
  src/gfx/image_check.c \
  src/gfx/image_check.h \
  src/gfx/lit.c \
  src/gfx/lit.h \
  src/gfx/no_gl.c \
  src/gfx/no_gl.h \
  src/gfx/patch.c \
  src/gfx/patch.h \
  src/gfx/program.c \
  src/gfx/program.h \
  src/gfx/ring.c \
  src/gfx/ring.h \
  src/gfx/shader.c \
  src/gfx/shader.h \
  src/gfx/style.c \
  src/gfx/style.h \
  src/gfx/texture.c \
  src/gfx/texture.h \
  src/platform/clock.c \
  src/platform/clock.h \
  src/platform/event.c \
  src/platform/event.h \
  src/platform/input.c \
  src/platform/input.h \
  src/platform/input_save.c \
  src/platform/input_state.h \
  src/platform/letterbox.c \
  src/platform/letterbox.h \
  src/platform/names.c \
  src/platform/names.h \
  src/platform/pads.c \
  src/platform/pads.h \
  src/platform/pump.c \
  src/platform/pump.h \
  src/platform/video.c \
  src/platform/video.h \
  src/platform/watcher.c \
  src/platform/watcher.h \
  src/platform/window.c \
  src/platform/window.h \
  src/shape/outline.c \
  src/shape/outline.h \
  src/shape/shape.c \
  src/shape/shape.h \
  src/text/atlas.c \
  src/text/atlas.h \
  src/text/caret.c \
  src/text/caret.h \
  src/text/font.c \
  src/text/font.h \
  src/text/hash.h \
  src/text/layout.c \
  src/text/layout.h \
  src/text/painter.c \
  src/text/painter.h \
  src/text/paragraph.c \
  src/text/paragraph.h \
  src/text/shaper.c \
  src/text/shaper.h \
  src/text/typesetter.c \
  src/text/typesetter.h \
  src/text/unicode.c \
  src/text/unicode.h \
  src/world/context.c \
  src/world/draw.c \
  src/world/entry.h \
  src/world/fields.h \
  src/world/grid.c \
  src/world/grid.h \
  src/world/order.c \
  src/world/particles.c \
  src/world/particles.h \
  src/world/survey.c \
  src/world/tick.c \
  src/world/world.c \
  src/world/world.h

# Installed files find each other by relative paths, so that an installation can be moved.
relative = $(shell $(GUILE) --no-auto-compile -s $(srcdir)/build-aux/relative-path.scm "$1" "$2")

# build-aux/install.mk installs the library and the program.  Any -rpath makes libtool build a shared
# library, and it records none that the system searches anyway.
noinst_LTLIBRARIES += libpipit.la
include_HEADERS = src/pipit.h
libpipit_la_CPPFLAGS = $(AM_CPPFLAGS) $(LIBGUILE_CFLAGS) \
  -DPIPIT_LIB_TO_SOURCES='"$(call relative,$(libdir),$(guilesourcedir))"' \
  -DPIPIT_LIB_TO_OBJECTS='"$(call relative,$(libdir),$(guileobjectdir))"' \
  -DPIPIT_LIB_TO_EXTENSIONS='"$(call relative,$(libdir),$(guileextensiondir))"'
libpipit_la_LIBADD = libcore.la $(LIBGUILE_LIBS)
libpipit_la_LDFLAGS = -version-info 0:0:0 -no-undefined -export-symbols-regex '^pipit_' -rpath /usr/lib
$(libpipit_la_OBJECTS) $(libcore_la_OBJECTS) $(libbase_la_OBJECTS): config.status
libpipit_la_SOURCES = \
  src/bind/canvas.c \
  src/bind/clock.c \
  src/bind/code.c \
  src/bind/code_image.c \
  src/bind/code_image.h \
  src/bind/collector.c \
  src/bind/digest.c \
  src/bind/draw.c \
  src/bind/event.c \
  src/bind/extension.c \
  src/bind/handle.c \
  src/bind/handle.h \
  src/bind/image.c \
  src/bind/input.c \
  src/bind/layout.c \
  src/bind/log.c \
  src/bind/outlines.h \
  src/bind/particles.c \
  src/bind/primitive.c \
  src/bind/primitive.h \
  src/bind/process.c \
  src/bind/roots.c \
  src/bind/runtime.c \
  src/bind/runtime.h \
  src/bind/shader.c \
  src/bind/shape.c \
  src/bind/start.c \
  src/bind/text.c \
  src/bind/text.h \
  src/bind/thread.c \
  src/bind/thread.h \
  src/bind/watcher.c \
  src/bind/window.c \
  src/bind/world.c \
  src/bind/world.h \
  src/embed/barrier.c \
  src/embed/barrier.h \
  src/embed/boot.c \
  src/embed/boot.h \
  src/embed/objects.c \
  src/embed/objects.h \
  src/embed/calls.c \
  src/embed/engine.c \
  src/embed/engine.h \
  src/embed/value.c \
  src/embed/value.h

# An optional part adds libpipit-PART.la to EXTENSIONS, and builds it with these.  In a bundle, the
# libraries that it needs are beside it.
EXTENSIONS =
noinst_LTLIBRARIES += $(EXTENSIONS)
EXTENSION_CPPFLAGS = $(AM_CPPFLAGS) $(LIBGUILE_CFLAGS)
EXTENSION_LIBS = libbase.la $(LIBGUILE_LIBS)
EXTENSION_FLAGS = -module -avoid-version -no-undefined -rpath /usr/lib \
  -export-symbols-regex '^pipit_init_primitives$$' -Wl,-rpath,'$(RUN_PATH_ORIGIN)'

# What an earlier configuration built would pass for the part.
.PHONY: remove-left-out
all-local: remove-left-out
remove-left-out:
	@rm -f $(LEFT_OUT:%=libpipit-%.la) $(LEFT_OUT:%=.libs/libpipit-%.so)

noinst_PROGRAMS = pipit
pipit_SOURCES = src/cli/main.c
pipit_LDADD = libpipit.la
pipit_LDFLAGS = $(call run_path,$(bindir))
