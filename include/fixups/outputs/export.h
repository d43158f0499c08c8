/* A proven stack as one value, and that value in the forms that other tools read. Nothing here writes. */
#pragma once

#include "fixups/delivery.h"

typedef struct {
    Arena *arena;
    Error *error;                 /* for a form that cannot carry one of the values; it then gives NULL */
    const Facts *facts;           /* of the proof */
    Env caller, env;              /* the caller's environment, and the proven one */
    StrList modules;              /* all that are loaded in `env` */
    EnvEdits module_edits, edits; /* what --module adds to a shell, and then what the stack and its fixes do */
    const char *folder;           /* the fix folder, or NULL */
    const char *runner;           /* runs its arguments with all those edits in effect; NULL without a folder */
    bool has_fixes;
    /* Absolute paths, or NULL. */
    const char *nvcc, *cuda_home, *host_compiler;
    const char *mpi_wrappers[WRAPPER_COUNT], *mpiexec;
    StrList cc, cxx; /* a program and its arguments; empty when there is none */
} Export;

/* `env` is the one that deliver_for_command gave. */
Export export_of(Arena *arena, const Delivery *delivery, Env caller, Env env, Error *error);

typedef struct {
    const char *name;
    bool needs_folder; /* its reader keeps no environment until the build, so the folder's runner has to */
    const char *(*render)(const Export *export);
} ExportForm;

/* Fails with an ERROR_INPUT that lists the names. */
const ExportForm *export_form_named(Arena *arena, const char *name, Error *error);
