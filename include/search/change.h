/* One thing to do differently in a trial. It is data, so the change that was proven is the one that is made or printed.
 */
#pragma once

#include "base/env.h"

typedef enum {
    CHANGE_UNSET,           /* `variable` */
    CHANGE_SET,             /* `variable` to `value` */
    CHANGE_DROP_ENTRY,      /* `value` from the colon-separated list `variable` */
    CHANGE_DROP_FLAG,       /* `value`, spelled as it is there, from the flags in `variable` */
    CHANGE_ADD_FLAG,        /* `value` to the step's own words */
    CHANGE_SET_ASIDE,       /* the file or folder `value`, which an earlier run left */
    CHANGE_RUN_FIRST,       /* the shell line `value`, which configures the build folder `variable` afresh */
    CHANGE_FIX,             /* put `fix` in the fix folder */
    CHANGE_STACK,           /* use `stack` */
    CHANGE_OWN_ENVIRONMENT, /* leave out what cucanary has added */
} ChangeKind;

/* Why a change is thought to help. The less there is, the more trials must agree. */
typedef enum {
    EVIDENCE_NONE,
    EVIDENCE_DOCUMENTED, /* a tool's manual says that it reads this */
    EVIDENCE_SEEN,       /* the error names it, or the failed step read a file that it leads to */
} Evidence;

typedef struct {
    ChangeKind kind;
    const char *variable, *value;
    const struct Fix *fix;
    const struct OfferedStack *stack;
    Evidence evidence;
    bool is_chosen;              /* it takes away a compiler, architecture or check of the user's, which no fix does */
    const char *hiding, *hidden; /* a file that the step read through it, and another of that name; or NULL */
} Change;

/* Changes are told apart by their address, so a list may be matched with the array that it was made from. */
typedef VEC(const Change *) Changes;

const Change *change_new(Arena *arena, Change change);
Changes changes_of(Arena *arena, const Change *change);
Changes changes_joined(Arena *arena, Changes first, Changes second);
bool changes_have(Changes changes, ChangeKind kind);
/* The `value` of each change of this kind, once. */
StrList changes_values(Arena *arena, Changes changes, ChangeKind kind);
/* `env` with the changes to variables made, in order. */
Env changes_apply(Arena *arena, Changes changes, Env env);
/* The CHANGE_SET and CHANGE_UNSET that turn one environment into the other. */
Changes changes_between(Arena *arena, Env before, Env after);
