/* Gives the build a toolkit in NVIDIA's layout, or the stack's own folders on the paths that gcc, ld and the loader
 * search. A build may need two of those, such as the toolkit's headers and CCCL's. */
#include "repair/build/proposer.h"

#include "base/path.h"
#include "search/step.h"

static Fixes missing_folders(const Failure *failure, const FixSet *set)
{
    Arena *arena = set->arena;
    const Facts *facts = &set->toolkit->facts;
    const char *mpi_libraries = path_parent(arena, facts->mpi.library);
    const struct {
        Layer layer;
        const char *variable, *folder;
    } folders[] = {
        {LAYER_COMPILE, "CPATH", facts->headers.own},
        {LAYER_COMPILE, "CPATH", path_join(arena, facts->headers.own, "cccl")},
        {LAYER_COMPILE, "CPATH", path_parent(arena, facts->mpi.wrapper ? facts->mpi.wrapper->header : NULL)},
        {LAYER_LINK, "LIBRARY_PATH", facts->libraries.own},
        {LAYER_LINK, "LIBRARY_PATH", facts->libraries.own_stubs},
        {LAYER_LINK, "LIBRARY_PATH", mpi_libraries},
        {LAYER_LOAD, "LD_LIBRARY_PATH", facts->libraries.own},
        {LAYER_LOAD, "LD_LIBRARY_PATH", mpi_libraries},
        {LAYER_LOAD, "LD_LIBRARY_PATH", path_parent(arena, facts->build.cxx.compiler.cxx_library)},
    };
    Fixes fixes = {0};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (failure_may_lie_in(failure, folders[i].layer, folders[i].layer))
            fixes_add_folder(failure, set, folders[i].variable, folders[i].folder, &fixes);
    return fixes;
}

static void propose_stack_folders(Failure *failure, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const FixSet set = build_fix_set(failure->build);
    if (!set.toolkit)
        return;
    build_say(failure->build, "Trying %s with additions.", step_label(arena, failure->step));
    Fixes layout = {0};
    if (!failure->build->result->delivery.folder)
        fixes_add_for(&set, FINDING_MISSING_SETTING, (Cause){CAUSE_TOOLKIT_PLACE, "CUDA_HOME"}, &layout);
    candidates_add(failure, candidates, changes_of_fixes(arena, layout, EVIDENCE_DOCUMENTED), TRY_ON_CHEAPEST);
    candidates_add(failure, candidates, changes_of_fixes(arena, missing_folders(failure, &set), EVIDENCE_DOCUMENTED),
                   TRY_ON_CHEAPEST);
}

const Proposer stack_folders_proposer = {propose_stack_folders, TURN_STACK_FOLDERS};
