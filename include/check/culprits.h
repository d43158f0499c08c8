/* Looks in the environment for the cause of a failed canary that no rule can cure. */
#pragma once

#include "check/examine.h"
#include "search/change.h"

/* With `only_for_compilers`, it looks only behind findings that blame a compiler. */
Culprits canaries_seek_culprits(Workspace *workspace, const Examination *examination, bool only_for_compilers);
/* A setting of `env` that a trial has shown to do harm, in the form that findings take. */
Culprit culprit_of_setting(Arena *arena, Env env, const Change *setting);
/* The programs, such as nvcc and mpicc, whose folders on PATH are the user's choice of stack and so no culprits. */
StrList stack_programs(Arena *arena, const Observation *observation);
