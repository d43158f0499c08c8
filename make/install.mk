# Installing, and packages.

# sh and zsh leave the tilde in PREFIX=~/.local to us.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
DOCDIR ?= $(DATADIR)/doc/cucanary
BASH_COMPLETIONS ?= $(DATADIR)/bash-completion/completions
ZSH_COMPLETIONS ?= $(DATADIR)/zsh/site-functions
INSTALL ?= install

MANUALS := $(BUILD)/cucanary.1 $(BUILD)/completion.bash $(BUILD)/completion.zsh
DOCUMENTS := LICENSE $(wildcard README.md CHANGELOG.md CONTRIBUTING.md) $(sort $(wildcard docs/*.md docs/*.png docs/*.json))
PROGRAMS := $(BUILD)/cucanary \
	$(if $(wildcard $(BUILD)/cucanary-static)$(filter static,$(MAKECMDGOALS)),$(BUILD)/cucanary-static)

.PHONY: install uninstall dist deb release

# So that `sudo make install` has nothing left to build.
all: $(MANUALS)

$(BUILD)/tools/manual: $(BUILD)/tools/manual.o $(BUILD)/libcucanary.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call LIBRARIES)

$(BUILD)/cucanary.1: packaging/cucanary.1.in $(BUILD)/tools/manual
	$(EMULATOR) $(BUILD)/tools/manual man $< >$@

$(BUILD)/completion.%: packaging/completion.% $(BUILD)/tools/manual
	$(EMULATOR) $(BUILD)/tools/manual $* $< >$@

define install_files
	$(INSTALL) -D -m 755 -t "$(DESTDIR)$(BINDIR)" $(filter-out $(MANUALS),$^)
	$(INSTALL) -D -m 644 -t "$(DESTDIR)$(MANDIR)/man1" $(BUILD)/cucanary.1
	$(INSTALL) -D -m 644 $(BUILD)/completion.bash "$(DESTDIR)$(BASH_COMPLETIONS)/cucanary"
	$(INSTALL) -D -m 644 $(BUILD)/completion.zsh "$(DESTDIR)$(ZSH_COMPLETIONS)/_cucanary"
	$(INSTALL) -D -m 644 -t "$(DESTDIR)$(DATADIR)/cucanary" docs/report.schema.json
	$(INSTALL) -D -m 644 -t "$(DESTDIR)$(DOCDIR)" $(filter-out docs/%,$(DOCUMENTS))
	$(INSTALL) -D -m 644 -t "$(DESTDIR)$(DOCDIR)/docs" $(filter docs/%,$(DOCUMENTS))
endef

install: $(PROGRAMS) $(MANUALS)
	$(install_files)

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/cucanary" "$(DESTDIR)$(BINDIR)/cucanary-static" "$(DESTDIR)$(MANDIR)/man1/cucanary.1" \
		"$(DESTDIR)$(BASH_COMPLETIONS)/cucanary" "$(DESTDIR)$(ZSH_COMPLETIONS)/_cucanary" \
		"$(DESTDIR)$(DATADIR)/cucanary/report.schema.json"
	for file in $(DOCUMENTS); do rm -f "$(DESTDIR)$(DOCDIR)/$$file"; done
	for folder in "$(DESTDIR)$(DATADIR)/cucanary" "$(DESTDIR)$(DOCDIR)/docs" "$(DESTDIR)$(DOCDIR)"; do \
		[ ! -d "$$folder" ] || rmdir --ignore-fail-on-non-empty "$$folder"; \
	done

# What is committed, and nothing else.
dist:
	@mkdir -p $(BUILD)
	@git diff --quiet HEAD -- || echo "Changes that are not committed are left out." >&2
	git archive --prefix=cucanary-$(VERSION)/ -o $(BUILD)/cucanary-$(VERSION).tar.gz HEAD

deb: override DESTDIR = $(BUILD)/deb/debian/cucanary
deb: override PREFIX = /usr
deb: override ZSH_COMPLETIONS = /usr/share/zsh/vendor-completions
deb: $(BUILD)/cucanary $(BUILD)/cucanary-static $(MANUALS)
	rm -rf $(BUILD)/deb
	$(install_files)
	packaging/debian/build $(BUILD)/deb $(VERSION) $(BUILD)

# On x86_64 with Debian 12.
release: static-aarch64 deb dist
	rm -rf $(BUILD)/release
	$(INSTALL) -D -m 644 -t $(BUILD)/release $(BUILD)/cucanary_$(VERSION)_*.deb $(BUILD)/cucanary-$(VERSION).tar.gz
	packaging/release $(VERSION) $(BUILD)/release x86_64=$(BUILD)/cucanary-static \
		aarch64=$(BUILD)/cross-aarch64/cucanary-static

-include $(BUILD)/tools/manual.d
