/* The state of a search for stacks, which search.c explains. */
#pragma once

#include "probe/module_stacks.h"
#include "probe/modules/libraries.h"

typedef struct {
    ModuleStack at;
    unsigned filled; /* Role bits of the parts that it has */
    unsigned last;   /* the Role of its last module; the next module needs a greater one */
    StrList opened;  /* the folders that its last module added */
    bool ends_in_gate;
    const char *identity; /* all the files that it has loaded */
    const char *givers;   /* the modules among those that really give the parts */
    bool names_a_bundle;
    bool is_covered; /* by a line that names a bundle in place of its modules */
} LoadLine;

typedef struct {
    const LoadLine *from;
    TreeModule *module;
    const char *folder;
    LoadLine *line; /* NULL: it gives no new stack */
    const char *refusal;
} LoadAttempt;

typedef VEC(LoadLine *) LoadLines;
typedef VEC(LoadAttempt) LoadAttempts;

typedef struct {
    Workspace *workspace;
    Arena *arena;
    const ModuleSearch *asked;
    StrList wanted; /* the files of libraries */
    StrList sticky;
    ModuleTrees trees;
    LoadLines lines;
    LoadAttempts done, round;
    Error shortage;
} StackSearch;

/* The role that decides a module's place in a line. A toolchain such as gompi comes where its compiler would. */
unsigned role_in_line(unsigned roles, bool is_bundle);
const char *loaded_files_of(Arena *arena, Env env);
/* The line that a load has made, or NULL if the load added nothing of use, or clashes with a part that the line had. */
LoadLine *line_after(StackSearch *search, const LoadAttempt *attempt, Stack stack);
/* GCC covers GCCcore, and gompi covers GCC with OpenMPI. foss loads gompi, and yet people load either. */
bool line_covers(const LoadLine *outer, const LoadLine *inner);
bool line_is_a_stack(const StackSearch *search, const LoadLine *line);

/* The first attempt with this module, if the module system has refused every one. */
const LoadAttempt *attempt_only_refused(const StackSearch *search, const TreeModule *module);
void stacks_collect(StackSearch *search, const LoadLine *start, ModuleStacks *found);
