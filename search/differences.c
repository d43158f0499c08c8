/* What turns one environment into another. */
#include "search/change.h"

#include <jansson.h>
#include <string.h>

Changes changes_between(Arena *arena, Env before, Env after)
{
    json_t *unmatched = json_object(), *value;
    VEC_EACH (entry, before.entries)
        json_object_set_new_nocheck(unmatched, str_slice(arena, *entry, strcspn(*entry, "=")),
                                    json_string_nocheck(*entry));
    Changes changes = {0};
    VEC_EACH (entry, after.entries) {
        const char *name = str_slice(arena, *entry, strcspn(*entry, "="));
        if (!str_equal(json_string_value(json_object_get(unmatched, name)), *entry))
            VEC_PUSH(arena, &changes, change_new(arena, (Change){CHANGE_SET, name, str_after(*entry, "=")}));
        json_object_del(unmatched, name);
    }
    const char *name;
    json_object_foreach (unmatched, name, value)
        VEC_PUSH(arena, &changes, change_new(arena, (Change){CHANGE_UNSET, str_copy(arena, name)}));
    json_decref(unmatched);
    return changes;
}
