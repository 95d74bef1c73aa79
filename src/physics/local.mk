# Rigid bodies.  Only the solver needs Chipmunk.
if WITH_PHYSICS
libcore_la_SOURCES += \
  src/physics/contacts.c \
  src/physics/dynamics.c \
  src/physics/dynamics.h \
  src/physics/footings.c \
  src/physics/joints.c \
  src/physics/manifold.c \
  src/physics/manifold.h \
  src/physics/member.h \
  src/physics/rigid.c \
  src/physics/sleep.c
libpipit_la_SOURCES += src/bind/physics.c

noinst_LTLIBRARIES += libsolver.la
libsolver_la_LIBADD = -lchipmunk
libsolver_la_SOURCES = \
  src/physics/chipmunk.h \
  src/physics/links.c \
  src/physics/mass.c \
  src/physics/solver.c \
  src/physics/solver.h

EXTENSIONS += libpipit-physics.la
libpipit_physics_la_CPPFLAGS = $(EXTENSION_CPPFLAGS)
libpipit_physics_la_LDFLAGS = $(EXTENSION_FLAGS)
libpipit_physics_la_LIBADD = libsolver.la $(EXTENSION_LIBS)
libpipit_physics_la_SOURCES = src/bind/physics_solver.c src/bind/primitive.c

CORE_TESTS += tests/c/physics-test
tests_c_physics_test_LDADD = libsolver.la $(LDADD)
endif
