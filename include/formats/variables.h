/* What toolchains document of environment variables, from formats/tables/variables.tsv. Of a variable that the table
 * lacks nothing is assumed, so to take it away is the user's choice. */
#pragma once

#include "base/str.h"

/* The table spells them in lower case, as "may-go". */
typedef enum {
    VARIABLE_STAYS,   /* who and where the user is, and what they may use: no trial takes it away */
    VARIABLE_MAY_GO,  /* it only says where tools look or how they run, so the build is the same without it */
    VARIABLE_CHOOSES, /* the compiler or the architectures, which no fix overrules */
    VARIABLE_TOOLKIT, /* as VARIABLE_CHOOSES, if it names a toolkit that exists */
    VARIABLE_SWITCH,  /* by its name it turns CUDA, MPI or the tests on */
    VARIABLE_LOCALE,
    VARIABLE_LIST,    /* of entries between colons */
    VARIABLE_FLAGS,   /* between spaces */
    VARIABLE_LATE,    /* it has no part in what an object file holds */
    VARIABLE_INJECTS, /* its entries are added to programs, and take the place of nothing */
    VARIABLE_WRITES,  /* it names a file that a compiler writes */
    /* A capture keeps it even if no finding depends on it. */
    VARIABLE_CAPTURED,
    /* For every MPI's launcher. A vendor's descriptor adds its own. */
    VARIABLE_JOINS_JOB,   /* through it a launcher joins the batch job around it, or learns of other nodes */
    VARIABLE_OF_SITE,     /* joins a job too, but only says where PMIx is installed or how it works here */
    VARIABLE_ONLY_IN_JOB, /* unlike SLURM_CONF, which a login node has too */
    VARIABLE_FABRIC,      /* of a communication library */
    VARIABLE_TUNES_LAUNCH,
    /* For variables_with. */
    VARIABLE_NVCC_FLAGS,  /* nvcc adds its words to every command */
    VARIABLE_PASTED,      /* users copy its flags or architectures from web pages */
    VARIABLE_CANARY_PATH, /* folders that the canaries' tools search */
    VARIABLE_OF_NODE,     /* what is wrong on this node may be right on the next */
    VARIABLE_TRAIT_COUNT,
} VariableTrait;

typedef struct {
    const char *effect;  /* completes "NAME ..."; NULL if no tool is known to read it */
    const char *program; /* for one that names a compiler: what builds run when it is unset */
} VariableFacts;

bool variable_has(const char *name, VariableTrait trait);
/* The names that have a trait, in the table's order. Only for a trait whose rows hold no wildcards. */
StrList variables_with(Arena *arena, VariableTrait trait);
VariableFacts variable_facts(const char *name);
/* The variable that gives an entry of CMakeCache.txt its first value, or NULL. */
const char *variable_of_cache_entry(const char *entry);
