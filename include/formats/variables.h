/* What toolchains document of environment variables, from formats/tables/variables.tsv. Of a variable that the table
 * lacks nothing is assumed, so to take it away is the user's choice. */
#pragma once

#include <stdbool.h>

/* The table spells them in lower case, as "may-go". */
typedef enum {
    VARIABLE_STAYS,   /* who and where the user is, and what they may use: no trial takes it away */
    VARIABLE_MAY_GO,  /* it only says where tools look or how they run, so the build is the same without it */
    VARIABLE_CHOOSES, /* the compiler or the architectures, which no fix overrules */
    VARIABLE_TOOLKIT, /* the same, if it names a toolkit that is there */
    VARIABLE_SWITCH,  /* by its name it turns CUDA, MPI or the tests on */
    VARIABLE_LOCALE,
    VARIABLE_LIST,    /* of entries between colons */
    VARIABLE_FLAGS,   /* between spaces */
    VARIABLE_LATE,    /* it has no part in what an object file holds */
    VARIABLE_INJECTS, /* its entries are added to programs, and take the place of nothing */
    VARIABLE_WRITES,  /* it names a file that a compiler writes */
    VARIABLE_TRAIT_COUNT,
} VariableTrait;

typedef struct {
    const char *effect;      /* completes "NAME ..."; NULL if no tool is known to read it */
    const char *cache_entry; /* a pattern for the entries of CMakeCache.txt that start with its value, or NULL */
    const char *program;     /* for one that names a compiler: what builds run when it is unset */
} VariableFacts;

bool variable_has(const char *name, VariableTrait trait);
VariableFacts variable_facts(const char *name);
/* The variable that gives an entry of CMakeCache.txt its first value, or NULL. */
const char *variable_of_cache_entry(const char *entry);
