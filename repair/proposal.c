#include "repair/cures/cure.h"

Fix *propose(Proposal *proposal, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    VEC_PUSH(proposal->arena, &proposal->candidates, {.summary = str_vformat(proposal->arena, format, arguments)});
    va_end(arguments);
    return &proposal->candidates.items[proposal->candidates.count - 1];
}
