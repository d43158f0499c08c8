/* Judges each attempt of the offload and clang canaries by the catalogue's signatures. */
#include "diagnose/diagnosis.h"

#include "base/text.h"
#include "diagnose/signature.h"

static const char *compiler_of(const Run *run)
{
    return run->argv.items[0];
}

/* Beside a build that works, a failure is a warning when flags cured it, and a note when another compiler did. */
static Severity severity_of(const Canary *canary, const Run *run)
{
    if (canary->status == CANARY_FAIL)
        return run == canary->failure ? SEVERITY_ERROR : SEVERITY_NOTE;
    const Run *last = canary->runs.items[canary->runs.count - 1];
    return str_equal(compiler_of(run), compiler_of(last)) ? SEVERITY_WARNING : SEVERITY_NOTE;
}

static void judge_attempt(Diagnosis *diagnosis, const Canary *canary, const Run *run)
{
    Arena *arena = diagnosis->arena;
    SignatureMatch match;
    if (run_passed(run) || run->end != RUN_EXITED || !signature_judge(arena, run->output, &match))
        return;
    /* clang guessed the PTX version; the toolkit itself is whole. */
    if (canary->status == CANARY_PASS && match.id == FINDING_MIXED_TOOLKITS)
        return;
    const Severity severity = severity_of(canary, run);
    Finding *finding = findings_match(diagnosis->findings, &(Finding){.id = match.id, .subject = canary->name});
    if (!finding) {
        finding = finding_add_titled(diagnosis->findings, match.id, severity);
        finding->subject = canary->name;
    }
    finding_raise(finding, severity);
    finding_evidence(finding, "%s: %s", compiler_of(run), text_shorten(arena, match.line, 200));
    if (canary->status == CANARY_PASS)
        finding_remedy(finding, "build with %s", text_shell_line(arena, canary->working_command));
    else if (run == canary->failure)
        diagnosis_explain(diagnosis, finding, canary);
}

static void judge(Diagnosis *diagnosis, CanaryId id, const char *wanted)
{
    const Canary *canary = canary_find(diagnosis->observation, id);
    if (!canary || (canary->status != CANARY_PASS && !diagnosis_is_open(diagnosis, canary)))
        return;
    VEC_EACH (run, canary->runs)
        judge_attempt(diagnosis, canary, *run);
    if (canary->runs.count)
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_OFFLOAD_COMPILER_NOT_FOUND, SEVERITY_ERROR,
                                   "%s needs %s", canary->title, wanted);
    finding->subject = canary->name;
    finding_evidence(finding, "there is none in CXX, in CC or on PATH");
    diagnosis_explain(diagnosis, finding, canary);
}

static void detect_offload(Diagnosis *diagnosis)
{
    judge(diagnosis, CANARY_OFFLOAD, "clang++ or g++");
    judge(diagnosis, CANARY_CLANG_CUDA, "clang++");
}

const Detector offload_detectors[] = {
    {.detect = detect_offload, .order = ORDER_GPU},
    {0},
};
