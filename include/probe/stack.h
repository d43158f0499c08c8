/* What is examined: a toolkit, its compilers, an MPI, and the environment and modules that give them. */
#pragma once

#include "base/env.h"
#include "formats/module_file.h"

/* The parts of a stack that a module can give, in the order in which they are usually loaded. */
typedef enum { ROLE_COMPILER = 1 << 0, ROLE_TOOLKIT = 1 << 1, ROLE_MPI = 1 << 2 } Role;

/* What loading one module on request did. */
typedef struct {
    const char *name;
    unsigned roles;       /* Role bits */
    ModuleText effect;    /* what it added to the environment, with the modules that it depends on */
    const char *replaces; /* a module requested earlier, which it unloaded or whose programs it hides */
} ModuleLoad;
typedef VEC(ModuleLoad) ModuleLoads;

typedef struct {
    Env env;
    /* As named by the user; NULL: found in `env`. */
    const char *nvcc, *ccbin, *mpi, *mpiexec, *python;
    bool no_mpi;
    bool in_root;          /* an image, to which the host's driver and GPUs do not apply */
    bool overlay_left_out; /* that image has an overlay, which is not part of the root here */
    StrList modules;       /* those loaded into `env` on request */
    ModuleLoads loads;
    Env before_modules;
} Stack;
