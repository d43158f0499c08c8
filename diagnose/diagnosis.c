#include "diagnose/diagnosis.h"

#include "base/text.h"

bool diagnosis_is_open(const Diagnosis *diagnosis, const Canary *canary)
{
    VEC_EACH (explained, diagnosis->explained)
        if (*explained == canary)
            return false;
    return canary && canary->status == CANARY_FAIL;
}

const Canary *diagnosis_open_failure(const Diagnosis *diagnosis, CanaryId id)
{
    const Canary *canary = canary_find(diagnosis->observation, id);
    return diagnosis_is_open(diagnosis, canary) ? canary : NULL;
}

void diagnosis_explain(Diagnosis *diagnosis, Finding *finding, const Canary *canary)
{
    if (!diagnosis_is_open(diagnosis, canary))
        return;
    VEC_PUSH(diagnosis->arena, &diagnosis->explained, canary);
    if (canary->required)
        finding->severity = SEVERITY_ERROR;
    if (!finding->canaries.count && canary->failure)
        finding_evidence(finding, "seen as: %s", text_shorten(diagnosis->arena, canary->reason, 200));
    strlist_push(diagnosis->arena, &finding->canaries, canary->name);
}

static bool failed_at_a_link(const Canary *canary)
{
    static const char *const compile_only[] = {"-c", "-dc", "-ptx", "-E", "--dryrun"};
    for (size_t i = 0; canary->failure && i < COUNT_OF(compile_only); i++)
        if (strlist_has(canary->failure->argv, compile_only[i]))
            return false;
    return canary->failure && canary->id != CANARY_PROGRAM_STARTS;
}

static bool is_in_set(const Canary *canary, FailureSet set)
{
    switch (set) {
    case FAILURES_OF_NVCC:
        return canary->area == AREA_CUDA;
    case FAILURES_OF_LINKS:
        return canary->area == AREA_CUDA && failed_at_a_link(canary);
    case FAILURES_OF_MPI:
        return canary->area == AREA_MPI_BUILD || canary->area == AREA_MPI_RUN;
    case FAILURES_ALL:
        break;
    }
    return canary->area != AREA_MACHINE;
}

void diagnosis_explain_set(Diagnosis *diagnosis, Finding *finding, FailureSet set, const char *text)
{
    VEC_EACH (canary, diagnosis->observation->canaries)
        if (is_in_set(*canary, set) && (!text || canary_failed_with(*canary, text)))
            diagnosis_explain(diagnosis, finding, *canary);
}

Severity diagnosis_severity(const Diagnosis *diagnosis, Capability capability)
{
    return workload_requires(&diagnosis->observation->workload, capability) ? SEVERITY_ERROR : SEVERITY_WARNING;
}

const char *diagnosis_entry_naming(const Diagnosis *diagnosis, const char *variable, const char *folder)
{
    const StrList entries = env_list(diagnosis->arena, diagnosis->env, variable);
    VEC_EACH (entry, entries)
        if (seen_same_file(diagnosis->facts->paths, *entry, folder))
            return *entry;
    return NULL;
}

const char *diagnosis_profile_place(const Diagnosis *diagnosis, const char *variable, const char *part)
{
    const ProfileFacts *profile = &diagnosis->facts->profile;
    const Assignment *assignment = profile_last(&profile->parsed, variable, part);
    assignment = assignment ? assignment : profile_last(&profile->parsed, variable, "");
    return assignment ? str_format(diagnosis->arena, "%s:%d", profile->path, assignment->line) : profile->path;
}
