#include "search/change.h"

#include <jansson.h>
#include <string.h>

const Change *change_new(Arena *arena, Change change)
{
    Change *kept = ARENA_NEW(arena, Change);
    *kept = change;
    return kept;
}

Change change_appending(Arena *arena, Env env, const char *variable, const char *words)
{
    const char *was = env_get(env, variable);
    return (Change){CHANGE_SET, variable, str_is_empty(was) ? words : str_format(arena, "%s %s", was, words)};
}

bool change_takes_a_setting(const Change *change)
{
    return change->kind == CHANGE_UNSET || change->kind == CHANGE_DROP_ENTRY || change->kind == CHANGE_DROP_FLAG;
}

bool change_edits_a_variable(const Change *change)
{
    return change->kind == CHANGE_SET || change_takes_a_setting(change);
}

Changes changes_of(Arena *arena, const Change *change)
{
    return changes_copy(arena, (Changes){&change, 1});
}

Changes changes_copy(Arena *arena, Changes changes)
{
    return changes_joined(arena, changes, (Changes){0});
}

Changes changes_joined(Arena *arena, Changes first, Changes second)
{
    Changes both = {0};
    VEC_EACH (change, first)
        VEC_PUSH(arena, &both, *change);
    VEC_EACH (change, second)
        VEC_PUSH(arena, &both, *change);
    return both;
}

bool changes_have(Changes changes, ChangeKind kind)
{
    VEC_EACH (change, changes)
        if ((*change)->kind == kind)
            return true;
    return false;
}

StrList changes_values(Arena *arena, Changes changes, ChangeKind kind)
{
    StrList values = {0};
    VEC_EACH (change, changes)
        if ((*change)->kind == kind)
            strlist_push_new(arena, &values, (*change)->value);
    return values;
}

StrList changes_lines_to_run(Arena *arena, Changes changes)
{
    StrList lines = {0};
    VEC_EACH (change, changes)
        if ((*change)->kind == CHANGE_RUN_FIRST || (*change)->kind == CHANGE_RENEW)
            strlist_push_new(arena, &lines, (*change)->value);
    return lines;
}

/* The new value, or NULL to unset. */
static const char *value_after(Arena *arena, const Change *change, const char *value)
{
    if (change->kind == CHANGE_UNSET || change->kind == CHANGE_SET)
        return change->kind == CHANGE_SET ? change->value : NULL;
    const Env alone = env_with(arena, (Env){0}, change->variable, value);
    const char *separator = change->kind == CHANGE_DROP_FLAG ? " " : ":";
    return env_get(env_without_entry(arena, alone, change->variable, change->value, separator), change->variable);
}

/* A trial may unset thousands of variables, so the new values are gathered first and the list is copied once. */
Env changes_apply(Arena *arena, Changes changes, Env env)
{
    json_t *values = json_object(), *value;
    VEC_EACH (listed, changes) {
        const Change *change = *listed;
        if (!change_edits_a_variable(change))
            continue;
        value = json_object_get(values, change->variable);
        const char *was = value ? json_string_value(value) : env_get(env, change->variable);
        const char *now = value_after(arena, change, was);
        json_object_set_new_nocheck(values, change->variable, now ? json_string_nocheck(now) : json_null());
    }
    Env changed = {0};
    VEC_EACH (entry, env.entries)
        if (!json_object_get(values, str_slice(arena, *entry, strcspn(*entry, "="))))
            strlist_push(arena, &changed.entries, *entry);
    const char *name;
    json_object_foreach (values, name, value)
        if (json_is_string(value))
            strlist_push(arena, &changed.entries, str_format(arena, "%s=%s", name, json_string_value(value)));
    json_decref(values);
    return changed;
}
