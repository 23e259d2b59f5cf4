# Plays the released 1.0 programs against today's, and opens each one's files with the other.
# They are built from git history; without it, this is skipped. ONLY=word filters.

RELEASED_COMMIT := a9c48ef0978b58a2444c3be22343d1f7acb3384e
RELEASED := build/released

.PHONY: test-compat run-compat
test-compat:
	+@if git cat-file -e $(RELEASED_COMMIT) 2> /dev/null; then $(MAKE) run-compat; else \
		echo 'skipped the compatibility tests: git history with commit $(RELEASED_COMMIT) is not here'; fi

run-compat: $(RELEASED)/Makefile
	@$(dependencies) install $(TEST_PACKAGES)
	+@$(MAKE) -s -C $(RELEASED) CFLAGS=-O1 all > /dev/null
	+@$(call in_variant,test) programs build/test/run-compat
	@build/test/run-compat $(ONLY)

# Unpacked beside its place and then renamed, so that an interrupted run leaves no half of it.
$(RELEASED)/Makefile:
	@rm -rf $(RELEASED) $(RELEASED).part && mkdir -p $(RELEASED).part
	@git archive -o $(RELEASED).tar $(RELEASED_COMMIT)
	@tar -xf $(RELEASED).tar -C $(RELEASED).part && rm $(RELEASED).tar
	@mv $(RELEASED).part $(RELEASED)
