# make          build the programs into build/
# make run      install missing libraries, build, and start the game (ARGS="solo sprint")
# make test     install missing libraries, and run the tests under sanitizers (ONLY=word filters)
# make lint     check formatting, static analysis, warnings and the layers
# make format   format all C code
# Further targets are in .make/targets/, and docs/contributing.md lists them all.

include .make/project.mk

MAKEFLAGS += --no-print-directory
dependencies = PKG_CONFIG='$(PKG_CONFIG)' sh .make/dependencies.sh

# Homebrew keeps these two off the search path, where macOS's own older ones would be found.
BREW := $(shell brew --prefix 2>/dev/null)
ifneq ($(BREW),)
BREW_PACKAGES := $(BREW)/opt/ncurses/lib/pkgconfig:$(BREW)/opt/sqlite/lib/pkgconfig
export PKG_CONFIG_PATH := $(if $(PKG_CONFIG_PATH),$(PKG_CONFIG_PATH):)$(BREW_PACKAGES)
endif

# Each variant is compiled by a make of its own, which starts once the libraries are in place.
in_variant = $(MAKE) $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS)) -f .make/compile.mk VARIANT=$(1)

.PHONY: all run test test-programs clean
all:
	@$(dependencies) check $(PRODUCT_PACKAGES)
	+@$(call in_variant,release) programs

run:
	@$(dependencies) install $(PRODUCT_PACKAGES)
	@$(dependencies) install $(GATEWAY_PACKAGES) || true
	@$(MAKE) all
	@build/linefall $(ARGS)

test-programs:
	@$(dependencies) install $(TEST_PACKAGES) $(TEST_PROGRAMS)
	+@$(call in_variant,test) programs build/test/run-tests \
		$(if $(filter Linux,$(shell uname)),build/test/simulate)

test: test-programs
	@build/test/run-tests $(ONLY)

clean:
	rm -rf build

include $(wildcard .make/targets/*.mk)
