/* The `pip` on PATH may belong to another Python than the one that has the package which setup.py imports. */
#include "repair/build/proposer.h"

#include "base/file.h"
#include "base/path.h"
#include "search/command_words.h"

/* A virtual environment's python is a link to the system's, so only their folders tell them apart. */
static bool has_package(Arena *arena, const char *python, const char *package)
{
    return path_glob(arena, path_parent(arena, path_parent(arena, python)),
                     str_format(arena, "lib/python3*/*-packages/%s{,.py}", package))
        .count;
}

static void propose_other_python(Failure *failure, Candidates *candidates)
{
    enum { LONGEST_FIRST_LINE = 255 };
    Arena *arena = failure->arena;
    const char *package = str_capture(arena, failure->run.output, "No module named '(\\w+)");
    const StrList words = command_all_words(arena, failure_command(failure)),
                  pythons = STRLIST(arena, "python", "python3");
    VEC_EACH (word, words) {
        const char *pip = package && str_fits(*word, "pip pip3") && !strlist_has(words, "-m")
                              ? env_which(arena, failure->env, *word)
                              : NULL;
        const char *own = pip ? str_capture(arena, file_head(arena, pip, LONGEST_FIRST_LINE), "^#! *(/\\S+)") : NULL;
        VEC_EACH (python, pythons)
            if (own && !candidates->count && !has_package(arena, own, package) &&
                has_package(arena, env_which(arena, failure->env, *python), package))
                candidates_add_one(failure, candidates,
                                   (Change){CHANGE_REPLACE_WORD, *word, .words = STRLIST(arena, *python, "-m", "pip")},
                                   TRY_AS_A_LINE);
    }
}

const Proposer other_python_proposer = {propose_other_python, TURN_AT_ONCE};
