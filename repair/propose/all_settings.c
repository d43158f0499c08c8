/* Takes many settings away at once, for the minimiser to find the culprit among them. A recording cannot show which
 * variables a program reads. */
#include "repair/build/proposer.h"

#include "search/step.h"

static void add_lists(Failure *failure, Candidates *candidates, TrialScope scope)
{
    const Settings *settings = &failure->settings;
    VEC_PUSH(failure->arena, candidates, {settings->sparable, scope, .may_go_too_far = true});
    VEC_PUSH(failure->arena, candidates, {settings->unchosen, scope, .may_go_too_far = true});
    candidates_add(failure, candidates, settings->with_chosen, scope);
}

static void propose_all_settings(Failure *failure, Candidates *candidates)
{
    enum { QUICK_SECONDS = 15 };
    const StepKind kind = step_kind(failure->step);
    /* A typo should be reported quickly, so an error in the source gets only one trial without the settings. */
    if (failure->blame == BLAME_SOURCE && kind == STEP_COMPILATION) {
        const Changes sparable = failure->settings.sparable;
        const bool is_quick =
            failure_is_recorded(failure) && failure->usual_seconds < QUICK_SECONDS && !failure->leftovers.older_folder;
        candidates_add(failure, candidates, sparable, is_quick ? TRY_ON_COMMAND : TRY_ON_STEP);
        /* Another error shows that the environment matters: the command needs a variable, or there is a second fault.
         */
        if (sparable.count && (is_quick || failure->step_runs_alone) &&
            prover_try(is_quick ? &failure->of_command : &failure->of_step, sparable) == TRIAL_FAILS_OTHERWISE)
            add_lists(failure, candidates, TRY_ON_STEP);
        return;
    }
    build_say(failure->build, "Trying %s without some of the environment's %zu settings.",
              step_label(failure->arena, failure->step), failure->settings.unchosen.count);
    add_lists(failure, candidates, TRY_ON_STEP);
    /* The environment may have chosen the step's words, as through pkg-config, or made its inputs. */
    add_lists(failure, candidates, TRY_ON_COMMAND);
}

const Proposer all_settings_proposer = {propose_all_settings, TURN_ALL_SETTINGS, .also_for = BLAME_SOURCE};
