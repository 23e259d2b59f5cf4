# make fuzz          run each libFuzzer target for FUZZ_SECONDS (FUZZ_TARGETS="server bot" narrows it)
# make fuzz-replay   run each input in tests/fuzz/corpus once
# New inputs go to build/fuzz/corpus and findings to build/fuzz/findings. To see a finding again, give
# it to build/fuzz/targets/NAME; once it is fixed, keep it in tests/fuzz/corpus/NAME.

FUZZ_SECONDS ?= 180
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_CC ?= clang
FUZZ_FLAGS = -timeout=60 -artifact_prefix="$(CURDIR)/build/fuzz/findings/$$target-"

.PHONY: fuzz fuzz-replay fuzz-programs
fuzz-programs:
	@$(dependencies) check $(PRODUCT_PACKAGES) $(FUZZ_CC)
	+@$(call in_variant,fuzz) CC=$(FUZZ_CC) $(addprefix build/fuzz/targets/,$(FUZZ_TARGETS))
	@mkdir -p build/fuzz/findings $(addprefix build/fuzz/corpus/,$(FUZZ_TARGETS))

fuzz: fuzz-programs
	@for target in $(FUZZ_TARGETS); do echo "fuzz $$target"; \
		build/fuzz/targets/$$target $(FUZZ_FLAGS) -max_total_time=$(FUZZ_SECONDS) -max_len=8192 \
			-dict=tests/fuzz/dictionary.txt -print_final_stats=1 \
			build/fuzz/corpus/$$target tests/fuzz/corpus/$$target || exit 1; done

fuzz-replay: fuzz-programs
	@for target in $(FUZZ_TARGETS); do echo "replay $$target"; \
		build/fuzz/targets/$$target $(FUZZ_FLAGS) tests/fuzz/corpus/$$target/* \
			2> build/fuzz/replay.log || { cat build/fuzz/replay.log; exit 1; }; done
