# The benchmarks. ONLY="keys duels" picks among the parts that docs/performance.md lists.

.PHONY: bench
bench: $(if $(filter page features,$(or $(ONLY),page)),browser-tools)
	@$(dependencies) install $(TEST_PACKAGES) python3 ssh tmux
	+@$(call in_variant,release) programs build/run-lag \
		$(addprefix build/release/bench/,coach league_duels load relay long_replay party_rounds perft requests solo_bots) >&2
	@python3 -B tests/bench/bench.py $(ONLY)
