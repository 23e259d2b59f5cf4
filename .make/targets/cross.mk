# cross: compiles the product against other systems' headers, with zig. Nothing is linked or run.

CROSS_TARGETS ?= x86_64-linux-musl aarch64-macos x86_64-freebsd

.PHONY: cross
cross:
	@$(dependencies) check $(PRODUCT_PACKAGES) $(GATEWAY_PACKAGES)
	+@MAKE='$(MAKE) $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))' sh .make/cross.sh $(CROSS_TARGETS)
