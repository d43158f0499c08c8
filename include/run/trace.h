/* Which program deep inside a command made it fail. Set Command.trace_file, run it, and read that file.
 *
 * ptrace reports only the starts and ends of programs, which costs little. Where it is forbidden, the command runs as
 * usual and the file is not written. */
#pragma once

#include "base/env.h"

typedef struct {
    StrList argv;
    Env env;
    const char *folder;
} TracedProgram;
typedef VEC(TracedProgram) TracedPrograms;

/* The command itself, then the last of its children to fail, then the last of that one's, and so on. */
TracedPrograms trace_read(Arena *arena, const char *trace_file);
