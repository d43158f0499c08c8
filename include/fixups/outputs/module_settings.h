/* What a module sets and what it says of itself. */
#pragma once

#include "fixups/delivery.h"
#include "fixups/outputs/module_text.h"

/* Whether a path is in a home or a temporary folder, where others cannot count on it. */
bool module_path_is_private(Arena *arena, Env shell, const char *path);
/* What builds need beyond a fix folder's own edits. A snippet leaves that to the module that it joins. */
FolderExtras module_extras(Arena *arena, const Observation *toolkit, bool snippet);
/* For a sound repair whose fix folder will be at `folder`. */
ModuleContent module_content(const Repair *repair, ModuleForm form, ModuleStamp stamp, const char *folder);
