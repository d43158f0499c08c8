/* A trial of a whole build that takes seconds, because it runs one step of each kind. A kind is a tool with its flags.
 *
 * The user's own command runs, so its build tool decides which steps there are. Configurations run as they are. Of 300
 * sources with the same flags, the first is compiled. Each other one has its headers looked for, and gets a stand-in:
 * an object with no code. Links take the stand-ins, with their real flags and libraries. */
#pragma once

#include "run/interception.h"

typedef struct {
    StrList compiled;     /* sources that are compiled in any case, with links resolved */
    StrList project;      /* the folders whose headers are read for further #include lines */
    StrList host_folders; /* where a compiler looks for headers unasked */
    StrList nvccs;        /* the names of the toolkit's nvcc, */
    StrList nvcc_folders; /* and where that looks */
} Rehearsal;

/* For one trial. */
Interceptor rehearsal_interceptor(Arena *arena, const Rehearsal *rehearsal);

/* How much of the build a rehearsal really ran. */
typedef struct {
    size_t compilations, compiled, links, linked;
    StrList compiled_sources;
    StrList programs_not_run;      /* the build's own, which were linked from stand-ins */
    StrList their_sources;         /* what would have to be compiled for those programs to run */
    bool may_lack_generated_files; /* steps came after such a program, so it may be a generator */
    bool is_exact;                 /* nothing was left out */
} Coverage;

Coverage rehearsal_coverage(Arena *arena, const Recording *recording);
/* A compilation's source, as `compiled` must name it. */
const char *rehearsal_source_of(Arena *arena, const Program *step);
/* For a rehearsal that failed: why the real build may not, as "it needs the network". NULL if the real build will fail
 * too. */
const char *rehearsal_doubt(Arena *arena, const Recording *recording, const Coverage *coverage, const char *output);
