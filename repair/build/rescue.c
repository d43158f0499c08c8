/* The runs of the command, and what is said between them. */
#include "repair/build/rescuer.h"

#include "base/interrupt.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>

enum { MOST_ROUNDS = 6 };

void rescue_say(Rescuer *rescuer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = str_vformat(rescuer->arena, format, arguments);
    va_end(arguments);
    strlist_push(rescuer->arena, &rescuer->result->story, line);
    if (rescuer->job->say)
        rescuer->job->say(line);
}

static bool run_command(Rescuer *rescuer)
{
    if (rescuer->job->say)
        rescuer->job->say(NULL);
    rescuer->latest = foreground_run(rescuer->arena, rescuer->job->command, rescuer->env);
    rescuer->result->status = foreground_status(&rescuer->latest);
    rescuer->result->runs++;
    if (rescuer->result->status)
        explain_latest_run(rescuer);
    return rescuer->result->status == 0;
}

static void tell_what_is_foreseen(Rescuer *rescuer)
{
    const Delivery *delivery = &rescuer->result->delivery;
    VEC_EACH (fix, delivery->repair.set.fixes)
        if (fix->finding)
            rescue_say(rescuer, "Cured before the build: %s. The cure: %s.", fix->finding->summary, fix->summary);
    const char *home = env_get(rescuer->shell->stack.env, "CUDA_HOME"), *given = env_get(rescuer->env, "CUDA_HOME");
    if (!str_is_empty(home) && given && !str_equal(home, given))
        rescue_say(rescuer, "CUDA_HOME=%s does not hold all of the toolkit in use, so the build gets %s.", home, given);
    VEC_EACH (finding, delivery->examination->findings.list)
        if (finding_bodes_ill(*finding))
            rescue_say(rescuer, "The build may fail: %s.", (*finding)->summary);
    if (delivery->gap)
        rescue_say(rescuer, "The build gets no fix folder: %s", str_replace(rescuer->arena, delivery->gap, "\n", "; "));
}

static void tell_the_cure(Rescuer *rescuer, const Lead *lead)
{
    Arena *arena = rescuer->arena;
    const char *step = step_label(arena, &lead->step);
    rescue_say(rescuer, "%s passes %s:",
               lead->step.form == FORM_IN_A_COPY ? "The build" : str_format(arena, "The build failed in %s. It", step),
               lead->culprits.count    ? "without"
               : lead->fixes.count > 1 ? "with these changes"
                                       : "with this change");
    VEC_EACH (culprit, lead->culprits) {
        const Culprit words = setting_as_culprit(arena, rescuer->env, culprit);
        rescue_say(rescuer, "  %s", words.label);
        if (words.effect)
            rescue_say(rescuer, "    %s", words.effect);
    }
    VEC_EACH (fix, lead->fixes)
        if (!lead->culprits.count)
            rescue_say(rescuer, "  %s", fix->summary);
}

/* False, with nothing changed, when the cures would leave the toolchain worse or cannot be written. */
static bool put_in_effect(Rescuer *rescuer, Fixes more)
{
    DeliveryJob job = rescuer->job->delivery;
    VEC_EACH (fix, rescuer->cures)
        VEC_PUSH(rescuer->arena, &job.given, *fix);
    VEC_EACH (fix, more)
        VEC_PUSH(rescuer->arena, &job.given, *fix);
    Delivery delivery;
    Env env;
    Error error = {0};
    if (!deliver_for_build(&job, rescuer->job->folder, &delivery, &env, &error) || !delivery.folder) {
        rescue_say(rescuer, "That change is not made: %s",
                   error.kind     ? error.message
                   : delivery.gap ? delivery.gap
                                  : "with it, something that works now would not");
        return false;
    }
    rescuer->cures = job.given;
    rescuer->result->delivery = delivery;
    rescuer->env = env;
    return true;
}

/* Gets ready for another run, if the lead calls for one. */
static bool follow(Rescuer *rescuer, const Lead *lead)
{
    switch (lead->kind) {
    case LEAD_CURE: {
        tell_the_cure(rescuer, lead);
        if (!put_in_effect(rescuer, lead->fixes))
            return false;
        rescue_say(rescuer, "Running it again %s ...", lead->culprits.count ? "without that" : "with that");
        return true;
    }
    case LEAD_OWN_ENVIRONMENT:
        rescue_say(rescuer,
                   "The build passes without what cucanary added. Running it again in your own environment ...");
        delivery_of_examination(trial_run(rescuer->job->delivery.now, DEPTH_QUICK), &rescuer->result->delivery);
        rescuer->env = rescuer->job->delivery.now->stack.env;
        return true;
    case LEAD_AFRESH:
        rescue_say(rescuer, "It passed in a fresh copy of the project. Running it again here ...");
        return true;
    default:
        return false;
    }
}

static bool may_search(Rescuer *rescuer)
{
    const Foreground *latest = &rescuer->latest;
    if (!rescuer->job->may_retry || latest->was_stopped || latest->run.end == RUN_NOT_STARTED || interrupt_pending())
        return false;
    if (latest->used_input)
        rescue_say(rescuer, "The command has used up its input, so it is not run again.");
    return !latest->used_input;
}

/* After a run that a lead called for, and that failed as before. Returns whether another search could do better. */
static bool reconsider(Rescuer *rescuer, Lead *lead, const Rescuer *before, const Delivery *delivered)
{
    const char *folder = older_build_folder(rescuer, &lead->step);
    if (lead->kind != LEAD_FLAKY && folder) {
        *lead = (Lead){LEAD_STALE_FOLDER, lead->step, .build_folder = folder};
        return false;
    }
    if (lead->kind == LEAD_FLAKY)
        return false;
    const bool was_one_step = lead->kind == LEAD_CURE && lead->step.form != FORM_IN_A_COPY;
    rescuer->cures = before->cures;
    rescuer->env = before->env;
    rescuer->result->delivery = *delivered;
    rescuer->steps_mislead = true;
    *lead = (Lead){LEAD_NONE};
    return was_one_step && !before->steps_mislead;
}

/* One cure may uncover a second fault, in a later step. */
static Lead search_and_run_again(Rescuer *rescuer)
{
    Lead lead = {LEAD_NONE};
    for (int round = 0; round < MOST_ROUNDS && may_search(rescuer); round++) {
        if (!round)
            rescue_say(rescuer,
                       "The command failed. To find out why, it or its failing step will be run again, for up to %g s; "
                       "--no-retry prevents that.",
                       rescuer->job->budget);
        lead = rescue_search(rescuer);
        const Rescuer before = *rescuer;
        const Delivery delivered = rescuer->result->delivery;
        if (!workspace_is_sound(rescuer->workspace, NULL) || !follow(rescuer, &lead))
            return lead;
        if (run_command(rescuer)) {
            rescue_say(rescuer, "It passed.");
            return lead;
        }
        const char *was = before.latest.run.output, *now = rescuer->latest.run.output;
        const bool is_same =
            failures_are_alike(was, now) && str_equal(logged_cause(&before)->text, logged_cause(rescuer)->text);
        if ((is_same || lead.kind == LEAD_FLAKY) && !reconsider(rescuer, &lead, &before, &delivered))
            return lead;
        lead = (Lead){LEAD_NONE};
    }
    return lead;
}

static void conclude_with(Rescuer *rescuer, const Lead *lead)
{
    Delivery *delivery = &rescuer->result->delivery;
    Examination *shown = ARENA_NEW(rescuer->arena, Examination);
    *shown = *delivery->examination;
    shown->findings = remaining_causes(rescuer, lead);
    delivery->examination = shown;
    delivery->gap = NULL;
    VEC_EACH (fix, delivery->repair.set.fixes)
        if (!rescuer->result->status)
            strlist_push_new(rescuer->arena, &fix->proven_by, PROOF_BY_COMMAND);
}

bool rescue_command(const RescueJob *job, Rescue *rescue, Error *error)
{
    Workspace *workspace = job_workspace(&job->delivery);
    Arena *arena = workspace->arena;
    const BuildCommand *build = &job->delivery.now->workload.project.command;
    Rescuer rescuer = {job,
                       arena,
                       workspace,
                       rescue,
                       job_unwrapped(&job->delivery),
                       .runner = {workspace, .seconds_left = job->budget}};
    *rescue = (Rescue){0};
    if (!deliver_for_build(&job->delivery, job->folder, &rescue->delivery, &rescuer.env, error))
        return false;
    rescuer.machine = rescue->delivery.examination;
    tell_what_is_foreseen(&rescuer);
    if (job->may_retry)
        rescuer.tree = snapshot_take(arena, STRLIST(arena, path_absolute(arena, "."), build->folder), job->command);
    const Lead lead = run_command(&rescuer) ? (Lead){LEAD_NONE} : search_and_run_again(&rescuer);
    if (rescuer.latest.run.end == RUN_NOT_STARTED)
        rescue_say(&rescuer, "cannot run '%s': %s", job->command.items[0], strerror(rescuer.latest.run.code));
    conclude_with(&rescuer, &lead);
    return true;
}
