#include "repair/build/repairs.h"

#include "repair/build/causes.h"
#include "repair/deliver/common.h"
#include "repair/fetch/supply.h"
#include "search/step.h"

static void tell(const Failure *failure, Changes changes)
{
    Build *build = failure->build;
    Arena *arena = build->arena;
    if (failure->step->parent || step_kind(failure->step))
        build_say(build, "The build %s in %s. It passes:", build->rehearsal ? "fails" : "failed",
                  step_label(arena, failure->step));
    else
        build_say(build, "The command passes:");
    VEC_EACH (listed, changes) {
        const Change *change = *listed;
        const bool is_a_setting = change_takes_a_setting(change);
        if (change->fix)
            build_say(build, "  with this change: %s", change->fix->summary);
        else if (change->kind == CHANGE_OWN_ENVIRONMENT)
            build_say(build, "  in your own environment, without what cucanary added");
        else if (is_a_setting)
            build_say(build, "  without %s", setting_label(arena, failure->env, change));
        else if (change->kind != CHANGE_SET_ASIDE)
            build_say(build, "  with a line that %s", change_effect(arena, change, failure->env));
        if (is_a_setting && setting_effect(arena, change))
            build_say(build, "    %s", setting_effect(arena, change));
    }
}

/* Why the rule of the canaries refused the fixes. */
static const char *refusal_of(Arena *arena, const Delivery *delivery)
{
    const Judgement *refusal = &delivery->repair.refusal;
    if (delivery->gap)
        return delivery->gap;
    if (refusal->canary)
        return str_format(arena, "with it, \"%s\" would no longer pass", refusal->canary->title);
    return refusal->error ? str_format(arena, "with it, %s", refusal->error->summary)
                          : "no fix folder can be made for this toolkit";
}

static DeliveryJob job_with(const Build *build, Fixes more)
{
    DeliveryJob job = build->job->delivery;
    job.given = (Fixes){0};
    VEC_EACH (fix, build->repairs)
        VEC_PUSH(build->arena, &job.given, *fix);
    VEC_EACH (fix, more)
        VEC_PUSH(build->arena, &job.given, *fix);
    return job;
}

static DeliveryJob job_of_supply(const Build *build, const Supply *supply, bool is_untried)
{
    VEC_EACH (fix, supply->job.given)
        if (!fix->proven_by.count && !is_untried)
            fix->proven_by = STRLIST(build->arena, PROOF_BY_STEP);
    return supply->job;
}

/* Later searches start from the fetched toolkit, and know what it has. */
static void go_on_with(Build *build, const Supply *supply)
{
    BuildJob *job = ARENA_NEW(build->arena, BuildJob);
    *job = *build->job;
    job->delivery.now = supply->job.now;
    build->job = job;
    build->shell = job_unwrapped(&job->delivery);
    build->machine = build->result->delivery.examination;
}

bool repairs_put_in_effect(const Failure *failure, const FailureAnswer *answer)
{
    Build *build = failure->build;
    if (!answer->is_untried)
        tell(failure, answer->changes);
    if (answer->kind == ANSWER_IS_REPAIR && changes_have(answer->changes, CHANGE_OWN_ENVIRONMENT)) {
        delivery_of_examination(trial_run(build->job->delivery.now, DEPTH_QUICK), &build->result->delivery);
        build->env = build_user_env(build);
        return true;
    }
    const Fixes more = fixes_for(failure, answer);
    if (!more.count)
        return true;
    const Supply *supply = answer->changes.items[0]->supply;
    const DeliveryJob job = supply ? job_of_supply(build, supply, answer->is_untried) : job_with(build, more);
    Delivery delivery;
    Env env;
    Error error = {0};
    if (!deliver_for_build(&job, build->job->folder, &delivery, &env, &error) || !delivery.folder) {
        build_say(build, "That change is not made: %s.",
                  error.kind ? error.message : refusal_of(build->arena, &delivery));
        return false;
    }
    build->has_chosen_fixes |= answer->kind == ANSWER_IS_CHOICE;
    build->repairs = job.given;
    build->result->delivery = delivery;
    build->env = env;
    if (supply)
        go_on_with(build, supply);
    return true;
}
