/* A job with what was fetched for it. Nothing here proves that this cures anything. */
#pragma once

#include "repair/fetch.h"
#include "repair/fetch/lacks.h"

typedef struct Supply {
    DeliveryJob job; /* its stack names a fetched toolkit, and `given` has a fix for each entry */
    RepairGoal goal;
    Repair repair;       /* the search for that job, which adds the cures that the new parts need */
    bool compiler_alone; /* a fetched compiler is for nvcc only, and not for C and C++ too */
} Supply;

/* Fills in `repair`. False if the search was cut short. */
bool supply_search(Supply *supply);
/* Gets what is lacking beside the stack of `observation`, and then what those parts lack in turn, such as a compiler
 * that a new toolkit accepts. Returns whether it added anything. */
bool supply_extend(Supply *supply, const Observation *observation, Lacks lacks);
/* Only notes in the fetcher what would be downloaded. */
void supply_foresee(DeliveryJob job, const Observation *observation, Lacks lacks);
/* The fixes of `supply` that `before` does not have. */
Fixes supply_additions(const Supply *supply, Fixes before);
/* Adds the same fixes to the fetcher's `wanted`: the store has them, but only --fetch may use them. */
void supply_note_wanted(const Supply *supply, Fixes before);
/* Makes this toolkit the job's, and keeps only those of the job's fixes that hold for any toolkit. */
void job_change_toolkit(DeliveryJob *job, const StoreEntry *toolkit);
