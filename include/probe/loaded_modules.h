/* The modules that the environment has loaded, so that a finding can name the line that did harm. */
#pragma once

#include "formats/module_file.h"

typedef struct {
    const char *name, *file;
    const char *text; /* NULL: unreadable */
} LoadedModule;
typedef VEC(LoadedModule) LoadedModules;

/* A module that gives nothing, because its folder is gone. */
typedef struct {
    const char *name, *file; /* the file may be unknown */
    const char *folder;
    bool folder_exists;   /* the folder is there, but its programs are not */
    unsigned roles;       /* Role bits of what it should have given; 0 when unknown */
    bool was_requested;   /* as with --module, rather than found in the shell */
    const char *stand_in; /* the program that a build would get instead, or NULL */
    const char *dangling; /* "LINK -> TARGET", where the folder or a program in it is a link that leads nowhere */
} DeadModule;

typedef struct {
    const char *entry; /* of LD_LIBRARY_PATH */
    const char *stub;  /* the driver's stub in that folder */
} StubEntry;

typedef struct {
    VEC(DeadModule) dead;
    LoadedModules loaded; /* in the order of loading; empty when their files are not known */
    VEC(StubEntry) stubs; /* looked for only while a module is loaded */
} ModuleFacts;

LoadedModules modules_loaded_in(Arena *arena, Env env);
/* Opaque for a NULL module, and for one whose file cannot be read. */
ModuleText loaded_module_text(Arena *arena, const LoadedModule *module, Env env);
/* The Role bits of what its file gives, or should have given. */
unsigned loaded_module_roles(Arena *arena, const LoadedModule *module, Env env);
