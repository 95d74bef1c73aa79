ACLOCAL_AMFLAGS = -I build-aux/m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -Igenerated/include $(CORE_CFLAGS) $(CMOCKA_CFLAGS)
# Contracted arithmetic would give other results on other processors.
AM_CFLAGS = -std=c11 -Wall -Wextra -fvisibility=hidden -ffp-contract=off

# The files that match the patterns $1, named from the top of the source tree.
sources = $(sort $(patsubst $(srcdir)/%,%,$(wildcard $(addprefix $(srcdir)/,$1))))
# The files at any depth in the folders $1, but for what an editor or a build leaves there.
tree = $(sort $(shell cd $(srcdir) && find $1 -name '[.\#]*' -prune -o -type f ! -name '*~' \
  ! -name '*.[gl]o' ! -name '*.o' ! -name '*.log' ! -name '*.trs' -print))

include src/local.mk
include tests/local.mk
include src/format/local.mk
include src/sheet/local.mk
include src/map/local.mk
include src/light/local.mk
include src/audio/local.mk
include src/collision/local.mk
include src/journal/local.mk
include src/physics/local.mk
include src/net/local.mk
include src/player/local.mk
include src/embed/local.mk
include scheme/local.mk
include bench/local.mk
include build-aux/reference.mk
include build-aux/install.mk

if COMPILE_STB
noinst_LTLIBRARIES += libstb.la
libstb_la_SOURCES = build-aux/stb.c
libstb_la_CFLAGS = $(AM_CFLAGS) -w
libcore_la_LIBADD += libstb.la
endif

EXTRA_DIST = $(SCM_FILES) $(TEST_SUPPORT) bootstrap \
  $(call tree,bench tests/data tests/fuzz tests/program tests/scheme tests/support) \
  $(call sources,build-aux/*.scm) build-aux/check-install build-aux/compile-scheme \
  build-aux/pipit.pc.in build-aux/without-autotools
CLEANFILES = $(GO_FILES) $(GLAD_FILES) $(COMPLETIONS) generated/pipit.pc generated/pipit.info \
  generated/stamp
DISTCLEANFILES = scheme/deps.mk
