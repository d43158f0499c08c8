/* What the forms of an export share. */
#pragma once

#include "fixups/outputs/export.h"

const char *export_as_sh(const Export *export);
const char *export_as_csh(const Export *export);
const char *export_as_cmake(const Export *export);
const char *export_as_cmake_presets(const Export *export);
const char *export_as_meson(const Export *export);
const char *export_as_spack(const Export *export);

/* "CUDA 12.4.131, gcc 12.2.0, Open MPI 4.1.4", on one line. */
const char *export_title(const Export *export);
/* Lines that start with #, and say what the file is and how it is used. */
const char *export_heading(const Export *export, const char *usage);
/* The modules' edits, and then the stack's. */
EnvEdits export_all_edits(const Export *export);
/* For a file that can only set a variable whole. Sets the export's error for one that holds a secret. */
const char *export_whole_value(const Export *export, const char *variable);
/* Each variable that the edits name, once. */
StrList edited_variables(Arena *arena, EnvEdits edits);
/* The entries that the edits put in front of a list, joined; NULL if they do anything else to it. */
const char *prepended_entries(Arena *arena, EnvEdits edits, const char *variable);
