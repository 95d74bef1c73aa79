# The program that pipit bundle copies to OUT/play.  It links only the C library, and is installed
# beside libpipit with what else goes into each bundle.
playerdir = $(pkglibdir)
noinst_PROGRAMS += src/player/player
# libtool cannot install to a path with a space.
nodist_player_SCRIPTS = src/player/player
nodist_player_DATA = $(PLAYER_PARTS)
src_player_player_LDADD =
src_player_player_SOURCES = \
  src/player/contents.c \
  src/player/contents.h \
  src/player/main.c \
  src/player/report.c \
  src/player/report.h

src/player/notice.txt: LICENSE
	$(AM_V_GEN)$(MKDIR_P) src/player && cat $(srcdir)/LICENSE >$@

STAND_IN_LISTS = $(call sources,src/player/*.ld)
PLAYER_PARTS = src/player/notice.txt \
  $(if $(filter linux%,$(host_os)),src/player/namer.so $(STAND_IN_LISTS:.ld=.stand-in))
dist_noinst_DATA = src/player/namer.c src/player/stand_in.c $(STAND_IN_LISTS)
dist_noinst_SCRIPTS = tests/bare-root

link_player_part = $(AM_V_CCLD)$(MKDIR_P) src/player && \
  $(CC) $(CFLAGS) $(LDFLAGS) -fno-lto -s -shared -fPIC -o $@ $^
src/player/%.stand-in: src/player/stand_in.c src/player/%.ld
	$(link_player_part) -Wl,-soname,$*
src/player/namer.so: src/player/namer.c
	$(link_player_part) -Wl,--enable-new-dtags,-rpath,'$$ORIGIN'

MOSTLYCLEANFILES = $(PLAYER_PARTS)
