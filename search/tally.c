/* Whether a trial has passed the step that failed, and those that passed before. */
#include "search/rule.h"

#include "base/json.h"
#include "search/step.h"

static void add_to(StepTally tally, const char *key, json_int_t more)
{
    const json_int_t count = json_integer_value(json_object_get(tally.counts, key)) + more;
    if (count > 0)
        json_object_set_new_nocheck(tally.counts, key, json_integer(count));
    else
        json_object_del(tally.counts, key);
}

/* A wrapper and the compiler that it starts are one step, as are a script and its interpreter. */
static bool is_outermost(Arena *arena, const Program *program, const char *key)
{
    for (const Program *outer = program->parent; outer; outer = outer->parent)
        if (step_kind(outer) || str_equal(step_key(arena, outer), key))
            return false;
    return true;
}

StepTally tally_of_run(Arena *arena, const Recording *run, const Program *failed)
{
    const StepTally tally = {tree_kept_by(arena, json_object())};
    const char *failed_key = step_key(arena, failed);
    add_to(tally, failed_key, 1);
    VEC_EACH (program, run->programs) {
        Arena *scratch = arena_new();
        const char *key = (*program)->status ? NULL : step_key(scratch, *program);
        if (key && (str_equal(key, failed_key) || step_counts(scratch, *program)) &&
            is_outermost(scratch, *program, key))
            add_to(tally, key, 1);
        arena_free(scratch);
    }
    return tally;
}

StepTally tally_copy(Arena *arena, StepTally tally)
{
    return (StepTally){tree_kept_by(arena, json_copy(tally.counts))};
}

bool tally_note(StepTally tally, const Program *ended)
{
    Arena *arena = arena_new();
    const char *key = ended->status ? NULL : step_key(arena, ended);
    if (key && json_object_get(tally.counts, key) && is_outermost(arena, ended, key))
        add_to(tally, key, -1);
    arena_free(arena);
    return json_object_size(tally.counts) == 0;
}

bool tally_is_met_by(Arena *arena, StepTally tally, const Recording *trial)
{
    const StepTally left = tally_copy(arena, tally);
    VEC_EACH (program, trial->programs)
        tally_note(left, *program);
    return json_object_size(left.counts) == 0;
}
