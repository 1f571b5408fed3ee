# The tests, the linters, coverage and the check of a release. The Makefile includes this file.
C_FILES = $(sort $(wildcard src/*/*.[ch] src/*/*/*.[ch] tests/*/*.[ch]))
SHELL_FILES = $(sort .ci/run $(wildcard tests/*.bats tests/*.bash tests/data/*.bash src/completion/*.bash) \
	$(shell grep -lE '^.!.*(ba)?sh$$' $(filter-out %.c %.h,$(wildcard tests/* tests/bench/* \
		tests/fuzz/* tests/tools/*)) 2>/dev/null))
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

# A build of its own under .build/NAME: $(call variant,NAME) VARIABLE=VALUE... TARGET...
variant = $(MAKE) --no-print-directory BUILD=.build/$(1) BIN=.build/$(1)/bin

.PHONY: test have-bats test-sanitized test-portable coverage distcheck
.PHONY: lint lint-format lint-tidy lint-warnings lint-shell lint-manual

# BATS holds arguments for bats: make test BATS='--filter jira'
test: have-bats all test-tools
	@MX_BIN="$(abspath $(BIN))" MX_TOOLS="$(abspath $(BUILD))/tools" MAKEFLAGS= tests/run $(BATS)

# The commands that build for the tests would bury their results.
ifeq ($(MAKECMDGOALS),test)
.SILENT:
endif

have-bats:
	@tests/run --version >/dev/null

# A sanitizer's finding gets an exit status that no test expects.
test-sanitized:
	+ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
		$(call variant,sanitized) CFLAGS='$(SANITIZE)' LDFLAGS= test

test-portable: all test-tools
	+$(call variant,clang) CC=clang CPPFLAGS=-Werror all
	+$(call variant,musl) CC=musl-gcc CPPFLAGS=-Werror LDFLAGS=-static all
	+$(call variant,portable) CPPFLAGS='-Werror -DMX_PORTABLE' all
	+$(call variant,arm) CC=aarch64-linux-gnu-gcc CPPFLAGS=-Werror LDFLAGS=-static \
		all .build/arm/tools/scan
	qemu-aarch64 .build/arm/tools/scan >/dev/null
	tests/tools/same-rows $(BUILD)/tools/generate $(BIN) \
		.build/clang/bin .build/musl/bin .build/portable/bin qemu-aarch64:.build/arm/bin

coverage:
	find .build/coverage -name "*.gcda" -exec rm {} + 2>/dev/null || true
	+$(call variant,coverage) CC=gcc CFLAGS='-Og -g --coverage' LDFLAGS= test
	gcov -n $$(find .build/coverage/src -name "*.gcda") | awk -v least=90 -f tests/tools/coverage.awk

distcheck: dist
	MAKEFLAGS= tests/tools/distcheck $(TARBALL)

lint: lint-format lint-warnings lint-shell lint-manual lint-tidy

lint-format:
	clang-format --dry-run -Werror $(C_FILES)

lint-warnings:
	+$(call variant,strict) CPPFLAGS=-Werror all test-tools

lint-shell:
	shellcheck $(SHELL_FILES)

lint-manual:
	mandoc -T lint -W warning man/*

lint-tidy: $(addprefix tidy/,$(filter %.c,$(C_FILES)))
tidy/%: FORCE
	@said=$$(clang-tidy --quiet $* -- $(LANGUAGE) $(WARNINGS) 2>&1) || { printf '%s\n' "$$said"; exit 1; }
