/* One thing to do differently in a trial. It is data, so the change that was proven is the one that is made or printed.
 */
#pragma once

#include "base/env.h"

typedef enum {
    CHANGE_UNSET,      /* `variable` */
    CHANGE_SET,        /* `variable` to `value` */
    CHANGE_DROP_ENTRY, /* `value` from the colon-separated list `variable` */
    CHANGE_DROP_FLAG,  /* `value`, spelled as it is there, from the flags in `variable` */
    /* To the failed step alone. To reach a build they must become another change, such as one to CFLAGS. */
    CHANGE_ADD_FLAG,  /* `value` */
    CHANGE_DROP_WORD, /* `value`, which may be an option and its value */
    /* To the command's words. */
    CHANGE_ADD_OPTION,   /* `value`, for the program `variable` */
    CHANGE_REPLACE_WORD, /* `variable` by `words`, which may be none */
    /* Before the command. */
    CHANGE_RUN_FIRST, /* the shell line `value` */
    CHANGE_CLEAN,     /* remove `words`, which are objects and their like */
    CHANGE_SET_ASIDE, /* the file or folder `value`, which an earlier run left */
    CHANGE_RENEW,     /* the shell line `value`, which configures the build folder `variable` afresh */
    /* To the toolchain. */
    CHANGE_FIX,             /* put `fix` in the fix folder */
    CHANGE_STACK,           /* use `stack` */
    CHANGE_OWN_ENVIRONMENT, /* leave out what cucanary has added */
} ChangeKind;

/* Why a change is thought to help. The weaker the evidence, the more often the prover repeats its trials. */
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
    const struct Supply *supply; /* for a CHANGE_FIX of fetched packages: all that comes with it */
    StrList words;
    const char *origin;          /* FILE:LINE that sets the option or flag; or NULL */
    const char *left_out;        /* a source that is not built with it; or NULL */
    int guessed_gpu;             /* the architecture that it names, if no GPU is known; or 0 */
    bool is_chosen;              /* it is the user's choice, whatever the tables say of its kind */
    const char *hiding, *hidden; /* a file that the step read through this setting, and its namesake; or NULL */
} Change;

/* Changes are told apart by their address, so a list may be matched with the array that it was made from. */
typedef VEC(const Change *) Changes;

const Change *change_new(Arena *arena, Change change);
/* The CHANGE_SET that adds these words at the end of a variable such as CFLAGS. */
Change change_appending(Arena *arena, Env env, const char *variable, const char *words);
/* CHANGE_UNSET, CHANGE_DROP_ENTRY or CHANGE_DROP_FLAG. */
bool change_takes_a_setting(const Change *change);
/* One of those, or CHANGE_SET. */
bool change_edits_a_variable(const Change *change);

Changes changes_of(Arena *arena, const Change *change);
Changes changes_copy(Arena *arena, Changes changes);
Changes changes_joined(Arena *arena, Changes first, Changes second);
bool changes_have(Changes changes, ChangeKind kind);
/* The `value` of each change of this kind, once. */
StrList changes_values(Arena *arena, Changes changes, ChangeKind kind);
/* The lines of CHANGE_RUN_FIRST and CHANGE_RENEW, in order. */
StrList changes_lines_to_run(Arena *arena, Changes changes);
/* `env` with the changes to variables made, in order. */
Env changes_apply(Arena *arena, Changes changes, Env env);
/* The CHANGE_SET and CHANGE_UNSET that turn one environment into the other. */
Changes changes_between(Arena *arena, Env before, Env after);
