/* Gives a makefile's variable another value, and keeps what the build adds to it. An argument of make overrides every
 * assignment, so `make FLAGS=-a` also cancels `FLAGS += -Iinclude`, and the FLAGS of each makefile below. */
#pragma once

#include "repair/build/build_options.h"

typedef struct {
    const char *value; /* NULL if every way would lose a flag */
    bool by_environment;
} MakeSetting;

/* `value` is to stand in the place of this one assignment's. `make -n` shows which way loses nothing. */
MakeSetting make_setting_for(const Failure *failure, const BuildOption *option, const char *value);
