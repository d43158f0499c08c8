/* Takes away flags that the build itself gives the step, as when a makefile hands nvcc's -Xcompiler to gcc too. */
#include "repair/build/proposer.h"

#include "formats/options.h"
#include "repair/build/build_options.h"
#include "search/complaints.h"
#include "search/step.h"

static bool must_stay(const char *option)
{
    return *option != '-' || str_fits(option, "-c -dc -shared -x*") || option_has(option, OPTION_OUTPUT) ||
           option_has(option, OPTION_CHOSEN) || option_has(option, OPTION_SWITCH);
}

static void propose_own_flags(Failure *failure, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const StrList argv = failure->step_runs_alone ? failure->step->argv : (StrList){0};
    const char *complaints = complaints_in(arena, failure->run.output);
    const char *command = strlist_join(arena, failure_command(failure), " ");
    Changes named = {0}, all = {0};
    for (size_t at = 1, length; at < argv.count; at += length) {
        /* What follows a refused -Xcompiler is meant for this very tool. */
        length = str_starts(argv.items[at], "-X") && complaints_refuse_flag(arena, complaints, argv.items[at])
                     ? 1
                     : option_length(argv, at);
        const StrList words = {argv.items + at, length};
        const char *option = strlist_join(arena, words, " ");
        const bool is_named = complaints_name_flag(arena, complaints, option);
        /* Without the project's own folder, library or definition, a step would hardly build what is wanted. */
        const bool is_projects_folder = option_has(option, OPTION_PLACE) && !str_contains(command, option);
        if (must_stay(option) || (!is_named && (is_projects_folder || str_fits(option, "-[lD]*"))))
            continue;
        const Change *change =
            change_new(arena, (Change){CHANGE_DROP_WORD, .value = option, .words = words,
                                       .evidence = is_named ? EVIDENCE_SEEN : EVIDENCE_DOCUMENTED,
                                       .origin = is_named ? build_text_origin(failure, option) : NULL});
        VEC_PUSH(arena, &all, change);
        if (is_named)
            VEC_PUSH(arena, &named, change);
    }
    candidates_add(failure, candidates, named, TRY_ON_STEP);
    candidates_add(failure, candidates, all, TRY_ON_STEP);
}

const Proposer own_flags_proposer = {propose_own_flags, TURN_OWN_FLAGS, .also_for = BLAME_SOURCE};
