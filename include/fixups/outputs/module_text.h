/* The text of a module file, in Lua for Lmod or in Tcl for Environment Modules. Every value stays text, and unloading
 * gives each variable back the value that it had. Nothing here reads or writes a file. */
#pragma once

#include "fixups/fix.h"

typedef enum { SYNTAX_LUA, SYNTAX_TCL } ModuleSyntax;

typedef struct {
    ModuleSyntax syntax;
    bool snippet; /* to be appended to another module: no help, conflict or dependencies */
    const char *name, *version;
    const char *family, *modulepath; /* may be NULL */
    const char *original;            /* for a snippet that stands alone: the site's file of the same name, run first */
} ModuleForm;

/* "NAME/VERSION", or the name alone for an empty version. */
const char *module_full_name(Arena *arena, const ModuleForm *form);

typedef struct {
    const char *compiler; /* a key without spaces */
    bool compiler_by_fix; /* it is not the one that the search began with */
    const char *original; /* as in the form; only read, since the form gives it for writing */
} ModuleStamp;

typedef struct {
    ModuleForm form;
    ModuleStamp stamp;
    const char *description;
    StrList help, dependencies;
    EnvEdits edits;
    const char *folder;   /* the fix folder, or NULL */
    const char *in_tree;  /* its path from the top of the module's tree, which may be copied elsewhere; or NULL */
    StrList needed_files; /* in it; the module refuses to load without them */
} ModuleContent;

/* NULL, with the error, for a value with a control character: both systems would hand a newline to the shell. */
const char *module_text(Arena *arena, const ModuleContent *content, Error *error);

typedef enum { AUTHOR_OTHER, AUTHOR_US, AUTHOR_US_THEN_EDITED } ModuleAuthor;
/* Fills in the stamp of a text that is ours. A module that only ends with our snippet is not. */
ModuleAuthor module_author(Arena *arena, const char *text, ModuleStamp *stamp);

/* A string literal. For Tcl the text has no control character. */
const char *module_quote(Arena *arena, ModuleSyntax syntax, const char *text);
