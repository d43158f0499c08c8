# Other compilers, C libraries and CPUs. Each builds everything without a warning, and runs the unit tests.

PORTABLE_CFLAGS ?= -O1 -Werror
release: PORTABLE_CFLAGS = $(CFLAGS)
LAB_TARGETS := test-enterprise-8 test-cross-aarch64 test-cross-ppc64le

.PHONY: static-aarch64 test-portable test-clang $(LAB_TARGETS)

test-portable: test-clang $(LAB_TARGETS)

test-clang:
	$(MAKE) BUILD=$(BUILD)/clang CC=clang CFLAGS="$(PORTABLE_CFLAGS)" all test-unit

# Each of these toolchains of the lab has a cc, a pkg-config, and a script that runs what they build.
$(LAB_TARGETS): test-%:
	tests/lab/fetch $*
	. tests/lab/common.sh && $(MAKE) BUILD=$(BUILD)/$* CC="$$LAB/$*/cc" PKG_CONFIG="$$LAB/$*/pkg-config" \
		EMULATOR="$$LAB/$*/run" CFLAGS="$(PORTABLE_CFLAGS)" all test-unit

# For the scenario that runs it under qemu.
test-wide: static-aarch64
static-aarch64:
	tests/lab/fetch cross-aarch64
	. tests/lab/common.sh && $(MAKE) BUILD=$(BUILD)/cross-aarch64 CC="$$LAB/cross-aarch64/cc" \
		PKG_CONFIG="$$LAB/cross-aarch64/pkg-config" CFLAGS="$(PORTABLE_CFLAGS)" static
