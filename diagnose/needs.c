#include "diagnose/needs.h"

#include "diagnose/name_releases.h"
#include "formats/cuda_names.h"

NeedState need_state(const Observation *observation, const Need *need)
{
    const size_t index = (size_t)(need - observation->workload.project.needs.items);
    const NeedFacts *facts = &observation->facts.needs;
    return index < facts->states.count ? facts->states.items[index] : (NeedState){ANSWER_UNKNOWN};
}

Severity need_severity(const Need *need)
{
    return need->certainty == NEED_CERTAIN  ? SEVERITY_ERROR
           : need->certainty == NEED_LIKELY ? SEVERITY_WARNING
                                            : SEVERITY_NOTE;
}

Version needs_last_release(const Project *project)
{
    Version last = {0};
    VEC_EACH (need, project->needs)
        if (need->kind == NEED_NAME && need->certainty <= NEED_LIKELY)
            last = version_lower(last, name_releases(need->what).last);
    return last;
}

static Answer answer_of(bool yes)
{
    return yes ? ANSWER_YES : ANSWER_NO;
}

static Answer by_canary(const Canary *canary)
{
    return !canary || canary->status == CANARY_SKIP ? ANSWER_UNKNOWN : answer_of(canary->status == CANARY_PASS);
}

/* A name that the headers lack may be another library's, as cudaCheckError is. */
static Answer name_is_met(const Project *project, const Need *need, NeedState state)
{
    const bool is_of_cuda = project->is_self_contained || state.other_arguments || state.in_other_toolkit ||
                            str_contains(need->what, "::") || cuda_name_change(need->what);
    return state.found == ANSWER_NO && !is_of_cuda ? ANSWER_UNKNOWN : state.found;
}

static Answer gpu_is_met(const Observation *observation, const Need *need)
{
    const bool is_spared =
        str_equal(need->replaced_by, "CUDAARCHS") && !str_is_empty(env_get(observation->stack.env, "CUDAARCHS"));
    return answer_of(is_spared || observation->facts.driver.gpus.count);
}

Answer need_is_met(Arena *arena, const Observation *observation, const Need *need)
{
    const Facts *facts = &observation->facts;
    Arch arch;
    switch (need->kind) {
    case NEED_NAME:
        return name_is_met(&observation->workload.project, need, need_state(observation, need));
    case NEED_STANDARD:
        return by_canary(canary_named(observation, str_format(arena, "std-%s", need->what)));
    case NEED_OPENMP:
        return by_canary(canary_find(observation, CANARY_OPENMP));
    case NEED_DRIVER_API:
        return by_canary(canary_find(observation, CANARY_DRIVER_API));
    case NEED_MPI:
        return observation->stack.no_mpi ? ANSWER_UNKNOWN
               : !facts->mpi.wrapper     ? ANSWER_NO
                                         : answer_of(canary_status(observation, CANARY_MPI_C) != CANARY_FAIL);
    case NEED_CUDA_AWARE_MPI:
        return facts->mpi.cuda.built;
    case NEED_ARCH:
        return facts->archs.supported.count && arch_parse_one(need->what, &arch)
                   ? answer_of(arch_list_has(facts->archs.supported, arch))
                   : ANSWER_UNKNOWN;
    case NEED_GPU:
        return gpu_is_met(observation, need);
    case NEED_RELEASE:
    case NEED_HEADER:
    case NEED_LINK:
        break;
    }
    return need_state(observation, need).found;
}
