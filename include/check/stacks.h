/* The stacks that a user of this machine can choose: from its modules, or else from what is installed. */
#pragma once

#include "check/trial.h"
#include "probe/module_stacks.h"

typedef struct OfferedStack {
    Stack stack;
    StackParts parts; /* the modules that give them */
    StrList options;  /* --nvcc, --ccbin, --mpi and --mpiexec, for the parts that no module gives */
    const char *line; /* for a shell: it puts the stack in effect, as in "module load GCC/12 CUDA/12.4" */
} OfferedStack;
typedef VEC(OfferedStack) OfferedStacks;

typedef enum {
    MPI_IF_REQUIRED, /* every stack has an MPI when the workload requires one, and none has otherwise */
    MPI_ALWAYS,
    MPI_EITHER, /* each MPI, and also none unless one is required */
} MpiChoice;

/* A zeroed query asks for all that is installed. */
typedef struct {
    /* As the user named them; each list replaces what would be found. An MPI may be "none". */
    StrList nvccs, compilers, mpis;
    MpiChoice mpi;
    bool with_modules;
    ModuleSearch search;        /* its `left_out` is filled in from the above */
    const ModuleStacks *loaded; /* those found already, as on the host of an image; NULL: search now */
    bool with_default_compiler; /* each installed toolkit is also offered with the compiler that it picks itself */
} StackQuery;

typedef struct {
    OfferedStacks stacks;
    Findings findings; /* about modules that are in no stack */
} StackList;

/* `base` gives the environment and the workload. Nothing is examined. Fails past STACK_LIMIT stacks. */
bool stacks_list(const Trial *base, const StackQuery *query, StackList *list, Error *error);
/* Only the module search of stacks_list, for `StackQuery.loaded`. */
bool stacks_load_modules(const Trial *base, const StackQuery *query, ModuleStacks *found, Error *error);
/* Newest toolkit first, then newest compiler, then by the names of their MPIs. Asks each program for its version. */
void stacks_sort(Workspace *workspace, OfferedStacks stacks);
/* How deep an offered stack is examined under this workload. */
Depth stacks_depth(const Workload *workload);
/* The workload of `base` on an offered stack. An MPI that the stack has must build, and its ranks run only if required.
 */
Trial *stacks_trial(const Trial *base, const OfferedStack *offered);

/* The program that stands for a part, as the stack names it or its PATH gives it; or NULL. */
const char *stack_program(Arena *arena, const Stack *stack, Role role);
