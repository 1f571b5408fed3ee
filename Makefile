# Needs GNU make. Objects go to $(BUILD) and programs to $(BIN).
PREFIX ?= /usr/local
BUILD ?= .build/default
BIN ?= bin

CFLAGS ?= -O2 -g -D_FORTIFY_SOURCE=2 -fstack-protector-strong -fPIE
ifeq ($(shell uname -s),Linux)
LDFLAGS ?= -pie -Wl,-z,relro,-z,now,-z,noexecstack
endif
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla \
	-Wcast-qual -Wwrite-strings -Wstrict-prototypes -Wmissing-prototypes
LANGUAGE = -std=c11 -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 -Isrc
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

READERS = mxfields mxdedupe mxgroup mxpick mxstat mxshow
PROGRAMS = mxsplit $(READERS)

objects = $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard $(1:%=src/%/*.c))))
COMMON = $(call objects,base record)
SPLIT_SIDE = $(call objects,split mail)
EVENT_SIDE = $(call objects,issue event)

.PHONY: all clean FORCE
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

# Changes when the compiler or its flags do, so that everything is built anew.
quote = '$(subst ','\'',$(1))'
FLAGS = $(call quote,$(COMPILE) $(LDFLAGS) $(LDLIBS))
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo $(FLAGS) | cmp -s - $@ || echo $(FLAGS) >$@

clean:
	rm -rf .build $(PROGRAMS:%=$(BIN)/%)

include $(wildcard tests/*.mk)
-include $(wildcard $(BUILD)/*/*/*.d)
