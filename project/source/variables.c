#include "project/source/variables.h"

#include <stdint.h>
#include <string.h>

/* Where the variable of this name is, or belongs. */
static Variable *const *slot_of(const Variables *variables, const char *name)
{
    uint64_t hash = 0;
    for (const char *at = name; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x9E3779B97F4A7C15U;
    Variable *const *slot = &variables->first;
    for (; *slot && !str_equal((*slot)->name, name); hash <<= 2)
        slot = &(*slot)->branches[hash >> 62];
    return slot;
}

Variable *variable_find(const Variables *variables, const char *name)
{
    return *slot_of(variables, name);
}

Variable *variable_set(Variables *variables, const char *name, const char *value, SourcePlace place)
{
    Variable **slot = (Variable **)slot_of(variables, name);
    if (!*slot) {
        *slot = ARENA_NEW(variables->arena, Variable);
        (*slot)->name = name;
        if (variables->last)
            variables->last->next = *slot;
        variables->last = *slot;
    }
    Variable *variable = *slot;
    variable->value = (Buf){.arena = variables->arena};
    if (*value)
        buf_add(&variable->value, value);
    variable->place = place;
    variable->is_default = variable->is_guess = variable->expanded = false;
    return variable;
}

void variables_set_given(Variables *variables, Env given)
{
    VEC_EACH (entry, given.entries)
        variable_set(variables, str_slice(variables->arena, *entry, strcspn(*entry, "=")), str_after(*entry, "="),
                     (SourcePlace){PLACE_OF_COMMAND});
}
