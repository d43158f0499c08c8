/* Objects, Fortran modules and lists of dependencies from another compiler or an earlier state of the tree. */
#include "repair/build/proposer.h"

#include "base/path.h"
#include "search/step.h"

#include <unistd.h>

static void propose_clean_build(Failure *failure, Candidates *candidates)
{
    Arena *arena = failure->arena;
    Change clean = {CHANGE_CLEAN, .evidence = EVIDENCE_SEEN};
    bool has_other_products = false;
    VEC_EACH (program, failure->recording.programs)
        VEC_EACH (file, (*program)->files)
            if ((file->uses & FILE_READ) && str_fits(file->path, "*.d *.mod *.gch") && path_is_file(file->path) &&
                path_is_inside(file->path, path_absolute(arena, ".")) && access(file->path, W_OK) == 0) {
                strlist_push_new(arena, &clean.words, file->path);
                has_other_products |= program_is_within(*program, failure->step);
            }
    strlist_extend(arena, &clean.words, failure->leftovers.objects);
    /* A compilation reads no object. And if they were compiled again already, that did not help. */
    if (clean.words.count && (has_other_products || step_kind(failure->step) != STEP_COMPILATION) &&
        !failure->rebuilt.count)
        candidates_add_one(failure, candidates, clean, TRY_ON_COMMAND);
}

const Proposer clean_build_proposer = {propose_clean_build, TURN_CLEAN_BUILD, .also_for = BLAME_SOURCE,
                                       .only_choices = true};
