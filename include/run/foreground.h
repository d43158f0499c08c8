/* Runs the user's own command as a shell would, and keeps a copy of the start and the end of what it prints.
 *
 * It stays in our process group and has our standard input, so Ctrl-C, Ctrl-Z and prompts work as usual. Where our
 * output is a terminal, so is its own, and a pager can read keys there. Signals that are sent to us alone are passed
 * on. What it leaves running, such as a compiler cache's server, is left alone, and its output goes on arriving. */
#pragma once

#include "run/process.h"

#include <sys/types.h>

enum { FOREGROUND_OUTPUT_KEPT = 2 << 20 };

typedef struct {
    Run run;          /* `output` has both streams */
    bool was_stopped; /* by a signal that asks to end, or because nobody reads its output: that is no failure */
    bool used_input;  /* it took from a pipe on standard input, which a second run would find empty */
} Foreground;

/* With `cucanary build <answers.txt`, each call gives the command that file from the same offset. After the call,
 * running out of memory ends this program with the command's status. */
Foreground foreground_run(Arena *arena, StrList argv, Env env);
/* Whether standard input is a regular file. `*offset` is then where the first run began to read it, or will. */
bool foreground_input_file(off_t *offset);
/* As a shell's $?. */
int foreground_status(const Foreground *foreground);
