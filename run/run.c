/* Says how a command went. */
#include "base/text.h"
#include "run/process.h"

#include <string.h>

bool run_passed(const Run *run)
{
    return run && run->end == RUN_EXITED && run->code == 0;
}

const char *run_ending(Arena *arena, const Run *run)
{
    switch (run->end) {
    case RUN_EXITED:
        return str_format(arena, "exit status %d", run->code);
    case RUN_KILLED:
        return str_format(arena, "died of signal %d (%s)", run->code, strsignal(run->code));
    case RUN_NOT_STARTED:
        return str_format(arena, "cannot run '%s': %s", run->argv.items[0], strerror(run->code));
    case RUN_TIMED_OUT:
        return str_format(arena, "timed out after %.0f s%s", run->timeout,
                          *run->hung_in ? str_format(arena, ", hung in '%s'", run->hung_in) : "");
    case RUN_FLOODED:
        return str_format(arena, "stopped after printing over %d MiB", PROCESS_OUTPUT_FLOOD >> 20);
    case RUN_INTERRUPTED:
        break;
    }
    return "interrupted";
}

bool line_reports_error(const char *line)
{
    static const char *const marks[] = {"error",  "fatal",   "not found", "cannot", "denied",
                                        "failed", "no such", "undefined", "signal", "unable"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strcasestr(line, marks[i]))
            return !strcasestr(line, "warning");
    return false;
}

const char *run_first_error(Arena *arena, const Run *run)
{
    if (run->end != RUN_EXITED)
        return run_ending(arena, run);
    /* A launcher's output can be many megabytes, and each of its nodes may ask. */
    enum { SEARCHED = 2 * PROCESS_OUTPUT_KEPT, SHOWN = 400 };
    Arena *lines_arena = arena_new();
    const StrList lines =
        str_split(lines_arena, text_shorten(lines_arena, *run->errors ? run->errors : run->output, SEARCHED), "\n");
    const char *chosen = NULL;
    VEC_EACH (line, lines) {
        if (run->echo_prefix && str_starts(*line, run->echo_prefix))
            continue;
        const bool is_error = line_reports_error(*line);
        if (is_error || !chosen)
            chosen = *line;
        if (is_error)
            break;
    }
    const char *text = chosen ? text_shorten(arena, str_trim(arena, chosen), SHOWN) : run_ending(arena, run);
    arena_free(lines_arena);
    return text;
}
