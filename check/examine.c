#include "check/examine.h"

#include "check/culprits.h"

static void apply_policy(Examination *examination, const Policy *policy)
{
    Arena *arena = examination->findings.arena;
    const NvccFacts *nvcc = &examination->observation->facts.nvcc;
    if (version_is_known(nvcc->version) && !policy_allows_cuda(arena, policy, nvcc->version)) {
        Finding *finding = finding_add(&examination->findings, FINDING_POLICY_VIOLATION, SEVERITY_ERROR,
                                       "the policy does not allow CUDA %s", version_text(arena, nvcc->version));
        finding_evidence(finding, "%s asks for cuda %s", policy->path, policy->cuda);
        finding_remedy(finding, "use a toolkit that it allows in place of %s", nvcc->place.path);
    }
    Findings kept = {.arena = arena};
    VEC_EACH (finding, examination->findings.list) {
        const char *id = catalogue_rule((*finding)->id)->name;
        if (strlist_has(policy->ignore, id))
            strlist_push_new(arena, &examination->ignored, id);
        else
            VEC_PUSH(arena, &kept.list, *finding);
    }
    findings_sort(&kept);
    examination->findings = kept;
}

const Examination *examination_of(Arena *arena, const Observation *observation, const Policy *policy)
{
    Examination *examination = ARENA_NEW(arena, Examination);
    examination->observation = observation;
    examination->findings = diagnose(arena, observation);
    if (policy && observation->workload.depth > DEPTH_FACTS)
        apply_policy(examination, policy);
    return examination;
}

const Examination *examine(const Examiner *examiner, Stack stack, const Workload *workload)
{
    Workspace *workspace = examiner->workspace;
    const Examination *first = examination_of(workspace->arena, observe(workspace, stack, workload), examiner->policy);
    const Culprits culprits = workload->depth > DEPTH_FACTS
                                  ? canaries_seek_culprits(workspace, first, examiner->seeks_few_culprits)
                                  : (Culprits){0};
    if (!culprits.count)
        return first;
    Observation *observation = ARENA_NEW(workspace->arena, Observation);
    *observation = *first->observation;
    observation->culprits = culprits;
    return examination_of(workspace->arena, observation, examiner->policy);
}

const char *examination_gap(const Examination *examination)
{
    const Observation *observation = examination->observation;
    const Workload *workload = &observation->workload;
    if (observation->stack.in_root && workload_requires(workload, CAPABILITY_GPU) && !workload->against.count)
        return "a GPU is required, and an image has none of its own\nto judge it by a saved node's, add --against";
    if (observation->stack.overlay_left_out)
        return "the image has an overlay, which was left out";
    VEC_EACH (listed, observation->canaries) {
        const Canary *canary = *listed;
        if (canary->required && canary->status == CANARY_SKIP && canary->skip == SKIP_UNABLE)
            return str_format(examination->findings.arena, "\"%s\" is required, and could not be tried: %s%s",
                              canary->title, canary->reason,
                              canary->area == AREA_MPI_RUN || canary->area == AREA_GPU
                                  ? "\nto check only that it builds, add --no-run"
                                  : "");
    }
    return NULL;
}

Verdict examination_verdict(const Examination *examination, bool strict)
{
    return findings_fail(&examination->findings, strict) ? VERDICT_FAIL
           : examination_gap(examination)                ? VERDICT_NONE
                                                         : VERDICT_PASS;
}
