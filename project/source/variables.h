/* The variables of a makefile or of a CMake list. */
#pragma once

#include "project/source/scan.h"

typedef struct Variable Variable;
struct Variable {
    const char *name;
    Buf value;
    SourcePlace place; /* of the assignment that began its value */
    bool is_default;   /* assigned only if the user gives no value */
    bool is_guess;     /* CMake: assigned under an undecided condition */
    bool referenced;   /* some expansion has used it */
    bool expanded;     /* make: assigned with := */
    bool expanding;    /* make: guards against a variable that names itself */
    Variable *next;
    Variable *branches[4]; /* a trie on the hash of the name */
};

/* Start with `Variables variables = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    Variable *first, *last; /* in the order of their first assignment; the first is the trie's root */
} Variables;

Variable *variable_find(const Variables *variables, const char *name);
/* Creates it, or empties it and clears its marks, before it takes `value`. */
Variable *variable_set(Variables *variables, const char *name, const char *value, SourcePlace place);
/* Sets the variables that the command line gives, as in `make ARCH=sm_80`. */
void variables_set_given(Variables *variables, Env given);
