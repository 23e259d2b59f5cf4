# Plays earlier releases' programs against today's, and opens each one's files with the other.
# They are built from git history; without it, this is skipped. ONLY=word filters.

RELEASES := 1.0 1.2
COMMIT_1.0 := a9c48ef0978b58a2444c3be22343d1f7acb3384e
COMMIT_1.2 := fd720ce8067c8ae46a99e3994f3a991f3ec8fe68
RELEASED := $(addprefix build/release-,$(RELEASES))

.PHONY: test-compat run-compat
test-compat:
	+@if git cat-file -e $(COMMIT_1.0) 2> /dev/null; then $(MAKE) run-compat; else \
		echo 'skipped the compatibility tests: git history with commit $(COMMIT_1.0) is not here'; fi

run-compat: $(addsuffix /Makefile,$(RELEASED))
	@$(dependencies) install $(TEST_PACKAGES)
	+@for folder in $(RELEASED); do $(MAKE) -s -C $$folder CFLAGS=-O1 all > /dev/null || exit; done
	+@$(call in_variant,test) programs build/test/run-compat
	@build/test/run-compat $(ONLY)

# Unpacked beside its place and then renamed, so that an interrupted run leaves no half of it.
build/release-%/Makefile:
	@rm -rf $(@D) $(@D).part && mkdir -p $(@D).part
	@git archive -o $(@D).tar $(COMMIT_$*)
	@tar -xf $(@D).tar -C $(@D).part && rm $(@D).tar
	@mv $(@D).part $(@D)
