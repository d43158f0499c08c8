#include "diagnose/diagnose.h"

#include "base/text.h"
#include "diagnose/culprits.h"
#include "diagnose/diagnosis.h"
#include "diagnose/signature.h"

static const Detector *const detector_tables[] = {
#define LISTED(name) name##_detectors,
#include "detector_list.h"
};

/* The detector that comes next after this place in the order, or NULL. */
static const Detector *detector_after(int order)
{
    const Detector *next = NULL;
    for (size_t i = 0; i < COUNT_OF(detector_tables); i++)
        for (const Detector *detector = detector_tables[i]; detector->detect; detector++)
            if (detector->order > order && (!next || detector->order < next->order))
                next = detector;
    return next;
}

static bool is_refuted_by_facts(const Diagnosis *diagnosis, FindingId id)
{
    return catalogue_rule(id)->settled_by_facts && diagnosis->toolkit_known && !findings_find(diagnosis->findings, id);
}

static Finding *cause_already_found(const Diagnosis *diagnosis, FindingId id)
{
    VEC_EACH (finding, diagnosis->findings->list)
        if ((*finding)->canaries.count && ((*finding)->id == id || catalogue_folds_under(id, (*finding)->id)))
            return *finding;
    return NULL;
}

static void blame_flag_variables(const Diagnosis *diagnosis, Finding *finding)
{
    const StrList variables = STRLIST(diagnosis->arena, "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS");
    VEC_EACH (variable, variables)
        if (!str_is_empty(env_get(diagnosis->env, *variable)))
            finding_evidence(finding, "nvcc gets past this without its flag variables: %s=%s", *variable,
                             env_get(diagnosis->env, *variable));
}

static void judge_unexplained(Diagnosis *diagnosis, const Canary *canary)
{
    Arena *arena = diagnosis->arena;
    const Run *run = canary->failure;
    SignatureMatch match;
    const bool matched = run && run->end == RUN_EXITED && signature_judge(arena, run->output, &match) &&
                         !is_refuted_by_facts(diagnosis, match.id);
    Finding *finding = matched ? cause_already_found(diagnosis, match.id) : NULL;
    if (!finding) {
        finding = matched ? finding_add_titled(diagnosis->findings, match.id, SEVERITY_WARNING)
                          : finding_add(diagnosis->findings, FINDING_CANARY_FAILED, SEVERITY_WARNING,
                                        "the canary \"%s\" failed, and no rule explains why", canary->title);
        finding->subject = matched ? NULL : canary->name;
        finding_evidence(finding, "%s",
                         run ? text_shorten(arena, text_shell_line(arena, run->argv), 400) : canary->reason);
    }
    if (run && run->end == RUN_TIMED_OUT) {
        finding->summary = str_format(arena, "the canary \"%s\" did not finish in time", canary->title);
        finding_remedy(finding, "on a busy machine or a slow file system, raise --timeout; otherwise run the command "
                                "by hand to see what hangs");
    }
    if (canary->id == CANARY_NVCC && diagnosis->facts->nvcc.flags_break_it)
        blame_flag_variables(diagnosis, finding);
    diagnosis_explain(diagnosis, finding, canary);
    /* One broken tool fails several canaries in the same way. */
    VEC_EACH (other, diagnosis->observation->canaries)
        if (str_equal((*other)->reason, canary->reason) ||
            (run && (*other)->failure && run->end != RUN_EXITED && (*other)->failure->end == run->end))
            diagnosis_explain(diagnosis, finding, *other);
}

Findings diagnose(Arena *arena, const Observation *observation)
{
    const Facts *facts = &observation->facts;
    Findings findings = {.arena = arena};
    Diagnosis diagnosis = {
        .arena = arena,
        .observation = observation,
        .facts = facts,
        .env = observation->stack.env,
        .findings = &findings,
        .toolkit_known = facts->nvcc.dryrun.commands.count > 0 && facts->nvcc.here,
    };
    for (const Detector *detector = detector_after(0); detector; detector = detector_after(detector->order))
        if (!diagnosis.toolkit_module_is_dead &&
            (observation->workload.depth > DEPTH_FACTS || detector->on_facts_alone) &&
            (diagnosis.toolkit_known || !detector->needs_toolkit) && (facts->mpi.wrapper || !detector->needs_mpi))
            detector->detect(&diagnosis);
    VEC_EACH (canary, observation->canaries)
        if (diagnosis_is_open(&diagnosis, *canary))
            judge_unexplained(&diagnosis, *canary);
    findings_take_culprits(&findings, observation);
    findings_sort(&findings);
    return findings;
}
