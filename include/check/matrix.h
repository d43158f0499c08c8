/* Judges many stacks at the cost of their distinct pairs of parts.
 *
 * A stack has two halves: its toolkit with its compilers, and its MPI with its compilers. Every stack gets the quick
 * canaries, in its own environment. Those that compile C++ then run in just enough stacks to try each half once, and
 * the others take that result. A failure is passed on only once two stacks have shown it, since the other half of a
 * single one may be to blame. A half whose results disagree is tried in every stack. */
#pragma once

#include "check/stacks.h"

typedef enum { HALF_CUDA, HALF_MPI, HALF_COUNT } Half;

typedef struct Cell Cell;
struct Cell {
    OfferedStack offered;
    Trial *trial;
    const Examination *quick, *full;  /* its own; either may be NULL */
    const char *halves[HALF_COUNT];   /* equal texts are equal halves; NULL for the MPI half of a stack without one */
    const Cell *tried_in[HALF_COUNT]; /* the stack whose result it took for that half, or NULL */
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
Half finding_half(const Examination *examination, const Finding *finding);
