/* A command that names nvcc by its path, as in NVCC=/opt/cuda/bin/nvcc, goes past the fix folder's nvcc and its cures.
 */
#include "repair/build/proposer.h"

#include "base/path.h"
#include "repair/build/build_options.h"

static void propose_folders_nvcc(Failure *failure, Candidates *candidates)
{
    const Delivery *delivery = &failure->build->result->delivery;
    const BuildOptions options =
        delivery->folder && delivery->repair.set.fixes.count ? build_options_read(failure) : (BuildOptions){0};
    VEC_EACH (option, options) {
        const Change *change =
            path_same_file(option->value, delivery->nvcc)
                ? build_option_set(failure, option, path_join(failure->arena, delivery->folder, "bin/nvcc"))
                : NULL;
        if (change)
            candidates_add(failure, candidates, changes_of(failure->arena, change), TRY_ON_COMMAND);
    }
}

const Proposer named_nvcc_proposer = {propose_folders_nvcc, TURN_MENDED_VALUE,
                                      .also_for = BLAME_SOURCE | BLAME_TOOLKIT};
