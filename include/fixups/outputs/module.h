/* A module on disk: its name, its file, its fix folder, and whose files may be replaced. */
#pragma once

#include "fixups/delivery.h"
#include "fixups/outputs/folder.h"
#include "fixups/outputs/module_text.h"

/* Both systems search hidden folders and follow links, here into whole library folders, on every `module avail`. Lmod
 * passes over a name that starts with __, and Environment Modules over .sos. The names that both know, such as .svn,
 * are dropped by `rsync -C` and `tar --exclude-vcs`, and a hidden one at the top by `cp DIR/?*`. */
#define MODULE_FOLDERS "__cucanary/.sos"
/* In a tree that `module --site` has written to. */
#define WRAPPERS_MARK MODULE_FOLDERS "/.site"

typedef struct {
    const char *out; /* absolute */
    ModuleForm form;
} ModulePlace;

/* Reads NAME[/VERSION]. Without a version, `form->version` is left as it is. */
bool module_parse_name(Arena *arena, const char *text, ModuleForm *form, Error *error);
const char *module_file(Arena *arena, const ModulePlace *place);
/* Tells compilers apart, and stays the same when one is updated in place. */
const char *module_compiler_key(Arena *arena, const Observation *observation);
const char *module_folder(Arena *arena, const ModulePlace *place, const char *compiler_key);
/* As module_folder, but the folder of an earlier release if only that exists. */
const char *module_earlier_folder(Arena *arena, const ModulePlace *place, const char *compiler_key);

/* Refuses a place that cannot be written, or whose file is not ours. Also refuses to replace a wrapper of --site by a
 * plain module, or the reverse. Gives the stamp of the file that is there, which has no compiler when there is no
 * file. */
bool module_inspect(Arena *arena, const ModulePlace *place, ModuleStamp *stamp, Error *error);
/* Refuses to replace a module whose stamp names another compiler than `compiler_key`. */
bool module_may_replace(Arena *arena, const ModulePlace *place, ModuleStamp stamp, const char *compiler_key,
                        Error *error);
/* Writes the fix folder of a proven repair, and then the file. With `dry_run`, only the outcome is worked out. */
bool module_write(const Repair *repair, const ModulePlace *place, StrList arguments, bool dry_run, Outcome *outcome,
                  Error *error);
