/* A module on disk: its name, its file, its fix folder, and whose files may be replaced. */
#pragma once

#include "fixups/delivery.h"
#include "fixups/outputs/folder.h"
#include "fixups/outputs/module_text.h"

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
/* The same, unless only the folder that an earlier release wrote is there. */
const char *module_earlier_folder(Arena *arena, const ModulePlace *place, const char *compiler_key);

/* Refuses a place that cannot be written, or whose file is not ours. Gives the stamp of the file that is there; it has
 * no compiler when there is none. */
bool module_inspect(Arena *arena, const ModulePlace *place, ModuleStamp *stamp, Error *error);
/* Refuses to put a module for one compiler in the place of one with this stamp, for another. */
bool module_may_replace(Arena *arena, const ModulePlace *place, ModuleStamp stamp, const char *compiler_key,
                        Error *error);
/* Marks the default among the modules of a name, or with NULL for `full_name` only takes an earlier mark away. */
bool module_mark_default(Arena *arena, const ModulePlace *place, const char *full_name, Error *error);
/* Writes the fix folder of a proven repair, and then the file. With `dry_run`, only the outcome is worked out. */
bool module_write(const Repair *repair, const ModulePlace *place, StrList arguments, bool dry_run, Outcome *outcome,
                  Error *error);
