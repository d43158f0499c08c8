/* Faults in the source tree that is about to be built. */
#include "diagnose/diagnosis.h"

#include "base/text.h"
#include "diagnose/source.h"

static void detect_source(Diagnosis *diagnosis)
{
    const Facts *facts = diagnosis->facts;
    judge_source(diagnosis->findings, &facts->source, facts->nvcc.version, facts->archs.supported);
}

/* Many a submodule is optional, so this is no error. */
static void detect_empty_submodules(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const NeedFacts *needs = &diagnosis->facts->needs;
    const char *tree = diagnosis->observation->workload.project.folder;
    if (!needs->empty_submodules.count)
        return;
    const char *names = text_shorten(arena, strlist_join(arena, needs->empty_submodules, ", "), 200);
    Finding *finding = finding_add(diagnosis->findings, FINDING_SUBMODULE_NOT_FETCHED, SEVERITY_WARNING,
                                   "a submodule was not fetched: %s", names);
    finding_evidence(finding, ".gitmodules lists %s, and nothing is in there", names);
    if (needs->is_git_checkout)
        finding_remedy(finding, "git -C %s submodule update --init --recursive", text_shell_word(arena, tree));
    else
        finding_remedy(finding, "this copy is no git checkout: get the project with git clone --recursive");
}

static bool is_of_the_toolkit(const Diagnosis *diagnosis, const Finding *finding)
{
    VEC_EACH (name, finding->canaries) {
        const Canary *canary = canary_named(diagnosis->observation, *name);
        if (canary->area != AREA_CUDA && canary->id != CANARY_MPI_NVCC && canary->id != CANARY_MPI_WRAPPER_LINK)
            return false;
    }
    return finding->canaries.count || finding->id == FINDING_NVCC_NOT_FOUND || finding->id == FINDING_NVCC_NOT_ON_PATH;
}

/* A fault in what the described build does not use must not look like the reason why it fails. */
static void lower_what_is_unused(Diagnosis *diagnosis)
{
    const Observation *observation = diagnosis->observation;
    const bool needs_no_toolkit = workload_needs_no_toolkit(&observation->workload) && !observation->stack.nvcc;
    VEC_EACH (listed, diagnosis->findings->list) {
        Finding *finding = *listed;
        const bool is_idle_lto = finding->id == FINDING_DEVICE_LTO_BROKEN && finding->severity == SEVERITY_WARNING &&
                                 observation->workload.project.habits.never_optimises_links;
        if (!is_idle_lto && !(needs_no_toolkit && is_of_the_toolkit(diagnosis, finding)))
            continue;
        finding->severity = SEVERITY_NOTE;
        finding_evidence(finding, "this build %s", needs_no_toolkit ? "uses MPI, and no CUDA" : "shows no -dlto");
    }
}

const Detector source_detectors[] = {
    {.detect = detect_source, .order = ORDER_ADVICE},
    {.detect = detect_empty_submodules, .order = ORDER_ADVICE + 7},
    {.detect = lower_what_is_unused, .order = ORDER_ADVICE + 99},
    {0},
};
