# The libFuzzer targets in tests/fuzz, which need clang. The Makefile includes this file.
FUZZ ?= .build/fuzz
FUZZ_CC ?= clang
FUZZ_SECONDS ?= 600
FUZZ_TRACKERS := $(filter-out mail,$(shell sed -n 's/^[[:space:]]*ROW(\([a-z]*\)).*/\1/p' src/tracker/list.c))
FUZZ_ALL = $(FUZZ_TRACKERS) $(patsubst tests/fuzz/target_%.c,%,$(sort $(wildcard tests/fuzz/target_*.c)))
FUZZ_TARGETS ?= $(FUZZ_ALL)
FUZZ_CFLAGS = -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined \
	-fno-sanitize-recover=all -DMX_ARENA_CHUNK=1

.PHONY: fuzz fuzz-check fuzz-build fuzz-programs fuzz-seeds

fuzz: fuzz-build
	tests/fuzz/run $(FUZZ) $(FUZZ_SECONDS) $(FUZZ_TARGETS)

fuzz-check: fuzz-build
	tests/fuzz/run $(FUZZ) check $(FUZZ_TARGETS)

fuzz-build: fuzz-programs fuzz-seeds

fuzz-programs:
	$(MAKE) BUILD=$(FUZZ)/objects CC=$(FUZZ_CC) CFLAGS='$(FUZZ_CFLAGS)' LDFLAGS= \
		FUZZING=1 $(FUZZ_TARGETS:%=$(FUZZ)/bin/%)

fuzz-seeds: all $(BUILD)/tools/generate
	MX_BIN=$(abspath $(BIN)) MX_TOOLS=$(abspath $(BUILD)/tools) tests/fuzz/seed $(FUZZ)/seeds \
		$(FUZZ_TRACKERS)

# Only the paths taken in src guide the search, not those in the checks. Tracing comparisons
# would cost more than it finds, as the dictionary holds the parsers' words.
ifdef FUZZING
$(BUILD)/src/%.o: private COMPILE += -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp

$(FUZZ_TRACKERS:%=$(BUILD)/tests/fuzz/target_%.o): $(BUILD)/tests/fuzz/target_%.o: \
		tests/fuzz/tracker.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -DTRACKER='"$*"' -MMD -MP -c -o $@ $<

$(FUZZ_ALL:%=$(FUZZ)/bin/%): $(FUZZ)/bin/%: $(BUILD)/tests/fuzz/target_%.o \
		$(BUILD)/tests/fuzz/fuzz.o $(BUILD)/tests/fuzz/events.o \
		$(COMMON) $(SPLIT_SIDE) $(EVENT_SIDE)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(LDLIBS)
endif
