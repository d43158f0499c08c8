# Fuzzers and tests under AddressSanitizer and UndefinedBehaviorSanitizer, which need clang.

FUZZ_SECONDS ?= 600
FUZZERS ?= $(patsubst tests/fuzz/%_fuzz.c,%,$(sort $(wildcard tests/fuzz/*_fuzz.c)))
SANITIZED_SCENARIOS := explain/input|inspect/input|cluster/diff|safety/(hand-edited|names)

SANITIZED := $(BUILD)/sanitized
# One build serves both: without libFuzzer, its coverage hooks do nothing.
SANITIZED_SETTINGS := BUILD=$(SANITIZED) CC=clang CPPFLAGS=-DARENA_EXACT \
	CFLAGS="-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all -fsanitize=fuzzer-no-link"

.PHONY: fuzz test-fuzz test-sanitized sanitized sanitized-programs

# One make builds all of it, since two at once would trip over the generated files.
sanitized:
	$(MAKE) $(SANITIZED_SETTINGS) sanitized-programs

sanitized-programs: all $(FUZZERS:%=$(BUILD)/tests/fuzz/%_fuzz) $(BUILD)/tests/sweep/writer

$(BUILD)/tests/fuzz/%_fuzz: $(BUILD)/tests/fuzz/%_fuzz.o $(BUILD)/libcucanary.a
	$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(call LIBRARIES)

# FUZZ_SECONDS for each of FUZZERS, going on from the inputs that earlier runs found.
fuzz: sanitized
	tests/fuzz/run $(SANITIZED) $(FUZZ_SECONDS) $(FUZZERS)

test-fuzz: sanitized
	tests/fuzz/run $(SANITIZED) seeded $(FUZZERS)

# A sanitizer's report ends the program with a status that no test expects.
test-sanitized: sanitized
	$(MAKE) $(SANITIZED_SETTINGS) test-unit
	ASAN_OPTIONS=exitcode=99 CUCANARY_BUILD=$(SANITIZED) tests/run-scenarios '$(SANITIZED_SCENARIOS)'

-include $(wildcard $(BUILD)/tests/fuzz/*.d)
