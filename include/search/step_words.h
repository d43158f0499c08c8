/* One step of a build, as the build would have run it in another environment. This is a forecast, which makes trials
 * cheap: without -fbad in CFLAGS, make would not have put -fbad on the compiler's command line. */
#pragma once

#include "run/recording.h"
#include "search/change.h"

/* `origin` is the environment of the whole command that ran the step, and `env` the one to go by now. */
Program step_under(Arena *arena, const Program *step, Env origin, Env env);
/* Makes those of the changes that are CHANGE_ADD_FLAG and CHANGE_DROP_WORD. */
void step_change_words(Arena *arena, Program *step, Changes changes);
/* pip removes its build folder after a failure. So this wraps the step in a shell that first makes the step's folder
 * and its output's. Only for a traced trial, whose writes go to scratch. */
void step_make_folders(Arena *arena, Program *step);
/* For a compiler's step that runs with no tracer: sends its outputs to `scratch`. False if it may write elsewhere too.
 */
bool step_write_to(Arena *arena, Program *step, const char *scratch);
