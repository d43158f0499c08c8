VERSION := 0.3.0
PREFIX ?= /usr/local
BUILD ?= build
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g

PARTS := base run formats store project search probe diagnose check fixups repair report site cli
PACKAGES := libelf yaml-0.1 jansson libmd zlib libpcre2-8 libseccomp
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wvla -Wformat=2 \
	-Wno-missing-field-initializers
PROJECT_FLAGS = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DCUCANARY_VERSION='"$(VERSION)"' -pthread \
	-Iinclude -iquote . -I$(BUILD)/generated $(WARNINGS) $(shell $(PKG_CONFIG) --cflags $(PACKAGES))
# libsupc++, which comes with g++, has the demangler. libunistring has no pkg-config file.
LIBRARIES = $(shell $(PKG_CONFIG) $(1) --libs $(PACKAGES)) -lunistring -lsupc++ -pthread

SOURCES := $(sort $(filter-out probe/canary/programs/%,$(wildcard $(PARTS:=/*.c) $(PARTS:=/*/*.c) $(PARTS:=/*/*/*.c))))
RULES := $(sort $(wildcard diagnose/rules/*.yaml))
EMBEDDED := $(sort $(wildcard diagnose/*/*.yaml */tables/*.tsv project/*/*.yaml nvcc.profile.d/*.profile probe/canary/programs/*.* probe/canary/programs/*/* */templates/*))
# A file in one of these folders is registered by being there.
FOLDER_OF_command := cli/commands
FOLDER_OF_cure := repair/cures
FOLDER_OF_detector := diagnose/detectors
FOLDER_OF_proposer := repair/propose
FOLDER_OF_mpi_vendor := probe/mpi/vendors
GENERATED := $(addprefix $(BUILD)/generated/,finding_ids.h command_list.h cure_list.h detector_list.h mpi_vendor_list.h \
	proposer_list.h)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/generated/embedded_files.o $(BUILD)/generated/shapes.o
PLAIN_DATA := $(sort $(wildcard $(patsubst %,include/%/*.h,base run formats project probe)))
COMPILE = $(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

.PHONY: all static clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/cucanary
static: $(BUILD)/cucanary-static

$(BUILD)/cucanary: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call LIBRARIES)

$(BUILD)/cucanary-static: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -static -s -o $@ $^ $(call LIBRARIES,--static)

$(BUILD)/libcucanary.a: $(filter-out $(BUILD)/cli/main.o,$(OBJECTS))
	rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/%.o: %.c $(BUILD)/generated/flags | $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE)

# cmocka 2 deprecates assertions whose successors cmocka 1 lacks.
$(BUILD)/tests/unit/%.o: PROJECT_FLAGS += -Wno-deprecated-declarations

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c $(BUILD)/generated/flags | $(GENERATED)
	$(COMPILE)

# Writes a command's output to the target only when it differs, so that nothing is rebuilt in vain.
update = @mkdir -p $(@D) && { $(1); } >$@.new && { cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }

$(BUILD)/generated/flags: FORCE
	$(call update,echo $(CC) $(VERSION) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS))
$(BUILD)/generated/embedded_files.c: FORCE
	$(call update,tools/embed $(EMBEDDED))
$(BUILD)/generated/shapes.c: FORCE
	$(call update,tools/shapes Observation MpiVendor $(PLAIN_DATA))
$(BUILD)/generated/finding_ids.h: FORCE
	$(call update,tools/finding-ids $(RULES))
$(BUILD)/generated/%_list.h: FORCE
	$(call update,printf 'LISTED(%s)\n' $(basename $(notdir $(sort $(wildcard $(FOLDER_OF_$*)/*.c)))))

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard make/*.mk))
-include $(OBJECTS:.o=.d)
