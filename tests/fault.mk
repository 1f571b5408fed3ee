# Copies of the programs in which tests/fault/inject.c makes calls fail. They are linked from the
# same objects as the real ones. The Makefile includes this file.
FAULTY = $(BUILD)/tools/faulty
WRAP_FLAGS = $$(nm $(BUILD)/tests/fault/inject.o | sed -n 's/.* T __wrap_/-Wl,--wrap=/p')

test-tools: $(PROGRAMS:%=$(FAULTY)/%)

# Where the linker cannot wrap, a file says so, and the tests are skipped.
$(FAULTY)/mxsplit: $(SPLIT_SIDE)
$(READERS:%=$(FAULTY)/%): $(EVENT_SIDE)
$(PROGRAMS:%=$(FAULTY)/%): $(FAULTY)/%: $(BUILD)/src/cmd/%.o $(BUILD)/tests/fault/inject.o $(COMMON)
	@mkdir -p $(@D)
	@rm -f $@ $@.cannot-wrap
	if $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--wrap=unused -o $@ \
		$(filter-out %/inject.o,$^) $(LDLIBS) 2>$@.cannot-wrap; then \
		rm $@.cannot-wrap && \
		$(CC) $(CFLAGS) $(LDFLAGS) $(WRAP_FLAGS) -o $@ $^ $(LDLIBS); fi
