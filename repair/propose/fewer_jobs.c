/* After a compiler was killed for memory. The failure is not repeated, since that could kill other programs too. */
#include "repair/build/proposer.h"

#include "run/machine.h"
#include "search/command_words.h"

#include <stdlib.h>

/* One file of templates can take nvcc this much. */
enum { GIBIBYTES_A_JOB = 4, GIBIBYTE_SHIFT = 30 };

static const char *fewer_than(Arena *arena, const char *given)
{
    const long jobs = str_is_empty(given) ? machine_cpus(arena) : strtol(given, NULL, 10);
    const long fit = (long)(machine_memory(arena) >> GIBIBYTE_SHIFT) / GIBIBYTES_A_JOB;
    const long fewer = fit < jobs / 2 ? fit : jobs / 2;
    return jobs > 1 || str_is_empty(given) ? str_format(arena, "%ld", fewer > 1 ? fewer : 1) : NULL;
}

static void propose_fewer_jobs(Failure *failure, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const StrList words = command_all_words(arena, failure_command(failure));
    if (failure_cause(failure)->rule->id != FINDING_COMPILER_OUT_OF_MEMORY)
        return;
    for (size_t i = 0; i < words.count; i++) {
        const char *option = str_capture(arena, words.items[i], "^(-j|--jobs=?|--parallel)(?:\\d|$|\\$)");
        const bool is_apart =
            str_equal(option, words.items[i]) && i + 1 < words.count && str_fits(words.items[i + 1], "[0-9$]*");
        const char *word = words.items[is_apart ? i + 1 : i],
                   *fewer = option ? fewer_than(arena, str_capture(arena, word, "(\\d+)$")) : NULL;
        const StrList replacement =
            is_apart ? STRLIST(arena, fewer) : STRLIST(arena, str_format(arena, "-j%s", fewer ? fewer : ""));
        if (fewer)
            candidates_add_one(failure, candidates, (Change){CHANGE_REPLACE_WORD, word, .words = replacement},
                               TRY_AS_A_LINE);
        if (option)
            return;
    }
    /* Ninja runs a job for each CPU unasked. */
    const char *variable =
        str_contains(failure->run.output, "cpp_extension") ? "MAX_JOBS" : "CMAKE_BUILD_PARALLEL_LEVEL";
    const char *fewer = fewer_than(arena, env_get(failure->env, variable));
    if (fewer && str_contains(failure->run.output, "ninja"))
        candidates_add_one(failure, candidates,
                           strlist_has(words, "ninja")
                               ? (Change){CHANGE_REPLACE_WORD, "ninja", .words = STRLIST(arena, "ninja", "-j", fewer)}
                               : (Change){CHANGE_SET, variable, fewer},
                           TRY_AS_A_LINE);
}

const Proposer fewer_jobs_proposer = {propose_fewer_jobs, TURN_AT_ONCE};
