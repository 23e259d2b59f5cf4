# dist: build/linefall-VERSION.tar.gz.  deb: build/linefall_VERSION_ARCH.deb.

RELEASE = linefall-$(VERSION)
SHIPPED := client common docs protocol server tests Makefile README.md \
	.ci .make .clang-format .clang-tidy .gitattributes .gitignore

.PHONY: dist deb
dist:
	@rm -rf build/$(RELEASE) && mkdir -p build/$(RELEASE)
	@cp -R $(SHIPPED) build/$(RELEASE)
	@tar -C build --exclude __pycache__ --exclude node_modules --owner 0 --group 0 -czf build/$(RELEASE).tar.gz $(RELEASE)
	@rm -rf build/$(RELEASE)
	@echo build/$(RELEASE).tar.gz

deb: export DEB_BUILD_MAINT_OPTIONS := hardening=+all optimize=+lto
deb:
	@$(dependencies) install $(PRODUCT_PACKAGES) $(GATEWAY_PACKAGES) dpkg-shlibdeps
	@rm -rf build/deb
	@$(MAKE) install DESTDIR=build/deb/root PREFIX=/usr UNITDIR=/lib/systemd/system \
		CPPFLAGS="$$(dpkg-buildflags --get CPPFLAGS)" CFLAGS="$$(dpkg-buildflags --get CFLAGS)" \
		LDFLAGS="$$(dpkg-buildflags --get LDFLAGS)"
	@sh .make/deb.sh $(VERSION)
