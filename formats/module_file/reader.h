/* What the readers of Lua and of Tcl share. */
#pragma once

#include "formats/module_file.h"

/* Stands, inside a value, for a part that could not be worked out. */
#define UNKNOWN_PART "\x01"

enum { NESTING_LIMIT = 32, VALUE_LIMIT = 8192, VARIABLE_LIMIT = 256 };

typedef struct {
    Arena *arena;
    const char *name, *path;
    Env env;
    Env variables; /* the file's own */
    ModuleText module;
    bool met_unknown; /* a command, or the name of a module to load */
} ModuleReader;

void reader_assign(ModuleReader *reader, const char *variable, const char *value);
const char *reader_variable(const ModuleReader *reader, const char *variable);
/* Acts on a command of the module system, spelled as in Lua: prepend_path for prepend-path. */
void reader_command(ModuleReader *reader, const char *command, StrList arguments);

void read_lua(ModuleReader *reader, const char *text);
void read_tcl(ModuleReader *reader, const char *text);
