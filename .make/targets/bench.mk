# The benchmarks. ONLY="keys duels" picks among keys, ssh, duels, crowds, idle, seeking and bots.

.PHONY: bench
bench:
	@$(dependencies) install $(PRODUCT_PACKAGES) $(GATEWAY_PACKAGES) python3 ssh
	+@$(call in_variant,release) programs $(addprefix build/release/bench/,load relay long_duel bots) >&2
	@python3 tests/bench/bench.py $(ONLY)
