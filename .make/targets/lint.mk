# Formatting, static analysis, strict warnings and the layers.
# FILES="a.c b.h" narrows the checks to those files, and leaves out the catalogues and the JavaScript.

WHOLE_TREE := $(if $(FILES),,yes)
FILES ?= $(shell find client common protocol server tests -name '*.[ch]' | sort)
LINT_FLAGS = $(LANGUAGE) $(call package_flags,$(TEST_PACKAGES))
# The product must need nothing beyond POSIX, whatever else this system's headers offer.
POSIX_FLAGS = $(filter-out -D_%,$(LINT_FLAGS)) -D_XOPEN_SOURCE=700
STRICT_FILES = $(filter-out tests/%,$(filter %.c,$(FILES)))
for_each = printf '%s\n' $(1) | xargs -P $(JOBS) -I FILE

.PHONY: lint format
lint: $(if $(WHOLE_TREE),lint-words lint-js)
	@$(dependencies) check $(TEST_PACKAGES) gcc clang clang-format clang-tidy shellcheck
	@echo 'layers'; sh .make/check-includes.sh
	@echo 'all headers together'; find client common protocol server -name '*.h' | \
		sed 's/.*/#include "&"/' | gcc $(LINT_FLAGS) -fsyntax-only -x c -
	@echo 'shellcheck'; shellcheck .make/*.sh .ci/* client/completion.bash
	@echo 'clang-format'; clang-format --dry-run --Werror $(FILES)
	@for compiler in gcc clang; do echo "$$compiler warnings"; \
		$(call for_each,$(STRICT_FILES)) \
		$$compiler $(POSIX_FLAGS) $(WARNINGS) -Werror -O2 -S -o /dev/null FILE || exit 1; done
	@echo 'clang-tidy'; $(call for_each,$(filter %.c,$(FILES))) \
		clang-tidy --quiet FILE -- $(LINT_FLAGS) -fno-caret-diagnostics

format: $(if $(WHOLE_TREE),format-js)
	@clang-format -i $(FILES)
