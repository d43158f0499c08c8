/* Finds a small set of fixes that can be proven, by the rule of check/trial.h, wherever it will be used.
 *
 * The search starts afresh each time, so that its fixes fit the toolkit as it is now. Fixes that are already in place
 * and that it does not find again are kept, since the caller's shell or options may only hide their faults. */
#pragma once

#include "fixups/delivery.h"

typedef enum {
    REPAIR_FOR_FOLDER,
    REPAIR_FOR_PROFILE, /* only what a profile can express, starting from the profile without its managed block */
} RepairScope;

typedef enum {
    GOAL_ALL_CURES,
    GOAL_BUILD, /* the user's command is the last proof: only errors are cured, and with no error nothing is compiled */
    GOAL_EVERY_NODE, /* as for a module: a cause that is `this_node_only` gets no cure */
    GOAL_NO_CURES,   /* only put the stack in a folder, with the installed fixes */
} RepairGoal;

typedef struct {
    RepairScope scope;
    Trial *shell;    /* the caller's stack, with no fix folder in effect. Its result is the one reported */
    Trial *everyone; /* `shell` in a clean environment, when the fixes are for all users; or NULL */
    Trials in_use;   /* `shell` with each fix folder that users have now, and that the result takes the place of */
    Fixes installed;
    const Error *distrust; /* why no installed fix may be kept; NULL or empty when they may */
    /* A stack with none of the caller's workarounds. Only if this is given is a needless installed fix dropped. */
    const Stack *bare;
    Fragments folder_fragments; /* the site's own, from the fix folder that is being written again */
    FolderExtras extras;
    Fixes given; /* proven by a failing build step, where no canary shows their faults */
    RepairGoal goal;
} RepairJob;

/* Fails only when cucanary cannot do its job; faults that remain are in the result's findings. */
bool repair_search(const RepairJob *job, Repair *repair, Error *error);
/* The set that a search would start from: the given fixes and the site's fragments. Nothing is tried, so the caller
 * must prove it. False where no set can be made, as with an nvcc that does not run. */
bool repair_untried_set(const RepairJob *job, FixSet *set);
/* Whether a quick examination calls for a search, where the command is the last proof. */
bool repair_is_foreseen(const Examination *quick);
/* The stack with the set in effect, from a new folder in the scratch folder. */
Stack repair_stage(Workspace *workspace, const FixSet *set, Stack stack);
/* The result, with the findings that remain as the user should read them, and one that says why it was refused. */
const Examination *repair_conclusion(const Repair *repair, RepairScope scope);
/* Why there is no verdict, or NULL. */
const char *repair_gap(const Repair *repair);
