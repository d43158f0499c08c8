/* Looks in the environment for the cause of a failed canary that no rule can cure. */
#pragma once

#include "check/examine.h"
#include "search/change.h"

/* With `only_for_compilers`, just where a rule blames a compiler. */
Culprits canaries_seek_culprits(Workspace *workspace, const Examination *examination, bool only_for_compilers);
/* A setting of `env` that a trial has shown to do harm, in the form that findings take. */
Culprit culprit_of_setting(Arena *arena, Env env, const Change *setting);
/* The programs that make a stack what it is. */
StrList stack_programs(Arena *arena, const Observation *observation);
