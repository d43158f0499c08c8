/* Judges many stacks without examining each one in full.
 *
 * A stack has a CUDA side, which is its toolkit with its compilers, and an MPI side, which is its MPI with its
 * compilers. Every stack gets the quick canaries, in its own environment. The slow canaries, which compile C++, then
 * run in just enough stacks to try each side once, and the others share that verdict. So 3 toolkits with 3 MPIs may
 * take 3 full examinations, and not 9. A failure is shared only once two stacks have shown it, since in a single stack
 * the other side may be to blame. A side whose results disagree is tried in every stack. */
#pragma once

#include "check/stacks.h"

typedef enum { HALF_CUDA, HALF_MPI, HALF_COUNT } Half;

typedef struct Cell Cell;
struct Cell {
    OfferedStack offered;
    Trial *trial;
    const Examination *quick, *full;  /* its own; either may be NULL */
    const char *halves[HALF_COUNT];   /* equal keys mean the same side; NULL for the MPI side of a stack without MPI */
    const Cell *tried_in[HALF_COUNT]; /* the stack whose verdict it took for that side, or NULL */
    const Examination *result;        /* its own deepest examination, with the findings that it took */
    bool lost_by_warning;             /* it has no error, and a strict pick rejected it for a warning */
    bool fixable;                     /* see repair/fixable.h */
};
typedef VEC(Cell *) Cells;

/* With `each_in_full`, nothing is shared and no quick examination comes first. */
bool matrix_examine(const Trial *base, OfferedStacks stacks, bool each_in_full, Cells *cells, Error *error);

typedef struct {
    bool strict;               /* a warning rejects a stack too */
    bool skips_unfit_toolkits; /* after a finding that rules a toolkit out, its other stacks are not tried */
    double deadline;           /* by clock_now(), after which no more are tried; 0: none */
} PickRules;

typedef struct {
    Cell *chosen; /* NULL: none passes */
    Cells rejected;
} Pick;

/* The first of the stacks that passes a full examination of its own. A stack with a warning that it may lack what the
 * project needs is taken only if no other passes. */
bool matrix_pick(const Trial *base, OfferedStacks stacks, PickRules rules, Pick *pick, Error *error);

/* Whether a finding is about the release of the toolkit, so that no other compiler, MPI or fix can help. */
bool finding_rules_toolkit_out(const Finding *finding);
