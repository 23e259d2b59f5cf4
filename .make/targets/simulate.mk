# make simulate          play the seeds from 1 to SEEDS on every core, without the sanitizers
# make simulate SEED=N   play one again under them, and print all that is said in it

SEEDS ?= 2000

.PHONY: simulate
simulate:
	@$(dependencies) install $(TEST_PACKAGES)
ifdef SEED
	+@$(call in_variant,test) build/test/simulate >&2
	@build/test/simulate $(SEED)
else
	+@$(call in_variant,simulation) build/simulation/simulate
	@seq 1 1000 $(SEEDS) | awk '{ print $$1, ($$1 + 999 < $(SEEDS) ? $$1 + 999 : $(SEEDS)) }' | \
		xargs -P $(JOBS) -L 1 build/simulation/simulate
endif
