/* Whether a step read a file through a folder of the environment in place of another with the same name. */
#pragma once

#include "run/recording.h"
#include "search/change.h"

typedef struct {
    StrList read;    /* the files that a step and its children read or ran */
    StrList folders; /* in which they looked for anything */
} StepFiles;

StepFiles step_files(Arena *arena, const Recording *recording, const Program *step);
/* Fills in `hiding` and `hidden`, if there is such a pair. `siblings` are the other folders of the same list. */
void find_hidden_file(Arena *arena, const StepFiles *files, const char *folder, StrList siblings, Change *setting);
