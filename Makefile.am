ACLOCAL_AMFLAGS = -I build-aux/m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -Igenerated/include
# Contracted arithmetic would give other results on other processors.
AM_CFLAGS = -std=c11 -Wall -Wextra -fvisibility=hidden -ffp-contract=off

include src/local.mk
include scheme/local.mk


EXTRA_DIST = $(SCM_FILES) bootstrap LICENSE \
  build-aux/compile-scheme build-aux/imports.scm build-aux/relative-path.scm \
  build-aux/scheme-deps.scm
CLEANFILES = $(GO_FILES) $(GLAD_FILES) generated/stamp
DISTCLEANFILES = scheme/deps.mk

examplesdir = $(pkgdatadir)
nobase_dist_examples_DATA = \
  examples/meadow/crow.png \
  examples/meadow/heart.png \
  examples/meadow/main.scm \
  examples/meadow/pipit.png \
  examples/meadow/plants.png \
  examples/meadow/seed.png \
  examples/starter/coin.png \
  examples/starter/hero.png \
  examples/starter/main.scm
