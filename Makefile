# Needs GNU make. Objects go to $(BUILD) and programs to $(BIN).
PREFIX ?= /usr/local
BUILD ?= .build/default
BIN ?= bin

CFLAGS ?= -O2 -g -D_FORTIFY_SOURCE=2 -fstack-protector-strong -fPIE
ifeq ($(shell uname -s),Linux)
LDFLAGS ?= -pie -Wl,-z,relro,-z,now,-z,noexecstack
endif
# The C library of macOS has iconv apart from the rest, and hides the number of cores.
ifeq ($(shell uname -s),Darwin)
LDLIBS += -liconv
CPPFLAGS += -D_DARWIN_C_SOURCE
endif
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla \
	-Wcast-qual -Wwrite-strings -Wstrict-prototypes -Wmissing-prototypes
LANGUAGE = -std=c11 -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 -Isrc
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

VERSION := $(shell sed -n 's/.*MX_VERSION "\(.*\)"/\1/p' src/base/version.h)
RELEASE = mxtools-$(VERSION)
TARBALL = $(RELEASE).tar.gz
MAN_DIR = $(DESTDIR)$(PREFIX)/share/man
BASH_DIR = $(DESTDIR)$(PREFIX)/share/bash-completion/completions
ZSH_DIR = $(DESTDIR)$(PREFIX)/share/zsh/site-functions
PAGES = $(notdir $(wildcard man/*.[1-9]))

READERS = mxfields mxdedupe mxgroup mxspans mxpick mxstat mxshow mxexport mxpeople mxsite
PROGRAMS = mxsplit $(READERS)

objects = $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard $(1:%=src/%/*.c))))
EMBEDDED = $(patsubst %,$(BUILD)/src/report/site_%.c,css js svg)
COMMON = $(call objects,base html record)
SPLIT_SIDE = $(call objects,split split/* mail)
EVENT_SIDE = $(call objects,report issue dedupe query tracker tracker/* event) $(EMBEDDED:%.c=%.o)

.PHONY: all install uninstall dist clean FORCE
.DELETE_ON_ERROR:

all: $(PROGRAMS:%=$(BIN)/%)

$(BIN)/mxsplit: $(SPLIT_SIDE)
$(READERS:%=$(BIN)/%): $(EVENT_SIDE)
$(PROGRAMS:%=$(BIN)/%): $(BIN)/%: $(BUILD)/src/cmd/%.o $(COMMON)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

# The files that every site has, as C: site.css becomes the slice site_css.
$(EMBEDDED): $(BUILD)/src/report/site_%.c: src/report/site.%
	@mkdir -p $(@D)
	od -An -v -tu1 $< >$@.bytes
	{ echo '#include "report/site_parts.h"' && echo 'static const unsigned char bytes[] = {' && \
		sed 's/[0-9][0-9]*/&,/g' $@.bytes && echo '};' && \
		echo 'const struct slice site_$* = { (const char *)bytes, sizeof(bytes) };'; } >$@

$(EMBEDDED:%.c=%.o): %.o: %.c $(BUILD)/flags
	$(COMPILE) -MMD -MP -c -o $@ $<

# Changes when the compiler or its flags do, so that everything is built anew.
quote = '$(subst ','\'',$(1))'
FLAGS = $(call quote,$(COMPILE) $(LDFLAGS) $(LDLIBS))
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo $(FLAGS) | cmp -s - $@ || echo $(FLAGS) >$@

install: all
	mkdir -p "$(DESTDIR)$(PREFIX)/bin" "$(BASH_DIR)" "$(ZSH_DIR)" \
		"$(MAN_DIR)/man1" "$(MAN_DIR)/man5" "$(MAN_DIR)/man7"
	install -m 755 $(PROGRAMS:%=$(BIN)/%) "$(DESTDIR)$(PREFIX)/bin"
	for page in $(PAGES); do install -m 644 man/$$page "$(MAN_DIR)/man$${page##*.}" || exit; done
	for program in $(PROGRAMS); do \
		install -m 644 src/completion/mxtools.bash "$(BASH_DIR)/$$program" || exit; done
	install -m 644 src/completion/_mxtools "$(ZSH_DIR)"

uninstall:
	for program in $(PROGRAMS); do \
		rm -f "$(DESTDIR)$(PREFIX)/bin/$$program" "$(BASH_DIR)/$$program"; done
	for page in $(PAGES); do rm -f "$(MAN_DIR)/man$${page##*.}/$$page"; done
	rm -f "$(ZSH_DIR)/_mxtools"

# Nothing in it comes from git, so a tarball can be made from a tarball.
dist:
	rm -rf .build/dist
	mkdir -p .build/dist/$(RELEASE)/bin
	cp -R Makefile README.md src man tests .ci .clang-format .clang-tidy .editorconfig \
		.gitattributes .gitignore .shellcheckrc .build/dist/$(RELEASE)
	cp bin/.gitignore .build/dist/$(RELEASE)/bin
	cd .build/dist && tar -cf $(RELEASE).tar $(RELEASE) && gzip -9n $(RELEASE).tar
	mv .build/dist/$(RELEASE).tar.gz $(TARBALL)

clean:
	rm -rf .build $(PROGRAMS:%=$(BIN)/%) $(TARBALL)

include $(wildcard tests/*.mk)
-include $(wildcard $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
