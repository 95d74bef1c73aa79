# Tests that are hosts.  The last takes only its loader of OpenGL functions from libcore.
if HAVE_CMOCKA
check_PROGRAMS += tests/c/host-calls-test tests/c/host-junk-test tests/c/host-gl-test
endif
tests_c_host_junk_test_LDADD = libpipit.la $(CMOCKA_LIBS)
tests_c_host_calls_test_LDADD = libpipit.la $(CMOCKA_LIBS)
tests_c_host_gl_test_LDADD = libpipit.la libcore.la $(CMOCKA_LIBS)
