/* What a failed run's output complains of. */
#pragma once

#include "base/str.h"

/* The end of the output, without the commands that it echoes, which name every flag. */
const char *complaints_in(Arena *arena, const char *output);
/* Whether the complaints hold this text, as a whole name. A text of under four characters would be found by chance. */
bool complaints_name(const char *complaints, const char *text);
/* Tools often quote only a part: "bogus" of -march=bogus, or "--bogus" of -Wl,--bogus. */
bool complaints_name_flag(Arena *arena, const char *complaints, const char *flag);
/* Whether a tool says that it does not know this flag or its value. */
bool complaints_refuse_flag(Arena *arena, const char *complaints, const char *flag);

/* Whether all that `output` complains of is in `failure` too. Paths and numbers do not count. */
bool failures_are_alike(const char *failure, const char *output);
/* Whether the first complaint of `failure` is in `output`, which may have others, as from another job of make -j. */
bool failure_recurs(const char *failure, const char *output);
