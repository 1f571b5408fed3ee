# The helpers of the tests and of the benchmark. The Makefile includes this file.
TOOLS = $(BUILD)/tools
TEST_TOOLS = $(addprefix $(TOOLS)/,generate measure dribble scan regex pattern sieve \
	mxsplit-asking-all)

.PHONY: test-tools bench

test-tools: $(TEST_TOOLS)

$(TOOLS)/generate: $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard tests/bench/*.c)))
$(TOOLS)/measure: $(BUILD)/tests/tools/measure.o
$(TOOLS)/dribble: $(BUILD)/tests/tools/dribble.o
$(TOOLS)/scan: $(BUILD)/tests/unit/scan.o $(BUILD)/tests/unit/scan_portable.o
$(TOOLS)/regex: $(addprefix $(BUILD)/,tests/unit/regex.o src/query/regex.o src/query/regex_program.o)
$(TOOLS)/pattern: $(BUILD)/tests/unit/pattern.o
$(TOOLS)/sieve: $(BUILD)/tests/unit/sieve.o
$(TOOLS)/mxsplit-asking-all: $(BUILD)/src/cmd/mxsplit.o $(BUILD)/tests/unit/all_cues.o $(COMMON) \
	$(filter-out %/cues.o,$(SPLIT_SIDE))
$(TEST_TOOLS): $(call objects,base)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

# BENCH holds the arguments of tests/bench/run: make bench BENCH=memory
bench: all test-tools
	MX_BIN=$(abspath $(BIN)) MX_TOOLS=$(abspath $(TOOLS)) tests/bench/run $(BENCH)
