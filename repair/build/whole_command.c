#include "repair/build/whole_command.h"

#include "base/path.h"
#include "formats/variables.h"
#include "repair/build/renewal.h"
#include "search/step.h"
#include "search/step_words.h"

#include <string.h>

static bool spares_objects(const Failure *failure, Changes changes)
{
    VEC_EACH (change, changes)
        if (!change_spares_objects(failure->arena, *change, failure->run.output))
            return false;
    return true;
}

/* Whether CMake or Meson may have written down something that the changes alter: a flag, or what a probe found. */
static bool is_remembered(const Failure *failure, Changes changes)
{
    Arena *arena = failure->arena;
    const Program changed = step_under(arena, failure->step, failure->env, changes_apply(arena, changes, failure->env));
    return !spares_objects(failure, changes) ||
           !str_equal(strlist_join(arena, changed.argv, " "), strlist_join(arena, failure->step->argv, " "));
}

static bool has_passed_with(const Failure *failure, Changes changes)
{
    const Changes passed = failure->passed.changes;
    return failure->passed.arena && passed.count == changes.count && changes.count &&
           memcmp(passed.items, changes.items, changes.count * sizeof *changes.items) == 0;
}

/* The files of earlier runs that the changes may make stale. A refused flag is in no object, but it may have failed a
 * makefile's probe, and so be behind a wrong config.h. */
static StrList files_at_risk(const Failure *failure, Changes changes)
{
    StrList files =
        spares_objects(failure, changes) ? (StrList){0} : strlist_copy(failure->arena, failure->leftovers.objects);
    VEC_EACH (change, changes)
        if ((*change)->kind != CHANGE_SET_ASIDE && (*change)->kind != CHANGE_CLEAN &&
            !variable_has((*change)->variable, VARIABLE_LATE)) {
            strlist_extend(failure->arena, &files, failure->leftovers.products);
            break;
        }
    return files;
}

/* A vendor's object or a go.mod only looks like a product: no line may remove what the trial did not make again. */
static Changes cleaning_only_what_was_remade(const Failure *failure, Changes changes)
{
    Changes narrowed = {0};
    VEC_EACH (change, changes) {
        Change kept = **change;
        if (kept.kind == CHANGE_CLEAN) {
            kept.words = (StrList){0};
            VEC_EACH (path, (*change)->words)
                if (!strlist_has(failure->passed.trial.not_remade, *path))
                    strlist_push(failure->arena, &kept.words, *path);
        }
        VEC_PUSH(failure->arena, &narrowed, change_new(failure->arena, kept));
    }
    return narrowed;
}

/* Objects from before may hold a header or a definition that the changes take away, and would be linked with new ones.
 * So the trial compiles them again, and those that come out otherwise are added to the changes, to be set aside. */
static TrialResult try_whole(Failure *failure, FailureAnswer *answer)
{
    Arena *arena = failure->arena;
    const StrList objects = files_at_risk(failure, answer->changes);
    StrList missed = {0};
    TrialResult result = objects.count == failure->rebuilt.count && has_passed_with(failure, answer->changes)
                             ? TRIAL_PASSES
                             : failure_try_command(failure, answer->changes, objects, &missed);
    /* An object that came with the sources cannot be made, and for a long build there is no time. */
    if (result == TRIAL_FAILS_OTHERWISE && missed.count) {
        StrList remade = {0};
        VEC_EACH (object, objects)
            if (!strlist_has(missed, *object))
                strlist_push(arena, &remade, *object);
        answer->may_mix_objects = failure->last_trial_timed_out;
        result = failure_try_command(failure, answer->changes, answer->may_mix_objects ? (StrList){0} : remade, NULL);
    }
    if (result == TRIAL_PASSES && changes_have(answer->changes, CHANGE_CLEAN) &&
        failure->passed.trial.not_remade.count) {
        answer->changes = cleaning_only_what_was_remade(failure, answer->changes);
        result = failure_try_command(failure, answer->changes, (StrList){0}, NULL);
        return result == TRIAL_PASSES && failure->passed.trial.not_remade.count ? TRIAL_FAILS_OTHERWISE : result;
    }
    const StrList stale = result == TRIAL_PASSES && !changes_have(answer->changes, CHANGE_CLEAN)
                              ? failure->passed.trial.remade_otherwise
                              : (StrList){0};
    VEC_EACH (object, stale)
        answer->changes = changes_joined(
            arena, answer->changes, changes_of(arena, change_new(arena, (Change){CHANGE_SET_ASIDE, .value = *object})));
    return result;
}

/* The current folder, its git repository and the command's tree. Not / or the home folder, which hold more than the
 * project. */
static StrList project_folders(const Failure *failure)
{
    Arena *arena = failure->arena;
    const char *here = path_absolute(arena, "."), *top = here;
    while (!str_equal(top, "/") && !path_exists(path_join(arena, top, ".git")))
        top = path_parent(arena, top);
    const StrList all =
        STRLIST(arena, here, top, path_real(arena, failure->build->shell->workload.project.command.folder));
    StrList folders = {0};
    VEC_EACH (folder, all)
        if (!str_equal(*folder, "/") && !path_same_file(*folder, env_get(failure->env, "HOME")))
            strlist_push(arena, &folders, *folder);
    return folders;
}

Comparison comparison_with_last_pass(const Failure *failure)
{
    const bool is_recorded = failure_is_recorded(failure);
    return (Comparison){failure->env,
                        failure->run.output,
                        is_recorded ? &failure->recording : NULL,
                        is_recorded ? &failure->passed.trial.recording : NULL,
                        failure->step,
                        project_folders(failure)};
}

/* Whether the build puts its products in this folder or file, or failed to prepare it for them. */
static bool is_a_destination(const Failure *failure, const char *value)
{
    Arena *arena = failure->arena;
    const char *place = path_absolute(arena, value);
    if (!step_kind(failure->step) && program_places_files(failure->step))
        VEC_EACH (word, failure->step->argv)
            if (path_is_inside(path_from(arena, failure->step->folder, *word), place))
                return true;
    VEC_EACH (program, failure->recording.programs) {
        const char *output = step_counts(arena, *program) ? step_output(arena, *program) : NULL;
        if (output && path_is_inside(path_from(arena, (*program)->folder, output), place))
            return true;
    }
    return false;
}

/* Without OUT=/scratch/new, a makefile builds into its default folder, and may empty that first. */
static bool moves_the_products(const Failure *failure, Changes changes)
{
    VEC_EACH (listed, changes) {
        const Change *change = *listed;
        const char *value = change->kind == CHANGE_UNSET && !variable_facts(change->variable).effect
                                ? env_get(failure->env, change->variable)
                            : change->kind == CHANGE_REPLACE_WORD && !change->words.count
                                ? str_after(change->variable, "=")
                                : NULL;
        if (!str_is_empty(value) && is_a_destination(failure, value))
            return true;
    }
    return false;
}

static FailureAnswer judged(const Failure *failure, FailureAnswer answer)
{
    const Comparison comparison = comparison_with_last_pass(failure);
    /* Without -DUSE_MPI the typo in the MPI code is still there. */
    if (comparison.after && failure->blame == BLAME_SOURCE && failed_step_lost_a_switch(failure->arena, &comparison))
        return (FailureAnswer){ANSWER_IS_NONE};
    if (moves_the_products(failure, answer.changes))
        return (FailureAnswer){ANSWER_IS_NONE};
    answer.gives_up = str_copy(failure->arena, changes_give_up(failure->arena, answer.changes, &comparison));
    answer.kind = answer.gives_up || answer.may_mix_objects ? ANSWER_IS_CHOICE : ANSWER_IS_REPAIR;
    return answer;
}

/* With no recording, only the step was tried, so variables.tsv and options.tsv alone tell a repair from a choice. */
static FailureAnswer without_whole_command(Failure *failure, Changes changes)
{
    Arena *arena = failure->arena;
    const Leftovers *leftovers = &failure->leftovers;
    FailureAnswer answer = {.changes = changes,
                            .may_mix_objects = leftovers->objects.count && !spares_objects(failure, changes)};
    if (is_remembered(failure, changes)) {
        const Changes renewals = renewals_for(failure, changes);
        answer.changes =
            changes_joined(arena, changes, renewals.count ? (Changes){renewals.items, 1} : leftovers->caches);
    }
    return judged(failure, answer);
}

FailureAnswer checked_on_whole_command(Failure *failure, Changes changes, bool afresh)
{
    Arena *arena = failure->arena;
    if (!failure_is_recorded(failure))
        return without_whole_command(failure, changes);
    const Changes caches = afresh || is_remembered(failure, changes) ? failure->leftovers.caches : (Changes){0};
    FailureAnswer answer = {.changes = changes_joined(arena, changes, caches)};
    TrialResult result = try_whole(failure, &answer);
    const Changes renewals = result == TRIAL_FAILS_ALIKE && !changes_have(changes, CHANGE_RENEW)
                                 ? renewals_for(failure, changes)
                                 : (Changes){0};
    VEC_EACH (renewal, renewals)
        if (result != TRIAL_PASSES) {
            answer = (FailureAnswer){.changes = changes_joined(arena, changes, (Changes){renewal, 1})};
            result = try_whole(failure, &answer);
        }
    if (result == TRIAL_PASSES)
        return judged(failure, answer);
    return (FailureAnswer){result == TRIAL_UNFINISHED ? ANSWER_IS_UNFINISHED : ANSWER_IS_NONE};
}
