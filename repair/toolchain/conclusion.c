/* Words what is left after a search. */
#include "repair/cures.h"
#include "repair/toolchain/repair.h"

/* A copy of a finding that the search did not cure. It keeps its advice to run a fix only where a fix folder could cure
 * what the profile could not. */
static Finding *remaining(const Repair *repair, const Finding *finding, RepairScope scope)
{
    Arena *arena = repair->set.arena;
    /* Prefer the finding from before the fixes, whose evidence names the real files and not the staged copies. */
    const Finding *first = findings_match(&repair->unfixed->findings, finding);
    Finding *copy = ARENA_NEW(arena, Finding);
    *copy = first && first->severity == finding->severity ? *first : *finding;
    copy->evidence = strlist_copy(arena, copy->evidence);
    if (copy->cure == CURE_FOLDER && scope == REPAIR_FOR_PROFILE) {
        finding_evidence(copy, "no nvcc.profile can cure this");
    } else if (copy->cure) {
        finding_evidence(copy, "no fix for it could be proven, so none was written");
        copy->cure = CURE_NONE;
    }
    return copy;
}

static void add_refusal_finding(Findings *findings, const Repair *repair)
{
    const Judgement *refusal = &repair->refusal;
    const Fragments site = repair->set.site_fragments;
    Finding *finding =
        finding_add(findings, FINDING_CANARY_FAILED, SEVERITY_ERROR, "nothing was written: with the %s in effect, %s",
                    site.count ? "site's fragments" : "change",
                    refusal->canary ? str_format(findings->arena, "\"%s\" would no longer pass", refusal->canary->title)
                                    : "a new error would appear");
    if (refusal->canary && refusal->canary->status == CANARY_SKIP)
        finding_evidence(finding, "it would be skipped: %s", refusal->canary->reason);
    VEC_EACH (fragment, site)
        finding_evidence(finding, "the site's fragment %s was merged", fragment->name);
    VEC_EACH (cause, refusal->after->findings.list)
        finding_evidence(finding, "%s: %s", (*cause)->summary,
                         (*cause)->evidence.count ? (*cause)->evidence.items[0] : "");
    finding_remedy(finding, "%s",
                   site.count
                       ? "correct or remove the fragment, and run the command again"
                       : "check the options; if a fix folder is out of date, 'cucanary fix --refresh' renews it");
}

/* Errors that show only in the clean environment. They become warnings, since other users may load a module or set a
 * variable that hides them too. */
static void add_hidden_faults(Findings *findings, const Repair *repair)
{
    const Examination *clean = repair->for_everyone;
    if (!clean || canary_status(clean->observation, CANARY_HOST_COMPILER) != CANARY_PASS)
        return;
    cures_assess(clean);
    VEC_EACH (listed, clean->findings.list) {
        if ((*listed)->severity != SEVERITY_ERROR || !(*listed)->canaries.count ||
            findings_find(findings, (*listed)->id))
            continue;
        Finding *finding = remaining(repair, *listed, REPAIR_FOR_PROFILE);
        finding->severity = SEVERITY_WARNING;
        finding_evidence(finding, "your own variables hide this, and other users will meet it");
        VEC_PUSH(findings->arena, &findings->list, finding);
    }
}

const Examination *repair_conclusion(const Repair *repair, RepairScope scope)
{
    Arena *arena = repair->set.arena;
    Examination *shown = ARENA_NEW(arena, Examination);
    *shown = *repair->result;
    shown->findings = (Findings){.arena = arena};
    cures_assess(repair->unfixed);
    cures_assess(repair->result);
    if (repair->end == REPAIR_REFUSED &&
        (repair->refusal.outcome == TRIAL_LOST_CANARY || repair->refusal.outcome == TRIAL_NEW_ERROR))
        add_refusal_finding(&shown->findings, repair);
    VEC_EACH (finding, repair->result->findings.list)
        VEC_PUSH(arena, &shown->findings.list, remaining(repair, *finding, scope));
    add_hidden_faults(&shown->findings, repair);
    findings_sort(&shown->findings);
    return shown;
}

const char *repair_gap(const Repair *repair)
{
    const Canary *canary = repair->refusal.canary;
    /* A tool that hangs with no fix at all is a finding, as it is for `check`. */
    if (repair->refusal.outcome != TRIAL_PROVES_NOTHING || !canary || trial_unfinished_canary(repair->result))
        return NULL;
    return str_format(
        repair->set.arena,
        "nothing was written, since the proof did not finish: \"%s\" %s\non a busy machine, raise --timeout",
        canary->title, canary->reason);
}
