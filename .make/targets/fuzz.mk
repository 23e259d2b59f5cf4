# make fuzz          run each libFuzzer target for FUZZ_SECONDS, FUZZ_JOBS at a time, and report
#                    their speed and the lines reached (FUZZ_TARGETS="server bot" narrows it)
# make fuzz-report   the report alone
# make fuzz-replay   run each input in tests/fuzz/corpus once
# New inputs go to build/fuzz/corpus and findings to build/fuzz/findings. To see a finding again, give
# it to build/fuzz/targets/NAME; once it is fixed, keep it in tests/fuzz/corpus/NAME.

FUZZ_SECONDS ?= 180
FUZZ_JOBS ?= 1
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_CC ?= clang
fuzz_programs = $(call in_variant,$(1)) CC=$(FUZZ_CC) $(addprefix build/$(1)/targets/,$(FUZZ_TARGETS))

.PHONY: fuzz fuzz-report fuzz-replay fuzz-programs fuzz-coverage-programs
fuzz-programs:
	@$(dependencies) install $(PRODUCT_PACKAGES) check $(FUZZ_CC)
	+@$(call fuzz_programs,fuzz)

fuzz-coverage-programs:
	@$(dependencies) install $(PRODUCT_PACKAGES) check $(FUZZ_CC) llvm-cov
	+@$(call fuzz_programs,coverage)

fuzz: fuzz-programs fuzz-coverage-programs
	@printf '%s\n' $(FUZZ_TARGETS) | xargs -P $(FUZZ_JOBS) -n 1 bash .make/fuzz.sh run $(FUZZ_SECONDS)
	@bash .make/fuzz.sh report $(FUZZ_TARGETS)

fuzz-report: fuzz-coverage-programs
	@bash .make/fuzz.sh report $(FUZZ_TARGETS)

fuzz-replay: fuzz-programs
	@bash .make/fuzz.sh replay $(FUZZ_TARGETS)
