/* An environment as the smallest things that a user could take out of it: one entry of a list, one flag, or a whole
 * variable that is neither. Each is a Change that takes it out. */
#pragma once

#include "run/recording.h"
#include "search/change.h"

typedef struct {
    Env env;
    Env users;          /* the user's own: what `env` has beyond it is cucanary's, and stays */
    const char *output; /* of the failure */
    StrList programs;   /* that make the stack what it is, such as nvcc: their entries of PATH are the user's choice */
    /* The run that failed, and its failed step. Both may be NULL. */
    const Recording *recording;
    const Program *step;
    bool keeps_switches; /* for an error in the source, which switching CUDA or the tests off would only hide */
} SettingsSource;

/* Each list has the likeliest first. A build on a cluster needs many folders that modules have added, so the lists
 * grow from those that it can most likely spare. */
typedef struct {
    Changes seen;        /* with EVIDENCE_SEEN */
    Changes sparable;    /* `seen`, and all that supply no folder or library */
    Changes unchosen;    /* all but the user's compilers, architectures and checks, and the locale */
    Changes with_chosen; /* `sparable`, and what `unchosen` leaves out */
} Settings;

Settings settings_read(Arena *arena, const SettingsSource *source);

/* "one entry of PATH, /opt/old/bin". It leaves out the value of a variable that no tool documents. */
const char *setting_label(Arena *arena, Env env, const Change *setting);
/* What the setting does to a build, as in "its stdio.h hides /usr/include/stdio.h"; or NULL. */
const char *setting_effect(Arena *arena, const Change *setting);
/* The folder that an entry, a flag such as -I/opt/include, or a variable names; or NULL. */
const char *setting_folder(Arena *arena, Env env, const Change *setting);
