/* Puts sets of fixes in the scratch folder, so that they can be tried. */
#pragma once

#include "repair/toolchain/repair.h"

typedef struct {
    const Trial *base;
    const char *digest, *folder;
    Trial *trial;
} Staged;

/* The state of one search. */
typedef struct {
    const RepairJob *job;
    Arena *arena;
    Depth full_depth;
    VEC(Staged) staged;
    Judgement unfinished; /* the first comparison that proved nothing, after which the search gives up */
} Search;

/* `base` with the set in effect. Equal sets share a trial, so nothing is examined twice. */
Trial *search_stage(Search *search, const Trial *base, const FixSet *set);
/* NULL for a trial that was not staged. */
const char *search_folder_of(const Search *search, const Trial *trial);
/* trial_compare. Once a comparison has proven nothing, later calls run nothing and return that judgement again. */
Judgement search_compare(Search *search, Trial *before, Trial *after, Depth depth);
bool search_gave_up(const Search *search);

/* A copy of the set with `added`, which replaces a fix with the same fragment name. */
FixSet fix_set_with(const FixSet *set, const Fix *added);
