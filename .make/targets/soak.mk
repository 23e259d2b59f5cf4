# A storm of 200 clients against the server as the tests build it, under the sanitizers.
# SOAK_SECONDS sets its length, and SOAK_SEED what the clients do.

SOAK_SECONDS ?= 600
SOAK_SEED ?= 1

.PHONY: soak
soak:
	@$(dependencies) install $(TEST_PACKAGES)
	+@$(call in_variant,test) build/test/linefall-server
	+@$(call in_variant,release) build/release/soak
	@build/release/soak build/test/linefall-server $(SOAK_SECONDS) $(SOAK_SEED)
