#include "check/trial.h"

#include "base/interrupt.h"

Trial *trial_new(const Examiner *examiner, Stack stack, const Workload *workload)
{
    Trial *trial = ARENA_NEW(examiner->workspace->arena, Trial);
    *trial = (Trial){examiner, stack, *workload};
    return trial;
}

Trial *trial_on(const Trial *trial, Stack stack)
{
    return trial_new(trial->examiner, stack, &trial->workload);
}

const Examination *trial_run(Trial *trial, Depth depth)
{
    if (!trial->at_depth[depth]) {
        Workload workload = trial->workload;
        workload.source = depth < workload.depth ? NULL : workload.source;
        workload.depth = depth;
        trial->at_depth[depth] = trial->examiner->examine(trial->examiner, trial->stack, &workload);
    }
    return trial->at_depth[depth];
}

const Facts *trial_facts(Trial *trial, Depth depth)
{
    return &trial_run(trial, depth)->observation->facts;
}

static bool is_unfinished(const Canary *canary)
{
    const Run *run = canary ? canary->failure : NULL;
    return run && (run->end == RUN_TIMED_OUT || run->end == RUN_INTERRUPTED ||
                   (run->end == RUN_NOT_STARTED && errno_is_shortage(run->code)));
}

static const Canary *first_unfinished(Canaries canaries)
{
    VEC_EACH (canary, canaries)
        if ((*canary)->required && is_unfinished(*canary))
            return *canary;
    return NULL;
}

const Canary *trial_unfinished_canary(const Examination *examination)
{
    const Canary *canary = first_unfinished(examination->observation->canaries);
    return canary ? canary : first_unfinished(examination->observation->products);
}

static bool was_left_out(const Canary *canary)
{
    return canary->status == CANARY_SKIP && canary->skip == SKIP_LEFT_OUT;
}

/* It might have passed, had it been run. */
static bool is_untried(const Canary *canary)
{
    return was_left_out(canary) && !canary->ruled_out;
}

static const Finding *unmatched_error(const Examination *before, const Finding *finding)
{
    const Finding *same = findings_match(&before->findings, finding);
    return finding->severity == SEVERITY_ERROR && !(same && same->severity == SEVERITY_ERROR) ? finding : NULL;
}

/* Whether a quick `before` is enough to compare with: each canary that it left out has passed in `after` or is still
 * left out, and `after` has no new error. */
static bool is_deep_enough(const Examination *before, const Examination *after)
{
    VEC_EACH (was, before->observation->canaries) {
        const Canary *now = canary_named(after->observation, (*was)->name);
        if (is_untried(*was) && (!now || (now->status != CANARY_PASS && !is_untried(now))))
            return false;
    }
    VEC_EACH (finding, after->findings.list)
        if (unmatched_error(before, *finding))
            return false;
    return true;
}

static TrialOutcome compare_canary(const Canary *was, const Canary *now)
{
    if (now && now->status == CANARY_PASS)
        return TRIAL_NO_WORSE;
    /* An optional canary that hangs both with and without the change, as under a site's launcher, must not bar every
     * fix. */
    if (is_unfinished(was) != is_unfinished(now))
        return TRIAL_PROVES_NOTHING;
    return was->status == CANARY_PASS || (is_untried(was) && (!now || now->ruled_out)) ? TRIAL_LOST_CANARY
                                                                                       : TRIAL_NO_WORSE;
}

/* Whether an earlier error hid this one: each of its canaries had failed or been blocked before. */
static bool was_hidden(const Examination *before, const Finding *error)
{
    VEC_EACH (name, error->canaries) {
        const Canary *was = canary_named(before->observation, *name);
        if (!was || !(was->status == CANARY_FAIL || (was->status == CANARY_SKIP && was->skip == SKIP_BLOCKED)))
            return false;
    }
    return error->canaries.count && findings_fail(&before->findings, false);
}

static Judgement compare(const Examination *before, const Examination *after)
{
    Judgement judgement = {TRIAL_NO_WORSE, after};
    VEC_EACH (was, before->observation->canaries) {
        const Canary *now = canary_named(after->observation, (*was)->name);
        const TrialOutcome outcome = compare_canary(*was, now);
        if (outcome == TRIAL_PROVES_NOTHING)
            return (Judgement){outcome, after, is_unfinished(now) ? now : *was};
        if (outcome == TRIAL_LOST_CANARY && !judgement.canary)
            judgement = (Judgement){outcome, after, now ? now : *was};
    }
    VEC_EACH (finding, after->findings.list)
        if (judgement.outcome == TRIAL_NO_WORSE && unmatched_error(before, *finding) && !was_hidden(before, *finding))
            judgement = (Judgement){TRIAL_NEW_ERROR, after, .error = *finding};
    return judgement;
}

static bool was_cut_short(const Trial *trial)
{
    return interrupt_pending() || trial->examiner->workspace->error.kind;
}

Judgement trial_compare(Trial *before, Trial *after, Depth depth)
{
    const Examination *result = trial_run(after, depth);
    const Canary *unfinished = trial_unfinished_canary(result);
    if (unfinished || was_cut_short(after))
        return (Judgement){TRIAL_PROVES_NOTHING, result, unfinished};
    const Examination *baseline = trial_run(before, before->at_depth[depth] ? depth : DEPTH_QUICK);
    if (!trial_unfinished_canary(baseline) && !is_deep_enough(baseline, result))
        baseline = trial_run(before, depth);
    unfinished = trial_unfinished_canary(baseline);
    if (was_cut_short(before) || unfinished)
        return (Judgement){TRIAL_PROVES_NOTHING, result, unfinished};
    return compare(baseline, result);
}
