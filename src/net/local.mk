# Network play.
if WITH_NET
noinst_LTLIBRARIES += libnet.la
libnet_la_CPPFLAGS = $(AM_CPPFLAGS) $(ENET_CFLAGS)
libnet_la_LIBADD = $(ENET_LIBS)
libnet_la_SOURCES = \
  src/net/endpoint.c \
  src/net/endpoint.h \
  src/net/lookup.c \
  src/net/lookup.h \
  src/net/wire.c \
  src/net/wire.h

EXTENSIONS += libpipit-net.la
libpipit_net_la_CPPFLAGS = $(EXTENSION_CPPFLAGS)
libpipit_net_la_LDFLAGS = $(EXTENSION_FLAGS)
libpipit_net_la_LIBADD = libnet.la $(EXTENSION_LIBS)
libpipit_net_la_SOURCES = src/bind/net.c src/bind/net_wire.c src/bind/primitive.c

CORE_TESTS += tests/c/net-test
tests_c_net_test_CPPFLAGS = $(AM_CPPFLAGS) $(ENET_CFLAGS)
tests_c_net_test_LDADD = libnet.la $(LDADD)
endif
