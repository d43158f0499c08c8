/* Turns the log and the result of a search into findings. */
#include "repair/build/rescuer.h"

#include "base/path.h"
#include "base/text.h"
#include "diagnose/culprits.h"
#include "diagnose/log/confirm.h"
#include "repair/cures.h"

void explain_latest_run(Rescuer *rescuer)
{
    Arena *arena = rescuer->arena;
    const Run *run = &rescuer->latest.run;
    Explanation *explanation = &rescuer->explanation;
    const Rule *unknown = catalogue_rule(FINDING_UNRECOGNISED);
    *explanation = (Explanation){0};
    /* Output such as an archive's bytes is no log. */
    if (!log_explain_status(arena, log_reader_of_bytes(arena, run->output, run->output_size), rescuer->result->status,
                            explanation, &(Error){0}) ||
        !explanation->causes.count)
        VEC_PUSH(arena, &explanation->causes,
                 {unknown, true, .text = run_ending(arena, run), .remedy = unknown->remedy});
}

const LogCause *logged_cause(const Rescuer *rescuer)
{
    return &rescuer->explanation.causes.items[0];
}

bool log_blames_the_source(const Rescuer *rescuer)
{
    return logged_cause(rescuer)->rule->id == FINDING_NOT_TOOLCHAIN;
}

static void blame(const Rescuer *rescuer, Finding *finding, const Setting *setting, const FailingStep *step)
{
    const Culprit culprit = setting_as_culprit(rescuer->arena, rescuer->env, setting);
    finding_blame(finding, &culprit, step_label(rescuer->arena, step));
}

static Finding *add_culprit(const Rescuer *rescuer, const FailingStep *step, const Setting *culprit, Findings *findings)
{
    const char *label = step_label(rescuer->arena, step);
    Finding *finding =
        finding_add(findings, FINDING_HARMFUL_SETTING, SEVERITY_ERROR, "%s breaks %s", culprit->cause.variable, label);
    finding->layer = logged_cause(rescuer)->layer;
    blame(rescuer, finding, culprit, step);
    return finding;
}

Fixes cures_of_culprits(const Rescuer *rescuer, const FailingStep *step, Settings culprits)
{
    Arena *arena = rescuer->arena;
    Findings findings = {arena};
    Fixes fixes = {0};
    VEC_EACH (culprit, culprits) {
        const Fixes cures =
            cures_propose(arena, rescuer->machine->observation, add_culprit(rescuer, step, culprit, &findings));
        VEC_EACH (cure, cures) {
            cure->proven_by = STRLIST(arena, PROOF_BY_STEP);
            VEC_PUSH(arena, &fixes, *cure);
        }
    }
    return fixes;
}

static bool says_little(const Finding *finding)
{
    return finding->id == FINDING_UNRECOGNISED || finding->id == FINDING_NOT_TOOLCHAIN ||
           catalogue_rule(finding->id)->is_broad;
}

static Finding *logged_finding(const Rescuer *rescuer, const LogCause *cause)
{
    Arena *arena = rescuer->arena;
    Finding *finding = ARENA_NEW(arena, Finding);
    *finding = confirm_finding(arena, cause, &rescuer->machine->findings).finding;
    finding->layer = cause->layer;
    if (!rescuer->latest.run.output_size)
        finding->evidence =
            STRLIST(arena, str_format(arena, "it printed nothing: %s", run_ending(arena, &rescuer->latest.run)));
    finding->cure = rescuer->job->may_retry ? CURE_NONE : finding->cure;
    return finding;
}

/* The first cause in the log of a failed command is always an error. */
static void add_logged(const Rescuer *rescuer, Findings *findings)
{
    VEC_PUSH(rescuer->arena, &findings->list, logged_finding(rescuer, logged_cause(rescuer)));
    VEC_EACH (cause, rescuer->explanation.causes) {
        Finding *finding = logged_finding(rescuer, cause);
        if (cause->is_error && !findings_find(findings, finding->id))
            VEC_PUSH(rescuer->arena, &findings->list, finding);
    }
}

/* A build may need no nvcc, and the log of one that does says so. */
bool finding_bodes_ill(const Finding *finding)
{
    return finding->severity == SEVERITY_ERROR && finding->id != FINDING_NVCC_NOT_FOUND;
}

/* As when `#if !MPIX_CUDA_AWARE_SUPPORT` leads to an #error in the project's own words. */
static bool warns_of_the_failed_file(const Rescuer *rescuer, const Finding *finding)
{
    return finding->severity == SEVERITY_WARNING && finding->source &&
           str_contains(logged_cause(rescuer)->text, path_name(finding->source));
}

/* What was foreseen says more than a log that names no cause, and a library that is missing too will be wanted next. */
static void add_foreseen(const Rescuer *rescuer, Findings *findings)
{
    const bool leads = says_little(findings->list.items[0]);
    Findings all = {findings->arena};
    VEC_EACH (finding, rescuer->machine->findings.list)
        if (findings_find(findings, (*finding)->id))
            continue;
        else if (finding_bodes_ill(*finding))
            VEC_PUSH(all.arena, leads ? &all.list : &findings->list, *finding);
        else if (leads && warns_of_the_failed_file(rescuer, *finding))
            VEC_PUSH(all.arena, &findings->list, *finding);
    VEC_EACH (finding, findings->list)
        VEC_PUSH(all.arena, &all.list, *finding);
    *findings = all;
}

/* A rule that knows the fault keeps its name and its remedy. */
static void name_culprits(const Rescuer *rescuer, const Lead *lead, Findings *findings)
{
    Finding *known = findings->list.items[0];
    const char *remedy = known->remedy;
    if (!says_little(known) && lead->culprits.count == 1) {
        blame(rescuer, known, lead->culprits.items, &lead->step);
        finding_remedy(known, "%s\nor: %s", remedy, known->remedy);
        return;
    }
    *findings = (Findings){findings->arena};
    VEC_EACH (culprit, lead->culprits)
        finding_evidence(add_culprit(rescuer, &lead->step, culprit, findings), "%s", known->evidence.items[0]);
}

static void add_stale_folder(const Rescuer *rescuer, const Lead *lead, Findings *findings)
{
    Arena *arena = rescuer->arena;
    const char *fix = rescuer->result->delivery.folder;
    Finding *finding =
        finding_add(findings, FINDING_STALE_BUILD_FOLDER, SEVERITY_ERROR,
                    "%s was configured earlier, and keeps the compilers and flags of that time", lead->build_folder);
    finding_evidence(finding, "%s passes with those of today", step_label(arena, &lead->step));
    finding_evidence(finding, "it holds your settings, so it was left alone");
    finding_remedy(finding, "renew it, with any other options that you gave it: %s%s",
                   fix ? str_format(arena, ". %s && ", text_shell_word(arena, path_join(arena, fix, "env.sh"))) : "",
                   renewal_command(rescuer, lead->build_folder));
}

static void add_flaky(const Rescuer *rescuer, Findings *findings)
{
    const Rule *rule = catalogue_rule(FINDING_FLAKY_STEP);
    Finding *finding =
        finding_add(findings, rule->id, rescuer->result->status ? SEVERITY_ERROR : SEVERITY_NOTE, "%s", rule->title);
    finding->layer = logged_cause(rescuer)->layer;
    finding_evidence(finding, "it failed with: %s",
                     text_shorten(rescuer->arena, logged_cause(rescuer)->text, SHOWN_LINE_LIMIT));
    finding_evidence(finding, "it passed too, with nothing changed");
}

static void add_what_was_tried(Rescuer *rescuer, const Lead *lead, Finding *finding)
{
    const char *step = lead->step.form ? step_label(rescuer->arena, &lead->step) : NULL;
    const char *stack = step && !log_blames_the_source(rescuer) && !step_follows_others(&lead->step)
                            ? stack_where_it_passes(rescuer, &lead->step)
                            : NULL;
    if (lead->kind == LEAD_OUT_OF_TIME)
        finding_evidence(finding, "the search for a cure ran out of time; --budget gives it more");
    else if (lead->kind == LEAD_NONE && step)
        finding_evidence(finding, "no setting was found without which %s passes", step);
    if (finding->id == FINDING_UNRECOGNISED)
        finding_remedy(finding, "start from the first error above");
    if (stack)
        finding_remedy(finding, "%s passes on another stack: %s\nor: %s", step, stack, finding->remedy);
}

Findings remaining_causes(Rescuer *rescuer, const Lead *lead)
{
    Findings findings = {rescuer->arena};
    const Foreground *latest = &rescuer->latest;
    const bool passed = !rescuer->result->status;
    if (lead->kind == LEAD_FLAKY || (passed && lead->kind == LEAD_AFRESH && !rescuer->cures.count))
        add_flaky(rescuer, &findings);
    else if (lead->kind == LEAD_STALE_FOLDER)
        add_stale_folder(rescuer, lead, &findings);
    if (findings.list.count || passed || latest->was_stopped || latest->run.end == RUN_NOT_STARTED)
        return findings;
    add_logged(rescuer, &findings);
    if (lead->culprits.count)
        name_culprits(rescuer, lead, &findings);
    else if (!log_blames_the_source(rescuer))
        add_foreseen(rescuer, &findings);
    if (findings.list.count)
        add_what_was_tried(rescuer, lead, findings.list.items[0]);
    return findings;
}
