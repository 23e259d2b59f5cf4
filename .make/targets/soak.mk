# Two storms of 200 clients, side by side: one against the server under the sanitizers, and one
# against the released server, whose memory must stay flat.
# SOAK_SECONDS sets its length, and SOAK_SEED what the clients do.

SOAK_SECONDS ?= 600
SOAK_SEED ?= 1

.PHONY: soak
soak:
	@$(dependencies) install $(TEST_PACKAGES) ssh
	+@$(call in_variant,test) programs
	+@$(call in_variant,release) programs build/release/soak
	@build/release/soak build/linefall-server $(SOAK_SECONDS) $(SOAK_SEED) --flat > build/soak.log 2>&1 & \
		echo 'sanitized server'; \
		build/release/soak build/test/linefall-server $(SOAK_SECONDS) $(SOAK_SEED); sanitized=$$?; \
		wait $$!; released=$$?; echo 'released server'; cat build/soak.log; \
		test $$sanitized = 0 && test $$released = 0
