# install and uninstall, under PREFIX and DESTDIR. The programs go into one folder, as each looks
# for the others beside itself.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions
UNITDIR ?= $(PREFIX)/lib/systemd/system

# Some shells, dash among them, pass PREFIX=~/.local on as it is.
with_home = $(if $(filter ~ ~/%,$(firstword $(1))),$(HOME)$(patsubst ~%,%,$(1)),$(1))
$(foreach name,DESTDIR BINDIR MANDIR COMPLETIONDIR UNITDIR, \
	$(eval override $(name) := $$(call with_home,$$($(name)))) \
	$(if $(filter ~%,$(firstword $($(name)))),$(error Give $($(name)) as a full path, without ~)))

PROGRAMS := linefall linefall-server

# $(call install_file,SOURCE,FOLDER,NAME) copies a text file, filling in its @WORDS@.
install_file = install -d '$(DESTDIR)$(2)' && \
	sed -e 's|@VERSION@|$(VERSION)|g' -e 's|@BINDIR@|$(BINDIR)|g' $(1) > '$(DESTDIR)$(2)/$(3)' && \
	chmod 644 '$(DESTDIR)$(2)/$(3)'

.PHONY: install uninstall
install: all
	install -d '$(DESTDIR)$(BINDIR)'
	install -m 755 $(addprefix build/,$(PROGRAMS)) '$(DESTDIR)$(BINDIR)'
	@if [ -x build/linefall-ssh ]; then install -m 755 build/linefall-ssh '$(DESTDIR)$(BINDIR)' && \
		$(call install_file,docs/man/linefall-ssh.6,$(MANDIR)/man6,linefall-ssh.6); fi
	@$(foreach name,$(PROGRAMS), \
		$(call install_file,docs/man/$(name).6,$(MANDIR)/man6,$(name).6) && \
		$(call install_file,client/completion.bash,$(COMPLETIONDIR),$(name)) &&) \
		$(call install_file,server/linefall-server.service,$(UNITDIR),linefall-server.service)

uninstall:
	rm -f $(foreach name,$(PROGRAMS) linefall-ssh,'$(DESTDIR)$(BINDIR)/$(name)' \
		'$(DESTDIR)$(MANDIR)/man6/$(name).6' '$(DESTDIR)$(COMPLETIONDIR)/$(name)') \
		'$(DESTDIR)$(UNITDIR)/linefall-server.service'
