/* Scripts that a build runs as programs. */
#pragma once

#include "project/source/scan.h"
#include "project/source/shell.h"

/* The script in the tree that a command starts, if it cannot be started or is a shell script that may start others.
 * A script that is sourced or given to an interpreter is not the command's program, and so is never returned. */
const char *script_of(Scan *scan, Arena *arena, const ShellCommand *command);
/* Records what is wrong with a script that script_of returned, and with those that it runs. `target` is the file
 * that the step makes, or NULL. */
void script_record(Scan *scan, const char *path, const char *folder, SourcePlace run_by, Certainty certainty,
                   const char *target);
/* Drops the scripts that the build itself makes executable, and releases what the scan holds. */
void scripts_finish(Scan *scan);
