#include "probe/mpi/culprit.h"

#include "search/prover.h"

#include <string.h>

enum {
    MOST_HANGS = 4,
    /* Once a launch has passed, another hangs if it takes this many times as long, and a few seconds more. */
    SLOWDOWN = 4,
    SPARE_SECONDS = 4,
};

typedef struct {
    const MpiExperiment *experiment;
    MpiChanges permissions;
    double deadline;     /* of one launch */
    double hang_time;    /* seconds that launches which hang may still take */
    const Run *passed;   /* the latest launch that passed */
    Changes passed_with; /* the changes of that launch */
} LaunchSearch;

/* The prover sees the first member, and hands its address back. */
typedef struct {
    Change change;
    MpiChange mpi;
} LaunchChange;

bool mpi_launch_passed(Arena *arena, const Run *run)
{
    return run_passed(run) && mpi_read_ranks(arena, run->output).together == 2;
}

static const MpiAid *permission_asked_for(const MpiExperiment *experiment, const Run *run, MpiChanges given)
{
    VEC_EACH (aid, experiment->aids) {
        bool is_new = true;
        VEC_EACH (change, given)
            is_new &= !str_equal(change->set, (*aid)->change.set);
        if (is_new && (*aid)->refusal && !run_passed(run) && str_contains(run->output, (*aid)->refusal))
            return *aid;
    }
    return NULL;
}

const Run *mpi_launch_as_user(const MpiExperiment *experiment, MpiChanges *permissions)
{
    for (;;) {
        const Run *run = experiment->launch(experiment->context, *permissions, experiment->timeout);
        const MpiAid *aid = permission_asked_for(experiment, run, *permissions);
        if (!aid)
            return run;
        VEC_PUSH(experiment->arena, permissions, aid->change);
    }
}

static const Change *change_for(Arena *arena, MpiChange mpi)
{
    LaunchChange *both = ARENA_NEW(arena, LaunchChange);
    *both = (LaunchChange){{CHANGE_UNSET, mpi.unset, .evidence = EVIDENCE_DOCUMENTED}, mpi};
    if (mpi.set) {
        both->change.kind = CHANGE_SET;
        both->change.variable = str_slice(arena, mpi.set, strcspn(mpi.set, "="));
        both->change.value = str_after(mpi.set, "=");
    }
    return &both->change;
}

static MpiChanges mpi_changes(Arena *arena, MpiChanges first, Changes changes)
{
    MpiChanges all = {0};
    VEC_EACH (change, first)
        VEC_PUSH(arena, &all, *change);
    VEC_EACH (change, changes)
        VEC_PUSH(arena, &all, ((const LaunchChange *)*change)->mpi);
    return all;
}

static double least(double a, double b)
{
    return a < b ? a : b;
}

/* All failures count as alike, since ranks that fail together print in another order each time. */
static TrialResult launch_with(void *context, Changes changes)
{
    LaunchSearch *search = context;
    const MpiExperiment *experiment = search->experiment;
    if (search->hang_time < search->deadline)
        return TRIAL_UNFINISHED;
    const Run *run = experiment->launch(experiment->context,
                                        mpi_changes(experiment->arena, search->permissions, changes), search->deadline);
    if (run->end == RUN_TIMED_OUT)
        search->hang_time -= search->deadline;
    if (!mpi_launch_passed(experiment->arena, run))
        return TRIAL_FAILS_ALIKE;
    search->deadline = least(search->deadline, SLOWDOWN * run->seconds + SPARE_SECONDS);
    search->passed = run;
    search->passed_with = changes;
    return TRIAL_PASSES;
}

MpiCulprits mpi_find_culprits(const MpiExperiment *experiment, MpiChanges permissions, const Run *failed)
{
    Arena *arena = experiment->arena;
    const bool hung = failed->end == RUN_TIMED_OUT;
    LaunchSearch search = {experiment, permissions, experiment->timeout / (hung ? MOST_HANGS : 2), experiment->timeout};
    Prover prover = {arena, launch_with, &search, REPEAT_ONCE};
    Changes suspects = {0}, own = {0};
    VEC_EACH (suspect, experiment->suspects)
        VEC_PUSH(arena, &suspects, change_for(arena, *suspect));
    VEC_EACH (aid, experiment->aids)
        if (!(*aid)->refusal)
            VEC_PUSH(arena, &own, change_for(arena, (*aid)->change));
    /* Unsetting OMPI_MCA_pml=ucx is a smaller change than setting OMPI_MCA_pml=ob1, so the user's variables come
     * first. */
    const Changes proposals[] = {suspects, own, changes_joined(arena, suspects, own)};
    Proof proof = {PROOF_NONE};
    for (size_t i = 0; i < COUNT_OF(proposals) && proof.end == PROOF_NONE; i++)
        proof = prover_prove(&prover, proposals[i]);
    if (proof.end == PROOF_NEEDLESS)
        return (MpiCulprits){.unchanged = search.passed};
    /* After a pass there is always time for the unchanged launch. So if time ran out, it was while the passing changes
     * were being cut down, and they still hold. */
    const Changes needed = proof.end == PROOF_UNFINISHED ? search.passed_with : proof.changes;
    return (MpiCulprits){mpi_changes(arena, (MpiChanges){0}, needed)};
}
