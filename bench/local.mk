# make bench runs every benchmark; BENCH_FLAGS="labels --rounds 9" chooses.  See bench/run --help.
bench: all
	@$(builddir)/pre-inst-env $(srcdir)/bench/run $(BENCH_FLAGS)

.PHONY: bench
