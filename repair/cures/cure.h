/* A cure turns the cause of a finding into candidate fixes. It starts no process: the search proves them. */
#pragma once

#include "fixups/fix.h"

typedef struct {
    Arena *arena;
    const Observation *observation;
    const Facts *facts;
    Cause cause;
    Fixes candidates; /* best first */
} Proposal;

typedef struct {
    void (*propose)(Proposal *proposal); /* adds none if the facts lack what it needs */
    CauseKind cause;
    bool any_finding; /* otherwise only `finding` */
    FindingId finding;
    bool second_choice; /* its candidates are tried after those of other cures */
} Cure;

/* The file repair/cures/NAME.c defines `const Cure NAME_cures[]`, which ends with a zero row, and the build lists it.
 */
#define LISTED(name) extern const Cure name##_cures[];
#include "cure_list.h"
#undef LISTED

/* Adds a candidate with this summary. The pointer holds until the next is added. */
Fix *propose(Proposal *proposal, const char *format, ...) PRINTF_LIKE(2);
/* Gives a candidate the template nvcc.profile.d/NAME as its fragment. The arguments are keys and values in turn. */
#define SET_FRAGMENT(proposal, fix, name, ...)                                                                         \
    ((fix)->fragment = fragment_from_template((proposal)->arena, name, STRLIST((proposal)->arena, __VA_ARGS__)))
