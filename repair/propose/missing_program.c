/* A makefile names the tools of its author's machine, as in CUDA = /usr/local/cuda-8.0 or CXX = /usr/bin/g++-4.8. */
#include "repair/build/proposer.h"

#include "base/path.h"
#include "repair/build/build_options.h"
#include "repair/build/missing_file.h"
#include "search/step.h"

/* A g++ that the toolkit accepts, the same program on PATH, or the one without a version in its name. */
static const char *replacement_for(const Failure *failure, const char *missing)
{
    Arena *arena = failure->arena;
    VEC_EACH (other, failure->build->machine->observation->facts.host.others)
        if (str_starts(path_name(missing), "g++") && other->vendor == VENDOR_GCC && other->accepted == ANSWER_YES)
            return other->path;
    const char *same = env_which(arena, failure->env, path_name(missing));
    return same ? same : env_which(arena, failure->env, str_capture(arena, path_name(missing), "^(.*?)(?:-[\\d.]+)?$"));
}

static void propose_missing_program(Failure *failure, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const char *missing = missing_program(arena, failure->run.output);
    const char *present = missing ? replacement_for(failure, missing) : NULL;
    const BuildOptions options = present ? build_options_read(failure) : (BuildOptions){0};
    VEC_EACH (option, options) {
        const Change *change = build_option_redirect(failure, option, missing, present);
        if (change)
            candidates_add(failure, candidates, changes_of(arena, change), TRY_AS_A_LINE);
    }
    /* No option may hold the compiler of `-ccbin /usr/bin/gcc-6`, but of two such flags nvcc takes the last. */
    const char *host = failure->build->machine->observation->facts.host.compiler.path;
    const char *words = strlist_join(arena, failure->step->argv, " ");
    if (missing && host &&
        str_equal(path_name(failure->step->argv.items[step_compiler_place(failure->step)]), "nvcc") &&
        str_capture(arena, words, str_format(arena, "-(?:ccbin|compiler-bindir)[ =]\\Q%s\\E", missing)))
        candidates_add_one(
            failure, candidates,
            (Change){CHANGE_ADD_FLAG, .value = str_format(arena, "-ccbin=%s", host), .evidence = EVIDENCE_SEEN},
            TRY_ON_STEP);
}

const Proposer missing_program_proposer = {propose_missing_program, TURN_MENDED_VALUE,
                                           .also_for = BLAME_SOURCE | BLAME_TOOLKIT};
