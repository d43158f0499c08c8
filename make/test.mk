# Unit tests, and scenarios on real toolchains.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/*_test.c)))
REFUSER := $(BUILD)/tests/support/refuse
FETCHER := $(BUILD)/tests/support/fetcher

.PHONY: test quick test-accidents test-unit test-scenarios test-wide test-projects test-planted test-gpu observations lint

test: quick test-scenarios

# What needs no root, toolkit or download, in a minute.
quick: all $(REFUSER) $(FETCHER) $(UNIT_TESTS)
	@tests/run-quick $(BUILD)/cucanary $(UNIT_TESTS)

$(BUILD)/tests/unit/%_test: $(BUILD)/tests/unit/%_test.o $(BUILD)/libcucanary.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call LIBRARIES) $(shell $(PKG_CONFIG) --libs cmocka)

$(REFUSER): $(REFUSER).o
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell $(PKG_CONFIG) --libs libseccomp)

$(FETCHER): $(FETCHER).o $(BUILD)/libcucanary.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call LIBRARIES)

# With REFUSE=namespaces,landlock, test-planted and test-projects run `cucanary build` as on a stricter machine.
test-scenarios test-wide test-planted test-projects: $(REFUSER)

# EMULATOR runs a cross-built test, as in EMULATOR=qemu-aarch64.
test-unit: $(UNIT_TESTS)
	@status=0; for test in $^; do $(EMULATOR) $$test || status=1; done; exit $$status

# ONLY=PATTERN picks scenarios by name.
test-scenarios: all static
	CUCANARY_BUILD=$(BUILD) tests/run-scenarios $(ONLY)

# The scenarios that are too slow for `make test`, or need large downloads.
test-wide: all static
	CUCANARY_BUILD=$(BUILD) SUITE=wide tests/run-scenarios

# `cucanary build` on 100 builds that seeded faults break. SEED=N starts at another seed.
test-planted: all
	tests/lab/fetch cuda-13.2
	CUCANARY_BUILD=$(BUILD) tests/lab/sandbox plain sh -c 'PATH=$$LAB/cuda-13.2/bin:$$PATH \
		refuse "$(REFUSE)" /opt/project/tests/planted/run /usr/local/bin/cucanary $(or $(SEED),1) $(or $(COUNT),100) $$(nproc)'

# `cucanary build` on 200 failing scripts with accidents in them. SEED=N starts at another seed.
test-accidents: all $(REFUSER)
	tests/accidents/run $(BUILD)/cucanary $(or $(SEED),1) $(or $(COUNT),200) $$(nproc)

# tests/projects/run would become root by itself, and lose REFUSE on the way.
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo --preserve-env=CUCANARY_LAB,OUT,STEPS,JOBS,PATH)

# Real projects with sound and broken toolchains. ONLY=PATTERN picks pairs.
test-projects: all
	$(if $(REFUSE),$(AS_ROOT)) env REFUSE=$(REFUSE) FETCH=$(FETCH) CUCANARY_BUILD=$(BUILD) tests/projects/run '$(ONLY)'

# Needs a GPU and nvcc. Where nothing can be built, bring build/cucanary-static and run tests/gpu/run.
test-gpu: static
	tests/gpu/run $(BUILD)/cucanary-static

$(BUILD)/tests/observations/observe: $(BUILD)/tests/observations/observe.o $(BUILD)/libcucanary.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call LIBRARIES)

observations: all $(BUILD)/tests/observations/observe
	CUCANARY_BUILD=$(abspath $(BUILD)) tests/observations/save

lint: $(GENERATED)
	tools/lint $(PROJECT_FLAGS)

-include $(UNIT_TESTS:=.d) $(FETCHER).d
