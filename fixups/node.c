/* Edits that hold on one node only. A login node may lack the fabric of the compute nodes that share its home. */
#include "fixups/fix.h"

#include <sys/utsname.h>

/* As env.sh asks it, with `uname -n`. */
static struct utsname this_system(void)
{
    struct utsname system = {0};
    uname(&system);
    return system;
}

void fix_tie_to_this_node(Arena *arena, Fix *fix)
{
    const char *node = str_copy(arena, this_system().nodename);
    VEC_EACH (edit, fix->edits)
        edit->node = node;
    fix->summary = str_format(arena, "%s, on the node %s only", fix->summary, node);
}

bool edit_is_for_another_node(const EnvEdit *edit)
{
    return edit->node && !str_equal(edit->node, this_system().nodename);
}

bool fix_is_for_another_node(const Fix *fix)
{
    return fix->edits.count && edit_is_for_another_node(fix->edits.items);
}

EnvEdits edits_for_every_node(Arena *arena, EnvEdits edits)
{
    EnvEdits general = {0};
    VEC_EACH (edit, edits)
        if (!edit->node)
            VEC_PUSH(arena, &general, *edit);
    return general;
}
