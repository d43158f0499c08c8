#include "repair/build/state.h"

#include "check/stacks.h"
#include "repair/deliver/common.h"
#include "repair/fetch/supply.h"
#include "repair/toolchain/staging.h"

#include <string.h>

void build_say(Build *build, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = str_vformat(build->arena, format, arguments);
    va_end(arguments);
    strlist_push(build->arena, &build->result->story, line);
    build->last_said = clock_now();
    if (build->job->say)
        build->job->say(line);
}

void build_say_not_started(Build *build, const Run *run)
{
    build_say(build, "cannot run '%s': %s", build->job->command.items[0], strerror(run->code));
}

void build_show_progress(Build *build)
{
    enum { QUIET_SECONDS = 10 };
    if (!build->job->say || clock_now() - build->last_said < QUIET_SECONDS || build->budget.seconds_left <= 0)
        return;
    build->last_said = clock_now();
    build->job->say(str_format(build->arena, "Still searching, for at most %.0f s more.", build->budget.seconds_left));
}

Env build_user_env(const Build *build)
{
    return build->job->delivery.now->stack.env;
}

FixSet build_fix_set(const Build *build)
{
    const Delivery *delivery = &build->result->delivery;
    return delivery->folder ? delivery->repair.set : job_first_build_set(&build->job->delivery);
}

/* As the stack's line leaves a shell: `module load` alone, or `cucanary env` after it. */
static Env environment_of_stack(const Build *build, const OfferedStack *offered)
{
    const DeliveryJob job = {trial_on(build->shell, offered->stack)};
    const FixSet set = offered->options.count ? job_first_build_set(&job) : (FixSet){0};
    return set.toolkit ? repair_stage(build->workspace, &set, offered->stack).env : offered->stack.env;
}

static Env environment_of_supply(const Build *build, const Supply *supply)
{
    return repair_stage(build->workspace, &supply->repair.set, job_unwrapped(&supply->job)->stack).env;
}

Env build_environment_with(const Build *build, Arena *arena, Changes changes)
{
    Env env = changes_have(changes, CHANGE_OWN_ENVIRONMENT) ? build_user_env(build) : build->env;
    FixSet set = changes_have(changes, CHANGE_FIX) ? build_fix_set(build) : (FixSet){0};
    VEC_EACH (change, changes)
        if ((*change)->supply)
            return changes_apply(arena, changes, environment_of_supply(build, (*change)->supply));
        else if ((*change)->fix && set.toolkit)
            set = fix_set_with(&set, (*change)->fix);
        else if ((*change)->stack)
            env = environment_of_stack(build, (*change)->stack);
    return changes_apply(arena, changes,
                         set.toolkit ? repair_stage(build->workspace, &set, build->shell->stack).env : env);
}
